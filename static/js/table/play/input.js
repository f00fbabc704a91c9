// Input on the cards themselves: tapping, dragging with mouse, pen or finger, and the keyboard.

import { byId } from "../dom.js";
import { STOCK_TOP } from "../render/board.js";

/** @import { Board } from "../render/board.js" */
/** @import { HandOrder } from "./order.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @typedef {object} Dragging
 * @property {(target: Element) => string | null} cardAt The card that a press here would pick up.
 * @property {(key: string, x: number, y: number) => void} over Told where the card's centre is.
 * @property {(key: string, x: number, y: number, isFlick: boolean) => void} drop A flick is quick and upward.
 * @property {() => void} end Called last, also when the browser cancels the drag.
 */

// A press that hardly moves is left to become a click.
const TAP_RADIUS = 10;
// A thumb rolls as it taps.
const FINGER_SLIP = 24;
const FLICK_MILLISECONDS = 350;

/**
 * @param {Board} board
 * @param {Dragging} dragging
 */
function listenForDrags(board, dragging) {
  const surface = byId("board");
  /** @type {{key: string, down: PointerEvent, card: DOMRect, farthest: number} | null} */
  let press = null;
  let justDragged = false;

  surface.addEventListener("pointerdown", (down) => {
    justDragged = false;
    if (!down.isPrimary || down.button !== 0 || !(down.target instanceof Element)) return;
    const key = dragging.cardAt(down.target);
    const card = key && board.nodeOf(key)?.getBoundingClientRect();
    press = key && card ? { key, down, card, farthest: 0 } : null;
  });

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { key, down, card } = press;
    const [right, lower] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const [x, y] = [card.x + card.width / 2 + right, card.y + card.height / 2 + lower];
    if (event.type === "pointermove") {
      press.farthest = Math.max(press.farthest, Math.hypot(right, lower));
      if (press.farthest <= TAP_RADIUS) return;
      board.hold(key, card.x + right, card.y + lower);
      dragging.over(key, x, y);
      return;
    }
    const { farthest } = press;
    press = null;
    if (farthest <= TAP_RADIUS) return;
    board.release();
    const isSlip = down.pointerType !== "mouse" && farthest < FINGER_SLIP;
    const isFlick =
      event.timeStamp - down.timeStamp < FLICK_MILLISECONDS && -lower > 2 * Math.abs(right);
    if (event.type === "pointerup" && !isSlip) dragging.drop(key, x, y, isFlick);
    dragging.end();
    if (event.type === "pointerup" && isSlip)
      down.target?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    justDragged = true;
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow);

  // Left to itself the browser sees a fling in a quick drag, and spends the next tap on stopping it.
  surface.addEventListener(
    "touchmove",
    (move) => press && press.farthest > TAP_RADIUS && move.preventDefault(),
    { passive: false },
  );

  // A drag may end with a click, which must not select the card as well. A key's click has no detail.
  surface.addEventListener(
    "click",
    (click) => {
      if (justDragged && click.detail) click.stopPropagation();
    },
    true,
  );
}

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
 * @param {() => void} render
 */
export function listenToCards(board, turn, order, render) {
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
          turn.draw(from === "stock" ? "stock" : "upcard");
        return;
      }
      // A throw that falls short of the pile was not meant to sort the hand.
      const place = isFlick ? null : placeInHand(key, x, y);
      if (place) move(key, place.node, place.after);
      else if (isOverPile(x, y)) turn.discard(key);
    },
    end() {
      clearTargets();
      render();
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
    render();
  }

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    arrowleft: step,
    arrowright: step,
    s: () => turn.draw("stock"),
    t: () => turn.draw("upcard"),
    p: () => turn.pass(),
    d: () => turn.discard(turn.selected),
    k: () => turn.knock(),
    n: () => turn.ready(),
    h: () => document.getElementById("hint")?.click(),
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
