// A game of three or four in sentences: who is next, whom it waits for, and how it ended.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { includesMe, nameAt, namesAt, pairingAt, pairingBeside, roundOf } from "./state.js";

/** @import { Presence, State } from "../table/state.js" */
/** @import { EventState, Pairing } from "./state.js" */

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** @type {(pairing: Pairing, seat: number) => number} */
export const gainOf = ({ scores }, seat) => scores[seat] - scores[1 - seat];

/**
 * Whom a table waits for, before its deal.
 * @param {EventState} event
 * @param {State} state
 * @param {Presence | null} presence
 */
export function awaitedInWords(event, state, presence) {
  /** @type {number[]} */
  const players = pairingAt(event, state.id)?.players ?? [];
  const unready = players.filter((place, seat) => !state.ready[seat] && place !== event.player);
  const away = unready.filter((place) => presence?.seats[players.indexOf(place)] === false);
  // A first deal needs no tap, so it waits only for whoever is not there.
  const awaited = roundOf(event, state.id) === 0 && away.length ? away : unready;
  if (!awaited.length) return "";
  const sentence =
    away.length === awaited.length
      ? gettext("Waiting for %(names)s (not connected).")
      : gettext("Waiting for %(names)s.");
  return interpolate(sentence, { names: namesAt(event, awaited) });
}

/**
 * What follows the showdown on show.
 * @param {EventState} event
 * @param {State} shown
 * @param {State} state Of the table that the page is at.
 * @param {Presence | null} presence
 */
export function nextInWords(event, shown, state, presence) {
  const [played, next] = [pairingAt(event, shown.id), pairingAt(event, state.id)];
  if (!played || !next || event.status !== "playing") return "";
  const awaited = state.status === "waiting" ? awaitedInWords(event, state, presence) : "";
  const beside = pairingBeside(event, shown.id);
  if (beside?.result === null) {
    const names = namesAt(event, beside.players);
    return awaited || interpolate(gettext("%(names)s are still playing."), { names });
  }
  if (roundOf(event, state.id) === roundOf(event, shown.id)) return "";
  if (state.seat !== null) {
    const name = nameAt(event, next.players[1 - state.seat]);
    if (state.ready[state.seat]) return awaited;
    return interpolate(gettext("You play %(name)s next."), { name });
  }
  return `${event.player === null ? "" : gettext("You sit out the next hand.")} ${awaited}`.trim();
}

/**
 * What the hand on show has to do with whoever watches it, or with the one at the other table.
 * @param {EventState} event
 * @param {State} shown
 */
export function roleInWords(event, shown) {
  const pairing = pairingAt(event, shown.id);
  if (!pairing) return "";
  const beside = pairingBeside(event, shown.id);
  if (!beside) {
    if (shown.seat !== null) return "";
    const out = event.sides.findIndex((_, place) => !pairing.players.includes(place));
    if (out === event.player) return gettext("You are next: you play the winner.");
    return interpolate(gettext("%(name)s plays the winner."), { name: nameAt(event, out) });
  }
  if (!beside.outcome) return "";
  const own = beside.players.indexOf(event.player ?? -1);
  // Partners have the same seat, and a player has to know what theirs left them to make up.
  const seat = shown.seat ?? (own < 0 ? Number(gainOf(beside, 1) > 0) : own);
  const values = {
    name: nameAt(event, beside.players[seat]),
    points: signed(gainOf(beside, seat)),
  };
  const sentence =
    own < 0
      ? gettext("At the other table: %(name)s %(points)s.")
      : gettext("Your hand: %(points)s. This one is netted with it.");
  return interpolate(sentence, values);
}

/**
 * @param {EventState} event
 * @param {number[]} line What two netted hands gave to each player.
 */
export function netInWords(event, line) {
  const side = line.flatMap((points, place) => (points ? [place] : []));
  const points = Math.max(...line);
  if (!points) return gettext("They cancel out, so neither side scores.");
  const sentence = includesMe(event, side)
    ? ngettext("Your side scores %(points)s point.", "Your side scores %(points)s points.", points)
    : ngettext("%(names)s score %(points)s point.", "%(names)s score %(points)s points.", points);
  return interpolate(sentence, { names: namesAt(event, side), points });
}

/** @param {EventState} event Nobody wins a game that was cut short. */
export const winnersOf = ({ ended, standings }) =>
  ended ? [] : standings.filter(({ rank }) => rank === 1).map(({ player }) => player);

/** @param {EventState} event */
export function winnersInWords(event) {
  const winners = winnersOf(event);
  const names = namesAt(event, winners);
  if (!winners.length) return gettext("The game ended early");
  if (includesMe(event, winners))
    return winners.length > 1 ? gettext("Your side wins the game!") : gettext("You win the game!");
  return winners.length > 1
    ? interpolate(gettext("%(names)s win the game"), { names })
    : interpolate(gettext("%(name)s wins the game"), { name: names });
}

/** @param {EventState} event */
export function causeInWords(event) {
  if (!event.ended) return "";
  const { by, players } = event.ended;
  if (by === "admin") return gettext("An administrator ended the match.");
  if (by === "abandoned") return gettext("The match was abandoned.");
  const [mine, theirs] = {
    withdrawal: [gettext("You left the game."), gettext("%(name)s left the game.")],
    resign: [gettext("You resigned."), gettext("%(name)s resigned.")],
    forfeit: [
      gettext("You ran out of time three turns in a row."),
      gettext("%(name)s ran out of time three turns in a row."),
    ],
  }[by];
  return players
    .map((place) =>
      interpolate(place === event.player ? mine : theirs, { name: nameAt(event, place) }),
    )
    .join(" ");
}

/** @param {EventState} event */
export function rematchInWords(event) {
  if (!event.rematch) return "";
  if (event.rematch.started) return gettext("A rematch has begun.");
  const people = event.rematch.players.filter((place) => !event.players[place]?.bot);
  const names = namesAt(event, people);
  return names && interpolate(gettext("Waiting to play again: %(names)s"), { names });
}
