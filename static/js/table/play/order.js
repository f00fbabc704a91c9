// How a player holds their cards: in melds, sorted, or in an order of their own that lasts for the hand.

import { byRank, bySuit } from "../../cards/order.js";
import { changeSetting, recall, remember, setting } from "../../settings.js";

/** @import { Hand } from "../state.js" */

/** @typedef {"melds" | "suit" | "rank" | "own"} Sorting */
/** @typedef {{table: string, hand: number, cards: string[]}} OwnOrder */

const TABLES_REMEMBERED = 8;

/** @returns {OwnOrder[]} */
function ownOrders() {
  try {
    return JSON.parse(recall("orders") ?? "[]").filter((/** @type {OwnOrder} */ { cards }) =>
      Array.isArray(cards),
    );
  } catch {
    return [];
  }
}

export class HandOrder {
  #table;

  /** @param {string} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Hand} hand
   * @returns {Sorting}
   */
  sorting(hand) {
    if (this.#own(hand)) return "own";
    if (setting("autoArrange")) return "melds";
    return recall("sorting") === "rank" ? "rank" : "suit";
  }

  /**
   * @param {Hand} hand
   * @returns {string[] | null} Null where the melds come first.
   */
  of(hand) {
    const own = this.#own(hand);
    if (own) {
      const cards = [...new Set([...own, ...hand.cards])].filter((card) =>
        hand.cards.includes(card),
      );
      if (cards.join() !== own.join()) this.keep(hand, cards);
      return cards;
    }
    const sorting = this.sorting(hand);
    if (sorting === "melds") return null;
    return sorting === "rank" ? byRank(hand.cards) : bySuit(hand.cards);
  }

  /**
   * @param {Hand} hand
   * @param {string[] | null} cards Null forgets the player's own order.
   */
  keep(hand, cards) {
    const orders = ownOrders().filter(({ table }) => table !== this.#table);
    if (cards) orders.push({ table: this.#table, hand: hand.number, cards });
    remember("orders", JSON.stringify(orders.slice(-TABLES_REMEMBERED)));
  }

  /** @param {Hand} hand */
  sortNextWay(hand) {
    const next = { own: "melds", melds: "suit", suit: "rank", rank: "melds" }[this.sorting(hand)];
    this.keep(hand, null);
    if (next !== "melds") remember("sorting", next);
    changeSetting("autoArrange", next === "melds");
  }

  /** @param {Hand} hand */
  #own(hand) {
    return ownOrders().find((order) => order.table === this.#table && order.hand === hand.number)
      ?.cards;
  }
}
