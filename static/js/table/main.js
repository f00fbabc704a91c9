// The page of a match between two: the live table, with its chat, hints, onlookers and rematch.

import { notifyPlayer, notifyTableClosed } from "./attention.js";
import { renderAnnulment, renderLink, renderSeatLost, renderWaiting } from "./banners.js";
import { Composer } from "./chat/composer.js";
import { Chat, listenToReports } from "./chat/log.js";
import { byId } from "./dom.js";
import { LiveTable } from "./live.js";
import { renderMatchControls } from "./play/controls.js";
import { Hints } from "./play/hints.js";
import { Onlookers } from "./presence.js";
import { Rematch, Tally } from "./rematch.js";
import { verdict } from "./render/verdict.js";
import { playsComputer } from "./state.js";
import { handInWords } from "./words.js";

/** @import { State } from "./state.js" */

const id = byId("table").dataset.id ?? "";
const extra = document.getElementById("in-tournament") && (await import("./tournament/table.js"));
const tally = new Tally();
const chat = new Chat(id);

/** @type {LiveTable} */
const table = new LiveTable({
  listener: {
    presence: ({ watchers }) => chat.watchedBy(watchers),
    chat(line) {
      // Earlier lines come before the first word of who is present.
      if (chat.hear(line, table.presence !== null)) composer.hear(line);
    },
    hint: (hint) => hints.hear(hint),
    link(link, reason) {
      renderLink(link, reason);
      const news = link === "gone" && document.querySelector(".cancelled h2")?.textContent;
      if (news) notifyTableClosed(news);
      if (link === "lost") rematch.linkLost();
    },
  },
  papers: {
    slip: (state) =>
      verdict(state, tournament ? [tournament.summons.line] : [tally.line, rematch.news]),
  },
  follow,
  render(state) {
    renderMatchControls(state);
    hints.render(state);
    rematch.render();
    onlookers.render();
    tournament?.arrivals.render();
  },
  isFirstDeal: () => !tournament,
  deals,
  advised: () => hints.move,
});
const { connection, turn } = table;
const tournament = extra && new extra.TournamentTable(table, id);
const hints = new Hints(connection, turn);
const composer = new Composer(connection, chat);
const onlookers = new Onlookers(connection);
const rematch = new Rematch(connection, {
  isConnected: (seat) => table.presence?.seats[seat] ?? true,
  isOccupied: () =>
    table.hold.isOn || composer.isWriting || !!document.querySelector("dialog[open]"),
});

/**
 * @param {State | null} before
 * @param {State} state
 */
function follow(before, state) {
  const isOver = state.status === "finished";
  renderWaiting(state);
  renderSeatLost(before, state);
  renderAnnulment(state);
  rematch.follow(state);
  onlookers.follow(state);
  tally.follow(state);
  chat.follow({
    isPlayer: state.seat !== null,
    isOver,
    isOnlooker: state.shoulder !== null && !isOver,
    playsComputer: playsComputer(state),
  });
  notifyPlayer(before, state);
  // Whoever is not first to play may leave without a move, and so is asked at the deal.
  const hasMoved =
    state.seat !== null && (before?.hand?.turn === state.seat || before?.status === "waiting");
  if (state.turn_days && hasMoved && state.hand?.turn === 1 - Number(state.seat))
    import("../notices/offer.js").then((module) => module.offerAfterMove(), console.warn);
  tournament?.follow(before, state);
}

function deals() {
  const { state } = turn;
  const length = state?.status === "finished" ? state.hand?.number : state?.sheet.length;
  return Array.from({ length: length ?? 0 }, (_, index) => ({
    table: id,
    number: index + 1,
    title: handInWords(index + 1),
  }));
}

chat.connection = connection;
listenToReports(connection, chat);
composer.keepDraft(id, () => turn.state?.rematch.table);
byId("resign").addEventListener("click", () => turn.resign());
document.addEventListener("visibilitychange", () => {
  if (turn.state) notifyPlayer(turn.state, turn.state);
  if (document.hidden && window.Notification?.permission === "granted")
    import("../notices/resting.js").then((module) => module.restSoon(table), console.warn);
});
table.open(id);
