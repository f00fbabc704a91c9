// The players' name plates.

import { gettext, interpolate, ngettext } from "../../i18n.js";
import { byId, setText } from "../dom.js";
import { isComputer, levelOf, nameOf, other } from "../state.js";
import { nearSeat, viewOf } from "./scene.js";

/** @import { Presence, Seat, State } from "../state.js" */
/** @import { Outlook } from "./scene.js" */

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {Outlook} outlook
 */
function deadwoodOf(state, seat, outlook) {
  const result = state.hand?.result;
  if (result && outlook.beforeLayoffs && seat !== result.knocker) return "";
  if (result) return String(result.hands[seat].deadwood);
  const hand = viewOf(state, outlook, seat);
  if (!hand) return "";
  const [best] = Object.values(hand.discards).sort((a, b) => a - b);
  const left = outlook.selected ? hand.discards[outlook.selected] : best;
  return left === undefined ? String(hand.deadwood) : `${hand.deadwood} → ${left}`;
}

/**
 * @param {State} state
 * @param {Outlook} outlook
 */
export function drawPlates(state, outlook) {
  const near = nearSeat(state, outlook);
  for (const side of ["near", "far"]) {
    const seat = side === "near" ? near : other(near);
    const name = nameOf(state, seat);
    const plate = byId(`${side}-plate`);
    const result = outlook.beforeLayoffs ? state.hand?.result : null;
    const score = state.scores[seat] - (result?.winner === seat ? result.points : 0);
    plate.dataset.seat = String(seat);
    plate.classList.toggle("to-move", state.hand?.turn === seat);
    plate.style.setProperty("--progress", String(Math.min(score / state.rules.target, 1)));
    setText(`${side}-name`, name);
    setText(`${side}-score`, score);
    setText(`${side}-level`, levelOf(state, seat) ?? "");
    byId(`${side}-guest`).hidden = !state.players[seat]?.guest;
    byId(`${side}-dealer`).hidden = state.status !== "playing" || state.hand?.dealer !== seat;
    byId(`${side}-ready`).hidden =
      state.status !== "between_hands" || !state.ready[seat] || isComputer(state, seat);
    const deadwood = deadwoodOf(state, seat, outlook);
    byId(`${side}-count`).hidden = !deadwood;
    setText(`${side}-deadwood`, deadwood);
    const label =
      seat === state.seat
        ? gettext("Your cards")
        : interpolate(gettext("%(name)s’s cards"), { name });
    byId(`${side}-hand`).setAttribute("aria-label", label);
  }
}

/**
 * @param {State} state
 * @param {Presence} presence Drawn after the plates, which say who sits where.
 */
export function drawPresence(state, { seats, watchers }) {
  for (const side of ["near", "far"]) {
    const seat = Number(byId(`${side}-plate`).dataset.seat);
    const here = seats[seat];
    const dot = byId(`${side}-presence`);
    dot.hidden = isComputer(state, seat);
    dot.classList.toggle("here", here);
    dot.title = here ? gettext("Connected") : gettext("Not connected");
    dot.setAttribute("aria-label", dot.title);
  }
  const count = byId("watchers");
  count.hidden = !watchers;
  count.title = interpolate(ngettext("%(count)s spectator", "%(count)s spectators", watchers), {
    count: watchers,
  });
  count.setAttribute("aria-label", count.title);
  setText("watcher-count", watchers);
}
