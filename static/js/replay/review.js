// The match's review: asking for it, following it until it is there, and showing each decision's grade.
// The server words all of it.

import { cardName } from "../cards/names.js";
import { byId, dialogById, element, setText } from "../table/dom.js";

/**
 * The shape of `Note` in games/pages/history/review_words.py.
 * @typedef {object} Note
 * @property {number} hand
 * @property {number} step
 * @property {"best" | "good" | "small_loss" | "mistake"} grade
 * @property {string} title
 * @property {string} danger
 * @property {string} cost
 * @property {string} better
 * @property {string} better_move
 * @property {string} reason
 */

const FACE = /((?:10|[2-9AJQK])[♣♦♥♠])/;

/** @param {string} text Its cards get their colours, and their names for a screen reader. */
export function withFaces(text) {
  return text.split(FACE).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "cdhs"["♣♦♥♠".indexOf(part.slice(-1))];
    // The selector asks for the suit as a letter, not as an emoji.
    const face = element("span", "face", `${part}\ufe0e`);
    face.dataset.suit = suit;
    face.role = "img";
    face.ariaLabel = cardName(part.slice(0, -1).replace("10", "T") + suit);
    return face;
  });
}

/** @param {Note} note */
export const gradeMark = ({ grade, title }) => element("span", `grade ${grade}`, title);

/** @param {Note | undefined} note */
export const gradeInWords = (note) =>
  note
    ? [`${note.title}.`, note.cost, note.better, note.reason, note.danger].filter(Boolean).join(" ")
    : "";

/**
 * @param {Note | undefined} note
 * @param {string} hand The address of its hand's replay.
 */
export function renderGrade(note, hand) {
  const slip = byId("grade-slip");
  slip.replaceChildren();
  if (!note) return;
  const mark = gradeMark(note);
  slip.setAttribute("href", `${hand}moves/${note.step}/`);
  slip.append(element("p", "", mark));
  if (note.better) {
    mark.append(` ${note.cost}`);
    mark.after(" ", element("b", "", ...withFaces(note.better)));
  }
  const why = note.reason || note.danger;
  if (why) slip.append(element("p", "", ...withFaces(why)));
}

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

  get hasGrades() {
    return this.isDone || this.#shown.notes.length > 0;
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
    if (this.hasGrades) this.#changed();
  }

  /** @param {number} delay */
  #pollIn(delay) {
    clearTimeout(this.#timer);
    if (["queued", "running"].includes(this.#shown.stage))
      this.#timer = setTimeout(() => this.#fetch("GET"), delay);
  }
}
