// The quiet notices at the top of the table, about the link and the seat.

import { byId, setText } from "./dom.js";

/** @import { Link } from "./connection.js" */
/** @import { State } from "./state.js" */

/**
 * @param {Link} link
 * @param {string} reason The server's, if it turned the page away.
 */
export function drawLink(link, reason = "") {
  for (const name of ["lost", "busy", "refused", "gone"])
    byId(`link-${name}`).hidden = link !== name;
  byId("table").classList.toggle("link-lost", link === "lost");
  setText("link-reason", reason);
}

/**
 * A socket that was signed out comes back as whoever the browser is now.
 * @param {State | null} before
 * @param {State} state
 */
export function drawSeatLost(before, state) {
  if (before && before.seat !== state.seat) byId("seat-lost").hidden = state.seat !== null;
}
