// What a seated player can do. Taps, drags and keys all end here; which moves are legal, the state says.

import { gettext } from "../../i18n.js";
import { setting } from "../../settings.js";
import { entropyFor } from "../fair/witness.js";
import { isMyTurn } from "../state.js";
import { canGoGin } from "../words.js";
import { ask, chooseArrangement, withdrawQuestions } from "./questions.js";

/** @import { Connection, Refusal } from "../connection.js" */
/** @import { Hand, State } from "../state.js" */

/**
 * @param {Hand} hand
 * @returns {string | undefined} The discard that knocks with the least deadwood.
 */
function bestKnock({ knocks, discards }) {
  return Object.keys(knocks).sort((a, b) => (discards[a] ?? 0) - (discards[b] ?? 0))[0];
}

// A move that is answered sooner needs no word.
const SLOW_MS = 400;

/**
 * What became of a move that was sent from `before`, now that the table has moved on.
 * @param {string} move
 * @param {State} before
 * @param {State} state
 * @returns {"played" | "clock" | "another page"}
 */
function fateOf(move, before, state) {
  const { seat, hand } = state;
  if (seat === null || !hand || !before.hand) return "played";
  const isWhole = state.rules.open_pile && hand.number === before.hand.number;
  const isNext = state.version === before.version + 1 && !state.ended;
  const made = isWhole ? hand.log[before.hand.log.length] : isNext && hand.log.at(-1);
  if (!made) {
    const forfeited = state.ended?.by === "forfeit" && state.winner !== seat;
    const timedOut = state.timed_out === seat || state.timeouts[seat] > before.timeouts[seat];
    return forfeited || timedOut ? "clock" : "played";
  }
  if (made.by_clock) return "clock";
  const [kind, card = made.card] = move.split(/[ :]/);
  return kind === made.kind && card === made.card ? "played" : "another page";
}

