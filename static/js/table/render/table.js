// Renders a state. It knows of no socket and no input, so a live table and a replay can both use it.

import { cardArt } from "../../cards/art.js";
import { cardName } from "../../cards/names.js";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { setting } from "../../settings.js";
import { element, Parts } from "../dom.js";
import { isComputer, isMyTurn } from "../state.js";
import { lastTurnInWords, progressInWords, taskInWords } from "../words.js";
import { Board } from "./board.js";
import { renderPlates } from "./plates.js";
import { nearSeat, sceneOf } from "./scene.js";
import { liveSheet, renderLists } from "./sheet.js";
import { verdict } from "./verdict.js";

/** @import { Hand, Seat, State } from "../state.js" */
/** @import { ViewOptions } from "./scene.js" */

/**
 * @typedef {object} Papers What lies on the table in writing.
 * @property {(state: State) => Node[]} [slip] Between the open hands.
 * @property {(state: State, near: Seat) => HTMLElement} [sheet]
 */

const LOW_STOCK = 6;

/**
 * @param {Parts} parts
 * @param {State} state
 * @param {Hand} hand
 */
function renderFacts(parts, state, hand) {
  parts.setText("progress", progressInWords(state, hand));
  const limit = hand.knock_limit
    ? interpolate(gettext("Knock at %(limit)s or less"), { limit: hand.knock_limit })
    : gettext("Gin only");
  parts.setText("limit", limit);
  parts.get("doubled").hidden = !hand.doubled;
}

/**
 * @param {Parts} parts
 * @param {State} state
 * @param {Hand} hand
 */
function renderPiles(parts, state, hand) {
  const low = hand.stock <= LOW_STOCK;
  const left = low
    ? ngettext("Only %(count)s left", "Only %(count)s left", hand.stock)
    : ngettext("%(count)s card", "%(count)s cards", hand.stock);
  const count = interpolate(left, { count: hand.stock });
  parts.setText("stock-size", hand.stock);
  parts.setText("stock-caption", low ? gettext("Running out") : gettext("Stock"));
  parts.get("stock-count").classList.toggle("low", low);
  parts
    .get("stock")
    .setAttribute("aria-label", interpolate(gettext("Stock: %(count)s"), { count }));
  const top = hand.pile.at(-1);
  const pile = top
    ? interpolate(gettext("Discard pile: %(card)s"), { card: cardName(top) })
    : gettext("Discard pile: empty");
  parts.get("pile").setAttribute("aria-label", pile);
  parts.get("open-pile").hidden = !state.rules.open_pile || hand.pile.length < 2;
  const cards = [...hand.pile].reverse().map((card) => {
    return element("li", "", cardArt(card), element("span", "visually-hidden", cardName(card)));
  });
  parts.get("pile-cards").replaceChildren(...cards);
}

export class TableRenderer {
  /** @type {State | null} */
  #rendered = null;
  #near = 0;
  /** Whether a showdown's ending is still held back. */
  #suspense = false;
  #slip;
  #sheet;

  /**
   * @param {HTMLElement} root Holds the parts of templates/table/board.html.
   * @param {Papers} papers
   */
  constructor(root, { slip = verdict, sheet = liveSheet } = {}) {
    this.parts = new Parts(root);
    this.board = new Board(this.parts);
    this.#slip = slip;
    this.#sheet = sheet;
  }

  /**
   * @param {State} state
   * @param {ViewOptions} options
   */
  render(state, options = {}) {
    const { parts } = this;
    const near = nearSeat(state, options);
    const animated = this.#rendered !== null;
    parts.root.classList.toggle("four-colour", setting("fourColour"));
    const suspense = Boolean(options.beforeLayoffs && state.hand?.result);
    const isNew = state !== this.#rendered || near !== this.#near;
    if (isNew) this.#renderSurroundings(state, near);
    if (!suspense && (isNew || this.#suspense))
      renderLists(parts, state, () => this.#sheet(state, near));
    parts.root.classList.toggle("suspense", suspense);
    // Whoever looks over a shoulder gets the player's own layout.
    parts.root.classList.toggle("watching", (state.seat ?? state.shoulder) !== near);
    this.#suspense = suspense;
    this.#rendered = state;
    this.#near = near;
    renderPlates(parts, state, options);
    const showsTaken = options.showsTaken ?? setting("showsTaken");
    this.board.render(sceneOf(state, { ...options, showsTaken }), animated);
  }

  /**
   * @param {State} state
   * @param {Seat} near
   */
  #renderSurroundings(state, near) {
    const { hand } = state;
    const { parts } = this;
    const table = parts.root;
    table.dataset.status = state.status;
    table.dataset.version = String(state.version);
    const defender = hand?.result?.hands.findIndex(({ layoffs }) => layoffs.length) ?? -1;
    table.dataset.laidOffOn = defender < 0 ? "" : defender === near ? "far" : "near";
    table.classList.toggle("over", state.status !== "playing");
    table.classList.toggle("thinking", isComputer(state, hand?.turn));
    table.classList.toggle("my-turn", isMyTurn(state));
    parts.get("verdict").replaceChildren(...this.#slip(state));
    if (!hand) return;
    renderFacts(parts, state, hand);
    renderPiles(parts, state, hand);
    parts.setText("task", taskInWords(state, hand));
    parts.setText("last-turn", lastTurnInWords(state, hand));
  }
}
