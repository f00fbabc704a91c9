// What a change in the game sounds like, and calling a player back to it from another tab.

import { gettext, interpolate } from "../i18n.js";
import { announce } from "../table/announcements.js";
import { callPlayer } from "../table/attention.js";
import { playSound } from "../table/sound.js";
import { isMyTurn } from "../table/state.js";
import { includesMe, nameAt } from "./state.js";
import { causeInWords, rematchInWords, winnersInWords, winnersOf } from "./words.js";

/** @import { State } from "../table/state.js" */
/** @import { EventState } from "./state.js" */

/** What has happened since the player last looked. */
let unseen = "";

/**
 * @param {EventState} before
 * @param {EventState} event
 */
function arrivalInWords(before, event) {
  if (before.status !== "waiting") return "";
  if (event.status === "playing") return gettext("The game has begun");
  const known = before.players.map((player) => player?.name);
  const place = event.players.findIndex((player) => player && !known.includes(player.name));
  if (place < 0) return "";
  return interpolate(gettext("%(name)s has sat down"), { name: nameAt(event, place) });
}

/**
 * @param {EventState} before
 * @param {EventState} event
 */
export function announceNews(before, event) {
  const arrival = arrivalInWords(before, event);
  const rematch = rematchInWords(event) === rematchInWords(before) ? "" : rematchInWords(event);
  const hasEnded = event.status === "finished" && before.status !== "finished";
  if (arrival || rematch) announce(arrival || rematch);
  if (hasEnded) announce(`${causeInWords(event)} ${winnersInWords(event)}`.trim());
  if (event.player === null) return;
  if (arrival) playSound("arrival");
  if (rematch) playSound("chat");
  if (hasEnded && includesMe(event, winnersOf(event))) playSound("win");
  unseen = arrival || rematch || (hasEnded ? gettext("The match is over") : unseen);
}

/** @param {State | null} state Of the table that the page is at. */
export function renderCall(state) {
  if (!document.hidden) unseen = "";
  const isAwaited = state?.status === "waiting" && state.seat !== null && !state.ready[state.seat];
  if (state && isMyTurn(state)) callPlayer(gettext("Your turn"));
  else
    callPlayer(unseen || (isAwaited && document.hidden ? gettext("The game waits for you") : ""));
}
