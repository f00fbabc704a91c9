// Asking for the match's review, and following it until it is there. The server words all of it.

import { byId, dialogById, setText } from "../table/dom.js";
import { withFaces } from "./grades.js";

/** @import { Note } from "./grades.js" */

/** @typedef {{stage: string, panel: string, notes: Note[]}} Shown */

const POLL = 1000;
const POLL_AFTER_FAILURE = 4000;

export class Review {
  /** @type {Shown} */
  #shown = { stage: "unavailable", panel: "", notes: [] };
  #timer = 0;
  #changed;

  /** @param {() => void} changed Called when the grades arrive. */
  constructor(changed) {
    this.#changed = changed;
  }

  get isDone() {
    return this.#shown.stage === "done";
  }

  /** @param {number} hand @returns {Map<number, Note>} By step. */
  notesOn(hand) {
    const notes = this.#shown.notes.filter((note) => note.hand === hand);
    return new Map(notes.map((note) => [note.step, note]));
  }

  /** @param {boolean} open Whether to begin with its dialog. */
  start(open) {
    const embedded = document.getElementById("first-review");
    if (!embedded) return;
    this.#show(JSON.parse(embedded.textContent ?? ""));
    if (open) dialogById("review-dialog").showModal();
    byId("open-review").addEventListener("click", () => {
      if (this.#shown.stage === "unasked") this.#fetch("POST");
    });
    byId("review-panel").addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("[data-asks]")) this.#fetch("POST");
    });
  }

  /** @param {"GET" | "POST"} method */
  async #fetch(method) {
    const form = /** @type {HTMLFormElement} */ (byId("review-form"));
    const body = method === "POST" ? new FormData(form) : null;
    const shown = await fetch(`${form.action}?format=json`, { method, body })
      .then((answer) => answer.json())
      .catch(() => null);
    byId("review-unreachable").hidden = shown !== null;
    if (shown) this.#show(shown);
    else this.#pollIn(POLL_AFTER_FAILURE);
  }

  /** @param {Shown} shown */
  #show(shown) {
    const isNew = shown.panel !== this.#shown.panel;
    this.#shown = shown;
    this.#pollIn(POLL);
    if (!isNew) return;
    const panel = byId("review-panel");
    const hadFocus = panel.contains(document.activeElement);
    panel.innerHTML = shown.panel; // the server's template has escaped the names
    for (const place of panel.querySelectorAll("[data-names-cards]"))
      place.replaceChildren(...withFaces(place.textContent ?? ""));
    if (hadFocus) byId("review-dialog").querySelector("button")?.focus();
    const news = byId("review-news");
    const text = this.isDone ? news.dataset.done : panel.querySelector("[data-news]")?.textContent;
    setText("review-news", text ?? "");
    if (this.isDone) this.#changed();
  }

  /** @param {number} delay */
  #pollIn(delay) {
    clearTimeout(this.#timer);
    if (["queued", "running"].includes(this.#shown.stage))
      this.#timer = setTimeout(() => this.#fetch("GET"), delay);
  }
}
