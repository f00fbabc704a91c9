// The live table: joins the socket, the player's input and the renderer.

import { gettext } from "../i18n.js";
import { onSettingsChange, recall, remember } from "../settings.js";
import { announceChange } from "./announcements.js";
import { keepScreenOn, notifyPlayer, notifyTableClosed } from "./attention.js";
import {
  renderAnnulment,
  renderLink,
  renderSeatLost,
  renderStandIn,
  renderWaiting,
  renderWarning,
} from "./banners.js";
import { Composer } from "./chat/composer.js";
import { Chat, listenToReports } from "./chat/log.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { listenToMenu, listenToShortcuts } from "./dialogs.js";
import { byId, prefersReducedMotion, setText } from "./dom.js";
import { keepReceipt, witness } from "./fair/witness.js";
import { listenToTerms } from "./glossary.js";
import { listenToControls, renderControls } from "./play/controls.js";
import { Hints } from "./play/hints.js";
import { listenToCards } from "./play/input.js";
import { HandOrder } from "./play/order.js";
import { Turn } from "./play/turn.js";
import { Absence, Onlookers } from "./presence.js";
import { Rematch, Tally } from "./rematch.js";
import { renderPresence } from "./render/plates.js";
import { TableRenderer } from "./render/table.js";
import { ShowdownHold } from "./showdown-hold.js";
import { wakeSoundOnTouch } from "./sound.js";
import { other, playsComputer } from "./state.js";
import { countHandsCoached, renderTip } from "./tips.js";
import { taskInWords } from "./words.js";

/** @import { Presence, State } from "./state.js" */

// Long enough to take in both open hands before cards leave one of them.
const LAYOFF_PAUSE = 1100;

const id = byId("table").dataset.id ?? "";
const absence = new Absence(render);
const tally = new Tally();
const clock = new Clock();
const order = new HandOrder(id);
/** @type {Presence | null} */
let presence = null;
let beforeLayoffs = false;
let flipped = recall("flipped") === id; // the replay reads it too
const hold = new ShowdownHold(follow);

const connection = new Connection(`/ws/tables/${id}/`, {
  state: (state) => hold.follow(state),
  presence(latest) {
    presence = latest;
    absence.follow(latest);
    chat.watchedBy(latest.watchers);
    sayReadyForFirstDeal();
    render();
  },
  chat(line) {
    // Earlier lines come before the first word of who is present.
    if (chat.hear(line, presence !== null)) composer.hear(line);
  },
  hint: (hint) => hints.hear(hint),
  receipt: (receipt) => keepReceipt(id, receipt),
  link(link, reason) {
    renderLink(link, reason);
    const news = link === "gone" && document.querySelector(".cancelled h2")?.textContent;
    if (news) notifyTableClosed(news);
    if (link === "lost") rematch.linkLost();
  },
});
const turn = new Turn(connection, render);
const hints = new Hints(connection, turn);
const chat = new Chat(id);
const composer = new Composer(connection, chat);
const onlookers = new Onlookers(connection);
const rematch = new Rematch(connection, {
  isConnected: (seat) => presence?.seats[seat] ?? true,
  isOccupied: () => hold.isOn || composer.isWriting || !!document.querySelector("dialog[open]"),
});
const renderer = new TableRenderer(byId("table"), [tally.line, rematch.news]);

/** @param {State} state */
function follow(state) {
  const before = turn.state;
  const isKnock = ["knock", "undercut"].includes(state.hand?.result?.outcome ?? "");
  if (before?.status === "playing" && isKnock && !prefersReducedMotion()) {
    beforeLayoffs = true;
    setTimeout(() => {
      beforeLayoffs = false;
      render();
    }, LAYOFF_PAUSE);
  }
  witness(state);
  turn.follow(state);
  order.follow(state);
  clock.follow(state);
  sayReadyForFirstDeal();
  renderWaiting(state);
  renderSeatLost(before, state);
  renderAnnulment(state);
  renderStandIn(before, state);
  rematch.follow(state);
  onlookers.follow(state);
  tally.follow(state);
  stayAwake();
  render();
  chat.follow(state);
  countHandsCoached(before, state);
  announceChange(before, state);
  notifyPlayer(before, state);
}

// A clock starts with the deal, so that must not find a player away from the table.
function sayReadyForFirstDeal() {
  if (turn.state?.status !== "waiting" || turn.pending) return;
  const areHere = playsComputer(turn.state) || presence?.seats.every(Boolean);
  const isWatched = areHere && !document.hidden;
  if (isWatched || turn.state.turn_seconds === null) turn.ready();
}

function stayAwake() {
  keepScreenOn(["playing", "between_hands"].includes(turn.state?.status ?? ""));
}

function render() {
  const { state, selected, pending } = turn;
  if (!state) return;
  const hand = state.seat === null ? null : state.hand;
  const focused = document.activeElement;
  const byKeyboard = focused?.matches("#board :focus-visible");
  renderControls(state, turn, hand ? order.sorting(hand) : "melds");
  hints.render(state);
  renderTip(state);
  const behind = state.shoulder ?? 0;
  renderer.render(state, {
    near: state.seat ?? (flipped ? other(behind) : behind),
    order: hand && order.of(hand),
    playable: hand !== null,
    selected,
    pending,
    beforeLayoffs,
    advised: hints.move,
  });
  clock.render();
  rematch.render();
  onlookers.render();
  renderWarning(state, turn.wasTooLate);
  const sending = turn.isSlow ? gettext("Sending your move…") : "";
  if (state.hand)
    setText("task", sending || absence.inWords(state) || taskInWords(state, state.hand));
  byId("table").classList.toggle("sending", turn.isSlow);
  if (presence) renderPresence(renderer.parts, state, presence);
  byId("table").setAttribute("aria-busy", String(pending !== null && pending !== "ready"));
  if (byKeyboard && !focused?.getClientRects().length) keepFocusOnTable();
}

// The card or button that had the focus is gone; the keyboard must not be sent back to the top of the page.
function keepFocusOnTable() {
  const heir = document.querySelector("#near-hand [tabindex='0'], .controls .right:not([hidden])");
  if (heir instanceof HTMLElement) heir.focus();
}

listenToControls(turn);
listenToCards(renderer.board, turn, order, render);
listenToMenu();
listenToShortcuts();
listenToReports(connection);
listenToTerms();
wakeSoundOnTouch();
composer.keepDraft(id, () => turn.state?.rematch.table);
onSettingsChange(render);
document.addEventListener("visibilitychange", () => {
  sayReadyForFirstDeal();
  stayAwake();
  if (turn.state) notifyPlayer(turn.state, turn.state);
});
for (const button of document.querySelectorAll("[data-checks-deal]")) {
  button.addEventListener("click", async () => {
    const { checkDeals } = await import("./fair/check.js");
    if (turn.state) checkDeals(turn.state);
  });
}
byId("sort").addEventListener(
  "click",
  () => turn.state?.hand && order.sortNextWay(turn.state.hand),
);
// Asking for automatic arranging sets aside an order of the player's own, which would otherwise hide it.
document.querySelector("[name=autoArrange]")?.addEventListener("input", () => {
  if (turn.state?.hand) order.setAside(turn.state.hand, true);
});
byId("flip").addEventListener("click", () => {
  flipped = !flipped;
  remember("flipped", flipped ? id : "");
  render();
});
