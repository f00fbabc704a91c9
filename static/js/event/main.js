// The page of a game of three or four. The event's socket brings the players, the score and the chat,
// and the live table goes along from hand to hand.

import { gettext } from "../i18n.js";
import { notifyTableClosed } from "../table/attention.js";
import { renderAnnulment, renderLink } from "../table/banners.js";
import { Composer } from "../table/chat/composer.js";
import { Chat, listenToReports } from "../table/chat/log.js";
import { Connection } from "../table/connection.js";
import { byId, element, setText, writeText } from "../table/dom.js";
import { LiveTable } from "../table/live.js";
import { control } from "../table/play/controls.js";
import { ask } from "../table/play/questions.js";
import { replayAddress } from "../table/render/sheet.js";
import { handInWords } from "../table/words.js";
import { announceNews, renderCall } from "./attention.js";
import { gameSheet, gameSlip, pairInWords } from "./papers.js";
import { listenToRoom, renderRoom, send } from "./room.js";
import { Route } from "./route.js";
import { includesMe, pairingAt, roundOf } from "./state.js";
import { awaitedInWords, nextInWords, roleInWords } from "./words.js";

/** @import { Link } from "../table/connection.js" */
/** @import { ChatLine, State } from "../table/state.js" */
/** @import { EventState, Pairing } from "./state.js" */

const id = byId("table").dataset.id ?? "";
/** @type {{event: EventState, chat_lines: number}} */
const opening = JSON.parse(byId("opening").textContent ?? "");
let { event } = opening;
/** @type {Record<"event" | "table", [Link, string?]>} */
const links = { event: ["open"], table: ["open"] };
const next = Object.assign(element("div", "what-next"), { id: "what-next", role: "status" });

const chat = new Chat(id, seatOf);
const connection = new Connection({
  event: follow,
  chat(line) {
    if (chat.hear(line, line.number > opening.chat_lines)) composer.hear(line);
  },
  link(link, reason) {
    renderLinks("event", link, reason);
    if (link === "gone") notifyTableClosed(gettext("The game is cancelled."));
  },
});
const composer = new Composer(connection, chat);
/** @type {LiveTable} */
const table = new LiveTable({
  listener: { link: (link, reason) => renderLinks("table", link, reason) },
  papers: {
    slip: (shown) => gameSlip(event, shown, next),
    sheet: () => gameSheet(event, hasReplay),
  },
  follow(_before, state) {
    route.follow(state);
    queueMicrotask(() => route.steer(event)); // once it is on show
  },
  present: (state) => route.present(event, state),
  render,
  isFirstDeal: (state) => roundOf(event, state.id) === 0,
  deals,
  behind: () => (event.format === "partners" && event.sides[event.player ?? 0] ? 1 : 0),
});
const route = new Route(table);

/** @param {EventState} latest */
function follow(latest) {
  const before = event;
  event = latest;
  // A socket that was signed out comes back as whoever the browser is now.
  if (before.player !== event.player)
    byId("seat-lost").hidden = event.player !== null || before.status === "waiting";
  renderAnnulment(event);
  chat.follow({
    isPlayer: event.player !== null || event.organiser,
    isOver: event.status === "finished",
  });
  announceNews(before, event);
  if (table.shown) table.refresh();
  else renderRoom(event, "");
  renderCall(table.turn.state);
  route.steer(event);
}

/**
 * @param {keyof typeof links} socket
 * @param {Link} link
 * @param {string} [reason]
 */
function renderLinks(socket, link, reason) {
  links[socket] = [link, reason];
  renderLink(...(links.event[0] === "open" ? links.table : links.event));
}

/** @param {State} shown */
function render(shown) {
  const { presence, turn } = table;
  const state = turn.state ?? shown;
  const isOver = shown.status === "finished";
  if (shown.status === "waiting") renderRoom(event, awaitedInWords(event, state, presence));
  writeText(next, nextInWords(event, shown, state, presence));
  setText("role", roleInWords(event, shown));
  byId("table").classList.toggle("moved-on", shown.id !== table.id);
  renderCall(state);

  const isMine = state.seat !== null && state.status === "waiting";
  const isReady = turn.pending === "ready" || state.ready[state.seat ?? 0];
  const comesIn = event.format === "three" && shown.seat === null;
  const offer = comesIn ? gettext("Deal me in") : gettext("Next hand");
  control("next-hand", isMine, !isReady);
  setText("next-hand", isReady ? gettext("Waiting…") : offer);
  setText("skip-showdown", event.player === null ? gettext("Next hand") : gettext("Watch on"));
  control("flip", shown.seat === null && !isOver && !isMine);
  const isAtPlay = shown.seat !== null && shown.status === "playing";
  const maySwitch = event.format === "partners" && !isAtPlay && !isOver;
  control("other-table", maySwitch);
  if (maySwitch) control("check-deal", false);
  control("resign", event.player !== null && event.status === "playing");

  const first = event.rounds.flat().find(hasReplay);
  for (const button of document.querySelectorAll(".sheet-action"))
    button.toggleAttribute("hidden", !deals().length);
  control("replay", isOver && first !== undefined);
  if (first) byId("replay").setAttribute("href", replayAddress({ id: first.table }, 1));
  if (isOver) control("show-sheet", true);
  renderRematch(isOver);
}

/** @param {boolean} isOver */
function renderRematch(isOver) {
  const { rematch, player } = event;
  const isIn = rematch !== null && includesMe(event, rematch.players);
  const mayJoin = player !== null && !isIn && !rematch?.started;
  control("rematch", isOver && mayJoin);
  setText("rematch", rematch ? gettext("Join") : gettext("Rematch"));
  control("to-rematch", isOver && rematch !== null && !mayJoin);
  if (rematch) byId("to-rematch").setAttribute("href", `/e/${rematch.event}/`);
}

/** @param {Pairing} pairing A hand that was cut short has one if it was dealt. */
function hasReplay({ table: at, outcome, result }) {
  return outcome !== null || (result === "none" && Boolean(route.seen.get(at)?.hand));
}

function deals() {
  return event.rounds.flatMap((round, index) => {
    const own = round.filter(({ players }) => includesMe(event, players));
    return (own.length ? own : round).filter(hasReplay).map((pairing) => ({
      table: pairing.table,
      number: 1,
      title: `${handInWords(index + 1)}: ${pairInWords(event, pairing)}`,
    }));
  });
}

/** @param {ChatLine} line */
function seatOf({ player }) {
  const seat = pairingAt(event, table.shown?.id)?.players.indexOf(player ?? -1);
  return seat === 0 || seat === 1 ? seat : null;
}

async function leave() {
  if ((await ask("resign-dialog")) !== "resign") return;
  const problem = await send("withdraw-form");
  setText("leave-problem", problem);
  byId("leave-problem").hidden = !problem;
}

listenToRoom();
listenToReports(connection, chat, table.connection);
composer.keepDraft(id, () => event.rematch?.event);
for (const button of ["resign", "leave-full-room"]) byId(button).addEventListener("click", leave);
for (const button of ["other-table", "room-other-table"])
  byId(button).addEventListener("click", () => route.switchTables(event));
document.addEventListener("visibilitychange", () => renderCall(table.turn.state));
connection.open(`/ws/events/${id}/`);
follow(event);
