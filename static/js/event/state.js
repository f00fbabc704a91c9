// The shape of EventState in games/protocol.py, and the questions that every part asks of it.

import { playerName } from "../table/state.js";

/** @import { Outcome, Pair, Player } from "../table/state.js" */

/**
 * @typedef {object} Pairing One hand, at a table of its own.
 * @property {string} table
 * @property {Pair} players By seat, as are the scores.
 * @property {"win" | "draw" | "none" | null} result
 * @property {number | null} winner
 * @property {Pair} scores
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} EventState
 * @property {string} id
 * @property {"three" | "partners"} format
 * @property {"waiting" | "playing" | "finished"} status
 * @property {number | null} player
 * @property {boolean} organiser
 * @property {string[]} tables
 * @property {number} places
 * @property {number[]} sides
 * @property {(Player | null)[]} players
 * @property {{target: number, box_bonus: number, shutout_bonus: number}} rules
 * @property {Pairing[][]} rounds
 * @property {number[][]} sheet
 * @property {{player: number, rank: number, points: number, final: number | null}[]} standings
 * @property {{game: number[], box: number[], shutout: number[]} | null} bonuses
 * @property {{by: "withdrawal" | "resign" | "forfeit" | "abandoned" | "admin", players: number[]} | null} ended
 * @property {boolean} annulled
 * @property {{event: string, players: number[], started: boolean} | null} rematch
 */

/**
 * @param {EventState} event
 * @param {number} place
 * @returns {Player | null} Two computers are numbered.
 */
export function playerAt({ players }, place) {
  const player = players[place] ?? null;
  const computers = players.filter((each) => each?.bot);
  if (!player?.bot || computers.length < 2) return player;
  return { ...player, ordinal: computers.indexOf(player) + 1 };
}

/** @type {(event: EventState, place: number) => string} */
export const nameAt = (event, place) => playerName(playerAt(event, place));

/** @type {(event: EventState, places: number[]) => string} As in "Anna and Boris". */
export const namesAt = (event, places) =>
  new Intl.ListFormat(document.documentElement.lang).format(
    places.map((place) => nameAt(event, place)),
  );

/**
 * @param {EventState} event
 * @returns {number[][]} The places of each side. In a game of three each player is a side.
 */
export function sidesOf({ sides }) {
  const places = sides.map((_, place) => place);
  return [...new Set(sides)].map((side) => places.filter((place) => sides[place] === side));
}

/** @type {(event: EventState, places: number[]) => boolean} */
export const includesMe = ({ player }, places) => player !== null && places.includes(player);

/** @type {(event: EventState, table: string | undefined) => number} -1 for an unknown table. */
export const roundOf = ({ rounds }, table) =>
  rounds.findIndex((round) => round.some((pairing) => pairing.table === table));

/** @type {(event: EventState, table: string | undefined) => Pairing | undefined} */
export const pairingAt = ({ rounds }, table) =>
  rounds.flat().find((pairing) => pairing.table === table);

/** @type {(event: EventState, table: string | undefined) => Pairing | undefined} */
export const pairingBeside = (event, table) =>
  event.rounds[roundOf(event, table)]?.find((pairing) => pairing.table !== table);

/** @type {(event: EventState, place: number, rounds: number) => number} */
export const scoreAfter = ({ sheet }, place, rounds) =>
  sheet.slice(0, rounds).reduce((sum, line) => sum + line[place], 0);
