// What stands beside the replay: the moves, the score sheet and the charts.

import { gettext, interpolate } from "../i18n.js";
import { dock } from "../table/dialogs.js";
import { byId, element } from "../table/dom.js";
import { scoreSheet } from "../table/render/sheet.js";
import { currentGame } from "../table/state.js";
import { chart } from "./chart.js";
import { gradeMark } from "./review.js";
import { deadwoodByTurn, endOf, sees, stateAt, stepInWords } from "./steps.js";

/** @import { Seat } from "../table/state.js" */
/** @import { Note } from "./review.js" */
/** @import { Replay } from "./steps.js" */

/** @type {Seat[]} */
const SEATS = [0, 1];

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {Seat | null} shoulder
 * @param {Note | undefined} note
 */
function stepRow(replay, index, shoulder, note) {
  const { standing, moves } = replay.steps[index];
  const action = standing.ended ? undefined : replay.log[moves - 1];
  const row = element(
    "button",
    action ? `seat-${action.seat}` : "",
    element("span", "step-number", action ? String(moves) : ""),
    element("span", "", stepInWords(replay, index, shoulder)),
  );
  if (note) row.append(gradeMark(note));
  row.dataset.step = String(index);
  return element("li", "", row);
}

/**
 * @param {Replay} replay
 * @param {Seat | null} shoulder
 * @param {(number: number) => string} addressOf A hand's.
 * @param {Map<number, Note>} notes By step.
 */
export function renderHand(replay, shoulder, addressOf, notes) {
  const rows = replay.steps.map((_, index) => stepRow(replay, index, shoulder, notes.get(index)));
  byId("steps").replaceChildren(...rows);
  const sheet = scoreSheet(endOf(replay), 0, (number) => {
    const link = Object.assign(element("a", ""), { href: addressOf(number) });
    link.dataset.hand = String(number);
    if (number === replay.number) link.ariaCurrent = "page";
    return link;
  });
  byId("match-sheet").replaceChildren(sheet);
}

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {Seat | null} shoulder
 */
export function renderStep(replay, index, shoulder) {
  const { players, steps, number, rules } = replay;
  const [hand] = steps[index].views;
  const deadwood = SEATS.map((seat) => {
    const turns = hand.result || sees(shoulder, seat) ? deadwoodByTurn(replay, seat) : [];
    const reached = turns.findLastIndex(({ step }) => step <= index);
    return { name: players[seat].name, values: turns.map(({ value }) => value), reached };
  });
  byId("deadwood-chart").replaceChildren(chart(deadwood, hand.knock_limit, gettext("Knock limit")));
  // Under Hollywood the chart follows the game that the plates show.
  const game = currentGame(stateAt(replay, index, shoulder))?.number;
  const totals = (game && replay.game_totals?.[game - 1]) || replay.totals;
  const scores = SEATS.map((seat) => ({
    name: players[seat].name,
    values: totals.map((total) => total[seat]),
    reached: hand.result ? number : number - 1,
  }));
  const markName = game
    ? interpolate(gettext("Game %(game)s · to %(target)s"), { game, target: rules.target })
    : gettext("Target");
  byId("score-chart").replaceChildren(chart(scores, rules.hands ? null : rules.target, markName));
  markStep(index);
}

/** @param {number} index */
function markStep(index) {
  const list = byId("steps");
  const hadFocus = list.contains(document.activeElement);
  for (const [step, row] of [...list.querySelectorAll("button")].entries()) {
    row.ariaCurrent = step === index ? "step" : null;
    row.tabIndex = step === index ? 0 : -1;
    if (step !== index) continue;
    if (hadFocus) row.focus({ preventScroll: true });
    const below = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, below), row.offsetTop);
  }
}

export function dockStudy() {
  dock("study");
  // A list that was out of sight could not be scrolled.
  new ResizeObserver(() => {
    const current = byId("steps").querySelector("[aria-current]");
    markStep(Number(current?.getAttribute("data-step")));
  }).observe(byId("steps"));
}
