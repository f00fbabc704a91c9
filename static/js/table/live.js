// The live table: joins a table's socket, the player's input and the renderer. A page has one, which
// listens to the page once and may be opened on one table after another.

import { gettext } from "../i18n.js";
import { onSettingsChange, recall, remember } from "../settings.js";
import { announceChange } from "./announcements.js";
import { keepScreenOn } from "./attention.js";
import { renderStandIn, renderWarning } from "./banners.js";
import { Claim } from "./claim.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { listenToMenu, listenToShortcuts } from "./dialogs.js";
import { byId, prefersReducedMotion, setText } from "./dom.js";
import { keepReceipt, witness } from "./fair/witness.js";
import { listenToTerms } from "./glossary.js";
import { listenToControls, renderControls } from "./play/controls.js";
import { listenToCards } from "./play/input.js";
import { HandOrder } from "./play/order.js";
import { Turn } from "./play/turn.js";
import { Absence } from "./presence.js";
import { renderPresence } from "./render/plates.js";
import { TableRenderer } from "./render/table.js";
import { ShowdownHold } from "./showdown-hold.js";
import { wakeSoundOnTouch } from "./sound.js";
import { other, playsComputer } from "./state.js";
import { countHandsCoached, renderTip } from "./tips.js";
import { taskInWords } from "./words.js";

/** @import { Listener } from "./connection.js" */
/** @import { Deal } from "./fair/check.js" */
/** @import { Papers } from "./render/table.js" */
/** @import { Presence, Seat, State } from "./state.js" */

/**
 * What the page adds to the table: that of a match between two, or of a game of three or four.
 * @typedef {object} Page
 * @property {Listener} listener Hears the socket too, all but its states.
 * @property {Papers} papers
 * @property {(before: State | null, state: State) => void} follow Told each state before it is shown.
 * @property {(state: State) => State | null} [present] What to show for it; by default itself.
 * @property {(shown: State) => void} render Called after the table has rendered.
 * @property {(state: State) => boolean} isFirstDeal Whether a table that waits needs no tap.
 * @property {() => Deal[]} deals Those that can be checked.
 * @property {() => Seat} [behind] The seat that a viewer with none looks from.
 * @property {() => string | null} [advised]
 */

// Long enough to take in both open hands before cards leave one of them.
const LAYOFF_PAUSE = 1100;

