// The score sheet, and the moves of the hand.

import { gettext } from "../../i18n.js";
import { element, guestBadge } from "../dom.js";
import { gamesOf, other, playerLevel, playerName } from "../state.js";
import { actionInWords, bonusesInWords, gameInWords, OUTCOMES } from "../words.js";

/** @import { Parts } from "../dom.js" */
/** @import { Line, Pair, Player, Seat, State } from "../state.js" */

/** @type {(title: Node | string, cells: HTMLElement[], className?: string) => HTMLElement} */
export const row = (title, cells, className = "") =>
  element("tr", className, Object.assign(element("th", "", title), { scope: "row" }), ...cells);

/** @type {(line: Line) => Pair} */
const pointsOf = ({ winner, points }) => (winner ? [0, points] : [points, 0]);

/** @param {Player | null} player */
export function nameWithBadge(player) {
  const level = playerLevel(player);
  const badge = level ? [" ", element("span", "badge", level)] : guestBadge(player?.guest);
  return [element("bdi", "", playerName(player)), ...badge];
}

/**
 * @param {string} className
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[]} rows
 */
export function sheetTable(className, headings, rows) {
  const head = element("tr", "", element("th", "", gettext("Hand")), ...headings);
  return element("table", className, element("thead", "", head), element("tbody", "", ...rows));
}

/**
 * A column for each player.
 * @param {State} state
 * @param {Seat[]} seats
 * @param {HTMLElement[]} titles Of the hands.
 */
function plainSheet(state, seats, titles) {
  /** @type {(points: Pair, zero?: string) => HTMLElement[]} */
  const cells = (points, zero = "–") =>
    seats.map((seat) => element("td", "", `${points[seat] || zero}`));
  const rows = state.sheet.map((line, index) => row(titles[index], cells(pointsOf(line))));
  rows.push(row(gettext("Total"), cells(state.scores, "0"), "total"));
  const earned = bonusesInWords(state).map(({ name, points }) => row(name, cells(points)));
  if (earned.length && state.final)
    rows.push(...earned, row(gettext("Final score"), cells(state.final, "0"), "total"));
  const names = seats.map((seat) => element("th", "", ...nameWithBadge(state.players[seat])));
  return sheetTable("sheet", names, rows);
}

/**
 * A column for each of Hollywood's games, with both players' points in every cell.
 * @param {State} state
 * @param {Seat[]} seats
 * @param {HTMLElement[]} titles Of the hands.
 */
function hollywoodSheet(state, seats, titles) {
  const games = gamesOf(state);
  /** @type {(points?: Pair | null, zero?: string, winner?: Seat | null) => HTMLElement} */
  const cell = (points, zero = "–", winner = null) => {
    if (!points) return element("td", "");
    const [ours, theirs] = seats.map((seat) => {
      const figure = `${points[seat] || zero}`;
      return element("span", "", seat === winner ? element("mark", "", figure) : figure);
    });
    return element("td", "", element("span", "pair", ours, ":", theirs));
  };
  const rows = state.sheet.map((line, index) =>
    row(
      titles[index],
      games.map(({ entries }) => cell(entries.includes(index) ? pointsOf(line) : null)),
    ),
  );
  rows.push(
    row(
      gettext("Total"),
      games.map(({ scores, winner }) => cell(scores, "0", winner)),
      "total",
    ),
  );
  const earned = games.map(({ bonuses }) => bonusesInWords({ bonuses, rules: state.rules }));
  for (const name of new Set(earned.flat().map((bonus) => bonus.name)))
    rows.push(
      row(
        name,
        earned.map((list) => cell(list.find((one) => one.name === name)?.points)),
      ),
    );
  if (earned.flat().length)
    rows.push(
      row(
        gettext("With bonuses"),
        games.map(({ final }) => cell(final, "0")),
        "total",
      ),
    );
  if (state.final) {
    const sum = Object.assign(cell(state.final, "0", state.winner), { colSpan: games.length });
    rows.push(row(gettext("Final score"), [sum], "total"));
  }
  const headings = games.map(({ number }) => element("th", "", gameInWords(number)));
  const table = sheetTable("sheet hollywood", headings, rows);
  const [ours, theirs] = seats.map((seat) =>
    element("span", "", ...nameWithBadge(state.players[seat])),
  );
  const names = element("th", "", element("span", "pair names", ours, ":", theirs));
  table.tHead?.prepend(element("tr", "", Object.assign(names, { colSpan: games.length + 1 })));
  return table;
}

/**
 * @param {State} state
 * @param {Seat} near The seat that comes first.
 * @param {(number: number) => HTMLElement} linkTo Makes the link to a hand's replay.
 */
export function scoreSheet(state, near, linkTo) {
  const titles = state.sheet.map(({ outcome }, index) => {
    const link = linkTo(index + 1);
    link.append(`${index + 1}. ${OUTCOMES[outcome]}`);
    return link;
  });
  return (state.games?.length ? hollywoodSheet : plainSheet)(state, [near, other(near)], titles);
}

/** @param {State} state */
function moveList(state) {
  const moves = (state.hand?.log ?? []).map((action) =>
    element("li", "", actionInWords(state, action)),
  );
  if (!moves.length) return element("p", "soft", gettext("No moves yet."));
  return element("ul", "moves", ...moves.reverse());
}

/** @type {(table: {id: string}, number: number) => string} */
export const replayAddress = ({ id }, number) => `/t/${id}/hands/${number}/`;

/**
 * @param {string} href
 * @param {boolean} isPlaying A player who looks something up in mid-match must stay at the table.
 */
export function replayLink(href, isPlaying) {
  const title = gettext("Replay this hand");
  return Object.assign(element("a", ""), { href, target: isPlaying ? "_blank" : "", title });
}

/** @type {(state: State, near: Seat) => HTMLElement} */
export function liveSheet(state, near) {
  const isPlaying = state.seat !== null && state.status !== "finished";
  return scoreSheet(state, near, (number) => replayLink(replayAddress(state, number), isPlaying));
}

/**
 * Fills the live table's places for both. An unchanged sheet stays, with its focus and scroll.
 * @param {Parts} parts
 * @param {State} state
 * @param {() => HTMLElement} makeSheet
 */
export function renderLists({ root }, state, makeSheet) {
  for (const place of root.querySelectorAll("[data-moves]")) place.replaceChildren(moveList(state));
  for (const place of root.querySelectorAll("[data-sheet]")) {
    const sheet = makeSheet();
    if (sheet.isEqualNode(place.firstChild)) continue;
    place.replaceChildren(sheet);
    // A long sheet scrolls, and its total is what matters.
    place.scrollTo(0, place.scrollHeight);
  }
}
