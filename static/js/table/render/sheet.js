// The score sheet, and the moves of the hand.

import { gettext } from "../../i18n.js";
import { element, guestBadge } from "../dom.js";
import { levelOf, nameOf, other } from "../state.js";
import { actionInWords, bonusesInWords, OUTCOMES } from "../words.js";

/** @import { Parts } from "../dom.js" */
/** @import { Pair, Seat, State } from "../state.js" */

/**
 * @param {State} state
 * @param {Seat} near The seat in the first column.
 * @param {(number: number) => HTMLElement} linkTo Makes the link to a hand's replay.
 */
export function scoreSheet(state, near, linkTo) {
  /** @type {Seat[]} */
  const seats = [near, other(near)];
  /** @type {(title: Node | string, points: Pair, className?: string) => HTMLElement} */
  const row = (title, points, className = "") => {
    const cells = seats.map((seat) =>
      element("td", "", points[seat] || className ? String(points[seat]) : "–"),
    );
    return element(
      "tr",
      className,
      Object.assign(element("th", "", title), { scope: "row" }),
      ...cells,
    );
  };
  const rows = state.sheet.map(({ outcome, winner, points }, index) => {
    const link = linkTo(index + 1);
    link.append(`${index + 1}. ${OUTCOMES[outcome]}`);
    return row(link, winner ? [0, points] : [points, 0]);
  });
  rows.push(row(gettext("Total"), state.scores, "total"));
  const earned = bonusesInWords(state).map(({ name, points }) => row(name, points));
  if (earned.length && state.final)
    rows.push(...earned, row(gettext("Final score"), state.final, "total"));
  const names = seats.map((seat) => {
    const level = levelOf(state, seat);
    const name = element("bdi", "", nameOf(state, seat));
    const badge = level
      ? [" ", element("span", "badge", level)]
      : guestBadge(state.players[seat]?.guest);
    return element("th", "", name, ...badge);
  });
  const head = element("tr", "", element("th", "", gettext("Hand")), ...names);
  return element("table", "sheet", element("thead", "", head), element("tbody", "", ...rows));
}

/** @param {State} state */
function moveList(state) {
  const moves = (state.hand?.log ?? []).map((action) =>
    element("li", "", actionInWords(state, action)),
  );
  if (!moves.length) return element("p", "soft", gettext("No moves yet."));
  return element("ul", "moves", ...moves.reverse());
}

/**
 * @param {State} state
 * @param {number} number
 */
export const replayAddress = (state, number) => `/t/${state.id}/hands/${number}/`;

/**
 * @param {State} state
 * @param {number} number
 */
function replayLink(state, number) {
  // A player who looks something up in mid-match must stay at the table.
  const target = state.seat === null || state.status === "finished" ? "" : "_blank";
  const title = gettext("Replay this hand");
  return Object.assign(element("a", ""), { href: replayAddress(state, number), target, title });
}

/**
 * Fills the live table's places for both. An unchanged sheet stays, with its focus and scroll.
 * @param {Parts} parts
 * @param {State} state
 * @param {Seat} near
 */
export function renderLists({ root }, state, near) {
  for (const place of root.querySelectorAll("[data-moves]")) place.replaceChildren(moveList(state));
  for (const place of root.querySelectorAll("[data-sheet]")) {
    const sheet = scoreSheet(state, near, (number) => replayLink(state, number));
    if (sheet.isEqualNode(place.firstChild)) continue;
    place.replaceChildren(sheet);
    // A long sheet scrolls, and its total is what matters.
    place.scrollTo(0, place.scrollHeight);
  }
}
