// The shapes of games/services/history/replays.py, and each step as a state for the table to render.

import { cardAsObject } from "../cards/names.js";
import { gettext, interpolate } from "../i18n.js";
import { actionInWords, endingInWords } from "../table/words.js";
import { inGame } from "./source.js";

/** @import { Action, Hand, Line, Pair, Player, Seat, State } from "../table/state.js" */

/** @typedef {Pick<State, "status" | "scores" | "winner" | "bonuses" | "final" | "ended" | "games" | "game_columns">} Standing */
/** @typedef {{standing: Standing, moves: number, views: [Hand, Hand]}} Step */

/**
 * @typedef {object} Replay
 * @property {[Player, Player]} players
 * @property {State["rules"]} rules
 * @property {Line[]} sheet
 * @property {Pair[]} totals
 * @property {Pair[][]} [game_totals]
 * @property {Standing} standing
 * @property {number} hands
 * @property {number} number
 * @property {Action[]} log
 * @property {Step[]} steps
 */

/**
 * Whether a viewpoint sees a seat's cards before the showdown.
 * @param {Seat | null} shoulder
 * @param {Seat} seat
 */
export const sees = (shoulder, seat) => shoulder === null || shoulder === seat;

/**
 * The match at the record's end. A replay is watched: nobody is "you", and nothing is live.
 * @param {Replay} replay
 * @returns {State}
 */
export function endOf({ players, rules, sheet, standing }) {
  return {
    ...standing,
    players,
    rules,
    sheet,
    id: "",
    version: 0,
    seat: null,
    shoulder: null,
    onlookers: [null, null],
    onlooker_key: null,
    ready: [false, false],
    rematch: { wanted: [false, false], table: null },
    turn_seconds: null,
    clock: null,
    timeouts: [0, 0],
    timed_out: null,
    abandon_at: null,
    commitment: "",
    hand: null,
  };
}

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {Seat | null} shoulder Whose cards the state holds.
 * @returns {State}
 */
export function stateAt(replay, index, shoulder) {
  const { standing, moves, views } = replay.steps[index];
  const hand = { ...views[shoulder ?? 0], log: replay.log.slice(0, moves) };
  const state = { ...endOf(replay), ...standing, version: index, shoulder, hand };
  if (!inGame) return state;
  const { number, target, before, after, ordinals } = inGame;
  return {
    ...state,
    isOneHand: true,
    players: [
      { ...replay.players[0], ordinal: ordinals[0] },
      { ...replay.players[1], ordinal: ordinals[1] },
    ],
    rules: { ...replay.rules, hands: null, target },
    scores: hand.result ? after : before,
    hand: { ...hand, number },
  };
}

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {Seat | null} shoulder
 */
export function stepInWords(replay, index, shoulder) {
  const state = stateAt(replay, index, null);
  const action = state.hand?.log.at(-1);
  if (action?.kind === "stock" && !state.ended && sees(shoulder, action.seat)) {
    const sentence = action.by_clock
      ? gettext("%(name)s ran out of time, so the clock drew the %(card)s from the stock.")
      : gettext("%(name)s drew the %(card)s from the stock.");
    return interpolate(sentence, {
      name: replay.players[action.seat].name,
      card: cardAsObject(replay.steps[index].views[action.seat].drawn ?? ""),
    });
  }
  return (
    endingInWords(state) ||
    (action ? actionInWords(state, action) : gettext("The cards are dealt."))
  );
}

/**
 * A seat's deadwood as dealt, and after each turn in which it drew.
 * @param {Replay} replay
 * @param {Seat} seat
 */
export function deadwoodByTurn({ steps, log }, seat) {
  return steps.flatMap(({ standing, moves, views }, step) => {
    const action = log[moves - 1];
    const endsTurn = action?.seat === seat && ["discard", "knock", "biggin"].includes(action.kind);
    if (standing.ended || (action && !endsTurn)) return [];
    const { result, deadwood } = views[seat];
    // A knocker is scored on the melds that they named.
    return [
      { step, value: result?.knocker === seat ? result.hands[seat].deadwood : (deadwood ?? 0) },
    ];
  });
}
