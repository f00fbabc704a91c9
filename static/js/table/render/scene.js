// From a state, and how one viewer looks at it, to the cards on the table.

import { cardName } from "../../cards/names.js";
import { byKinship, byRank } from "../../cards/order.js";
import { gettext, interpolate } from "../../i18n.js";
import { dealOf, other } from "../state.js";
import { STOCK_TOP, unseen } from "./board.js";

/** @import { Hand, Result, Seat, State } from "../state.js" */
/** @import { Scene } from "./board.js" */
/** @import { Group } from "./layout.js" */

/**
 * @typedef {object} ViewOptions
 * @property {Seat} [near] The seat at the bottom; by default the viewer's.
 * @property {string[] | null} [order] The viewer's cards in a chosen order; by default melds come first.
 * @property {string | null} [selected]
 * @property {string | null} [pending] A move that was sent, and is shown as if it were made.
 * @property {boolean} [beforeLayoffs] Shows a showdown with the lay-offs still in the defender's hand.
 * @property {string | null} [advised] A move whose card is pointed out.
 * @property {boolean} [showsTaken] Leaves face up the cards that a hidden hand took from the pile.
 * @property {boolean} [playable]
 * @property {[Hand, Hand]} [open] Both seats' views, for a replay with all cards open.
 */

/**
 * @param {State} state
 * @param {ViewOptions} options
 */
export const nearSeat = (state, options) => options.near ?? state.seat ?? 0;

/**
 * The view that holds this seat's cards, if the viewer sees them.
 * @param {State} state
 * @param {ViewOptions} options
 * @param {Seat} seat
 */
export const viewOf = (state, { open }, seat) =>
  open?.[seat] ?? (seat === (state.seat ?? state.shoulder) ? state.hand : null);

/**
 * @param {string[][]} melds
 * @param {string[]} rest
 * @param {Group["kind"]} kind
 * @returns {Group[]}
 */
function meldsFirst(melds, rest, kind) {
  const groups = melds.map((meld) => /** @type {Group} */ ({ cards: byRank(meld), kind: "meld" }));
  return rest.length
    ? [...groups, { cards: (kind === "loose" ? byKinship : byRank)(rest), kind }]
    : groups;
}

/**
 * Keeps the order, and sets apart each meld whose cards lie together.
 * @param {string[]} order
 * @param {string[][]} melds
 */
function inOrder(order, melds) {
  /** @type {Group[]} */
  const groups = [];
  for (let index = 0; index < order.length; ) {
    const meld = melds.find((cards) =>
      cards.every((card) => order.slice(index, index + cards.length).includes(card)),
    );
    const cards = order.slice(index, index + (meld?.length ?? 1));
    const last = groups.at(-1);
    if (!meld && last?.kind === "loose") last.cards.push(...cards);
    else groups.push({ cards, kind: meld ? "meld" : "loose" });
    index += cards.length;
  }
  return groups;
}

/**
 * @param {Hand} hand
 * @param {ViewOptions} options
 */
function ownHand(hand, { order, pending }) {
  const [kind, thrown] = pending?.split(/[ :]/) ?? [];
  const taken = kind === "upcard" ? hand.pile.slice(-1) : [];
  const cards = (order ?? hand.cards).filter((card) => card !== thrown);
  const melds = hand.melds.filter((meld) => !meld.includes(thrown ?? ""));
  const rest = cards.filter((card) => !melds.flat().includes(card));
  const groups = order ? inOrder(cards, melds) : meldsFirst(melds, rest, "loose");
  const arriving = kind === "stock" ? [unseen("drawn")] : taken;
  if (groups.at(-1)?.kind === "loose") groups.at(-1)?.cards.push(...arriving);
  else if (arriving.length) groups.push({ cards: arriving, kind: "loose" });
  const pile = thrown ? [...hand.pile, thrown] : hand.pile.filter((card) => !taken.includes(card));
  return { groups, pile, stock: hand.stock - Number(kind === "stock") };
}

/**
 * As far as the log tells: with a closed pile it has only the latest turn.
 * @param {Hand} hand
 * @param {Seat} seat
 */
