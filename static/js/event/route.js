// Each hand has a table of its own. This takes the page from one to the next, and presents them as
// one game: a showdown stays on show until the next hand is dealt, under the game's own score.

import { includesMe, pairingAt, pairingBeside, playerAt, roundOf, scoreAfter } from "./state.js";

/** @import { LiveTable } from "../table/live.js" */
/** @import { State } from "../table/state.js" */
/** @import { EventState } from "./state.js" */

export class Route {
  /** @type {Map<string, State>} The latest of each table that the page has been at. */
  seen = new Map();
  /** @type {State | null} The last to have cards on the table. */
  #dealt = null;
  /** Which of two tables a spectator follows. */
  #lane = 0;
  /** A table that the viewer asked for is not left for a livelier one. */
  #chosen = "";
  #table;

  /** @param {LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {State} state */
  follow(state) {
    this.seen.set(state.id, state);
    if (state.hand) this.#dealt = state;
  }

  /**
   * @param {EventState} event
   * @param {State} state
   * @returns {State | null} Null while the showdown before it is being fetched.
   */
  present(event, state) {
    if (this.#lacksShowdown(event, state)) return null;
    const source = state.hand || this.#dealt?.status !== "finished" ? state : this.#dealt;
    const [round, pairing] = [roundOf(event, source.id), pairingAt(event, source.id)];
    if (!pairing) return null;
    const isDone = source.status === "finished";
    const isTold = isDone && !this.#table.beforeLayoffs;
    const isLast = roundOf(event, state.id) === event.rounds.length - 1;
    const isOver = isDone && isLast && event.status === "finished";
    const next = state.status === "waiting" ? pairingAt(event, state.id) : undefined;
    /** @type {<Value>(of: (place: number) => Value) => [Value, Value]} */
    const bySeat = (of) => [of(pairing.players[0]), of(pairing.players[1])];
    return {
      ...source,
      isOneHand: true,
      status: isOver ? "finished" : isDone ? "between_hands" : source.status,
      players: bySeat((place) => playerAt(event, place)),
      scores: bySeat((place) => scoreAfter(event, place, round + Number(isTold))),
      ready: bySeat((place) => state.ready[next?.players.indexOf(place) ?? -1] ?? false),
      rules: { ...source.rules, target: event.rules.target, hands: null },
      hand: source.hand && { ...source.hand, number: round + 1 },
      winner: null,
    };
  }

  /** @param {EventState} event Called after each change, of the event or of the table. */
  steer(event) {
    const { id, turn, hold } = this.#table;
    const [round, last] = [roundOf(event, id), event.rounds.length - 1];
    const state = turn.state?.id === id ? turn.state : null;
    const dealt = this.#dealt;
    const hasSeenEnd = dealt?.status === "finished" && roundOf(event, dealt.id) === round;
    if (last < 0) return;
    if (round < 0) {
      this.#open(this.#home(event, last));
    } else if (state && this.#lacksShowdown(event, state)) {
      this.#open(this.#home(event, round - 1));
    } else if (round === last && event.status === "playing") {
      const beside = pairingBeside(event, id);
      const goesOn = beside?.result === null && this.seen.get(beside.table)?.status !== "finished";
      if (goesOn && state?.hand?.result && id !== this.#chosen) this.#open(beside.table);
    } else if (!hasSeenEnd) {
      // The others wait for a player, who has no time for the moves that they missed.
      if (event.tables.length) hold.release();
    } else if (round < last) {
      this.#open(this.#home(event, last));
    } else if (!state) {
      this.#open(dealt.id); // the game ended before the other table came on show
    }
  }

  /** @param {EventState} event */
  switchTables(event) {
    const { id, hold, shown } = this.#table;
    // A player who has a hand to play can only look at the other showdown meanwhile.
    const isBehind = roundOf(event, shown?.id) < roundOf(event, id);
    const beside = pairingBeside(event, isBehind && !event.tables.length ? id : shown?.id);
    if (!beside) return;
    const round = roundOf(event, beside.table);
    if (roundOf(event, this.#dealt?.id) < round) this.#dealt = null;
    this.#lane = event.rounds[round].indexOf(beside);
    this.#chosen = beside.table;
    this.#table.open(beside.table);
    hold.release();
  }

  /**
   * @param {EventState} event
   * @param {State} state
   */
  #lacksShowdown(event, state) {
    const round = roundOf(event, state.id);
    const kept = this.#dealt?.status === "finished" ? roundOf(event, this.#dealt.id) : -1;
    return !state.hand && kept < round - 1;
  }

  /**
   * @param {EventState} event
   * @param {number} round
   */
  #home(event, round) {
    const pairings = event.rounds[round];
    return (pairings.find(({ players }) => includesMe(event, players)) ?? pairings[this.#lane])
      .table;
  }

  /** @param {string} id */
  #open(id) {
    if (id !== this.#table.id) this.#table.open(id);
  }
}
