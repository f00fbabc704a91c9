// Two quick players deal again at once. Whoever watches them is left time to read the showdown,
// and is then shown the moves made meanwhile, one after another.

import { byId } from "./dom.js";

/** @import { State } from "./state.js" */

const HOLD_MS = 6000;
const CATCH_UP_MS = 600;
// Programs play faster than anyone can follow.
const MOST_HELD = 20;

export class ShowdownHold {
  /** @type {{state: State, cameAt: number}[]} Oldest first. */
  #held = [];
  /** @type {State | null} */
  #shown = null;
  /** Whether a spectator is still being given time for a showdown. */
  isOn = false;
  #timer = 0;
  #show;

  /** @param {(state: State) => void} show */
  constructor(show) {
    this.#show = show;
    byId("skip-showdown").addEventListener("click", () => this.#showNext());
  }

  /** @param {State} state */
  follow(state) {
    const isDealtAgain = state.hand?.number !== this.#shown?.hand?.number;
    const mustWait = this.#held.length > 0 || (this.isOn && isDealtAgain);
    if (state.seat === null && mustWait) {
      this.#held = [...this.#held, { state, cameAt: Date.now() }].slice(-MOST_HELD);
    } else {
      this.#held = [];
      this.#put(state);
    }
    this.#renderSkip();
  }

  #showNext() {
    clearTimeout(this.#timer);
    const next = this.#held.shift();
    this.isOn = false;
    if (this.#held.length) this.#showNextIn(CATCH_UP_MS);
    if (next) {
      const { state, cameAt } = next;
      const left = Math.max((state.clock?.left ?? 0) - (Date.now() - cameAt) / 1000, 0);
      this.#put({ ...state, clock: state.clock && { ...state.clock, left } });
    }
    this.#renderSkip();
  }

  /** @param {State} state */
  #put(state) {
    if (state.seat === null && state.status !== "playing" && this.#shown?.status === "playing") {
      this.isOn = true;
      this.#showNextIn(HOLD_MS);
    }
    this.#shown = state;
    this.#show(state);
  }

  /** @param {number} delay */
  #showNextIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#showNext(), delay);
  }

  #renderSkip() {
    const isHeldBack = this.isOn && this.#held.length > 0;
    byId("skip-showdown").hidden = !isHeldBack;
    byId("table").classList.toggle("held-back", isHeldBack);
  }
}