function takenBy({ log }, seat) {
  const taken = new Set();
  for (const action of log.filter((each) => each.seat === seat))
    if (action.kind === "upcard") taken.add(action.card);
    else taken.delete(action.card);
  return byRank([...taken]);
}

/**
 * @param {Result} result
 * @param {Seat} seat
 * @param {boolean} laidOff
 */
function openHand(result, seat, laidOff) {
  const { melds, unmelded, layoffs } = result.hands[seat];
  if (!laidOff)
    return meldsFirst(melds, [...unmelded, ...layoffs.map(({ card }) => card)], "deadwood");
  const received = result.hands[other(seat)].layoffs;
  const grown = melds.map((cards, index) => [
    ...cards,
    ...received.filter(({ meld }) => meld === index).map(({ card }) => card),
  ]);
  return meldsFirst(grown, unmelded, "deadwood");
}

/**
 * @param {Hand} hand
 * @param {ViewOptions} options
 */
function notesOn(hand, { selected, order, open, advised, pending }) {
  /** @type {Scene["notes"]} */
  const notes = new Map();
  /** @type {(cards: (string | null | undefined)[], mark: string, words?: string) => void} */
  const note = (cards, mark, words) => {
    for (const card of cards) {
      if (!card) continue;
      const { marks, label } = notes.get(card) ?? { marks: [], label: cardName(card) };
      notes.set(card, { marks: [...marks, mark], label: words ? `${label}, ${words}` : label });
    }
  };
  if (hand.result) {
    for (const { melds, unmelded, layoffs } of hand.result.hands) {
      note(melds.flat(), "melded", gettext("in a meld"));
      note(unmelded, "deadwood", gettext("deadwood"));
      note(
        layoffs.map(({ card }) => card),
        "laid-off",
        gettext("laid off"),
      );
    }
    return notes;
  }
  for (const view of open ?? [hand]) {
    note(view.melds.flat(), order ? "melded-in-order" : "melded", gettext("in a meld"));
    note([view.drawn], "drawn", gettext("just drawn"));
    note([view.must_keep], "kept", gettext("can’t be discarded this turn"));
  }
  note([selected], "selected");
  const [sent, sentCard] = pending?.split(/[ :]/) ?? [];
  note([sentCard ?? { stock: unseen("drawn"), upcard: hand.pile.at(-1) }[sent ?? ""]], "pending");
  const [kind, thrown] = advised?.split(/[ :]/) ?? [];
  const drawn = { stock: STOCK_TOP, upcard: hand.pile.at(-1) }[kind ?? ""];
  note([thrown ?? drawn], "advised", gettext("advised"));
  for (const [card, deadwood] of Object.entries(hand.discards)) {
    note([card], "discardable", interpolate(gettext("leaves deadwood %(deadwood)s"), { deadwood }));
  }
  return notes;
}

/**
 * @param {State} state
 * @param {ViewOptions} options
 * @returns {Scene}
 */
export function sceneOf(state, options) {
  const { hand } = state;
  if (!hand)
    return {
      deal: "",
      near: [],
      far: [],
      pile: [],
      stock: 0,
      playable: false,
      isOrdered: false,
      notes: new Map(),
    };
  const own = ownHand(hand, options);
  /** @type {(seat: Seat) => Group[]} */
  const held = (seat) => {
    if (hand.result) return openHand(hand.result, seat, !options.beforeLayoffs);
    const view = viewOf(state, options, seat);
    if (view) return ownHand(view, options).groups;
    const taken = options.showsTaken ? takenBy(hand, seat) : [];
    const length = hand.counts[seat] - taken.length;
    const backs = Array.from({ length }, (_, index) => unseen(`${seat}-${index}`));
    return [{ cards: [...backs, ...taken], kind: "hidden" }];
  };
  const near = nearSeat(state, options);
  const inPlay = hand.phase !== "over";
  return {
    deal: dealOf(state),
    near: held(near),
    far: held(other(near)),
    pile: inPlay ? own.pile : [],
    stock: inPlay ? own.stock : 0,
    playable: inPlay && Boolean(options.playable),
    isOrdered: Boolean(options.order),
    notes: notesOn(hand, options),
  };
}
