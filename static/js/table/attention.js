// Keeps a player with the match: the page's title and icon and a sound call them back from another
// tab, and a phone's screen stays on.

import { gettext, interpolate } from "../i18n.js";
import { playSound } from "./sound.js";
import { isComputer, isMyTurn, nameOf, other } from "./state.js";

/** @import { State } from "./state.js" */

const TITLE = document.title;
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const ICONS = { plain: icon.href, calling: new URL("logo-calling.svg", icon.href).href };

/** Whether the match has begun or ended since the player last looked. */
const unseen = { start: false, end: false };

const calls = { first: "", usual: "" };

/** @param {State} state @returns {string} Why the table wants its player, if it does. */
function reason(state) {
  const { seat, status } = state;
  if (seat === null) return "";
  if (isMyTurn(state)) return gettext("Your turn");
  const name = nameOf(state, other(seat));
  const isWanted =
    status === "waiting" && !state.wait && state.players.every(Boolean) && !state.ready[seat];
  if (status === "finished") {
    if (!state.rematch.table && state.rematch.wanted[other(seat)])
      return interpolate(gettext("%(name)s offers a rematch."), { name });
    return unseen.end ? gettext("The match is over") : "";
  }
  if ((isWanted || unseen.start) && !isComputer(state, other(seat)))
    return interpolate(gettext("%(name)s has sat down"), { name });
  const isAwaited = status === "between_hands" && !state.ready[seat] && document.hidden;
  return isAwaited ? gettext("The hand is over") : "";
}

/**
 * @param {State | null} before
 * @param {State} state
 */
export function notifyPlayer(before, state) {
  const hasJoined = before && !before.players.every(Boolean) && state.players.every(Boolean);
  const hasEnded = before && before.status !== "finished" && state.status === "finished";
  unseen.start = document.hidden && (unseen.start || Boolean(hasJoined));
  unseen.end = document.hidden && (unseen.end || Boolean(hasEnded));
  if (hasJoined && state.seat !== null) playSound("arrival");
  callPlayer(reason(state));
}

/** @param {string} call Why the page wants its player; empty if it does not. */
export function callPlayer(call) {
  calls.usual = call;
  showCall();
}

/** @param {string} call A tournament's, which goes before the table's own. */
export function callFirst(call) {
  calls.first = call;
  showCall();
}

function showCall() {
  const call = calls.first || calls.usual;
  document.title = call ? `● ${call} · ${TITLE}` : TITLE;
  const wanted = call && document.hidden ? ICONS.calling : ICONS.plain;
  if (icon.href !== wanted) icon.href = wanted;
}

/** @param {string} news That the table is no more: it was cancelled, or a challenge declined. */
export function notifyTableClosed(news) {
  document.title = `● ${news} · ${TITLE}`;
  if (document.hidden) icon.href = ICONS.calling;
  playSound("chat");
}

// A table left open, in a match that goes on for days, must let the phone sleep.
const IDLE_MS = 5 * 60_000;

/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);
let timer = 0;

/** @param {boolean} wanted Told again at each move, and on coming back: a hidden page loses its lock. */
export function keepScreenOn(wanted) {
  clearTimeout(timer);
  if (wanted) timer = setTimeout(() => keepScreenOn(false), IDLE_MS);
  held = held
    .then(async (lock) => {
      if (!wanted) return lock?.release().then(() => null) ?? null;
      return lock && !lock.released ? lock : ((await navigator.wakeLock?.request()) ?? null);
    })
    .catch(() => null);
}
