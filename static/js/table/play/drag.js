// Dragging with mouse, pen or finger. A press that hardly moves is left to become a click.

import { byId } from "../dom.js";

/** @import { Board } from "../draw/board.js" */

/**
 * @typedef {object} Dragging
 * @property {(target: Element) => string | null} cardAt The card that a press here would pick up.
 * @property {(key: string, x: number, y: number) => void} over Told where the card's centre is.
 * @property {(key: string, x: number, y: number) => void} drop
 * @property {() => void} end Called last, also when the browser cancels the drag.
 */

const TAP_RADIUS = 10;

/**
 * @param {Board} board
 * @param {Dragging} dragging
 */
export function listenForDrags(board, dragging) {
  const surface = byId("board");
  /** @type {{key: string, down: PointerEvent, card: DOMRect, moved: boolean} | null} */
  let press = null;
  let justDragged = false;

  surface.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0 || !(down.target instanceof Element)) return;
    const key = dragging.cardAt(down.target);
    const card = key && board.nodeOf(key)?.getBoundingClientRect();
    press = key && card ? { key, down, card, moved: false } : null;
  });

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { key, down, card } = press;
    const [right, lower] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const [x, y] = [card.x + card.width / 2 + right, card.y + card.height / 2 + lower];
    if (event.type === "pointermove") {
      press.moved ||= Math.hypot(right, lower) > TAP_RADIUS;
      if (!press.moved) return;
      board.hold(key, card.x + right, card.y + lower);
      dragging.over(key, x, y);
      return;
    }
    justDragged = press.moved;
    press = null;
    if (!justDragged) return;
    setTimeout(() => {
      justDragged = false;
    });
    board.release();
    if (event.type === "pointerup") dragging.drop(key, x, y);
    dragging.end();
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow);

  // A mouse ends a drag with a click, which must not select the card as well.
  surface.addEventListener(
    "click",
    (click) => {
      if (justDragged) click.stopPropagation();
    },
    true,
  );
}
