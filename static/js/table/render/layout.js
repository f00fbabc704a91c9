// Geometry only: where each card of a hand lies within a box.

import { ASPECT } from "../../cards/art.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number, width: number, turn?: number}} Spot */
/** @typedef {{cards: string[], kind: "meld" | "deadwood" | "loose" | "hidden"}} Group */
/**
 * @typedef {object} Habit How a player's hand lay a moment ago.
 * @property {Map<string, number>} rows By card. It is empty while they lay in one row.
 * @property {boolean} mayMix Whether each row may have melds and loose cards of its own.
 */

// In card widths.
const MOST_STEP = 0.66;
const MARGIN = 0.07;
/** Cards in play need room for a finger, and for one to rise. */
export const TO_TOUCH = { leastStep: 0.47, gap: 0.22, headroom: 0.2 };
/** Cards that are only read may lie closer, and so be larger. */
export const TO_READ = { leastStep: 0.38, gap: 0.18, headroom: 0.18 };
/** @typedef {typeof TO_TOUCH} Spacing */

// A box this tall for its width keeps two rows, so that the hand does not jump between one and two.
const TALL_BOX = 0.55;
// The share of their size that the cards may lose so that one of them need not change rows.
const JUMP = 0.09;

/** @param {Group[]} groups */
const countCards = (groups) => groups.reduce((sum, group) => sum + group.cards.length, 0);

/**
 * A row is `fixed + steps * step` card widths wide.
 * @param {Group[]} row
 * @param {Spacing} spacing
 */
function measure(row, { gap }) {
  const fixed = row.length + (row.length - 1) * gap + 2 * MARGIN;
  return { fixed, steps: countCards(row) - row.length };
}

/**
 * @param {Group[]} groups
 * @param {number} count How many cards the first row takes.
 */
function splitAfter(groups, count) {
  /** @type {[Group[], Group[]]} */
  const rows = [[], []];
  let left = count;
  let cut = 0;
  for (const { cards, kind } of groups) {
    const above = cards.slice(0, Math.max(left, 0));
    const below = cards.slice(above.length);
    if (above.length) rows[0].push({ cards: above, kind });
    if (below.length) rows[1].push({ cards: below, kind });
    if (above.length && below.length) cut = kind === "meld" ? 0.3 : 0.06;
    left -= cards.length;
  }
  return { rows, cost: cut + Math.abs(count - 0.25 - countCards(groups) / 2) * 0.025 };
}

/**
 * Two rows in which the cards stay where they were. A meld goes where most of it lay, and `moved`
 * is the one loose card, if any, that changes rows to even them out.
 * @param {Group[]} groups
 * @param {Habit["rows"]} before
 * @param {number} arrivals The row for loose cards that are new.
 * @param {string} [moved]
 */
function asBefore(groups, before, arrivals, moved) {
  /** @type {(card: string) => number} */
  const rowOf = (card) => Math.abs((before.get(card) ?? arrivals) - Number(card === moved));
  /** @type {(cards: string[]) => number} */
  const rowOfMost = (cards) => {
    const known = cards.filter((card) => before.has(card));
    const lean = known.reduce((sum, card) => sum + 2 * rowOf(card) - 1, 0);
    return lean ? Number(lean > 0) : arrivals;
  };
  const rows = [0, 1].map((row) =>
    groups
      .map(({ cards, kind }) => ({
        kind,
        cards: cards.filter((card) => (kind === "meld" ? rowOfMost(cards) : rowOf(card)) === row),
      }))
      .filter(({ cards }) => cards.length),
  );
  return { rows, cost: Math.abs(countCards(rows[0]) - 0.25 - countCards(groups) / 2) * 0.025 };
}

/** @param {Group[][]} rows */
const rowsByCard = (rows) =>
  new Map(rows.flatMap((row, at) => row.flatMap(({ cards }) => cards.map((card) => [card, at]))));

