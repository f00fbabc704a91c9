// After a match: offering and answering a rematch, following it to its table, and the players' tally.

import { gettext, interpolate } from "../i18n.js";
import { announce } from "./announcements.js";
import { byId, element, setText } from "./dom.js";
import { playSound } from "./sound.js";
import { nameOf, other } from "./state.js";

/** @import { Connection } from "./connection.js" */
/** @import { Seat, State } from "./state.js" */

/**
 * @typedef {object} Page
 * @property {(seat: Seat) => boolean} isConnected
 * @property {() => boolean} isOccupied Whether a spectator is reading the showdown, or writing.
 */

const LOOK_AGAIN_MS = 500;

/** @param {string} table */
const addressOf = (table) => new URL(`../${table}/`, location.href).href;

/** @returns {Seat | null} @param {State | null} state */
function offerer(state) {
  if (!state || state.rematch.table || !state.rematch.wanted.includes(true)) return null;
  return state.rematch.wanted[0] ? 0 : 1;
}

export class Rematch {
  /** For the verdict. */
  news = element("p", "rematch-news");
  /** @type {State | null} */
  #state = null;
  #saidNo = false;
  /** Whether the link was down before this state. */
  #wasAway = false;
  #connection;
  #page;

  /**
   * @param {Connection} connection
   * @param {Page} page
   */
  constructor(connection, page) {
    this.#connection = connection;
    this.#page = page;
    byId("rematch").addEventListener("click", () => this.#want(true));
    for (const id of ["withdraw", "decline"])
      byId(id).addEventListener("click", () => this.#want(false));
  }

  /** @param {State} state */
  follow(state) {
    const before = this.#state;
    this.#state = state;
    const { table } = state.rematch;
    // Only those who saw it agreed are taken along. Whoever comes later came for this match.
    if (table && before && !before.rematch.table) this.#goTo(table);
    const news = this.#inWords(state, offerer(before));
    this.#wasAway = false;
    if (offerer(state) === offerer(before) && table === (before?.rematch.table ?? null)) return;
    this.news.textContent = news;
    this.#saidNo = false;
    if (!this.news.textContent) return;
    announce(this.news.textContent);
    if (offerer(state) !== state.seat) playSound("chat");
  }

  linkLost() {
    this.#wasAway = true;
  }

  /** After the controls, one of which it may hide. */
  render() {
    if (!this.#state) return;
    const { status, seat, rematch, players, event } = this.#state;
    const bothRemain = players.every((player) => player?.name && !player.closed);
    const open = status === "finished" && seat !== null && !rematch.table && bothRemain && !event;
    const by = offerer(this.#state);
    byId("rematch").hidden = !open || by === seat;
    setText("rematch", by === null ? gettext("Rematch") : gettext("Accept"));
    byId("withdraw").hidden = !open || by !== seat;
    byId("decline").hidden = !open || by !== other(seat);
    if (!byId("decline").hidden) byId("leave").hidden = true;
    byId("to-rematch").hidden = !rematch.table;
    if (rematch.table) byId("to-rematch").setAttribute("href", addressOf(rematch.table));
  }

  /** @param {string} table */
  #goTo(table) {
    if (this.#state?.seat === null && this.#page.isOccupied())
      setTimeout(() => this.#goTo(table), LOOK_AGAIN_MS);
    else location.assign(addressOf(table));
  }

  /**
   * @param {State} state
   * @param {Seat | null} earlier Whose offer stood before.
   */
  #inWords(state, earlier) {
    const by = offerer(state);
    if (by !== null) {
      if (by === state.seat) return gettext("You offered a rematch.");
      return interpolate(gettext("%(name)s offers a rematch."), { name: nameOf(state, by) });
    }
    if (state.rematch.table) return state.seat === null ? gettext("A rematch has begun.") : "";
    if (state.seat === null || earlier === null || this.#saidNo) return "";
    if (earlier === state.seat && this.#wasAway)
      return gettext("Your offer lapsed while you were away.");
    if (earlier !== state.seat && !this.#page.isConnected(earlier))
      return interpolate(gettext("%(name)s has left."), { name: nameOf(state, earlier) });
    return earlier === state.seat
      ? gettext("Your offer was declined.")
      : gettext("The offer was withdrawn.");
  }

  /** @param {boolean} want */
  #want(want) {
    const seat = this.#state?.seat ?? 0;
    this.#saidNo = !want;
    this.#connection.sendUntilSeen(
      { type: "rematch", want },
      ({ rematch }) =>
        want ? rematch.wanted[seat] : Boolean(rematch.table) || !rematch.wanted.includes(true),
      ({ message }) => {
        this.news.textContent = message;
        announce(message);
      },
    );
  }
}

/** The two players' results against each other. Only they are told, as it counts private matches. */
export class Tally {
  /** For the verdict. */
  line = element("p", "tally");
  /** What it was last fetched for. */
  #occasion = "";

  /** @param {State} state */
  async follow({ id, seat, status }) {
    const occasion = `${seat} ${status === "finished"}`;
    if (status === "waiting" || occasion === this.#occasion) return;
    this.#occasion = occasion;
    try {
      const answer = seat === null ? null : await fetch(`/t/${id}/tally/`);
      const tally = answer?.ok ? await answer.json() : { met: 0 };
      if (occasion === this.#occasion) this.#show(tally);
    } catch {
      this.#occasion = ""; // the next state tries again
    }
  }

  /** @param {{met: number, wins: number, losses: number, draws: number, profile: string, rematch_capped?: true, next_level?: [string, string]}} tally */
  #show({ met, wins, losses, draws, profile, rematch_capped, next_level }) {
    const sentence = draws
      ? gettext("Head to head: you have won %(wins)s, lost %(losses)s, drawn %(draws)s")
      : gettext("Head to head: you have won %(wins)s, lost %(losses)s");
    const text = met ? interpolate(sentence, { wins, losses, draws }) : "";
    const limit = gettext("A rematch today will not change your ratings.");
    this.line.textContent = rematch_capped ? `${text}. ${limit}` : text;
    if (next_level) {
      const [value, words] = next_level;
      const button = element("button", "button paper next-level", words);
      button.setAttribute("form", "level-form");
      this.line.append(Object.assign(button, { name: "level", value }));
    }
    for (const place of document.querySelectorAll("[data-tally]")) {
      const link = Object.assign(element("a", "", text), { href: profile, target: "_blank" });
      place.replaceChildren(...(met ? [link] : []));
    }
  }
}
