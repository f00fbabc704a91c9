// The paper slip between the open hands: how the hand ended, its sum, and who won the match.

import { gettext, interpolate } from "../../i18n.js";
import { element } from "../dom.js";
import { nameOf, other } from "../state.js";
import { endingInWords, knockInWords, OUTCOMES, pointsInWords, winnerInWords } from "../words.js";

/** @import { Result, Seat, State } from "../state.js" */

/**
 * @param {number} value
 * @param {string} caption
 */
function term(value, caption) {
  return element(
    "span",
    "term",
    element("b", "", String(value)),
    element("small", "", element("bdi", "", caption)),
  );
}

/**
 * Spells out the server's figures; nothing is added up here.
 * @param {State} state
 * @param {Result} result
 * @param {Seat} winner
 */
function sum(state, { hands, bonus, points, outcome }, winner) {
  /** @param {Seat} seat */
  const deadwood = (seat) => term(hands[seat].deadwood, nameOf(state, seat));
  /** @type {(Node | string)[]} */
  let parts = [deadwood(other(winner))];
  if (outcome === "knock" || outcome === "undercut") parts.push(" − ", deadwood(winner));
  if (bonus) parts.push(" + ", term(bonus, gettext("bonus")));
  if (state.hand?.doubled) parts = ["(", ...parts, ") × 2"];
  return element("p", "sum", ...parts, " = ", element("b", "total", String(points)));
}

/** @param {State} state */
export function verdict(state) {
  const result = state.ended ? null : state.hand?.result;
  const parts = [];
  if (state.status === "finished") {
    const totals = state.final ?? state.scores;
    const first = state.winner ?? 0;
    const score = interpolate(gettext("Final score %(first)s : %(second)s"), {
      first: totals[first],
      second: totals[other(first)],
    });
    const ending = element("p", "", `${endingInWords(state)} ${score}`);
    parts.push(element("div", "match-end", element("h2", "", winnerInWords(state)), ending));
  }
  if (result) {
    const story = element("div", "hand-end", element("h2", "", OUTCOMES[result.outcome]));
    if (result.winner !== null) story.append(sum(state, result, result.winner));
    story.append(
      element(
        "p",
        "story",
        `${knockInWords(state, result)} `,
        element("strong", "", pointsInWords(state, result)),
      ),
    );
    parts.push(story);
  }
  return parts;
}
