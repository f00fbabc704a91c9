/** A double tap must not make two tables, or seat a guest whose cookie the browser then drops. */

const PATIENCE_MS = 5000;

for (const form of document.querySelectorAll("form[data-submit-once]")) {
  let sentAt = Number.NEGATIVE_INFINITY;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  window.addEventListener("pageshow", () => {
    sentAt = Number.NEGATIVE_INFINITY;
  });
}
