// Draws a state. It knows of no socket and no input, so a live table and a replay can both use it.

import { cardArt } from "../../cards/art.js";
import { cardName } from "../../cards/names.js";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { setting } from "../../settings.js";
import { buttonById, byId, element, setText } from "../dom.js";
import { isComputer, isMyTurn } from "../state.js";
import { lastTurnInWords, taskInWords } from "../words.js";
import { Board } from "./board.js";
import { drawPlates } from "./plates.js";
import { nearSeat, sceneOf } from "./scene.js";
import { drawLists } from "./sheet.js";
import { verdict } from "./verdict.js";

/** @import { Hand, Seat, State } from "../state.js" */
/** @import { Outlook } from "./scene.js" */

const LOW_STOCK = 6;

/**
 * @param {State} state
 * @param {Hand} hand
 */
function drawFacts(state, hand) {
  const progress = { number: hand.number, target: state.rules.target };
  setText("progress", interpolate(gettext("Hand %(number)s · to %(target)s"), progress));
  const limit = hand.knock_limit
    ? interpolate(gettext("Knock at %(limit)s or less"), { limit: hand.knock_limit })
    : gettext("Gin only");
  setText("limit", limit);
  byId("doubled").hidden = !hand.doubled;
}

/**
 * @param {State} state
 * @param {Hand} hand
 */
function drawPiles(state, hand) {
  const low = hand.stock <= LOW_STOCK;
  const left = low
    ? ngettext("Only %(count)s left", "Only %(count)s left", hand.stock)
    : ngettext("%(count)s card", "%(count)s cards", hand.stock);
  const count = interpolate(left, { count: hand.stock });
  setText("stock-size", hand.stock);
  setText("stock-caption", low ? gettext("Running out") : gettext("Stock"));
  byId("stock-count").classList.toggle("low", low);
  byId("stock").setAttribute("aria-label", interpolate(gettext("Stock: %(count)s"), { count }));
  const top = hand.pile.at(-1);
  const pile = top
    ? interpolate(gettext("Discard pile: %(card)s"), { card: cardName(top) })
    : gettext("Discard pile: empty");
  byId("pile").setAttribute("aria-label", pile);
  buttonById("open-pile").hidden = !state.rules.open_pile || hand.pile.length < 2;
  const cards = [...hand.pile].reverse().map((card) => {
    return element("li", "", cardArt(card), element("span", "visually-hidden", cardName(card)));
  });
  byId("pile-cards").replaceChildren(...cards);
}

export class TableDrawing {
  board = new Board();
  /** @type {State | null} */
  #drawn = null;
  #near = 0;
  /** Whether a showdown's ending is still held back. */
  #suspense = false;
  #postscripts;

  /** @param {Node[]} postscripts Lines that others write under the match's result. */
  constructor(postscripts = []) {
    this.#postscripts = postscripts;
  }

  /**
   * @param {State} state
   * @param {Outlook} outlook
   */
  draw(state, outlook = {}) {
    const near = nearSeat(state, outlook);
    const animated = this.#drawn !== null;
    document.body.classList.toggle("four-colour", setting("fourColour"));
    const suspense = Boolean(outlook.beforeLayoffs && state.hand?.result);
    const isNew = state !== this.#drawn || near !== this.#near;
    if (isNew) this.#drawSurroundings(state, near);
    if (!suspense && (isNew || this.#suspense)) drawLists(state, near);
    byId("table").classList.toggle("suspense", suspense);
    // Whoever looks over a shoulder gets the player's own layout.
    byId("table").classList.toggle("watching", (state.seat ?? state.shoulder) !== near);
    this.#suspense = suspense;
    this.#drawn = state;
    this.#near = near;
    drawPlates(state, outlook);
    this.board.draw(sceneOf(state, outlook), animated);
  }

  /**
   * @param {State} state
   * @param {Seat} near
   */
  #drawSurroundings(state, near) {
    const { hand } = state;
    const table = byId("table");
    table.dataset.status = state.status;
    table.dataset.version = String(state.version);
    const defender = hand?.result?.hands.findIndex(({ layoffs }) => layoffs.length) ?? -1;
    table.dataset.laidOffOn = defender < 0 ? "" : defender === near ? "far" : "near";
    table.classList.toggle("over", state.status !== "playing");
    table.classList.toggle("thinking", isComputer(state, hand?.turn));
    table.classList.toggle("my-turn", isMyTurn(state));
    byId("verdict").replaceChildren(...verdict(state, this.#postscripts));
    if (!hand) return;
    drawFacts(state, hand);
    drawPiles(state, hand);
    setText("task", taskInWords(state, hand));
    setText("last-turn", lastTurnInWords(state, hand));
  }
}
