// The page's buttons, and the questions of templates/tournament/_dialogs.html. The dialogs lie
// outside the live sections, so no update touches what is being typed.

import { gettext } from "../i18n.js";
import { byId, dialogById, writeText } from "../table/dom.js";
import { playersAt } from "./state.js";

const DONE_MS = 2500;

/** @type {Element | null} The row that the open question is about, as it was when asked. */
let subject = null;
let isSending = false;
let doneTimer = 0;

/**
 * @param {FormData} body
 * @param {HTMLElement} problem Where a refusal is shown.
 * @returns {Promise<boolean>} Whether it was done.
 */
async function send(body, problem) {
  if (isSending) return false;
  isSending = true;
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value");
  const headers = { "X-CSRFToken": token ?? "" };
  let refusal = "";
  try {
    const response = await fetch(byId("tournament").dataset.act ?? "", {
      method: "POST",
      body,
      headers,
    });
    if (!response.ok) refusal = (await response.json()).message;
  } catch {
    refusal = gettext("That was not sent. Please try again.");
  }
  isSending = false;
  writeText(problem, refusal);
  if (refusal) problem.scrollIntoView({ block: "nearest" });
  byId("done").hidden = Boolean(refusal);
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => byId("done").toggleAttribute("hidden", true), DONE_MS);
  return !refusal;
}

/**
 * @param {HTMLFormElement} form
 * @param {Element} row Of a player or a match.
 */
function fill(form, row) {
  const [names, scores] = [row.querySelectorAll(".who"), row.querySelectorAll(".seat > b")];
  for (const slot of form.querySelectorAll("[data-name]"))
    slot.replaceChildren(names[Number(slot.getAttribute("data-name"))].cloneNode(true));
  const values = {
    table: row.getAttribute("data-key"),
    player: row.getAttribute("data-player"),
    name: row.querySelector("bdi")?.textContent,
    verdict: row.getAttribute("data-result"),
    first_score: scores[0]?.textContent || "0",
    second_score: scores[1]?.textContent || "0",
  };
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (field && value) field.value = value;
  }
}

/** A new winner keeps the old score unless that is corrected too, and tie-breaks count it. */
function checkScore() {
  const form = document.querySelector("#correct-dialog form");
  if (!(form instanceof HTMLFormElement)) return;
  const given = new FormData(form);
  const lead = Number(given.get("first_score")) - Number(given.get("second_score"));
  const verdict = String(given.get("verdict"));
  const isOdd = (verdict.endsWith("0") && lead < 0) || (verdict.endsWith("1") && lead > 0);
  byId("odd-score").hidden = !isOdd;
}

/** @param {HTMLElement} button */
function ask(button) {
  const dialog = dialogById(`${button.dataset.asks}-dialog`);
  const [earlier, form] = [button.closest("dialog"), dialog.querySelector("form[data-sends]")];
  const row = button.closest("[data-player], [data-players]");
  if (!earlier) subject = /** @type {Element | undefined} */ (row?.cloneNode(true)) ?? null;
  if (form instanceof HTMLFormElement) {
    form.reset();
    form.querySelector(".problem")?.replaceChildren();
    if (subject) fill(form, subject);
  }
  checkScore();
  earlier?.close();
  dialog.showModal();
}

/** @param {SubmitEvent} submit */
async function answer(submit) {
  const form = submit.target;
  if (!(form instanceof HTMLFormElement && "sends" in form.dataset)) return;
  submit.preventDefault();
  const body = new FormData(form, submit.submitter);
  // A verdict is a result and the seat that won, as in "walkover1".
  const [result, seat] = String(body.get("verdict") ?? "").split(/(?=\d)/);
  body.set("result", result);
  if (seat && subject) body.set("winner", String(playersAt(subject)[Number(seat)]));
  if (!(await send(body, /** @type {HTMLElement} */ (form.querySelector(".problem"))))) return;
  form.closest("dialog")?.close();
  // A round that was opened by its link is not kept current.
  if (body.get("act") === "correct" && document.getElementById("chosen")) location.reload();
}

export function listenToActs() {
  byId("tournament").addEventListener("submit", answer);
  document.getElementById("correct-dialog")?.addEventListener("input", checkScore);
  byId("tournament").addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.asks) ask(button);
    if (button?.hasAttribute("data-closes")) button.closest("dialog")?.close();
    if (!button?.dataset.does) return;
    const body = new FormData();
    body.set("act", button.dataset.does);
    send(body, byId("problem"));
  });
}
