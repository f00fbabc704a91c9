// What a game of three or four puts in writing: the score sheet, and the slip between the open hands.

import { gettext, interpolate } from "../i18n.js";
import { element } from "../table/dom.js";
import {
  nameWithBadge,
  replayAddress,
  replayLink,
  row,
  sheetTable,
} from "../table/render/sheet.js";
import { figure, verdict } from "../table/render/verdict.js";
import { bonusesInWords, OUTCOMES } from "../table/words.js";
import { includesMe, nameAt, namesAt, playerAt, roundOf, sidesOf } from "./state.js";
import {
  causeInWords,
  gainOf,
  netInWords,
  rematchInWords,
  signed,
  winnersInWords,
  winnersOf,
} from "./words.js";

/** @import { Pair, State } from "../table/state.js" */
/** @import { EventState, Pairing } from "./state.js" */

/** @type {(event: EventState, pairing: Pairing) => string} */
export const pairInWords = (event, { players }) =>
  players.map((place) => nameAt(event, place)).join(" – ");

/** @type {(title: Node | string, note: string) => HTMLElement} */
const noted = (title, note) => element("span", "", title, " ", element("small", "", note));

/** @param {EventState} event */
function bonusesOf({ bonuses, rules, format }) {
  const earned = bonusesInWords({
    bonuses: /** @type {{game: Pair, box: Pair, shutout: Pair} | null} */ (bonuses),
    rules,
  });
  const [box, shutout] =
    format === "three"
      ? [gettext("%(points)s a hand won"), gettext("%(points)s for each opponent who won no hand")]
      : [gettext("%(points)s each time a side scored"), gettext("the other side never scored")];
  /** @type {Map<number[] | undefined, string>} */
  const reasons = new Map([
    [bonuses?.box, interpolate(box, { points: rules.box_bonus })],
    [bonuses?.shutout, interpolate(shutout, { points: rules.shutout_bonus })],
  ]);
  return earned.map((bonus) => ({ ...bonus, reason: reasons.get(bonus.points) ?? bonus.reason }));
}

/**
 * A column for each player or side. Partners have a row for each of two hands, and one for their net.
 * @param {EventState} event
 * @param {(pairing: Pairing) => boolean} hasReplay
 */
export function gameSheet(event, hasReplay) {
  const sides = sidesOf(event);
  const isPlaying = event.player !== null && event.status !== "finished";
  /** @type {(points: (number | null)[], zero?: string) => HTMLElement[]} */
  const cells = (points, zero = "–") =>
    sides.map(([place]) => element("td", "", `${points[place] || zero}`));

  /** @type {(pairing: Pairing, number: number) => HTMLElement} */
  function handRow(pairing, number) {
    const { table, players, scores, outcome, result } = pairing;
    const counts = result !== "none" && outcome;
    const link = replayLink(replayAddress({ id: table }, 1), isPlaying);
    link.append(`${number}. ${counts ? OUTCOMES[outcome] : gettext("Not counted")}`);
    const figures = sides.map((side) => {
      const seat = players.findIndex((place) => side.includes(place));
      if (seat < 0) return element("td", "sat-out", gettext("sat out"));
      return element("td", "", `${(counts && scores[seat]) || "–"}`);
    });
    if (event.format === "three") return row(link, figures);
    link.append(" ", element("small", "", pairInWords(event, pairing)));
    return row(link, figures, "netted");
  }

  const rows = event.rounds.flatMap((round, index) => {
    const hands = round.filter(hasReplay).map((pairing) => handRow(pairing, index + 1));
    const net = round.length > 1 && event.sheet[index];
    return net ? [...hands, row(gettext("Net"), cells(net), "net")] : hands;
  });
  const standings = [...event.standings].sort((a, b) => a.player - b.player);
  const totals = standings.map(({ points }) => points);
  rows.push(row(gettext("Total"), cells(totals, "0"), "total"));
  const earned = bonusesOf(event).map(({ name, reason, points }) =>
    row(noted(name, reason), cells(points)),
  );
  const finals = standings.map(({ final }) => final);
  if (earned.length) rows.push(...earned, row(gettext("Final score"), cells(finals, "0"), "total"));
  const headings = sides.map((side) => {
    const names = side.map((place) => element("div", "", ...nameWithBadge(playerAt(event, place))));
    return element("th", includesMe(event, side) ? "mine" : "", ...names);
  });
  return sheetTable(`sheet of-${event.format}`, headings, rows);
}

/** @param {EventState} event */
function ending(event) {
  const sides = sidesOf(event);
  const leaders = event.standings.filter(({ player }) => sides.some(([first]) => first === player));
  const ranks = leaders.flatMap(({ player, rank, points, final }) => {
    const place = 1 + leaders.filter((other) => other.rank < rank).length; // among sides
    const names = element("bdi", "", namesAt(event, sides[event.sides[player]]));
    const bonus = (final ?? points) - points;
    const sum = bonus ? [`${points} + ${bonus} ${gettext("bonus")} = `] : [];
    return [
      element("dt", "", `${place}. `, names),
      element("dd", "", ...sum, element("b", "", String(final ?? points))),
    ];
  });
  return element(
    "div",
    `match-end ${includesMe(event, winnersOf(event)) ? "won" : ""}`,
    element("h2", "", winnersInWords(event)),
    element("p", "", causeInWords(event)),
    element("dl", "bonus-lines ranks", ...ranks),
    element("p", "rematch-news", rematchInWords(event)),
  );
}

/**
 * The two results of a side, and their sum: the viewer's side, or else the one that scored.
 * @param {EventState} event
 * @param {number} round
 */
function netting(event, round) {
  const [pairings, line] = [event.rounds[round], event.sheet[round]];
  if (pairings.length < 2 || !line) return [];
  // A side has the same seat at both tables.
  const seat = event.player === null ? Number(line[1] > 0) : event.sides[event.player];
  const gains = pairings.map((pairing) =>
    figure(signed(gainOf(pairing, seat)), nameAt(event, pairing.players[seat])),
  );
  const net = element("b", "total", signed(line[seat] - line[1 - seat]));
  const sum = element("p", "sum", gains[0], " ", gains[1], " = ", net);
  return [element("div", "netting", sum, element("p", "", netInWords(event, line)))];
}

/**
 * @param {EventState} event
 * @param {State} shown
 * @param {HTMLElement} next Says what follows.
 */
export function gameSlip(event, shown, next) {
  const hand = [...verdict(shown), ...netting(event, roundOf(event, shown.id))];
  if (shown.status !== "finished") return [...hand, next];
  // After a game cut short, the last showdown is no part of the ending.
  return event.ended ? [ending(event)] : [ending(event), ...hand];
}
