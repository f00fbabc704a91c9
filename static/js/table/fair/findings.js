// Checks a finished hand's record against what this browser saw. It takes nothing on the server's word.

import { gettext, interpolate, ngettext } from "../../i18n.js";
import { sha256 } from "./sha256.js";

/** @import { Testimony } from "./witness.js" */

/** @typedef {{secret: string, entropy: [string, string]}} Shuffle */
/** @typedef {{deck: string, shuffle?: Shuffle}} HandRecord */
/** @typedef {"passed" | "unknown" | "failed"} Mark */
/** @typedef {[Mark, string]} Finding */

const CARDS = [..."A23456789TJQK"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

/** @param {Shuffle} shuffle */
function deckOf({ secret, entropy }) {
  return CARDS.map((card) => sha256([secret, ...entropy, card].join(":")) + card)
    .sort()
    .map((keyed) => keyed.slice(-2));
}

/** @type {(shuffle: Shuffle, seen?: Testimony) => Finding} */
function onCommitment({ secret }, seen) {
  if (!seen) return ["unknown", gettext("This browser saw no seal for this hand.")];
  if (sha256(secret) !== seen.commitment)
    return ["failed", gettext("The server’s secret does not fit the seal that this browser saw.")];
  return seen.early
    ? ["passed", gettext("The server’s secret fits the seal that you got before the deal.")]
    : [
        "unknown",
        gettext("The secret fits its seal, but this browser saw that only after the deal."),
      ];
}

/** @type {(shuffle: Shuffle, seen?: Testimony) => Finding} */
function onEntropy({ entropy }, seen) {
  if (!seen?.sent)
    return ["unknown", gettext("This browser added no random number to this shuffle.")];
  if (entropy[seen.sent.seat] === seen.sent.entropy)
    return ["passed", gettext("Your browser’s random number went into the shuffle.")];
  if (seen.held !== undefined && seen.held !== entropy[seen.sent.seat])
    return [
      "failed",
      gettext("The server confirmed a random number for you, and then left it out."),
    ];
  return [
    "unknown",
    gettext(
      "Your browser’s random number did not get there first: the clock, or another device of yours, was quicker.",
    ),
  ];
}

/** @type {(deck: string[], recorded: string) => Finding} */
function onDeck(deck, recorded) {
  return deck.join(" ") === recorded
    ? ["passed", gettext("Shuffling again here gives the recorded deck, all 52 cards.")]
    : ["failed", gettext("Shuffling again here does not give the recorded deck.")];
}

/** @type {(deck: string[], seen?: Testimony) => Finding} */
function onCards(deck, seen) {
  const { from, cards } = seen?.dealt ?? { from: 0, cards: [] };
  const places = Object.entries(seen?.places ?? {});
  const count = cards.length + places.length;
  if (!count) return ["unknown", gettext("This browser saw none of the cards being dealt.")];
  const fit =
    cards.every((card) => deck.slice(from, from + cards.length).includes(card)) &&
    places.every(([place, card]) => deck[Number(place)] === card);
  if (!fit) return ["failed", gettext("The cards that you saw did not come from that shuffle.")];
  const sentence = ngettext(
    "The %(count)s card that you saw dealt or drawn came in that order.",
    "The %(count)s cards that you saw dealt or drawn came in that order.",
    count,
  );
  return ["passed", interpolate(sentence, { count })];
}

/**
 * @param {HandRecord | undefined} hand
 * @param {Testimony | undefined} seen
 * @returns {Finding[]}
 */
export function findingsOn(hand, seen) {
  if (!hand?.shuffle) return [["failed", gettext("The record does not reveal this shuffle.")]];
  const deck = deckOf(hand.shuffle);
  return [
    onCommitment(hand.shuffle, seen),
    onEntropy(hand.shuffle, seen),
    onDeck(deck, hand.deck),
    onCards(deck, seen),
  ];
}
