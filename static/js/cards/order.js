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
