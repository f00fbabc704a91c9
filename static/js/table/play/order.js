// How a player holds their cards: in melds, sorted, or in an order of their own that lasts for the hand.

import { byRank, bySuit } from "../../cards/order.js";
import { changeSetting, recall, remember, setting } from "../../settings.js";

/** @import { Hand, State } from "../state.js" */

/** @typedef {"melds" | "suit" | "rank" | "own"} Sorting */
/**
 * @typedef {object} OwnOrder
 * @property {string} table
 * @property {number} hand
 * @property {string[]} cards
 * @property {number} [version] Of the state whose cards these are.
 * @property {boolean} [isSetAside] While the player looks at another sorting.
 */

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

/** @type {(order: string[], hand: Hand) => string[]} Cards that the order lacks come last. */
const fitted = (order, { cards }) =>
  [...new Set([...order, ...cards])].filter((card) => cards.includes(card));

export class HandOrder {
  #table = "";
  #version = 0;

  /**
   * @param {Hand} hand
   * @returns {Sorting}
   */
  sorting(hand) {
    const own = this.#own(hand);
    if (own && !own.isSetAside) return "own";
    if (setting("autoArrange")) return "melds";
    return recall("sorting") === "rank" ? "rank" : "suit";
  }

  /**
   * @param {Hand} hand
   * @returns {string[] | null} Null where the melds come first.
   */
  of(hand) {
    const own = this.#own(hand);
    if (own && !own.isSetAside) return fitted(own.cards, hand);
    const sorting = this.sorting(hand);
    if (sorting === "melds") return null;
    return sorting === "rank" ? byRank(hand.cards) : bySuit(hand.cards);
  }

  /** @param {State} state Gives a drawn card its place, unless another tab has seen a later state. */
  follow({ id, hand, seat, version }) {
    this.#table = id;
    this.#version = version;
    const own = hand && seat !== null && this.#own(hand);
    if (own && version > (own.version ?? 0))
      this.#store({ ...own, cards: fitted(own.cards, hand), version });
  }

  /**
   * @param {Hand} hand
   * @param {string[]} cards
   */
  keep(hand, cards) {
    this.#store({ table: this.#table, hand: hand.number, cards, version: this.#version });
  }

  /**
   * @param {Hand} hand
   * @param {boolean} isSetAside
   */
  setAside(hand, isSetAside) {
    const own = this.#own(hand);
    if (own) this.#store({ ...own, isSetAside });
  }

  /** @param {Hand} hand The player's own order, if there is one, comes round again after the rest. */
  sortNextWay(hand) {
    const afterRank = this.#own(hand) ? "own" : "melds";
    const next = { own: "melds", melds: "suit", suit: "rank", rank: afterRank }[this.sorting(hand)];
    this.setAside(hand, next !== "own");
    const isSorted = next === "suit" || next === "rank";
    if (isSorted) remember("sorting", next);
    changeSetting("autoArrange", !isSorted);
  }

  /** @param {Hand} hand */
  #own(hand) {
    return ownOrders().find((order) => order.table === this.#table && order.hand === hand.number);
  }

  /** @param {OwnOrder} order */
  #store(order) {
    const others = ownOrders().filter(({ table }) => table !== this.#table);
    remember("orders", JSON.stringify([...others, order].slice(-TABLES_REMEMBERED)));
  }
}
