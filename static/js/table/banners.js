// The notices at the top of the table: about the link, the seat, the clock and an annulment.

import { gettext } from "../i18n.js";
import { byId, element, setText } from "./dom.js";
import { missedTurnInWords, standInWords, warningInWords } from "./words.js";

/** @import { Link } from "./connection.js" */
/** @import { State } from "./state.js" */

/**
 * @param {Link} link
 * @param {string} reason The server's, if it turned the page away.
 */
export function renderLink(link, reason = "") {
  for (const name of ["lost", "busy", "refused", "gone"])
    byId(`link-${name}`).hidden = link !== name;
  // Only its players get into a private table, so this page was one's until a moment ago.
  if (link === "private") byId("seat-lost").hidden = false;
  byId("table").classList.toggle("link-lost", link === "lost");
  setText("link-reason", reason);
}

/**
 * A socket that was signed out comes back as whoever the browser is now.
 * @param {State | null} before
 * @param {State} state
 */
export function renderSeatLost(before, state) {
  if (before && before.seat !== state.seat) byId("seat-lost").hidden = state.seat !== null;
}

/**
 * @param {State} state
 * @param {boolean} wasTooLate Whether the clock overtook the viewer's last move.
 */
export function renderWarning(state, wasTooLate) {
  const late = wasTooLate ? gettext("Your move came too late.") : "";
  const missed = state.status === "playing" ? missedTurnInWords(state) : "";
  const text = [late, missed, warningInWords(state)].filter(Boolean).join(" ");
  // At a showdown it would cover open cards.
  byId("warning").hidden = !text || Boolean(state.hand?.result);
  setText("warning", text);
}

/** @param {{annulled?: boolean, rating_capped?: boolean}} state */
export function renderAnnulment({ annulled, rating_capped }) {
  if (!(annulled || rating_capped)) return;
  document.querySelector(".annulled")?.remove();
  const words = annulled
    ? gettext("Staff annulled this match: it does not count.")
    : gettext("Unrated: three rated matches a day is the limit.");
  byId("table").prepend(element("p", "annulled", words));
}

/**
 * It is news until the player's next turn is over. The score sheet keeps it.
 * @param {State | null} before
 * @param {State} state
 */
export function renderStandIn(before, state) {
  const isNews = before !== null && before.stand_in_moves !== state.stand_in_moves;
  const isStale = state.hand?.turn !== state.seat || state.status !== "playing";
  if (isNews || isStale) byId("stand-in").hidden = !isNews || state.status !== "playing";
  for (const place of document.querySelectorAll("[data-stand-in]"))
    place.textContent = standInWords(state);
}

/**
 * Keeps templates/table/_waiting.html true until the first deal. A page opened later has none.
 * @param {State} state
 */
export function renderWaiting(state) {
  if (!state.players.every(Boolean)) return;
  document.getElementById("seat-free")?.remove();
  document.getElementById("seats-taken")?.removeAttribute("hidden");
}
