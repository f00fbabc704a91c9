// The buttons around the cards: which are shown, which are lit, and what each does.

import { gettext } from "../../i18n.js";
import { byId, setText } from "../dom.js";
import { replayAddress } from "../render/sheet.js";
import { playsComputer } from "../state.js";

/** @import { State } from "../state.js" */
/** @import { Sorting } from "./order.js" */
/** @import { Turn } from "./turn.js" */

/** @type {Record<Sorting, string>} */
const SORTINGS = {
  melds: gettext("By melds"),
  suit: gettext("By suit"),
  rank: gettext("By rank"),
  own: gettext("My order"),
};

const GOING_OUT = { knock: gettext("Knock"), gin: gettext("Gin"), big_gin: gettext("Big gin") };

/**
 * An unlit button keeps the focus, and when pressed says why it is unlit.
 * @param {string} id
 * @param {boolean} shown
 * @param {boolean} lit
 */
export function control(id, shown, lit = true) {
  byId(id).hidden = !shown;
  byId(id).setAttribute("aria-disabled", String(!lit));
}

/** @param {State} state */
function waitsForDays(state) {
  const { seat, status, hand } = state;
  if (!state.turn_days || seat === null || playsComputer(state)) return false;
  return status === "playing" ? hand?.turn !== seat : state.ready[seat];
}

/**
 * @param {State} state
 * @param {Turn} turn
 * @param {Sorting} sorting
 */
export function renderMoveControls(state, turn, sorting) {
  const playing = state.seat !== null && state.status === "playing";
  const offered = Boolean(state.hand?.legal.includes("pass"));
  const canDiscard = turn.can(`discard ${turn.selected}`);
  control("stock", true, turn.can("stock"));
  control("pile", true, turn.can("upcard") || canDiscard);
  control("pass", offered, turn.can("pass"));
  control("take", offered, turn.can("upcard"));
  control("knock", playing && !offered, turn.goingOut !== null);
  setText("knock", GOING_OUT[turn.goingOut?.outcome ?? "knock"]);
  control("discard", playing && !offered, canDiscard);
  control("sort", playing);
  setText("sorting", SORTINGS[sorting]);
}

/**
 * @param {State} state
 * @param {Turn} turn
 * @param {Sorting} sorting
 */
export function renderControls(state, turn, sorting) {
  const { seat, status } = state;
  const playing = seat !== null && status === "playing";
  renderMoveControls(state, turn, sorting);
  // It stands across from Discard and Next hand, where a late second tap cannot hit it.
  const mayMoveOn = waitsForDays(state);
  control("next-table", mayMoveOn);
  if (turn.mayAbandon || mayMoveOn) byId("knock").hidden = true;
  const ready = seat !== null && (state.ready[seat] || turn.pending === "ready");
  control("next-hand", seat !== null && status === "between_hands", !ready);
  setText("next-hand", ready ? gettext("Waiting…") : gettext("Next hand"));
  control("abandon", turn.mayAbandon);
  control("show-sheet", !playing && status !== "finished" && !turn.mayAbandon && !mayMoveOn);
  control("check-deal", seat !== null && status === "between_hands");
  control("flip", seat === null && status !== "finished");
  control("leave", status === "finished");
  const kept = turn.mayAbandon
    ? gettext("You have waited a whole day, so you may end the match.")
    : "";
  setText("notice", turn.notice || kept);
}

/** @param {State} state Those that only a match between two has. */
export function renderMatchControls(state) {
  const { seat, status } = state;
  control("earlier-hands", seat === null && status !== "finished" && state.sheet.length > 0);
  byId("earlier-hands").setAttribute("href", replayAddress(state, state.sheet.length));
  // With a clock the next hand would be dealt, and timed, while the lesson is being read.
  const hasTime = status === "finished" || (status === "between_hands" && !state.turn_seconds);
  const hasLesson = playsComputer(state) && !state.event && hasTime && Boolean(state.hand?.result);
  control("lesson", hasLesson);
  byId("lesson").setAttribute("href", `${replayAddress(state, state.sheet.length)}lesson/`);
  if (hasLesson) byId("show-sheet").hidden = true;
  control("replay", status === "finished" && state.hand !== null && !hasLesson);
  document.getElementById("to-standings")?.toggleAttribute("hidden", status !== "finished");
  control("review", status === "finished" && state.sheet.length > 0);
  for (const button of document.querySelectorAll(".sheet-action"))
    button.toggleAttribute("hidden", !state.sheet.length && status !== "finished");
  control("resign", seat !== null && (status === "playing" || status === "between_hands"));
}

/** @param {Turn} turn */
export function listenToMoves(turn) {
  const actions = {
    stock: () => turn.draw("stock"),
    pile: () => turn.tapPile(),
    pass: () => turn.pass(),
    take: () => turn.draw("upcard"),
    knock: () => turn.knock(),
    discard: () => turn.discard(turn.selected),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/** @param {Turn} turn */
export function listenToControls(turn) {
  listenToMoves(turn);
  byId("next-hand").addEventListener("click", () => turn.ready());
  byId("abandon").addEventListener("click", () => turn.abandon());
}
