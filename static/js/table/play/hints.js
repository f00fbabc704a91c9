// Asking the computer what it would do, and showing its answer until the position changes.

import { cardAsObject } from "../../cards/names.js";
import { gettext, interpolate } from "../../i18n.js";
import { byId, setText } from "../dom.js";
import { isMyTurn, playsComputer } from "../state.js";

/** @import { Connection } from "../connection.js" */
/** @import { Hint, State } from "../state.js" */
/** @import { Turn } from "./turn.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  pass: gettext("Hint: pass."),
  stock: gettext("Hint: draw from the stock."),
  upcard: gettext("Hint: take the %(card)s."),
  discard: gettext("Hint: discard the %(card)s."),
  knock: gettext("Hint: knock, discarding the %(card)s."),
  gin: gettext("Hint: go gin, discarding the %(card)s."),
  biggin: gettext("Hint: go big gin."),
};

export class Hints {
  /** @type {Hint | null} */
  #hint = null;
  #isAsking = false;
  #connection;
  #turn;

  /**
   * @param {Connection} connection
   * @param {Turn} turn
   */
  constructor(connection, turn) {
    this.#connection = connection;
    this.#turn = turn;
    byId("hint").addEventListener("click", () => this.#ask());
  }

  /** The move advised for the position on the table, if any. */
  get move() {
    const { state, pending } = this.#turn;
    return this.#hint && this.#hint.version === state?.version && !pending ? this.#hint.move : null;
  }

  /** @param {Hint} hint */
  hear(hint) {
    this.#hint = hint;
    this.#turn.clearNotice();
  }

  /** @param {State} state After the controls, whose notice it may fill. */
  render(state) {
    const button = byId("hint");
    button.hidden = !playsComputer(state);
    button.ariaDisabled = String(!isMyTurn(state));
    button.ariaBusy = String(this.#isAsking);
    const [kind = "", card = state.hand?.pile.at(-1) ?? ""] = this.move?.split(/[ :]/) ?? [];
    byId("pass").classList.toggle("advised", kind === "pass");
    byId("knock").classList.toggle("advised", kind === "knock" || kind === "biggin");
    if (!kind || this.#turn.notice) return;
    const isGin = kind === "knock" && state.hand?.discards[card] === 0;
    const advice = interpolate(ADVICE[isGin ? "gin" : kind], { card: cardAsObject(card) });
    const caveat = this.#hint?.stand_in ? gettext("(A quick guess: the server is busy.)") : "";
    // The selector asks for each suit as a letter, not as an emoji.
    const reason = this.#hint?.reason?.replace(/[♣♦♥♠]/g, "$&\ufe0e");
    setText("notice", `${advice} ${reason ?? caveat}`.trim());
  }

  async #ask() {
    const { state, pending } = this.#turn;
    if (byId("hint").hidden || state?.status !== "playing" || pending || this.#isAsking) return;
    if (!isMyTurn(state)) {
      this.#turn.showNotice(gettext("It is not your turn yet."));
      return;
    }
    this.#isAsking = true;
    this.#turn.clearNotice();
    const problem = await this.#connection.sendOnce({ type: "hint", reason: true });
    this.#isAsking = false;
    this.#turn.showNotice(problem);
  }
}
