// A tournament's page. Its lists come as sections that are the same for everybody. The event's
// socket brings the chat and the viewer's own affairs.

import { gettext } from "../i18n.js";
import { onSettingsChange } from "../settings.js";
import { LivePage } from "../site/live-page.js";
import { patch } from "../site/patch.js";
import { notifyTableClosed } from "../table/attention.js";
import { Composer } from "../table/chat/composer.js";
import { Chat, listenToReports } from "../table/chat/log.js";
import { Connection } from "../table/connection.js";
import { byId, setText } from "../table/dom.js";
import { wakeSoundOnTouch } from "../table/sound.js";
import { stayAwakeFor } from "../table/tournament/awake.js";
import { listenToActs } from "./acts.js";
import { addressOf, carry, noteVisit } from "./carrying.js";
import { asBrief, facts, hasRoundsToCome, isLeisurely, opening, playersAt } from "./state.js";
import { renderWaiting } from "./waiting.js";

const CLOCK_MS = 10_000;

const root = byId("tournament");
let { event } = opening;
let isCancelled = false;

const chat = new Chat(event.id);
const connection = new Connection({
  event(latest) {
    const { player } = event;
    event = asBrief(latest);
    if (event.player !== player) markMine(root);
    render();
  },
  chat(line) {
    if (chat.hear(line, line.number > opening.chat_lines)) composer.hear(line);
  },
  link(link) {
    if (link === "private") location.reload();
    if (link === "gone") showCancelled();
    byId("offline").hidden = link !== "lost";
  },
});
const composer = new Composer(connection, chat);

/** Whether the viewer may yet be called to a table. */
function mayBeCalled() {
  const { status, player, tournament } = event;
  if (player === null || tournament.left || facts().out.includes(player)) return false;
  return status === "waiting" || (status === "playing" && hasRoundsToCome(event));
}

/** @returns {Record<string, boolean>} For each `data-when` of the page, whether it applies now. */
function applying() {
  const { status, player, organiser, paused = false, rematch, tournament } = event;
  const [isWaiting, isPlaying] = [status === "waiting", status === "playing"];
  const mayInvite = tournament.may_join && (organiser || player !== null || tournament.open);
  const isIn = player !== null && (!tournament.left || tournament.left === "no_show");
  const isAskedAlong = player !== null && !organiser && tournament.left !== "removed";
  const mayJoinNext =
    isAskedAlong && rematch?.started === false && !rematch.players.includes(player);
  return {
    begun: !isWaiting,
    table: event.tables.length > 0 && !tournament.all_at_once,
    join: player === null && mayInvite,
    back: isPlaying && tournament.left === "no_show" && hasRoundsToCome(event),
    leave: isWaiting && player !== null,
    withdraw: isPlaying && isIn && !facts().out.includes(player),
    notices:
      (isIn && isPlaying && tournament.all_at_once) || (mayBeCalled() && !event.tables.length),
    "invite-first": isWaiting && mayInvite,
    "invite-late": isPlaying && mayInvite,
    start: organiser && isWaiting && facts().players >= facts().fewest,
    cancel: organiser && isWaiting,
    organise: organiser && isPlaying,
    pause: !paused && hasRoundsToCome(event),
    resume: organiser && isPlaying && paused,
    again: organiser && status === "finished" && !rematch,
    "join-next": mayJoinNext,
    next: Boolean(rematch) && !mayJoinNext,
  };
}

/** @param {Element} within */
function markMine(within) {
  for (const row of within.querySelectorAll("[data-player], [data-players]")) {
    const players = row.matches(".match")
      ? playersAt(row)
      : [Number(row.getAttribute("data-player"))];
    const isMine = event.player !== null && players.includes(event.player);
    row.classList.toggle("mine", isMine);
    const link = isMine && row.hasAttribute("data-live") ? row.querySelector("a") : null;
    link?.replaceChildren(gettext("Play"));
    link?.classList.add("primary");
  }
}

/** @param {HTMLElement} section */
function adjust(section) {
  markMine(section);
  for (const fold of section.querySelectorAll("details"))
    fold.open = root.querySelector(`details[data-key="${fold.dataset.key}"][open]`) !== null;
}

/** @param {Element[]} rows Those at which the opponent is waiting come first. */
function renderOwnMatches(rows) {
  const list = /** @type {HTMLElement} */ (byId("my-matches").cloneNode());
  /** @type {(row: Element) => number} */
  const awaited = (row) => Number(row.querySelector(".here") !== null);
  list.append(
    ...rows.toSorted((a, b) => awaited(b) - awaited(a)).map((row) => row.cloneNode(true)),
  );
  list.hidden = !rows.length;
  patch(byId("my-matches"), list);
}

function render() {
  if (isCancelled) return;
  const applies = applying();
  for (const part of root.querySelectorAll("[data-when]"))
    part.toggleAttribute("hidden", !applies[part.getAttribute("data-when") ?? ""]);
  root.classList.toggle("organising", event.organiser && !event.annulled);
  if (applies.table) byId("to-table").setAttribute("href", addressOf(event.tables[0]));
  if (event.rematch) byId("to-next").setAttribute("href", `/e/${event.rematch.event}/`);
  const rows = event.tables.flatMap(
    (table) => root.querySelector(`#round [data-key="${table}"]`) ?? [],
  );
  const rank = root.querySelector(`#standings [data-player="${event.player}"] .rank`)?.textContent;
  renderOwnMatches(event.tournament.all_at_once ? rows : []);
  renderWaiting(event, rows, rank ?? "");
  const { round, resume_at: pause } = event.tournament;
  stayAwakeFor(mayBeCalled() && !isLeisurely(event) ? `round ${round} ${pause}` : "");
  chat.follow({
    isPlayer: event.player !== null || event.organiser,
    isOver: event.status === "finished",
  });
  // A line of chat is kept across pages, but a question's answers are not.
  carry(event, root.querySelector("dialog[open]:not(#chat-dialog)") !== null);
}

function showCancelled() {
  isCancelled = true;
  stayAwakeFor("");
  root.classList.add("cancelled");
  setText("headline", gettext("The tournament is cancelled."));
  setText("detail", "");
  notifyTableClosed(gettext("The tournament is cancelled."));
}

new LivePage(root, { adjust, changed: render, link() {} });
listenToActs();
listenToReports(connection, chat);
wakeSoundOnTouch();
composer.keepDraft(event.id, () => event.rematch?.event);
byId("to-table").addEventListener("click", () => noteVisit(event.tables[0]));
root.addEventListener("close", render, true);
document.addEventListener("visibilitychange", render);
onSettingsChange(render); // another tab may have gone to the table
setInterval(render, CLOCK_MS);
connection.open(`/ws/events/${event.id}/?brief`);
markMine(root);
render();
// A phone has room for two rounds of a bracket, so it begins at the current one.
const column = root.querySelectorAll(".bracket > div")[event.tournament.round - 1];
if (column instanceof HTMLElement) column.closest(".scrolls")?.scrollTo(column.offsetLeft, 0);