export class Turn {
  /** @type {State | null} */
  state = null;
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} What was sent and is not yet seen: a move, or "ready". */
  pending = null;
  /** Why the last thing tried did not happen. */
  notice = "";
  /** Whether the pending move has waited long enough to say so. */
  isSlow = false;
  /** Whether the clock was quicker than the last move sent. It stands until the next one. */
  wasTooLate = false;
  #slowTimer = 0;
  #waiting = 0;
  #connection;
  #changed;

  /**
   * @param {Pick<Connection, "sendUntilSeen">} connection
   * @param {() => void} changed
   */
  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
  }

  /** @param {State} state */
  follow(state) {
    const before = this.state;
    const moved =
      state.id !== before?.id || state.version !== before.version || state.seat !== before.seat;
    this.state = state;
    if (moved) {
      const move = this.pending === "ready" ? null : this.pending;
      const fate = move && before ? fateOf(move, before, state) : "played";
      this.#settle();
      this.wasTooLate = fate === "clock" || (this.wasTooLate && !state.hand?.result);
      this.notice =
        fate === "another page" ? gettext("Another page of yours made this move first.") : "";
      withdrawQuestions();
      // A card lifted before the draw must not be one slip away from the pile after it.
      if (isMyTurn(state) || !state.hand?.cards.includes(this.selected ?? "") || state.hand.result)
        this.selected = null;
    }
    clearTimeout(this.#waiting);
    if (state.abandon_at && !this.mayAbandon)
      this.#waiting = setTimeout(this.#changed, Date.parse(state.abandon_at) - Date.now() + 1);
  }

  get mayAbandon() {
    return Date.parse(this.state?.abandon_at ?? "") <= Date.now();
  }

  /** @param {string} move */
  can(move) {
    return !this.pending && Boolean(this.state?.hand?.legal.includes(move));
  }

  /** The move that the knock control stands for now, if any. */
  get goingOut() {
    const hand = this.state?.hand;
    if (!hand || this.pending) return null;
    if (this.can("biggin")) return { card: null, outcome: /** @type {const} */ ("big_gin") };
    const card = this.selected ?? bestKnock(hand);
    if (!card || !hand.knocks[card]) return null;
    return {
      card,
      outcome: hand.discards[card] ? /** @type {const} */ ("knock") : /** @type {const} */ ("gin"),
    };
  }

  /** @param {string} notice */
  showNotice(notice) {
    this.notice = notice;
    this.#changed();
  }

  clearNotice() {
    this.showNotice("");
  }

  /** @param {Refusal} refusal A stale move stays pending: the state that follows tells its fate. */
  #takeBack = ({ code, message }) => {
    if (code === "stale") return;
    this.#settle();
    this.showNotice(message);
  };

  #settle() {
    clearTimeout(this.#slowTimer);
    this.pending = null;
    this.isSlow = false;
  }

  /** @param {string} card */
  tap(card) {
    const mayGoOut = this.state?.hand?.legal.some((move) => /^(knock|biggin)/.test(move));
    if (!setting("confirmDiscard") && this.can(`discard ${card}`) && !mayGoOut) {
      this.discard(card);
      return;
    }
    this.selected = card === this.selected ? null : card;
    this.showNotice(
      this.selected && card === this.state?.hand?.must_keep ? this.#whyNot(card) : "",
    );
  }

  /** @param {"stock" | "upcard"} source */
  draw(source) {
    this.#playIfLegal(source);
  }

  pass() {
    this.#playIfLegal("pass");
  }

  /** @param {string} move */
  #playIfLegal(move) {
    if (this.can(move)) this.#play(move);
    else if (!this.pending) this.showNotice(this.#whyNot(null));
  }

  tapPile() {
    if (this.state?.hand?.drawn) this.discard(this.selected);
    else this.draw("upcard");
  }

  /** @param {string | null} card */
  async discard(card) {
    const hand = this.state?.hand;
    if (!hand || this.pending) return;
    if (!this.can(`discard ${card}`)) this.showNotice(this.#whyNot(card));
    else if (!canGoGin(hand) || (await this.#forgoesGin())) this.#play(`discard ${card}`);
  }

  async knock() {
    const hand = this.state?.hand;
    const out = this.goingOut;
    if (!hand || this.pending) return;
    if (!out) {
      this.showNotice(
        hand.drawn && this.selected !== hand.must_keep
          ? gettext("That leaves too much deadwood to knock.")
          : this.#whyNot(this.selected),
      );
    } else if (!out.card) {
      this.#play("biggin");
    } else if (out.outcome === "gin") {
      this.#play(`knock ${out.card}`);
    } else if (!canGoGin(hand) || (await this.#forgoesGin())) {
      // With a card chosen and one way to meld there is nothing to ask.
      const ways = hand.knocks[out.card] ?? [];
      const move =
        this.selected && ways.length === 1
          ? ways[0]?.move
          : await chooseArrangement(hand, out.card);
      if (move) this.#play(move);
    }
  }

  ready() {
    const { state } = this;
    if (!state || state.seat === null || state.ready[state.seat]) return;
    if (state.status !== "waiting" && state.status !== "between_hands") return;
    const { seat, commitment, status } = state;
    this.#connection.sendUntilSeen(
      { type: "ready", entropy: entropyFor(state, seat), commitment, receipt: true },
      (next) => next.ready[seat] || next.status !== status || next.commitment !== commitment,
      this.#takeBack,
    );
    this.pending = "ready";
    this.#changed();
  }

  async resign() {
    if ((await ask("resign-dialog")) !== "resign") return;
    this.#connection.sendUntilSeen(
      { type: "resign" },
      (next) => next.status === "finished",
      this.#takeBack,
    );
  }

  async abandon() {
    if ((await ask("abandon-dialog")) !== "abandon") return;
    this.#connection.sendUntilSeen({ type: "abandon" }, (next) => !next.abandon_at, this.#takeBack);
  }

  claim() {
    this.#connection.sendUntilSeen({ type: "claim" }, (next) => !next.claim_clock, this.#takeBack);
  }

  async #forgoesGin() {
    const answer = await ask("gin-dialog");
    if (answer === "gin") {
      this.selected = null;
      await this.knock();
    }
    return answer === "anyway";
  }

  /** @param {string} move */
  #play(move) {
    if (!this.state || this.pending) return;
    const { version } = this.state;
    this.#connection.sendUntilSeen(
      { type: "move", version, move },
      (next) => next.version > version,
      this.#takeBack,
    );
    this.#slowTimer = setTimeout(() => {
      this.isSlow = true;
      this.#changed();
    }, SLOW_MS);
    this.wasTooLate = false;
    this.pending = move;
    this.selected = null;
    this.clearNotice();
  }

  /** @param {string | null} card The card that the player tried to throw. */
  #whyNot(card) {
    const hand = this.state?.hand;
    if (!this.state || !hand || hand.turn === null || this.state.seat === null) return "";
    if (!isMyTurn(this.state)) return gettext("It is not your turn yet.");
    if (card && card === hand.must_keep)
      return gettext("You just took this card from the pile, so it stays until your next turn.");
    return {
      offer: gettext("First take the upcard, or pass."),
      stock_only: gettext("You both passed, so this draw is from the stock."),
      draw: gettext("Draw first: tap the stock or the pile."),
      discard: gettext("Select a card of yours, or drag it to the pile."),
      last_chance: gettext("The stock is closed. The upcard may be taken only to go out."),
      go_out: gettext("You took the last chance, so you must knock."),
      over: "",
    }[hand.phase];
  }
}
