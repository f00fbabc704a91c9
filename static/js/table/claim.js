// Claiming the match from an opponent who has gone: the countdown, and then the button.

import { gettext, interpolate } from "../i18n.js";
import { Countdown, onTheDial } from "./countdown.js";
import { byId, setText } from "./dom.js";
import { nameOf, other } from "./state.js";

/** @import { Turn } from "./play/turn.js" */

// In seconds. A reload is over too soon to be worth a word.
const GRACE = 4;

export class Claim {
  #countdown = new Countdown(() => this.#render());
  #turn;

  /** @param {Turn} turn */
  constructor(turn) {
    this.#turn = turn;
    byId("claim").addEventListener("click", () => turn.claim());
  }

  /** After the turn has its new state. */
  follow() {
    this.#countdown.set(this.#turn.state?.claim_clock?.left);
    this.#render();
  }

  #render() {
    const { state } = this.#turn;
    const { seconds } = this.#countdown;
    const isNews = seconds <= (state?.claim_clock?.allowed ?? 0) - GRACE;
    byId("claim-news").hidden = !isNews || state?.seat === null;
    if (!state || state.seat === null) return;
    const name = nameOf(state, other(state.seat));
    setText("claim-who", interpolate(gettext("%(name)s has left."), { name }));
    byId("claim-wait").hidden = !seconds;
    setText("claim-clock", onTheDial(seconds));
    byId("claim").hidden = seconds > 0;
  }
}
