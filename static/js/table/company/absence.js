// Says so when the player to move has gone. A reload is over too soon to be worth a word.

import { gettext, interpolate } from "../../i18n.js";
import { isComputer, nameOf } from "../state.js";

/** @import { Presence, State } from "../state.js" */

const GRACE_MS = 4000;

export class Absence {
  #gone = [false, false];
  #timers = [0, 0];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Presence} presence */
  follow({ seats }) {
    for (const [seat, isHere] of seats.entries()) {
      if (isHere) {
        clearTimeout(this.#timers[seat]);
        [this.#timers[seat], this.#gone[seat]] = [0, false];
      } else {
        this.#timers[seat] ||= setTimeout(() => {
          this.#gone[seat] = true;
          this.#changed();
        }, GRACE_MS);
      }
    }
  }

  /** @param {State} state @returns {string} Empty unless the player to move has gone. */
  inWords(state) {
    const turn = state.hand?.turn ?? null;
    if (turn === null || turn === state.seat || isComputer(state, turn) || !this.#gone[turn])
      return "";
    return interpolate(gettext("%(name)s is not connected"), { name: nameOf(state, turn) });
  }
}
