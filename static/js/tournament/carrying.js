// Takes a player to their table when a round begins, or calls them if they are looking elsewhere.
// It happens once for each table, so that they can come back to the standings.

import { gettext } from "../i18n.js";
import { recallMap, rememberMap } from "../settings.js";
import { buzz } from "../table/announcements.js";
import { callPlayer } from "../table/attention.js";
import { playSound } from "../table/sound.js";
import { isLeisurely } from "./state.js";

/** @import { Brief } from "./state.js" */

const TABLES_REMEMBERED = 40;
let calledTo = "";

/** @type {(table: string) => string} */
export const addressOf = (table) => `/t/${table}/`;

/** @param {string} table */
export function noteVisit(table) {
  rememberMap("carried", recallMap("carried").set(table, true), TABLES_REMEMBERED);
}

/**
 * @param {Brief} event
 * @param {boolean} isBusy With something that leaving the page would lose.
 */
export function carry(event, isBusy) {
  const [table] = isLeisurely(event) ? [] : event.tables;
  const isNew = table && !recallMap("carried").has(table);
  if (isNew && document.referrer.includes(addressOf(table))) return noteVisit(table);
  callPlayer(isNew ? gettext("Your table is waiting for you") : "");
  if (!isNew) return;
  if (calledTo !== table) {
    calledTo = table;
    playSound("arrival");
    buzz([120, 80, 120]);
  }
  if (document.hidden || isBusy) return;
  noteVisit(table);
  location.assign(addressOf(table));
}
