// What this browser saw and sent around each deal. What was noted first stands, whatever comes later.

import { recallMap, rememberMap } from "../../settings.js";

/** @import { Receipt, Seat, State } from "../state.js" */

/**
 * @typedef {object} Testimony
 * @property {string} commitment
 * @property {boolean} early Whether the commitment was seen before the deal.
 * @property {{seat: Seat, entropy: string}} [sent]
 * @property {string} [held] The entropy that the server said it holds for that seat.
 * @property {{from: number, cards: string[]}} [dealt] Ten cards, and where in the deck they start.
 * @property {Record<number, string>} places The upcard and own draws, by their place in the deck.
 */

const DEALS_REMEMBERED = 200;
const DECK_SIZE = 52;
const HAND_SIZE = 10;
const UPCARD_PLACE = 20;

/** @returns {Map<string, Testimony>} */
const stored = () => recallMap("deals");

/**
 * @param {string} table
 * @param {number} number
 */
export const testimonyOn = (table, number) => stored().get(`${table} ${number}`);

/**
 * @param {State} state
 * @param {(testimony: Testimony) => void} addTo That of the hand in play, or else of the next.
 */
function note({ id, sheet, status, commitment }, addTo) {
  const deals = stored();
  const key = `${id} ${sheet.length + 1}`;
  const before = JSON.stringify(deals.get(key));
  const testimony = deals.get(key) ?? { commitment, early: status !== "playing", places: {} };
  addTo(testimony);
  if (JSON.stringify(testimony) !== before)
    rememberMap("deals", deals.set(key, testimony), DEALS_REMEMBERED);
  return testimony;
}

/** @param {State} state */
export function witness(state) {
  const { hand, seat, status } = state;
  if (status === "finished") return;
  note(state, (testimony) => {
    if (!hand || status !== "playing") return;
    if (hand.phase === "offer" || hand.phase === "stock_only") {
      testimony.places[UPCARD_PLACE] ??= hand.pile[0];
      if (seat !== null)
        testimony.dealt ??= { from: seat === hand.dealer ? HAND_SIZE : 0, cards: hand.cards };
    } else if (hand.drawn && hand.log.at(-1)?.kind === "stock") {
      testimony.places[DECK_SIZE - hand.stock - 1] ??= hand.drawn;
    }
  });
}

/**
 * @param {string} table
 * @param {Receipt} receipt
 */
export function keepReceipt(table, { commitment, entropy }) {
  const deals = stored();
  for (const [key, testimony] of deals)
    if (key.startsWith(`${table} `) && testimony.commitment === commitment)
      testimony.held ??= entropy;
  rememberMap("deals", deals, DEALS_REMEMBERED);
}

function newEntropy() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The same for one deal in every tab and after a reload, as the server keeps a seat's first.
 * @param {State} state
 * @param {Seat} seat
 */
export function entropyFor(state, seat) {
  const fresh = { seat, entropy: newEntropy() };
  const { sent } = note(state, (testimony) => {
    testimony.sent ??= fresh;
  });
  return (sent ?? fresh).entropy;
}
