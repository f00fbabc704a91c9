// The paper slip between the open hands: how the hand ended, its sum, and who won the match.

import { gettext, interpolate } from "../../i18n.js";
import { element } from "../dom.js";
import { term } from "../glossary.js";
import { gamesOf, nameOf, other } from "../state.js";
import {
  bonusesInWords,
  endingInWords,
  entriesInWords,
  gameInWords,
  knockInWords,
  outcomeInWords,
  pointsInWords,
  winnerInWords,
} from "../words.js";

/** @import { Pair, Result, Seat, State } from "../state.js" */

/**
 * @param {number | string} value
 * @param {string} caption
 */
export function figure(value, caption) {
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
  const deadwood = (seat) => figure(hands[seat].deadwood, nameOf(state, seat));
  /** @type {(Node | string)[]} */
  let parts = [deadwood(other(winner))];
  if (outcome === "knock" || outcome === "undercut") parts.push(" − ", deadwood(winner));
  if (bonus) parts.push(" + ", figure(bonus, gettext("bonus")));
  if (state.hand?.doubled) parts = ["(", ...parts, ") × 2"];
  return element("p", "sum", ...parts, " = ", element("b", "total", String(points)));
}

/** @param {string} name One written from right to left must not swap the figures beside it. */
const isolated = (name) => `\u2068${name}\u2069`;

/** @type {(state: State, winner: Seat | null) => string} */
const wonOrLost = ({ seat }, winner) => (seat === null ? "" : winner === seat ? "won" : "lost");

/**
 * How the points of the hands, or Hollywood's three games, grew into the final score.
 * @param {State} state
 * @param {Seat} first
 */
function bonusLines(state, first) {
  /** @type {(points: Pair, ...title: (Node | string)[]) => HTMLElement[]} */
  const line = (points, ...title) => [
    element("dt", "", ...title),
    element("dd", "", `${points[first]} : ${points[other(first)]}`),
  ];
  const games = gamesOf(state).flatMap(({ number, scores, final }) => {
    const hasBonuses = final?.some((points, seat) => points !== scores[seat]);
    const note = hasBonuses ? [" ", element("small", "", `(${gettext("with bonuses")})`)] : [];
    return line(
      (!state.ended && final) || scores,
      gameInWords(number),
      ...(state.ended ? [] : note),
    );
  });
  if (games.length) return [element("dl", "bonus-lines", ...games)];
  const lines = bonusesInWords(state).flatMap(({ name, reason, points }) =>
    line(points, `${name} `, element("small", "", `(${reason})`)),
  );
  if (!lines.length) return [];
  return [
    element("dl", "bonus-lines", ...line(state.scores, gettext("Points from hands")), ...lines),
  ];
}

const EXPLAINED_BY = {
  knock: "knock",
  gin: "gin",
  big_gin: "gin",
  undercut: "undercut",
  void: "stock",
};

/**
 * @param {State} state
 * @param {Node[]} footer
 */
export function verdict(state, footer = []) {
  const result = state.ended ? null : state.hand?.result;
  const parts = [];
  if (state.status === "finished" && !state.isOneHand) {
    const totals = state.final ?? state.scores;
    // The viewer's own score leads; for a spectator the winner's, whom the heading names.
    const first = state.seat ?? state.winner ?? 0;
    const score = interpolate(gettext("%(name)s %(first)s : %(second)s %(opponent)s"), {
      name: isolated(nameOf(state, first)),
      opponent: isolated(nameOf(state, other(first))),
      first: totals[first],
      second: totals[other(first)],
    });
    const ending = [
      element("p", "", endingInWords(state)),
      ...bonusLines(state, first),
      element("p", "final", score),
    ];
    parts.push(
      element(
        "div",
        `match-end ${wonOrLost(state, state.winner)}`,
        element("h2", "", winnerInWords(state)),
        ...ending,
        ...footer,
      ),
    );
  }
  if (result) {
    const outcome = term(EXPLAINED_BY[result.outcome], outcomeInWords(state, result));
    const story = element(
      "div",
      `hand-end ${wonOrLost(state, result.winner)} by-${result.outcome}`,
      element("h2", "", outcome),
    );
    const [knock = "", layoffs] = knockInWords(state, result);
    const entries = entriesInWords(state);
    if (result.winner !== null) story.append(sum(state, result, result.winner));
    story.append(
      element(
        "p",
        "story",
        `${knock} `,
        ...(layoffs ? [term("layoff", layoffs), " "] : []),
        element("strong", "", pointsInWords(state, result)),
        ...(entries ? [` ${entries}`] : []),
      ),
    );
    parts.push(story);
    if (knock) parts.push(element("p", "knock-alone", knock));
  }
  return parts;
}
