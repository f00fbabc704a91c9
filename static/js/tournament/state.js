// What a tournament's pages know: the brief state from the event's socket, and the sections' facts.

import { byId } from "../table/dom.js";

/**
 * @typedef {object} Brief EventState in games/protocol.py, without its long lists.
 * @property {string} id
 * @property {"swiss" | "round_robin" | "knockout"} format
 * @property {"waiting" | "playing" | "finished"} status
 * @property {number | null} player
 * @property {boolean} organiser
 * @property {string[]} tables
 * @property {number | null} turn_days
 * @property {boolean} [paused]
 * @property {boolean} annulled
 * @property {{by: string} | null} ended
 * @property {{event: string, players: number[], started: boolean} | null} rematch
 * @property {Terms} tournament
 */

/**
 * @typedef {object} Terms
 * @property {boolean} open
 * @property {boolean} all_at_once
 * @property {number} round
 * @property {number} total_rounds
 * @property {boolean} may_join
 * @property {string | null} resume_at
 * @property {string | null} left
 */

/**
 * @typedef {object} Facts They come by another socket, and may be a few seconds behind the state.
 * @property {number} round
 * @property {number} players
 * @property {number} fewest
 * @property {number} playing Tables.
 * @property {number} minutes That the round may still take; 0 if there is no telling.
 * @property {string | null} arrivals_end Set while every table left is still waiting for a player.
 * @property {number[]} byes
 * @property {number[]} out
 */

/** @type {{event: Brief, chat_lines: number, now: string}} */
export const opening = JSON.parse(byId("opening").textContent ?? "");
const clockIsBehind = Date.parse(opening.now) - Date.now();

/** @type {(moment: string) => number} By the server's clock. */
export const millisecondsTo = (moment) => Date.parse(moment) - Date.now() - clockIsBehind;

/** @returns {Facts} */
export const facts = () =>
  JSON.parse(document.querySelector("[data-facts]")?.getAttribute("data-facts") ?? "");

/** @type {(event: Brief) => boolean} Whether its players choose when to play. */
export const isLeisurely = (event) => event.tournament.all_at_once || event.turn_days !== null;

/** @type {(event: Brief) => boolean} */
export const hasRoundsToCome = ({ tournament }) => tournament.round < tournament.total_rounds;

/** @type {(state: unknown) => Brief} */
export const asBrief = (state) => /** @type {Brief} */ (state);

/** @type {(row: Element) => number[]} */
export const playersAt = (row) => (row.getAttribute("data-players") ?? "").split(" ").map(Number);
