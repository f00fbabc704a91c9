// Geometry only: where each card of a hand lies within a box.

import { ASPECT } from "../../cards/art.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number, width: number, turn?: number}} Spot */
/** @typedef {{cards: string[], kind: "meld" | "deadwood" | "loose"}} Group */

// In card widths.
const LEAST_STEP = 0.47;
const MOST_STEP = 0.66;
const GROUP_GAP = 0.22;
const HEADROOM = 0.2;
const MARGIN = 0.07;
// A box this tall for its width keeps two rows, so that the hand does not jump between one and two.
const TALL_BOX = 0.55;

/** @param {Group[]} groups */
const countCards = (groups) => groups.reduce((sum, group) => sum + group.cards.length, 0);

/**
 * A row is `fixed + steps * step` card widths wide.
 * @param {Group[]} row
 */
function measure(row) {
  const fixed = row.length + (row.length - 1) * GROUP_GAP + 2 * MARGIN;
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
 * One row or two, whichever gives larger cards; it takes much to cut a meld in two.
 * @param {Group[]} groups
 * @param {Box} box
 * @param {number} widest
 */
function chooseRows(groups, box, widest) {
  /** @type {{rows: Group[][], cost: number}[]} */
  const splits = [{ rows: [groups], cost: box.height > TALL_BOX * box.width ? 0.25 : 0 }];
  for (let count = 1; count < countCards(groups); count++) splits.push(splitAfter(groups, count));
  const plans = splits.map(({ rows, cost }) => {
    const spans = rows.map(measure).map(({ fixed, steps }) => fixed + steps * LEAST_STEP);
    const tallness = rows.length * (ASPECT + HEADROOM) + MARGIN;
    const width = Math.min(widest, box.width / Math.max(...spans), box.height / tallness);
    return { rows, width, merit: width * (1 - cost) };
  });
  return plans.reduce((best, plan) => (plan.merit > best.merit ? plan : best));
}

/**
 * @param {Group[]} groups
 * @param {Box} box
 * @param {number} widest The largest card that looks right here.
 */
export function layOutHand(groups, box, widest) {
  const { rows, width } = chooseRows(groups, box, widest);
  const room = rows.map(measure).map(({ fixed, steps }) => (box.width / width - fixed) / steps);
  const step = Math.min(MOST_STEP, ...room.filter(Number.isFinite));
  const pitch = (ASPECT + HEADROOM) * width;
  const top = box.y + (box.height - rows.length * pitch - MARGIN * width) / 2 + HEADROOM * width;
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {Box[]} */
  const trays = [];
  rows.forEach((row, index) => {
    const { fixed, steps } = measure(row);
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
      x += span + GROUP_GAP * width;
    }
  });
  return { spots, trays };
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
  return { spots, trays: /** @type {Box[]} */ ([]) };
}
