// The order in which cards are shown. It decides nothing about the game.

const RANKS = "A23456789TJQK";
// Black and red alternate, so that neighbouring suits are told apart.
const SUITS = "shcd";

/** @param {string} card */
const rank = (card) => RANKS.indexOf(card.charAt(0));
/** @param {string} card */
const suit = (card) => SUITS.indexOf(card.charAt(1));

/** @param {string[]} cards */
export const byRank = (cards) => [...cards].sort((a, b) => rank(a) - rank(b) || suit(a) - suit(b));

/** @param {string[]} cards */
export const bySuit = (cards) => [...cards].sort((a, b) => suit(a) - suit(b) || rank(a) - rank(b));

/** @type {(a: string, b: string) => boolean} */
const areKin = (a, b) =>
  rank(a) === rank(b) || (suit(a) === suit(b) && Math.abs(rank(a) - rank(b)) <= 2);

/**
 * By rank, except that pairs and near neighbours in a suit stay together.
 * @param {string[]} cards
 */
export function byKinship(cards) {
  const left = byRank(cards);
  /** @type {string[]} */
  const order = [];
  while (left.length) {
    const last = order.at(-1);
    const kin = left.findIndex((card) => last && areKin(last, card));
    order.push(...left.splice(Math.max(kin, 0), 1));
  }
  return order;
}