/**
 * One row or two, whichever gives larger cards; it takes much to cut a meld in two.
 * @param {Group[]} groups
 * @param {Box} box
 * @param {number} widest
 * @param {Spacing} spacing
 * @param {Habit} [habit]
 */
function chooseRows(groups, box, widest, spacing, habit) {
  /** @type {{rows: Group[][], cost: number}[]} */
  const splits = [{ rows: [groups], cost: box.height > TALL_BOX * box.width ? 0.25 : 0 }];
  for (let count = 1; count < countCards(groups); count++) splits.push(splitAfter(groups, count));
  const before = habit?.rows ?? new Map();
  if (habit?.mayMix && before.size) {
    const loose = groups.flatMap(({ cards, kind }) => (kind === "meld" ? [] : cards));
    for (const moved of [undefined, ...loose.reverse()])
      splits.push(asBefore(groups, before, 1, moved), asBefore(groups, before, 0, moved));
  }
  const plans = splits
    .filter(({ rows }) => rows.every(countCards))
    .map(({ rows, cost }) => {
      const stays = rows.length === 1 ? before : rowsByCard(rows);
      const jumps = [...before].filter(([card, row]) => (stays.get(card) ?? row) !== row).length;
      const spans = rows
        .map((row) => measure(row, spacing))
        .map(({ fixed, steps }) => fixed + steps * spacing.leastStep);
      const tallness = rows.length * (ASPECT + spacing.headroom) + MARGIN;
      const width = Math.min(widest, box.width / Math.max(...spans), box.height / tallness);
      return { rows, width, merit: width * (1 - cost) * (1 - JUMP) ** jumps };
    });
  return plans.reduce((best, plan) => (plan.merit > best.merit ? plan : best));
}

/**
 * @param {Group[]} groups
 * @param {Box} box
 * @param {number} widest The largest card that looks right here.
 * @param {Spacing} spacing
 * @param {Habit} [habit]
 */
export function layOutHand(groups, box, widest, spacing, habit) {
  const { rows, width } = chooseRows(groups, box, widest, spacing, habit);
  const room = rows
    .map((row) => measure(row, spacing))
    .map(({ fixed, steps }) => (box.width / width - fixed) / steps);
  const step = Math.min(MOST_STEP, ...room.filter(Number.isFinite));
  const pitch = (ASPECT + spacing.headroom) * width;
  const top =
    box.y + (box.height - rows.length * pitch - MARGIN * width) / 2 + spacing.headroom * width;
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {Box[]} */
  const trays = [];
  rows.forEach((row, index) => {
    const { fixed, steps } = measure(row, spacing);
    const y = top + index * pitch;
    const margin = MARGIN * width;
    let x = box.x + (box.width - (fixed + steps * step) * width) / 2 + margin;
    for (const { cards, kind } of row) {
      const span = (1 + (cards.length - 1) * step) * width;
      for (const [place, card] of cards.entries())
        spots.set(card, { x: x + place * step * width, y, width });
      if (kind === "meld") {
        trays.push({
          x: x - margin,
          y: y - margin,
          width: span + 2 * margin,
          height: width * ASPECT + 2 * margin,
        });
      }
      x += span + spacing.gap * width;
    }
  });
  return { spots, trays, rows: rowsByCard(rows.length > 1 ? rows : []) };
}

/**
 * Face-down cards, in a close arc.
 * @param {string[]} keys
 * @param {Box} box
 * @param {number} widest
 */
export function layOutBacks(keys, box, widest) {
  const step = 0.36;
  const width = Math.min(widest * 0.62, box.height / (ASPECT + 0.5), box.width / (1.4 + 10 * step));
  const middle = (keys.length - 1) / 2;
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  keys.forEach((key, index) => {
    const off = index - middle;
    spots.set(key, {
      x: box.x + (box.width - width) / 2 + off * step * width,
      y: box.y + (box.height - width * ASPECT) / 2 + (off * off * 0.007 - 0.09) * width,
      width,
      turn: off * 2,
    });
  });
  return { spots, trays: /** @type {Box[]} */ ([]), rows: rowsByCard([]) };
}
