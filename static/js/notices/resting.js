// An open socket says that the player is at the table, and so keeps their notices back. A phone
// keeps it open in a tab that nobody sees. So a hidden table lets go of it, if a notice can call.

/** @import { LiveTable } from "../table/live.js" */
/** @import { State } from "../table/state.js" */

// In milliseconds. With no clock the match may be a brisk one, where the tab's own call is quicker.
const HIDDEN_FOR = 20_000;
const HIDDEN_WITH_NO_CLOCK = 120_000;

let timer = 0;

/** @param {LiveTable} table Its page has just been hidden. It reconnects when it is shown. */
export function restSoon(table) {
  const { state } = table.turn;
  const isSoon = state?.turn_days || state?.status === "waiting";
  clearTimeout(timer);
  timer = setTimeout(() => rest(table), isSoon ? HIDDEN_FOR : HIDDEN_WITH_NO_CLOCK);
}

/** @param {LiveTable} table */
async function rest(table) {
  if (!kindAwaited(table.turn.state)) return;
  const { kinds = [] } = await fetch("/notices/wanted/")
    .then((answer) => answer.json())
    .catch(() => ({}));
  if (kinds.includes(kindAwaited(table.turn.state)) && table.connection.rest())
    table.presence = null;
}

/** @param {State | null} state @returns {string} Empty if being away would cost the player. */
function kindAwaited(state) {
  if (!document.hidden || !state || state.seat === null || state.claims) return "";
  if (state.status === "finished" || state.players.some((player) => player?.bot)) return "";
  if (state.status !== "waiting") return state.turn_seconds === null ? "turn" : "";
  // A quick open table is listed, and a tournament's is dealt, only while its players are there.
  const mayLeave = "[data-notice-offer=friend], [data-notice-offer=stranger]";
  return document.querySelector(mayLeave) ? "sat_down" : "";
}
