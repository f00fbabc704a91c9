// A decision's grade: as a mark in the list of moves, and in full on the felt.

import { cardName } from "../cards/names.js";
import { byId, element } from "../table/dom.js";

/**
 * The shape of `Note` in games/pages/review_words.py.
 * @typedef {object} Note
 * @property {number} hand
 * @property {number} step
 * @property {"best" | "good" | "small_loss" | "mistake"} grade
 * @property {string} title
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
  note ? [`${note.title}.`, note.cost, note.better, note.reason].filter(Boolean).join(" ") : "";

/** @param {Note | undefined} note */
export function drawGrade(note) {
  const slip = byId("grade-slip");
  slip.replaceChildren();
  if (!note) return;
  const mark = gradeMark(note);
  slip.append(element("p", "", mark));
  if (!note.better) return;
  mark.append(` ${note.cost}`);
  mark.after(" ", element("b", "", ...withFaces(note.better)));
  slip.append(element("p", "", ...withFaces(note.reason)));
}