export class LiveTable {
  /** Of the table that the socket is open on. */
  id = "";
  /** @type {State | null} Moves are made on `turn.state`, which may be of another table. */
  shown = null;
  /** @type {Presence | null} */
  presence = null;
  /** Whether a showdown's ending is still held back. */
  beforeLayoffs = false;
  render = () => this.#render();
  hold = new ShowdownHold((state) => this.#follow(state));
  #absence = new Absence(this.render);
  #clock = new Clock();
  #order = new HandOrder();
  #pageId = byId("table").dataset.id ?? "";
  #isFlipped = recall("flipped") === this.#pageId; // the replay reads it too
  /** @type {Promise<typeof import("./moments.js")> | undefined} */
  #moments;
  /** @type {Promise<typeof import("./computer.js")> | undefined} */
  #computer;
  #claim;
  #renderer;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.connection = new Connection({
      ...page.listener,
      state: (state) => this.hold.follow(state),
      presence: (presence) => {
        this.presence = presence;
        this.#absence.follow(presence);
        page.listener.presence?.(presence);
        this.#sayReadyForFirstDeal();
        this.render();
      },
      receipt: (receipt) => keepReceipt(this.id, receipt),
    });
    this.turn = new Turn(this.connection, this.render);
    this.#claim = new Claim(this.turn);
    this.#renderer = new TableRenderer(byId("table"), page.papers);
    this.#listen();
  }

  /** @param {string} id What is on show stays until this table's first state. */
  open(id) {
    this.id = id;
    this.presence = null;
    this.hold.forget();
    this.connection.open(`/ws/tables/${id}/`);
  }

  /** Shows the state again, after a change in how the page presents it. */
  refresh() {
    const [before, { state }] = [this.shown, this.turn];
    const shown = state && this.#page.present ? this.#page.present(state) : state;
    if (!shown) return;
    this.shown = shown;
    this.#stayAwake();
    this.render();
    countHandsCoached(before, shown);
    announceChange(before, shown);
    // It is fetched during the first hand, so that a first visit does not wait for it.
    if (before?.hand && before.version !== shown.version) this.#moments ??= import("./moments.js");
    const { beforeLayoffs } = this;
    this.#moments?.then((part) => part.follow(before, shown, beforeLayoffs), console.warn);
  }

  /** @param {State} state */
  #follow(state) {
    const before = this.turn.state;
    const earlier = before?.id === state.id ? before : null;
    const isKnock = ["knock", "undercut"].includes(state.hand?.result?.outcome ?? "");
    if (earlier?.status === "playing" && isKnock && !prefersReducedMotion()) {
      this.beforeLayoffs = true;
      setTimeout(() => {
        this.beforeLayoffs = false;
        this.refresh();
      }, LAYOFF_PAUSE);
    }
    witness(state);
    this.turn.follow(state);
    this.#order.follow(state);
    this.#clock.follow(state);
    this.#claim.follow();
    renderStandIn(earlier, state);
    this.#page.follow(earlier, state);
    this.refresh();
    this.#sayReadyForFirstDeal();
    if (!playsComputer(state)) return;
    // One promise keeps the states in order. Two imports of a module may settle either way round.
    this.#computer ??= import("./computer.js");
    this.#computer.then((part) => part.follow(state, this.connection), console.warn);
  }

  // A clock starts with the deal, so that must not find a player away from the table.
  #sayReadyForFirstDeal() {
    const { state, pending } = this.turn;
    if (state?.status !== "waiting" || pending || !this.#page.isFirstDeal(state)) return;
    const areHere = playsComputer(state) || this.presence?.seats.every(Boolean);
    const isWatched = areHere && !document.hidden;
    if (isWatched || state.turn_seconds === null) this.turn.ready();
  }

  #stayAwake() {
    keepScreenOn(["playing", "between_hands"].includes(this.shown?.status ?? ""));
  }

  #render() {
    const { shown: state, turn, presence } = this;
    if (!state) return;
    const { selected, pending } = turn;
    const hand = state.seat === null ? null : (turn.state?.hand ?? null);
    const focused = document.activeElement;
    const byKeyboard = focused?.matches("#board :focus-visible");
    renderControls(state, turn, hand ? this.#order.sorting(hand) : "melds");
    const opponent = state.seat === null ? null : state.players[other(state.seat)];
    byId("block").hidden = !opponent?.name || Boolean(opponent.bot);
    renderTip(state);
    const behind = state.shoulder ?? this.#page.behind?.() ?? 0;
    this.#renderer.render(state, {
      near: state.seat ?? (this.#isFlipped ? other(behind) : behind),
      order: hand && this.#order.of(hand),
      playable: hand !== null,
      selected,
      pending,
      beforeLayoffs: this.beforeLayoffs,
      advised: this.#page.advised?.(),
    });
    this.#clock.render();
    renderWarning(state, turn.wasTooLate);
    const sending = turn.isSlow ? gettext("Sending your move…") : "";
    if (state.hand)
      setText("task", sending || this.#absence.inWords(state) || taskInWords(state, state.hand));
    byId("table").classList.toggle("sending", turn.isSlow);
    if (presence && state.id === this.id) renderPresence(this.#renderer.parts, state, presence);
    byId("table").setAttribute("aria-busy", String(pending !== null && pending !== "ready"));
    this.#page.render(state);
    if (byKeyboard && !focused?.getClientRects().length) keepFocusOnTable();
  }

  #listen() {
    const { turn, render } = this;
    const order = this.#order;
    listenToControls(turn);
    listenToCards(this.#renderer.board, turn, order, render);
    listenToMenu();
    listenToShortcuts();
    listenToTerms();
    wakeSoundOnTouch();
    onSettingsChange(render);
    document.addEventListener("visibilitychange", () => {
      this.#sayReadyForFirstDeal();
      this.#stayAwake();
    });
    for (const button of document.querySelectorAll("[data-checks-deal]")) {
      button.addEventListener("click", async () => {
        const { checkDeals } = await import("./fair/check.js");
        checkDeals(this.#page.deals());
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
      this.#isFlipped = !this.#isFlipped;
      remember("flipped", this.#isFlipped ? this.#pageId : "");
      render();
    });
  }
}

// The card or button that had the focus is gone; the keyboard must not be sent back to the top of the page.
function keepFocusOnTable() {
  const heir = document.querySelector("#near-hand [tabindex='0'], .controls .right:not([hidden])");
  if (heir instanceof HTMLElement) heir.focus();
}
