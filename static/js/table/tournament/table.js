// What a tournament adds to the page of a match. Only such a page loads it.

import { Arrivals } from "./arrivals.js";
import { Summons } from "./summons.js";

/** @import { LiveTable } from "../live.js" */
/** @import { State } from "../state.js" */

export class TournamentTable {
  /**
   * @param {LiveTable} table
   * @param {string} id
   */
  constructor(table, id) {
    this.arrivals = new Arrivals(table);
    this.summons = new Summons(id);
  }

  /**
   * @param {State | null} before
   * @param {State} state
   */
  follow(before, state) {
    this.arrivals.follow(before, state);
    const hasEnded = before && before.status !== "finished" && state.status === "finished";
    if (hasEnded && state.seat !== null) this.summons.afterMatch();
  }
}
