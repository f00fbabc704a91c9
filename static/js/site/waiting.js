/** Keeps templates/lobby/_waiting.html true until the first deal. */

/** @import { State } from "../table/state.js" */

const seatFree = document.getElementById("seat-free");
const seatsTaken = /** @type {HTMLElement} */ (document.getElementById("seats-taken"));

document.addEventListener("table:state", (event) => {
  const state = /** @type {CustomEvent<State>} */ (event).detail;
  if (state.players.every(Boolean)) {
    seatFree?.remove();
    seatsTaken.hidden = false;
  }
});
