// At the last finished hand of a match in play, looks out for the next one.
// A match may rest for days, so it looks ever less often, and stops when nobody seems to be there.

import { loadHand } from "./source.js";

/** @import { Player } from "./player.js" */

const FIRST_PAUSE = 5000;
const LONGEST_PAUSE = 30_000;
const PATIENCE = 10 * 60_000;

/** @param {Player} player */
export function lookOutForHands(player) {
  let stirredAt = 0;
  let isLooking = false;
  let isOver = false;

  async function look() {
    const shown = player.replay;
    if (shown.number < shown.hands) return;
    const fresh = await loadHand(shown.number).catch(() => null);
    if (!fresh || player.replay !== shown) return;
    isOver = fresh.standing.status === "finished";
    if (isOver || fresh.hands > shown.hands) player.renew(fresh);
  }

  async function stir() {
    stirredAt = Date.now();
    if (isLooking) return;
    isLooking = true;
    while (!isOver && Date.now() - stirredAt < PATIENCE) {
      const pause = Math.min(FIRST_PAUSE + (Date.now() - stirredAt) / 10, LONGEST_PAUSE);
      await new Promise((resume) => setTimeout(resume, pause));
      if (document.hidden) break;
      await look();
    }
    isLooking = false;
  }

  for (const type of ["visibilitychange", "pointerdown", "keydown"]) addEventListener(type, stir);
  stir();
}
