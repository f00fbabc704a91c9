// What a change of state sounds and feels like, and what a screen reader is told of it.

import { cardAsObject, cardName } from "../cards/names.js";
import { gettext, interpolate } from "../i18n.js";
import { setting } from "../settings.js";
import { byId, element, prefersReducedMotion } from "./dom.js";
import { playSound } from "./sound.js";
import { dealOf, isMyTurn } from "./state.js";
import {
  actionInWords,
  endingInWords,
  entriesInWords,
  knockInWords,
  OUTCOMES,
  pointsInWords,
  taskInWords,
  winnerInWords,
} from "./words.js";

/** @import { State } from "./state.js" */

const ANNOUNCEMENTS_KEPT = 5;
// One dip for each knuckle of the sound.
const JOLT = ["0 0", "1px 7px", "-1px -3px", "0 0", "-2px 9px", "1px -4px", "0 2px", "0 0"];

/** @param {string} text */
export function announce(text) {
  const region = byId("announcements");
  region.append(element("p", "", text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** @param {number[]} pattern */
export function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

function knock() {
  playSound("knock");
  if (setting("sound")) buzz([50, 120, 70]);
  if (!prefersReducedMotion()) byId("board").animate({ translate: JOLT }, 400);
}

/**
 * @param {State | null} before
 * @param {State} state
 */
function sentences(before, state) {
  const { hand } = state;
  const said = [];
  if (hand?.turn !== null && hand && dealOf(state) !== dealOf(before)) {
    said.push(interpolate(gettext("Hand %(number)s is dealt."), { number: hand.number }));
    const top = hand.pile.at(-1);
    if (top)
      said.push(interpolate(gettext("The upcard is the %(card)s."), { card: cardName(top) }));
  }
  const last = hand?.log.at(-1);
  if (last?.kind === "stock" && hand?.drawn && !last.by_clock) {
    said.push(interpolate(gettext("You drew the %(card)s."), { card: cardAsObject(hand.drawn) }));
  } else if (last && !state.ended) {
    said.push(actionInWords(state, last));
  }
  if (hand?.result && !state.ended) {
    said.push(
      `${OUTCOMES[hand.result.outcome]}.`,
      ...knockInWords(state, hand.result),
      pointsInWords(state, hand.result),
      entriesInWords(state),
    );
  }
  if (state.status === "finished" && !state.isOneHand)
    said.push(endingInWords(state), winnerInWords(state));
  if (hand && isMyTurn(state)) said.push(taskInWords(state, hand));
  return said.filter(Boolean);
}

/** @param {State} state */
function moment(state) {
  const { status, hand } = state;
  return JSON.stringify([
    state.isOneHand ? status === "playing" : status,
    dealOf(state),
    hand?.turn,
    hand?.phase,
    hand?.stock,
    hand?.log.at(-1),
  ]);
}

/**
 * @param {State | null} before
 * @param {State} state
 */
export function announceChange(before, state) {
  if (state.status === "waiting" || (before && moment(before) === moment(state))) return;
  announce(sentences(before, state).join(" "));
  if (!before) return;
  const result = state.hand?.result;
  if (result && result.knocker !== null && !state.ended) knock();
  else if (state.status === "playing")
    playSound(dealOf(state) === dealOf(before) ? "card" : "deal");
  if (isMyTurn(state) && !isMyTurn(before)) playSound("turn");
  if (state.seat !== null && state.winner === state.seat) playSound("win");
}
