// Handling the cards themselves: tapping, dragging and the keyboard.

import { byId } from "../dom.js";
import { STOCK_TOP } from "../draw/board.js";
import { listenForDrags } from "./drag.js";

/** @import { Board } from "../draw/board.js" */
/** @import { HandOrder } from "./order.js" */
/** @import { Turn } from "./turn.js" */

// How far outside the pile, in its own widths, a dropped card still lands on it.
const PILE_REACH = 0.6;
// Less on the side of the hand, where a card that is only being sorted passes.
const PILE_REACH_BELOW = 0.2;

const heldCards = () => [...byId("near-hand").querySelectorAll("button")];

/** @param {EventTarget | null} target */
const cardAt = (target) =>
  target instanceof Element
    ? (target.closest("button.piece")?.getAttribute("data-key") ?? null)
    : null;

/**
 * @param {number} x
 * @param {number} y
 */
function isOverPile(x, y) {
  const { left, right, top, bottom, width } = byId("pile").getBoundingClientRect();
  const slack = PILE_REACH * width;
  const isLevel = y > top - slack && y < bottom + PILE_REACH_BELOW * width;
  return isLevel && x > left - slack && x < right + slack;
}

/**
 * The card beside which a dragged one would be put, and on which side.
 * @param {string} key
 * @param {number} x
 * @param {number} y
 */
function placeInHand(key, x, y) {
  if (y < byId("near-hand").getBoundingClientRect().top) return null;
  const places = heldCards()
    .filter((node) => node.dataset.key !== key)
    .map((node) => {
      const box = node.getBoundingClientRect();
      const right = x - box.x - box.width / 2;
      // The row counts for more than the place in it.
      return {
        node,
        after: right > 0,
        distance: Math.abs(right) + 4 * Math.abs(y - box.y - box.height / 2),
      };
    });
  return places.sort((a, b) => a.distance - b.distance)[0] ?? null;
}

function clearTargets() {
  for (const node of document.querySelectorAll("[data-target]"))
    node.removeAttribute("data-target");
}

/**
 * @param {Board} board
 * @param {Turn} turn
 * @param {HandOrder} order
 * @param {() => void} redraw
 */
export function listenToCards(board, turn, order, redraw) {
  /** @type {(key: string, beside: HTMLElement, after: boolean) => void} */
  const move = (key, beside, after) => {
    const shown = heldCards().map((node) => node.dataset.key ?? "");
    const cards = shown.filter((card) => card !== key);
    cards.splice(cards.indexOf(beside.dataset.key ?? "") + Number(after), 0, key);
    if (turn.state?.hand && cards.join() !== shown.join()) order.keep(turn.state.hand, cards);
  };
  /** @param {string} key */
  const isMine = (key) => Boolean(turn.state?.hand?.cards.includes(key));

  byId("near-hand").addEventListener("click", ({ target }) => {
    const card = cardAt(target);
    if (card) turn.tap(card);
  });

  listenForDrags(board, {
    cardAt(target) {
      if (target.id === "stock" && turn.can("stock")) return STOCK_TOP;
      if (target.id === "pile" && turn.can("upcard")) return turn.state?.hand?.pile.at(-1) ?? null;
      return cardAt(target);
    },
    over(key, x, y) {
      clearTargets();
      if (!isMine(key)) return;
      const place = placeInHand(key, x, y);
      if (place) place.node.dataset.target = place.after ? "after" : "before";
      else if (isOverPile(x, y) && turn.can(`discard ${key}`)) byId("pile").dataset.target = "pile";
    },
    drop(key, x, y, isFlick) {
      if (!isMine(key)) {
        // A card put back where it came from is not drawn.
        const from = key === STOCK_TOP ? "stock" : "pile";
        if (y > byId(from).getBoundingClientRect().bottom)
          turn.open(from === "stock" ? "stock" : "upcard");
        return;
      }
      // A throw that falls short of the pile was not meant to sort the hand.
      const place = isFlick ? null : placeInHand(key, x, y);
      if (place) move(key, place.node, place.after);
      else if (isOverPile(x, y)) turn.discard(key);
    },
    end() {
      clearTargets();
      redraw();
    },
  });

  /** @param {KeyboardEvent} event */
  function step(event) {
    const cards = heldCards();
    const index = cards.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const forward = event.key === "ArrowRight";
    const card = cardAt(event.target);
    const neighbour = cards[index + (forward ? 1 : -1)];
    if (!event.shiftKey || !card) (neighbour ?? cards.at(forward ? 0 : -1))?.focus();
    else if (neighbour) move(card, neighbour, forward);
    redraw();
  }

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    arrowleft: step,
    arrowright: step,
    s: () => turn.open("stock"),
    t: () => turn.open("upcard"),
    p: () => turn.open("pass"),
    d: () => turn.discard(turn.selected),
    k: () => turn.knock(),
    n: () => turn.ready(),
    h: () => byId("hint").click(),
    escape: () => turn.selected && turn.tap(turn.selected),
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()];
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select, #chat");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || typing || chord || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action(event);
  });
}
