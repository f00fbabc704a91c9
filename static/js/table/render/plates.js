// The players' name plates.

import { gettext, interpolate, ngettext } from "../../i18n.js";
import { currentGame, isComputer, levelOf, nameOf, other } from "../state.js";
import { nearSeat, viewOf } from "./scene.js";

/** @import { Parts } from "../dom.js" */
/** @import { Player, Presence, Seat, State } from "../state.js" */
/** @import { ViewOptions } from "./scene.js" */

const FACES = "fox owl cat bear frog pig mouse hare panda penguin lion dog".split(" ");
const TINTS = 5;

/**
 * As games/accounts/avatars.py picks it.
 * @param {HTMLElement} plate
 * @param {Player | null} player
 */
function renderAvatar(plate, player) {
  const letters = [...(player?.name ?? "")];
  const total = letters.reduce((sum, each, at) => sum + (at + 1) * (each.codePointAt(0) ?? 0), 0);
  const picture = plate.querySelector(".avatar");
  const face = player?.bot || player?.avatar || FACES[total % FACES.length];
  const [use, address] = [
    picture?.firstElementChild,
    `${picture?.getAttribute("data-sprite")}#${face}`,
  ];
  picture?.setAttribute("class", `avatar tint-${total % TINTS}`);
  picture?.toggleAttribute("hidden", !total);
  if (use?.getAttribute("href") !== address) use?.setAttribute("href", address);
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {ViewOptions} options
 */
function deadwoodOf(state, seat, options) {
  const result = state.hand?.result;
  if (result && options.beforeLayoffs && seat !== result.knocker) return "";
  if (result) return String(result.hands[seat].deadwood);
  const hand = viewOf(state, options, seat);
  if (!hand) return "";
  const [best] = Object.values(hand.discards).sort((a, b) => a - b);
  const left = options.selected ? hand.discards[options.selected] : best;
  return left === undefined ? String(hand.deadwood) : `${hand.deadwood} → ${left}`;
}

/**
 * Under Hollywood that of the current game, and the sum of the three once the match is over.
 * @param {State} state
 * @param {Seat} seat
 * @param {ViewOptions} options
 */
function scoreOf(state, seat, { beforeLayoffs }) {
  const heldBack = beforeLayoffs && !state.isOneHand ? state.hand?.result : null;
  const game = state.status !== "finished" || heldBack ? currentGame(state) : null;
  return (game ?? state).scores[seat] - (heldBack?.winner === seat ? heldBack.points : 0);
}

/**
 * @param {Parts} parts
 * @param {State} state
 * @param {ViewOptions} options
 */
export function renderPlates(parts, state, options) {
  const near = nearSeat(state, options);
  for (const side of ["near", "far"]) {
    const seat = side === "near" ? near : other(near);
    const name = nameOf(state, seat);
    const plate = parts.get(`${side}-plate`);
    const score = scoreOf(state, seat, options);
    plate.dataset.seat = String(seat);
    plate.classList.toggle("to-move", state.hand?.turn === seat);
    const progress = state.rules.hands ? 0 : Math.min(score / state.rules.target, 1);
    plate.style.setProperty("--progress", String(progress));
    renderAvatar(plate, state.players[seat]);
    parts.setText(`${side}-name`, name);
    parts.setText(`${side}-score`, score);
    parts.setText(`${side}-level`, levelOf(state, seat) ?? "");
    parts.get(`${side}-guest`).hidden = !state.players[seat]?.guest;
    parts.get(`${side}-dealer`).hidden = state.status !== "playing" || state.hand?.dealer !== seat;
    parts.get(`${side}-ready`).hidden =
      state.status !== "between_hands" || !state.ready[seat] || isComputer(state, seat);
    const deadwood = deadwoodOf(state, seat, options);
    parts.get(`${side}-count`).hidden = !deadwood;
    parts.setText(`${side}-deadwood`, deadwood);
    const label =
      seat === state.seat
        ? gettext("Your cards")
        : interpolate(gettext("%(name)s’s cards"), { name });
    parts.get(`${side}-hand`).setAttribute("aria-label", label);
  }
}

/**
 * @param {Parts} parts
 * @param {State} state
 * @param {Presence} presence Rendered after the plates, which say who sits where.
 */
export function renderPresence(parts, state, { seats, watchers }) {
  for (const side of ["near", "far"]) {
    const seat = Number(parts.get(`${side}-plate`).dataset.seat);
    const here = seats[seat];
    const dot = parts.get(`${side}-presence`);
    dot.hidden = isComputer(state, seat);
    dot.classList.toggle("here", here);
    dot.title = here ? gettext("Connected") : gettext("Not connected");
    dot.setAttribute("aria-label", dot.title);
  }
  const count = parts.get("watchers");
  count.hidden = !watchers;
  count.title = interpolate(ngettext("%(count)s spectator", "%(count)s spectators", watchers), {
    count: watchers,
  });
  count.setAttribute("aria-label", count.title);
  parts.setText("watcher-count", watchers);
}
