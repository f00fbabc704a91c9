// Short prompts for a player's first hands. They stop by themselves, or at a tap.

import { gettext } from "../i18n.js";
import { changeSetting, recall, remember, setting } from "../settings.js";
import { byId } from "./dom.js";
import { withTerms } from "./glossary.js";
import { isMyTurn } from "./state.js";
import { canGoGin } from "./words.js";

/** @import { Hand, State } from "./state.js" */

const HANDS_COACHED = 3;

/**
 * @param {State} state
 * @param {Hand} hand
 */
function tip(state, hand) {
  if (!isMyTurn(state))
    // Translators: in [words|key], translate the words and keep the key.
    return gettext(
      "Collect [melds|meld]. Cards outside them are [deadwood|deadwood]: keep it low.",
    );
  if (canGoGin(hand)) return gettext("No deadwood is left: go [gin|gin] for a bonus.");
  if (Object.keys(hand.knocks).length)
    return gettext("You may [knock|knock] to end the hand, at the risk of an [undercut|undercut].");
  if (hand.drawn)
    return gettext(
      "Throw a card that fits no [meld|meld]. High ones add most [deadwood|deadwood].",
    );
  if (hand.legal.includes("pass"))
    return gettext("Take the face-up card if it helps you make a [meld|meld].");
  if (!hand.legal.includes("upcard")) return gettext("Tap the [stock|stock] to draw a card.");
  return gettext("Tap the face-up card if it helps a [meld|meld], or else the [stock|stock].");
}

let shown = "";

/** @param {State} state */
export function renderTip(state) {
  const { hand, seat, status } = state;
  const text = hand && seat !== null && status === "playing" && setting("tips") && tip(state, hand);
  byId("tip").hidden = !text;
  byId("table").classList.toggle("coached", Boolean(text));
  if (!text || text === shown) return;
  shown = text;
  byId("tip-text").replaceChildren(...withTerms(text));
}

/**
 * @param {State | null} before
 * @param {State} state
 */
export function countHandsCoached(before, state) {
  if (!setting("tips") || state.seat === null) return;
  if (before?.status !== "playing" || !state.hand?.result) return;
  const hands = (Number(recall("hands-coached")) + 1) % HANDS_COACHED;
  remember("hands-coached", String(hands));
  if (!hands) changeSetting("tips", false);
}
