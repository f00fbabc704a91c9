/** Holds back a second tap on any form that is on its way. The server knows a repeat too. */

const PATIENCE_MS = 5000;

/** @type {Map<HTMLFormElement, number>} */
const sentAt = new Map();
// A form that is sent again after going back to its page is meant anew, and must not look the same.
let visit = crypto.getRandomValues(new Uint32Array(1)).join();

/** @param {Event} event */
const postingForm = ({ target }) =>
  target instanceof HTMLFormElement && target.method === "post" ? target : null;

window.addEventListener("submit", (event) => {
  const form = postingForm(event);
  if (event.defaultPrevented || !form) return;
  if (event.timeStamp - (sentAt.get(form) ?? -PATIENCE_MS) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

document.addEventListener("formdata", (event) => {
  if (event instanceof FormDataEvent && postingForm(event)) event.formData.set("visit", visit);
});

window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  sentAt.clear();
  visit += "+";
});
