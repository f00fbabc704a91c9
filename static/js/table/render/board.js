// Puts every card of a scene in its place, and lets it travel there from wherever it was.

import { ASPECT, BACK, cardArt } from "../../cards/art.js";
import { cardName } from "../../cards/names.js";
import { element, prefersReducedMotion } from "../dom.js";
import { layOutBacks, layOutHand, TO_READ, TO_TOUCH } from "./layout.js";
import { HandRows } from "./rows.js";

/** @import { Parts } from "../dom.js" */
/** @import { Box, Group, Spot } from "./layout.js" */

/**
 * @typedef {object} Scene
 * @property {string} deal Which hand this is; a new one deals the cards.
 * @property {Group[]} near A card that the viewer cannot see has a key made by `unseen`.
 * @property {Group[]} far
 * @property {string[]} pile
 * @property {number} stock
 * @property {boolean} playable Whether the near cards are buttons.
 * @property {boolean} isOrdered Whether the near cards must keep their order from row to row.
 * @property {Map<string, {marks: string[], label: string}>} notes
 */

/** @typedef {"near" | "far" | "pile" | "stock"} Zone */
/** @typedef {{node: HTMLElement, zone: Zone, spot: Spot}} Piece */

export const STOCK_TOP = "?stock";
const TRAVEL = { duration: 320, easing: "cubic-bezier(.25, .8, .3, 1)" };
const DEAL_BEAT = 45;
const PILE_SHOWN = 3;

/** @param {string} name */
export const unseen = (name) => `?${name}`;
/** @param {string} key */
const isUnseen = (key) => key.startsWith("?");

/**
 * @param {Spot} spot
 * @param {number} width That of the card to be put there.
 */
function transform(spot, width = spot.width) {
  const grow = (spot.width - width) / 2;
  // Whole pixels, or a card on its own layer is blurred.
  const [x, y] = [spot.x + grow, spot.y + grow * ASPECT].map(Math.round);
  return `translate(${x}px, ${y}px) rotate(${spot.turn ?? 0}deg) scale(${spot.width / width})`;
}

