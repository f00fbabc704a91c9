// The shapes of games/protocol.py and games/engine/view.py, and the questions that every part asks of them.

import { gettext, interpolate, pgettext } from "../i18n.js";

/** @typedef {0 | 1} Seat */
/** @typedef {[number, number]} Pair */
/** @typedef {"knock" | "gin" | "big_gin" | "undercut" | "void"} Outcome */
/** @typedef {{outcome: Outcome, winner: Seat | null, points: number}} Line */
/** @typedef {{seat: Seat, kind: "pass" | "upcard" | "stock" | "discard" | "knock" | "biggin", card: string | null, by_clock?: boolean}} Action */
/** @typedef {{melds: string[][], deadwood: number, move: string}} Arrangement */
/** @typedef {{melds: string[][], unmelded: string[], deadwood: number, layoffs: {card: string, meld: number}[]}} OpenHand */
/** @typedef {Line & {knocker: Seat | null, bonus: number, hands: [OpenHand, OpenHand]}} Result */
/** @typedef {{game: Pair, box: Pair, shutout: Pair}} Bonuses */
/** @typedef {{scores: Pair, winner: Seat | null, final: Pair | null}} Game One of Hollywood's three. */
/** @typedef {{entries: number[], bonuses: Bonuses | null}} GameColumn */
/** @typedef {{name: string, guest: boolean, bot?: string, closed?: boolean, avatar?: string, ordinal?: number}} Player The page gives two computers each an ordinal. */
/** @typedef {{version: number, move: string, stand_in?: boolean, reason?: string}} Hint */
/** @typedef {{commitment: string, entropy: string}} Receipt */
/** @typedef {{seats: [boolean, boolean], watchers: number}} Presence */
/** @typedef {"players" | "spectators"} Channel */
/** @typedef {Player & {number: number, channel: Channel, seat?: Seat | null, player?: number | null, text: string, mine: boolean}} ChatLine */

/**
 * @typedef {object} Hand
 * @property {number} number
 * @property {Seat} dealer
 * @property {Seat | null} turn
 * @property {"offer" | "stock_only" | "draw" | "discard" | "last_chance" | "go_out" | "over"} phase
 * @property {number} knock_limit
 * @property {boolean} doubled
 * @property {Pair} counts
 * @property {number} stock
 * @property {string[]} pile
 * @property {number} pile_size
 * @property {Action[]} log
 * @property {Result | null} result
 * @property {string[]} cards
 * @property {string[][]} melds
 * @property {number | null} deadwood
 * @property {string[]} legal
 * @property {string | null} drawn
 * @property {string | null} must_keep
 * @property {Record<string, number>} discards
 * @property {Record<string, Arrangement[]>} knocks
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number} version
 * @property {Seat | null} seat
 * @property {"waiting" | "playing" | "between_hands" | "finished"} status
 * @property {[Player | null, Player | null]} players
 * @property {[boolean, boolean]} ready
 * @property {{target: number, open_pile: boolean, box_bonus: number, hands?: number | null, hollywood?: boolean}} rules
 * @property {Pair} scores
 * @property {Line[]} sheet
 * @property {Seat | null} winner
 * @property {Bonuses | null} bonuses
 * @property {Pair | null} final
 * @property {{by: "resign" | "forfeit" | "abandoned" | "admin", winner: Seat | null} | null} ended
 * @property {{wanted: [boolean, boolean], table: string | null}} rematch
 * @property {[Player | null, Player | null]} onlookers
 * @property {string | null} onlooker_key
 * @property {Seat | null} shoulder
 * @property {number | null} turn_seconds
 * @property {{allowed: number, left: number} | null} clock
 * @property {number | null} [turn_days]
 * @property {{allowed: number, left: number}} [wait] Until a tournament's table is a walkover.
 * @property {{allowed: number, left: number}} [claim_clock]
 * @property {boolean} [claims]
 * @property {string} [event]
 * @property {Pair} timeouts
 * @property {Pair} [timeouts_total]
 * @property {Seat | null} timed_out
 * @property {string | null} abandon_at
 * @property {string} commitment
 * @property {Hand | null} hand
 * @property {boolean} [annulled]
 * @property {number} [stand_in_moves]
 * @property {Game[]} [games]
 * @property {GameColumn[]} [game_columns]
 * @property {boolean} [isOneHand] Set by the page: the table is one hand of a game of three or four.
 */

/** @type {Record<string, string>} */
const LEVELS = {
  easy: pgettext("computer", "easy"),
  medium: pgettext("computer", "medium"),
  hard: pgettext("computer", "hard"),
};

/** @param {Seat} seat */
export const other = (seat) => (seat ? 0 : 1);

/** @param {Player | null} player */
export const playerLevel = (player) => LEVELS[player?.bot ?? ""];

/** @param {Player | null} player */
export function playerName(player) {
  if (player?.ordinal) {
    const name = interpolate(gettext("Computer %(number)s"), { number: player.ordinal });
    return name.replaceAll(" ", "\u00a0"); // at the start of a line, its number would read as points
  }
  if (player?.bot) return gettext("Computer");
  return player?.name === "" ? gettext("Anonymous") : (player?.name ?? ""); // a deleted account has no name
}

/** @type {(state: State, seat: Seat) => string | undefined} */
export const levelOf = (state, seat) => playerLevel(state.players[seat]);

/** @type {(state: State, seat: Seat) => string} */
export const nameOf = (state, seat) => playerName(state.players[seat]);

/** @param {State | null} state Tells one hand from any other, at this table or another. */
export const dealOf = (state) => (state?.hand ? `${state.id} ${state.hand.number}` : "");

/**
 * @param {State} state
 * @param {number | null | undefined} seat
 */
export const isComputer = (state, seat) => Boolean(state.players[seat ?? -1]?.bot);

/** @param {State} state */
export const playsComputer = (state) => state.seat !== null && isComputer(state, other(state.seat));

/** @param {State} state */
export const isMyTurn = (state) => state.seat !== null && state.hand?.turn === state.seat;

/** @type {(state: State, seat: Seat) => number} In the whole match. The sixth forfeits it. */
export const timeoutsOf = (state, seat) => state.timeouts_total?.[seat] ?? 0;

/**
 * Whether the next turn that runs out of time forfeits the match.
 * @param {State} state
 * @param {Seat | null} seat
 */
export const isOnLastWarning = (state, seat) =>
  seat !== null &&
  state.status === "playing" &&
  (state.timeouts[seat] >= 2 || timeoutsOf(state, seat) >= 5);

/** @param {State} state A match cut short with no winner is no draw. */
export const isDraw = ({ final, winner }) => final !== null && winner === null;

/**
 * Hollywood's three games, each with its column of the score sheet. Other matches have none.
 * @param {Pick<State, "games" | "game_columns">} state
 */
export const gamesOf = ({ games = [], game_columns: columns = [] }) =>
  games.map((game, index) => ({ ...game, ...columns[index], number: index + 1 }));

/**
 * The first game that was open when the hand was dealt. The bar and the plates follow it.
 * @param {State} state
 */
export function currentGame(state) {
  const line = (state.hand?.number ?? 0) - 1;
  return gamesOf(state).find(({ winner, entries }) => winner === null || entries.at(-1) === line);
}
