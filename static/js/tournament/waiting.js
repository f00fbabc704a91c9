// The line at the top: what this viewer is waiting for, and for how long.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { setText } from "../table/dom.js";
import { facts, hasRoundsToCome, isLeisurely, millisecondsTo, playersAt } from "./state.js";

/** @import { Brief, Facts } from "./state.js" */

const relative = new Intl.RelativeTimeFormat(document.documentElement.lang);

/** @param {string} moment @returns {string} As in "in 5 minutes". */
function inWords(moment) {
  const minutes = Math.max(1, Math.round(millisecondsTo(moment) / 60_000));
  if (minutes < 120) return relative.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 48
    ? relative.format(hours, "hour")
    : relative.format(Math.round(hours / 24), "day");
}

/** @param {string} moment */
const arriveBy = (moment) =>
  interpolate(gettext("The time to arrive runs out %(when)s."), { when: inWords(moment) });

/** @type {(event: Brief, known: Facts) => string[]} */
function beforeTheStart(event, { players, fewest }) {
  const count = fewest - players;
  const wanted = ngettext(
    "Waiting for %(count)s more player",
    "Waiting for %(count)s more players",
    count,
  );
  const joined = interpolate(gettext("Players so far: %(count)s."), { count: players });
  const whose = event.organiser
    ? gettext("Start when everyone is here")
    : gettext("Waiting for the organiser to start");
  const promise = isLeisurely(event)
    ? gettext("You are in.")
    : gettext("You are in. Keep this page open, and it will take you to your table.");
  return [
    count > 0 ? interpolate(wanted, { count }) : whose,
    joined,
    event.player === null ? "" : promise,
  ];
}

/** @type {(event: Brief) => string[]} */
function afterTheEnd({ annulled, ended, rematch }) {
  const next = rematch ? gettext("The organiser is running it again.") : "";
  if (annulled) return [gettext("The site’s staff have annulled this tournament."), next];
  if (!ended) return [gettext("The tournament is over"), next];
  if (ended.by !== "no_pairing") return [gettext("The tournament was ended early"), next];
  return [
    gettext("The tournament is over"),
    gettext("Too few players were left to pair another round."),
    next,
  ];
}

/** @type {(event: Brief, known: Facts) => string[]} What holds up everybody. */
function theRound({ paused, tournament }, { round, playing, minutes, arrivals_end }) {
  if (tournament.resume_at) {
    const when = inWords(tournament.resume_at);
    return [
      gettext("A pause between rounds"),
      interpolate(gettext("The next round begins %(when)s at the latest."), { when }),
    ];
  }
  const isLast = tournament.round >= tournament.total_rounds;
  if (round !== tournament.round) return [gettext("The round is under way")];
  if (!playing)
    return [
      isLast
        ? gettext("The last results are coming in")
        : gettext("The next round is about to begin"),
    ];
  if (arrivals_end) {
    const awaiting = ngettext(
      "%(count)s table is waiting for its players",
      "%(count)s tables are waiting for their players",
      playing,
    );
    return [interpolate(awaiting, { count: playing }), arriveBy(arrivals_end)];
  }
  const tables = tournament.all_at_once
    ? ngettext(
        "%(count)s match is left in the league",
        "%(count)s matches are left in the league",
        playing,
      )
    : ngettext("%(count)s table is still playing", "%(count)s tables are still playing", playing);
  const estimate = ngettext(
    "That may take about %(count)s minute.",
    "That may take about %(count)s minutes.",
    minutes,
  );
  const next = paused ? gettext("Then there is a pause.") : gettext("Then the next round begins.");
  return [
    interpolate(tables, { count: playing }),
    minutes ? interpolate(estimate, { count: minutes }) : "",
    isLast ? "" : next,
  ];
}

/** @type {(event: Brief, rows: Element[]) => string | undefined} The name of one who is at a table now. */
function waitingOpponent({ player }, rows) {
  const seats = rows.map(
    (row) => row.querySelectorAll(".seat")[1 - playersAt(row).indexOf(player ?? -1)],
  );
  return (
    seats.find((seat) => seat?.querySelector(".here"))?.querySelector(".who")?.textContent ??
    undefined
  );
}

/** @type {(event: Brief, rows: Element[]) => string[]} */
function ownTables(event, rows) {
  const [first] = rows.flatMap((row) => row.querySelector("time")?.dateTime ?? []).sort();
  if (!event.tournament.all_at_once)
    return [gettext("Your table is waiting for you"), first && arriveBy(first)];
  const when = first && inWords(first);
  const count = event.tables.length;
  const left = ngettext(
    "You have %(count)s match left to play",
    "You have %(count)s matches left to play",
    count,
  );
  const advice = gettext("Agree on a time with each opponent. The first deadline is %(when)s.");
  const name = waitingOpponent(event, rows);
  if (name)
    return [
      interpolate(gettext("%(name)s is waiting for you at the table"), { name }),
      `${interpolate(left, { count })}.`,
    ];
  return [interpolate(left, { count }), when && interpolate(advice, { when })];
}

/** @type {(event: Brief, known: Facts) => string} Why a player has no table, if that needs saying. */
function ownLot(event, { round, byes, out }) {
  const { player, tournament } = event;
  if (tournament.left === "no_show") return gettext("You missed a round, and are not being paired");
  if (tournament.left === "removed") return gettext("The organiser has removed you");
  if (tournament.left) return gettext("You have withdrawn");
  if (player === null || round !== tournament.round) return "";
  if (out.includes(player)) return gettext("You are knocked out");
  if (!document.querySelector("#round .mine")) {
    if (!hasRoundsToCome(event)) return gettext("The last round began without you");
    return tournament.resume_at ? "" : gettext("You play from the next round");
  }
  return byes.includes(player) && !tournament.resume_at
    ? gettext("You have a bye in this round")
    : "";
}

/** @type {(event: Brief, rows: Element[]) => string[]} A headline, and sentences to follow it. */
function lines(event, rows) {
  const known = facts();
  if (event.status === "waiting") return beforeTheStart(event, known);
  if (event.status === "finished") return afterTheEnd(event);
  if (event.tables.length) return ownTables(event, rows);
  const [lot, [headline, ...rest]] = [ownLot(event, known), theRound(event, known)];
  return lot ? [lot, `${headline}.`, ...rest] : [headline, ...rest];
}

/**
 * @param {Brief} event
 * @param {Element[]} rows Of the viewer's unfinished matches.
 * @param {string} rank The viewer's, if they play.
 */
export function renderWaiting(event, rows = [], rank = "") {
  const [headline, ...rest] = lines(event, rows);
  const hasRank =
    rank && (event.status === "finished" || (event.format !== "knockout" && !event.tables.length));
  if (hasRank) rest.push(interpolate(gettext("Your place: %(rank)s."), { rank }));
  setText("headline", headline);
  setText("detail", rest.filter(Boolean).join(" "));
  const { round, total_rounds: total, all_at_once: isLeague } = event.tournament;
  const stage = interpolate(gettext("Round %(round)s of %(total)s"), { round, total });
  setText("stage", event.status === "playing" && !isLeague ? ` · ${stage}` : "");
}
