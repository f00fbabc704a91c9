// Two quick players deal again at once. Whoever watches them is left time to read the showdown,
// and is then shown the moves made meanwhile, one after another.

import { byId } from "./dom.js";
import { dealOf } from "./state.js";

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
  /** The deal whose showdown a spectator is still being given time for, if any. */
  #showdown = "";
  #timer = 0;
  #show;

  /** @param {(state: State) => void} show */
  constructor(show) {
    this.#show = show;
    byId("skip-showdown").addEventListener("click", () => this.#showNext());
  }

  get isOn() {
    return this.#showdown !== "";
  }

  /** Whether a showdown is keeping a later hand off the table. */
  get #isHolding() {
    return this.#held.some(({ state }) => this.#wouldEndShowdown(state));
  }

  /** @param {State} state */
  follow(state) {
    const mustWait = this.#held.length > 0 || this.#wouldEndShowdown(state);
    if (state.seat === null && mustWait) {
      this.#held = [...this.#held, { state, cameAt: Date.now() }].slice(-MOST_HELD);
    } else {
      this.#held = [];
      this.#put(state);
    }
    this.#renderSkip();
  }

  /** What is held is of a table that the page has left. */
  forget() {
    this.#held = [];
    this.#renderSkip();
  }

  /** Shows the latest state now, and holds back none for the showdown on the table. */
  release() {
    this.#held = this.#held.slice(-1);
    this.#showNext();
  }

  /** @param {State} state */
  #wouldEndShowdown(state) {
    return this.isOn && state.hand !== null && dealOf(state) !== this.#showdown;
  }

  #showNext() {
    clearTimeout(this.#timer);
    const next = this.#held.shift();
    this.#showdown = "";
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
    const isNews = this.#shown && (this.#shown.status === "playing" || this.#shown.id !== state.id);
    if (isNews && state.hand && state.status !== "playing") {
      this.#showdown = dealOf(state);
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
    byId("skip-showdown").hidden = !this.#isHolding;
    byId("table").classList.toggle("held-back", this.#isHolding);
  }
}
