// Dragging with mouse, pen or finger. A press that hardly moves is left to become a click.

import { byId } from "../dom.js";

/** @import { Board } from "../draw/board.js" */

/**
 * @typedef {object} Dragging
 * @property {(target: Element) => string | null} cardAt The card that a press here would pick up.
 * @property {(key: string, x: number, y: number) => void} over Told where the card's centre is.
 * @property {(key: string, x: number, y: number, isFlick: boolean) => void} drop A flick is quick and upward.
 * @property {() => void} end Called last, also when the browser cancels the drag.
 */

const TAP_RADIUS = 10;
// A thumb rolls as it taps.
const FINGER_SLIP = 24;
const FLICK_MILLISECONDS = 350;

/**
 * @param {Board} board
 * @param {Dragging} dragging
 */
export function listenForDrags(board, dragging) {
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
