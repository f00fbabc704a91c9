// Two quick players deal again at once. Whoever watches them is left time to read the showdown.

import { byId } from "./dom.js";

/** @import { State } from "./state.js" */

const HOLD_MS = 6000;

export class ShowdownHold {
  /** @type {State | null} The newest state that is kept back. */
  #held = null;
  /** @type {State | null} */
  #shown = null;
  #timer = 0;
  #show;

  /** @param {(state: State) => void} show */
  constructor(show) {
    this.#show = show;
    byId("skip-showdown").addEventListener("click", () => this.#release());
  }

  /** @param {State} state */
  follow(state) {
    const isDealtAgain = state.hand?.number !== this.#shown?.hand?.number;
    this.#held = this.#timer && state.seat === null && isDealtAgain ? state : null;
    byId("skip-showdown").hidden = !this.#held;
    byId("table").classList.toggle("held-back", this.#held !== null);
    if (this.#held) return;
    if (state.status === "between_hands" && this.#shown?.status === "playing")
      this.#timer = setTimeout(() => this.#release(), HOLD_MS);
    this.#shown = state;
    this.#show(state);
  }

  #release() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#held) this.follow(this.#held);
  }
}
