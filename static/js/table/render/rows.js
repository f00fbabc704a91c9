// In which row each of the player's cards lies, remembered so that a reload moves none of them.

import { recallMap, rememberMap } from "../../settings.js";

/** @import { Scene } from "./board.js" */
/** @import { Habit } from "./layout.js" */

/** @typedef {[string, number][]} Rows By card. */
/**
 * @typedef {object} Laid
 * @property {string} groups The hand as it is grouped now.
 * @property {Rows} before How it lay until its groups last changed.
 * @property {Rows} now
 */

const HANDS_REMEMBERED = 100; // puzzles count too

export class HandRows {
  #hand = "";
  #stored = "";
  /** @type {Laid} */
  #laid = { groups: "", before: [], now: [] };

  /**
   * The same groups always get the same habit, or each drawing of them could move one more card.
   * @param {Scene} scene
   * @returns {Habit}
   */
  habit({ deal, near, isOrdered }) {
    const hand = `${deal} ${isOrdered}`;
    if (hand !== this.#hand)
      this.#laid = recallMap("rows").get(hand) ?? { groups: "", before: [], now: [] };
    this.#hand = hand;
    const groups = JSON.stringify(near);
    if (groups !== this.#laid.groups) this.#laid = { groups, before: this.#laid.now, now: [] };
    return { rows: new Map(this.#laid.before), mayMix: !isOrdered };
  }

  /** @param {Habit["rows"]} rows As they were laid with the latest habit. */
  keep(rows) {
    this.#laid.now = [...rows];
    const laid = JSON.stringify(this.#laid);
    // Other tabs are drawn again whenever storage changes, and a wide one has no rows to tell of.
    if (laid === this.#stored || !rows.size) return;
    this.#stored = laid;
    const hands = recallMap("rows");
    hands.delete(this.#hand);
    rememberMap("rows", hands.set(this.#hand, this.#laid), HANDS_REMEMBERED);
  }
}
