// The dialog "Check this deal". It holds a finished hand's record against what this browser saw,
// and takes nothing on the server's word.

import { gettext, interpolate, ngettext } from "../../i18n.js";
import { byId, dialogById, element, setText } from "../dom.js";
import { sha256 } from "./sha256.js";
import { testimonyOn } from "./witness.js";

/** @import { Testimony } from "./witness.js" */

/** @typedef {{secret: string, entropy: [string, string]}} Shuffle */
/** @typedef {{deck: string, shuffle?: Shuffle}} HandRecord */
/** @typedef {"passed" | "unknown" | "failed"} Mark */
/** @typedef {[Mark, string]} Finding */
/** @typedef {{table: string, number: number, title: string}} Deal Its number is within that table. */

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
function findingsOn(hand, seen) {
  if (!hand?.shuffle) return [["failed", gettext("The record does not reveal this shuffle.")]];
  const deck = deckOf(hand.shuffle);
  return [
    onCommitment(hand.shuffle, seen),
    onEntropy(hand.shuffle, seen),
    onDeck(deck, hand.deck),
    onCards(deck, seen),
  ];
}

/** @type {Record<Mark, {sign: string, label: string, verdict: string}>} The worst comes first. */
const MARKS = {
  failed: {
    sign: "✕",
    label: gettext("Failed"),
    verdict: gettext("This deal does not check out"),
  },
  unknown: {
    sign: "?",
    label: gettext("Not known"),
    verdict: gettext("No fault found, but this browser can check only a part"),
  },
  passed: { sign: "✓", label: gettext("Confirmed"), verdict: gettext("This deal checks out") },
};

/**
 * @param {Mark | ""} mark
 * @param {string} text
 */
function conclude(mark, text) {
  byId("deal-verdict").dataset.mark = mark;
  setText("deal-verdict", text);
  byId("deal-proof").hidden = mark !== "passed";
}

/**
 * @param {string} table
 * @param {number} number
 * @param {HandRecord | undefined} hand
 */
function show(table, number, hand) {
  const seen = testimonyOn(table, number);
  const findings = findingsOn(hand, seen);
  const lines = findings.map(([mark, text]) => {
    const sign = element("span", `finding ${mark}`, MARKS[mark].sign);
    return element(
      "li",
      "",
      Object.assign(sign, { role: "img", ariaLabel: MARKS[mark].label }),
      text,
    );
  });
  byId("deal-findings").replaceChildren(...lines);
  const marks = /** @type {Mark[]} */ (Object.keys(MARKS));
  const worst = marks.find((mark) => findings.some(([found]) => found === mark)) ?? "failed";
  conclude(worst, MARKS[worst].verdict);
  setText("deal-seal", seen?.commitment ?? "–");
  setText("deal-sent", seen?.sent?.entropy ?? "–");
  setText("deal-secret", hand?.shuffle?.secret ?? "–");
  setText("deal-entropy", hand?.shuffle?.entropy.join(":") ?? "–");
}

/** @param {Deal[]} deals The last is checked first. */
export function checkDeals(deals) {
  const picker = /** @type {HTMLSelectElement} */ (byId("deal-number"));
  /** @type {Map<string, HandRecord[]>} */
  const records = new Map();
  async function showPicked() {
    const picked = picker.selectedIndex;
    const { table, number } = deals[picked];
    byId("deal-findings").replaceChildren();
    conclude("", gettext("Checking…"));
    try {
      if (!records.has(table))
        records.set(table, [
          ...(await (await fetch(`/api/v1/tables/${table}/record`)).json()).hands,
        ]);
      if (picked === picker.selectedIndex) show(table, number, records.get(table)?.[number - 1]);
    } catch {
      conclude("", gettext("The record could not be read. Please try again."));
    }
  }
  if (!deals.length) return;
  picker.replaceChildren(...deals.map(({ title }) => new Option(title)));
  picker.selectedIndex = deals.length - 1;
  picker.hidden = deals.length < 2;
  picker.onchange = showPicked;
  dialogById("deal-dialog").showModal();
  showPicked();
}
