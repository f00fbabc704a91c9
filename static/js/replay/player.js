// Where a replay stands, and the ways to move through it.

import { loadHand } from "./source.js";

/** @import { Seat } from "../table/state.js" */
/** @import { Replay } from "./steps.js" */

const BEAT = 1000;
const TOO_MANY_REQUESTS = 429;

export class Player {
  index = 0;
  /** @type {Seat | null} Whose view is shown; null opens all cards. */
  shoulder = null;
  isPlaying = false;
  /** @type {"failed" | "limited" | null} Why the hand last asked for did not load. */
  problem = null;
  #timer = 0;
  #wanted;
  #changed;

  /**
   * @param {Replay} replay
   * @param {() => void} changed
   */
  constructor(replay, changed) {
    this.replay = replay;
    this.#wanted = replay.number;
    this.#changed = changed;
  }

  get last() {
    return this.replay.steps.length - 1;
  }

  /**
   * @param {number} index
   * @param {boolean} playOn
   * @param {Player["problem"]} problem Its banner lies over open cards, so any step clears it.
   */
  go(index, playOn = false, problem = null) {
    clearTimeout(this.#timer);
    this.problem = problem;
    this.index = Math.max(0, Math.min(index, this.last));
    this.isPlaying = playOn && this.index < this.last;
    if (this.isPlaying) this.#timer = setTimeout(() => this.go(this.index + 1, true), BEAT);
    this.#changed();
  }

  playOrPause() {
    if (this.isPlaying) this.go(this.index);
    else this.go(this.index === this.last ? 0 : this.index + 1, true);
  }

  /** @param {Seat | null} shoulder */
  viewAs(shoulder) {
    this.shoulder = shoulder;
    this.#changed();
  }

  /** @param {Replay} replay The hand on show, from a record that has grown. */
  renew(replay) {
    this.replay = replay;
    this.#changed();
  }

  /** @param {number} count Presses add up, even while a hand is on its way. */
  turnBy(count) {
    const number = this.#wanted + count;
    if (number >= 1 && number <= this.replay.hands) this.turnTo(number);
  }

  /**
   * @param {number} number
   * @param {number} index
   */
  async turnTo(number, index = 0) {
    this.#wanted = number;
    let isLimited = false;
    const replay = await loadHand(number).catch(({ cause }) => {
      isLimited = cause === TOO_MANY_REQUESTS;
    });
    if (number !== this.#wanted) return;
    this.replay = replay ?? this.replay;
    this.#wanted = this.replay.number;
    if (replay) this.go(index);
    else this.go(this.index, false, isLimited ? "limited" : "failed");
  }
}
