// Who is at the table: a player who has gone, and who looks over whose shoulder.

import { gettext, interpolate } from "../i18n.js";
import { byId, inputById, setText } from "./dom.js";
import { isComputer, nameOf } from "./state.js";

/** @import { Connection } from "./connection.js" */
/** @import { Presence, Seat, State } from "./state.js" */

const GRACE_MS = 4000;

/** Says so when the player to move has gone. A reload is over too soon to be worth a word. */
export class Absence {
  #gone = [false, false];
  #timers = [0, 0];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Presence} presence */
  follow({ seats }) {
    for (const [seat, isHere] of seats.entries()) {
      if (isHere) {
        clearTimeout(this.#timers[seat]);
        [this.#timers[seat], this.#gone[seat]] = [0, false];
      } else {
        this.#timers[seat] ||= setTimeout(() => {
          this.#gone[seat] = true;
          this.#changed();
        }, GRACE_MS);
      }
    }
  }

  /** @param {State} state @returns {string} Empty unless the player to move has gone. */
  inWords(state) {
    const turn = state.hand?.turn ?? null;
    if (turn === null || turn === state.seat || isComputer(state, turn) || !this.#gone[turn])
      return "";
    return interpolate(gettext("%(name)s is not connected"), { name: nameOf(state, turn) });
  }
}

/** @type {Seat[]} */
const SEATS = [0, 1];
const NEWS_MS = 8000;

/**
 * @param {State} state
 * @param {Seat} seat
 */
function inWords(state, seat) {
  const who = state.onlookers[seat];
  if (!who || state.status === "finished") return "";
  const onlooker = who.guest
    ? interpolate(gettext("%(name)s (guest)"), { name: who.name })
    : who.name;
  const names = { onlooker, name: nameOf(state, seat) };
  if (seat === state.shoulder) return interpolate(gettext("You can see %(name)s’s cards."), names);
  if (seat === state.seat) return interpolate(gettext("%(onlooker)s can see your cards."), names);
  return interpolate(gettext("%(onlooker)s can see %(name)s’s cards."), names);
}

export class Onlookers {
  /** @type {State | null} */
  #state = null;
  #timer = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    /** @param {boolean} want */
    const ask = (want) =>
      connection.sendUntilSeen(
        { type: "onlooker", want },
        (next) => Boolean(next.onlooker_key) === want,
        ({ message }) => setText("onlooker-facts", message),
      );
    byId("invite-onlooker").addEventListener("click", () => ask(true));
    byId("withdraw-onlooker").addEventListener("click", () => ask(false));
  }

  /** @param {State} state */
  follow(state) {
    const before = this.#state;
    this.#state = state;
    const facts = SEATS.map((seat) => inWords(state, seat));
    const news = facts.filter(
      (fact, seat) => fact && fact !== (before && inWords(before, SEATS[seat])),
    );
    if (before && before.shoulder !== null && state.shoulder === null)
      news.push(gettext("The link was withdrawn, so you are a spectator again."));
    if (news.length) this.#tell(news.join(" "));
    setText("onlooker-facts", facts.join(" ").trim());
    this.#renderLink(state);
  }

  /** After the plates, which say who sits where. */
  render() {
    const state = this.#state;
    if (!state) return;
    for (const side of ["near", "far"]) {
      const seat = SEATS[Number(byId(`${side}-plate`).dataset.seat)];
      const fact = inWords(state, seat);
      Object.assign(byId(`${side}-onlooker`), { hidden: !fact, title: fact, ariaLabel: fact });
      setText(`${side}-onlooker-name`, state.onlookers[seat]?.name ?? "");
    }
  }

  /** @param {State} state */
  #renderLink({ seat, status, onlookers, onlooker_key: key }) {
    const mayInvite = seat !== null && status !== "finished";
    const focused = document.activeElement;
    document.getElementById("open-onlooker")?.toggleAttribute("hidden", !mayInvite);
    byId("invite-onlooker").hidden = !mayInvite || Boolean(key);
    byId("withdraw-onlooker").hidden = !mayInvite || !key;
    byId("onlooker-share").hidden = !mayInvite || !key || Boolean(onlookers[seat]);
    const link = inputById("onlooker-link");
    link.value = key ? `${byId("onlooker-dialog").dataset.address}${key}/` : "";
    if (focused?.matches("#onlooker-dialog [hidden]"))
      (key ? link : byId("invite-onlooker")).focus();
  }

  /** @param {string} news */
  #tell(news) {
    const banner = Object.assign(byId("onlooker-news"), { textContent: news, hidden: false });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => banner.toggleAttribute("hidden", true), NEWS_MS);
  }
}
