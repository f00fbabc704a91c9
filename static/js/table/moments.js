// Gin, an undercut and a match won each get a moment over the table. It takes no tap from the
// page, and any tap or key ends it. With reduced motion the slip alone marks the occasion.

import { byId, element, prefersReducedMotion } from "./dom.js";
import { OUTCOMES, winnerInWords } from "./words.js";

/** @import { State } from "./state.js" */

const LASTS_MS = 1500; // as in moments.css
const CONFETTI = 24;

/** @type {HTMLElement[]} The first is on show, unless the lay-offs are still to be seen. */
let queue = [];
let timer = 0;

const href = new URL("../../css/table/moments.css", import.meta.url).href;
document.head.append(Object.assign(element("link", ""), { rel: "stylesheet", href }));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => showFrom([]), true);

/** @param {HTMLElement[]} moments */
function showFrom(moments) {
  clearTimeout(timer);
  document.querySelector(".moment")?.remove();
  queue = moments;
  if (!queue.length) return;
  byId("board").append(queue[0]);
  timer = setTimeout(() => showFrom(queue.slice(1)), LASTS_MS);
}

/**
 * @param {string} kind
 * @param {Node[]} parts
 */
function moment(kind, ...parts) {
  return Object.assign(element("div", `moment ${kind}`, ...parts), { ariaHidden: "true" });
}

/** @param {State} state */
function momentsOf(state) {
  const result = state.ended ? null : state.hand?.result;
  /** @type {(winner: number | null) => boolean} */
  const isCheered = (winner) => winner !== null && (state.seat ?? winner) === winner;
  const moments = [];
  if (result && result.outcome !== "knock" && result.outcome !== "void") {
    const word = () => element("b", "", OUTCOMES[result.outcome]);
    const mood = isCheered(result.winner) ? "" : " against";
    // An undercut's word comes in two halves.
    if (result.outcome === "undercut") moments.push(moment(`cut${mood}`, word(), word()));
    else moments.push(moment(`burst${mood}`, word()));
  }
  if (state.status === "finished" && !state.isOneHand && !state.ended && isCheered(state.winner)) {
    const suits = Array.from({ length: CONFETTI }, (_, index) => {
      const suit = element("i", "", `${"♠♥♣♦"[index % 4]}\ufe0e`);
      suit.style.left = `${(100 * index) / CONFETTI}%`;
      suit.style.animationDelay = `${(index * index * 137) % 400}ms`; // scattered, not in a line
      return suit;
    });
    moments.push(moment("shower", ...suits, element("b", "", winnerInWords(state))));
  }
  return moments;
}

/**
 * @param {State | null} before
 * @param {State} state
 * @param {boolean} beforeLayoffs
 */
export function follow(before, state, beforeLayoffs) {
  if (state.status === "playing" || prefersReducedMotion() || document.hidden) showFrom([]);
  else if (before?.status === "playing" && before.id === state.id) queue = momentsOf(state);
  if (!beforeLayoffs && queue.length && !queue[0].isConnected) showFrom(queue);
}