export class Board {
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {Scene | null} */
  #scene = null;
  /** @type {string | null} */
  #held = null;
  #rows = new HandRows();
  #parts;
  #root;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#root = parts.get("board");
    const resized = new ResizeObserver(() => {
      if (this.#scene) this.render(this.#scene, false);
    });
    for (const name of ["board", "near-hand", "far-hand"]) resized.observe(this.#parts.get(name));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} animated
   */
  render(scene, animated = true) {
    const dealt = scene.deal !== this.#scene?.deal;
    const drewStock = dealt || scene.stock < (this.#scene?.stock ?? 0);
    const moving = animated && !prefersReducedMotion() && !document.hidden;
    this.#scene = scene;
    const places = this.#places(scene);
    // A card dragged off the stock goes on from where it was dropped.
    const stock = drewStock ? (this.#whereIs(STOCK_TOP) ?? this.#box("stock")) : null;
    const gone = this.#remove(
      (key) => dealt || !places.has(key) || (drewStock && key === STOCK_TOP),
    );
    const sources = dealt ? [] : gone;
    const arrivals = { near: 0, far: 0.5, pile: 10, stock: 0 };
    let layer = 1;
    for (const [key, { zone, spot }] of places) {
      const isNew = !this.#pieces.has(key);
      let from = isNew ? this.#origin(key, zone, sources, stock) : this.#whereIs(key);
      const before = this.#pieces.get(key)?.spot;
      const node = this.#put(key, zone, spot, scene);
      node.style.zIndex = String(layer++);
      if (before && transform(before) === transform(spot)) from = null;
      if (from && moving && key !== this.#held)
        this.#travel(node, from, spot, dealt ? arrivals[zone]++ * DEAL_BEAT : 0);
    }
    this.#orderForReading(places);
  }

  /**
   * Carries a card under the pointer, until `release`.
   * @param {string} key
   * @param {number} x In the viewport, as is y.
   * @param {number} y
   */
  hold(key, x, y) {
    const piece = this.#pieces.get(key);
    if (!piece) return;
    const frame = this.#root.getBoundingClientRect();
    this.#held = key;
    for (const animation of piece.node.getAnimations()) animation.cancel();
    piece.spot = { x: x - frame.x, y: y - frame.y, width: piece.spot.width, turn: 3 };
    piece.node.classList.add("held");
    piece.node.style.transform = transform(piece.spot);
  }

  /** The next `render` sends the held card to its place. */
  release() {
    this.#pieces.get(this.#held ?? "")?.node.classList.remove("held");
    this.#held = null;
  }

  /** @param {string} key */
  nodeOf(key) {
    return this.#pieces.get(key)?.node;
  }

  /**
   * @param {(key: string) => boolean} isGone
   * @returns {Piece[]} The cards taken off the table, each where it was last seen.
   */
  #remove(isGone) {
    const gone = [...this.#pieces].filter(([key]) => isGone(key));
    const seen = gone.map(([key, piece]) => ({ ...piece, spot: this.#whereIs(key) ?? piece.spot }));
    for (const [key, { node }] of gone) {
      node.remove();
      this.#pieces.delete(key);
    }
    return seen.filter(({ zone }) => zone !== "stock");
  }

  /** @param {string} name */
  #box(name) {
    const frame = this.#root.getBoundingClientRect();
    const { x, y, width, height } = this.#parts.get(name).getBoundingClientRect();
    return { x: x - frame.x, y: y - frame.y, width, height };
  }

  /** @param {Scene} scene */
  #places(scene) {
    /** @type {Map<string, {zone: Zone, spot: Spot}>} */
    const places = new Map();
    /** @type {Box[]} */
    const trays = [];
    const widest = this.#box("widest-card").width;
    if (scene.stock) places.set(STOCK_TOP, { zone: "stock", spot: this.#box("stock") });
    for (const card of scene.pile.slice(-PILE_SHOWN)) {
      const turn = card === scene.pile.at(-1) ? 0 : (scene.pile.indexOf(card) % 2) * 9 - 5;
      places.set(card, { zone: "pile", spot: { ...this.#box("pile"), turn } });
    }
    for (const zone of /** @type {const} */ (["far", "near"])) {
      const keys = scene[zone].flatMap((group) => group.cards);
      const box = this.#box(`${zone}-hand`);
      const isHeld = zone === "near" && scene.playable;
      const habit = isHeld ? this.#rows.habit(scene) : undefined;
      const hand = scene[zone].every(({ kind }) => kind === "hidden")
        ? layOutBacks(keys, box, widest)
        : layOutHand(scene[zone], box, widest, scene.playable ? TO_TOUCH : TO_READ, habit);
      if (isHeld) this.#rows.keep(hand.rows);
      for (const [key, spot] of hand.spots) places.set(key, { zone, spot });
      trays.push(...hand.trays);
    }
    this.#renderTrays(trays);
    return places;
  }

  /** @param {Box[]} boxes */
  #renderTrays(boxes) {
    const trays = this.#parts.get("trays");
    while (trays.children.length > boxes.length) trays.lastElementChild?.remove();
    boxes.forEach(({ x, y, width, height }, index) => {
      const tray = /** @type {HTMLElement} */ (
        trays.children[index] ?? trays.appendChild(element("div", "tray"))
      );
      Object.assign(tray.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
    });
  }

  /**
   * Where a card that was not on the table comes from: most often from a card that has just left it.
   * @param {string} key
   * @param {Zone} zone
   * @param {Piece[]} sources Those that left; the one used is taken out.
   * @param {Spot | null} stock Where the stock's top card was, if it has been drawn.
   * @returns {Spot | null}
   */
  #origin(key, zone, sources, stock) {
    if (zone === "stock" || (zone === "pile" && key !== this.#scene?.pile.at(-1))) return null;
    const index = sources.findIndex((source) =>
      zone === "pile" ? source.zone !== "pile" : source.zone === zone,
    );
    const [source] = index < 0 ? [] : sources.splice(index, 1);
    if (source) return source.spot;
    return stock ?? (zone === "pile" ? null : this.#box("pile"));
  }

  /**
   * @param {string} key
   * @returns {Spot | null} Where the card is seen now, even in mid-flight.
   */
  #whereIs(key) {
    const piece = this.#pieces.get(key);
    if (!piece?.node.getAnimations().length) return piece?.spot ?? null;
    const { a, b, e, f } = new DOMMatrix(getComputedStyle(piece.node).transform);
    const width = piece.spot.width * Math.hypot(a, b);
    const grow = (width - piece.spot.width) / 2;
    return { x: e - grow, y: f - grow * ASPECT, width, turn: (Math.atan2(b, a) * 180) / Math.PI };
  }

  /**
   * @param {string} key
   * @param {Zone} zone
   * @param {Spot} spot
   * @param {Scene} scene
   */
  #put(key, zone, spot, scene) {
    const isButton = zone === "near" && scene.playable && !isUnseen(key);
    const old = this.#pieces.get(key);
    let node = old?.node;
    if (!node || old?.zone !== zone || node instanceof HTMLButtonElement !== isButton) {
      node?.remove();
      const frame = element("span", "card-frame", cardArt(isUnseen(key) ? BACK : key));
      node = element(isButton ? "button" : "div", "piece", frame);
      node.dataset.key = key;
      if (isUnseen(key) || zone === "pile") node.setAttribute("aria-hidden", "true");
      else if (!isButton) node.setAttribute("role", "img");
      this.#parts
        .get(zone === "near" || zone === "far" ? `${zone}-hand` : "table-cards")
        .append(node);
    }
    const note = scene.notes.get(key);
    node.dataset.marks = note?.marks.join(" ") ?? "";
    if (!isUnseen(key)) node.setAttribute("aria-label", note?.label ?? cardName(key));
    if (isButton)
      node.setAttribute("aria-pressed", String(note?.marks.includes("selected") ?? false));
    const placed = key === this.#held && old ? old.spot : spot;
    node.style.setProperty("--card-width", `${placed.width}px`);
    node.style.transform = transform(placed);
    this.#pieces.set(key, { node, zone, spot: placed });
    return node;
  }

  /**
   * @param {HTMLElement} node
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} delay
   */
  #travel(node, from, to, delay) {
    for (const animation of node.getAnimations()) animation.cancel();
    // A card that crosses the table flies over the others; one that shifts in the hand keeps its layer.
    const zIndex = Number(node.style.zIndex) + (Math.abs(from.y - to.y) > to.width / 2 ? 50 : 0);
    const start = { transform: transform(from, to.width), opacity: delay ? 0 : 1 };
    const frames = [start, { opacity: 1, offset: 0.1 }, { transform: transform(to), opacity: 1 }];
    node.animate(frames, { ...TRAVEL, delay, fill: "backwards" });
    // Apart, because a z-index among the frames would keep the flight off the compositor.
    node.animate({ zIndex: [zIndex, zIndex] }, TRAVEL.duration + delay);
  }

  /**
   * A screen reader and the keyboard meet the cards in the order in which they lie. The hand is one tab stop.
   * @param {Map<string, {zone: Zone}>} places
   */
  #orderForReading(places) {
    const focused = document.activeElement;
    for (const zone of /** @type {const} */ (["far", "near"])) {
      const hand = this.#parts.get(`${zone}-hand`);
      const nodes = [...places].flatMap(
        ([key, place]) => (place.zone === zone && this.nodeOf(key)) || [],
      );
      const stop = nodes.find((node) => node === focused) ?? nodes[0];
      nodes.forEach((node, index) => {
        if (hand.children[index] !== node) hand.insertBefore(node, hand.children[index] ?? null);
        if (node instanceof HTMLButtonElement) node.tabIndex = node === stop ? 0 : -1;
      });
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement)
      focused.focus({ preventScroll: true });
  }
}
