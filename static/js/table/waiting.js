// Keeps templates/table/_waiting.html true until the first deal. A page opened later has none.

/** @import { State } from "./state.js" */

/** @param {State} state */
export function drawWaiting(state) {
  if (!state.players.every(Boolean)) return;
  document.getElementById("seat-free")?.remove();
  document.getElementById("seats-taken")?.removeAttribute("hidden");
}
