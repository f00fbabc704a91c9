// The clock of a timed table. The server keeps the time; this only counts down what it last said.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { buzz } from "./announcements.js";
import { byId, setText } from "./dom.js";
import { playSound } from "./sound.js";
import { isMyTurn, isOnLastWarning } from "./state.js";

/** @import { Seat, State } from "./state.js" */

// In seconds.
const URGENT = 10;
const TICKING = 5;

/** @param {number} seconds */
const onTheDial = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} seconds */
const inWords = (seconds) =>
  interpolate(ngettext("%(seconds)s second left", "%(seconds)s seconds left", seconds), {
    seconds,
  });

export class Clock {
  /** @type {State | null} */
  #state = null;
  #deadline = 0;
  #timer = 0;
  /** @type {number | null} The second at which the player was last hurried. */
  #hurriedAt = null;

  /** @param {State} state */
  follow(state) {
    this.#state = state;
    this.#deadline = Date.now() + (state.clock?.left ?? 0) * 1000;
  }

  /** After the plates, which say who sits where. */
  render() {
    const state = this.#state;
    if (!state) return;
    const left = Math.max(this.#deadline - Date.now(), 0);
    const seconds = Math.ceil(left / 1000);
    const allowed = state.clock?.allowed ?? 0;
    const running = allowed > 0 && state.status === "playing";
    const urgent = running && seconds <= Math.min(URGENT, Math.ceil(allowed / 2));
    for (const side of ["near", "far"]) {
      const seat = /** @type {Seat} */ (Number(byId(`${side}-plate`).dataset.seat));
      const dial = byId(`${side}-clock`);
      dial.hidden = !running || state.hand?.turn !== seat;
      dial.classList.toggle("urgent", urgent);
      dial.classList.toggle("last-warning", isOnLastWarning(state, seat));
      dial.style.setProperty("--left", String(running ? seconds / allowed : 0));
      dial.ariaLabel = inWords(seconds);
      setText(`${side}-clock`, onTheDial(seconds));
    }
    byId("next-deal").hidden = !allowed || !["waiting", "between_hands"].includes(state.status);
    const time = onTheDial(seconds);
    setText("next-deal", interpolate(gettext("Next deal in %(time)s"), { time }));
    this.#hurry(urgent && isMyTurn(state) ? seconds : null);
    clearTimeout(this.#timer);
    if (left) this.#timer = setTimeout(() => this.render(), left % 1000 || 1000);
  }

  /** @param {number | null} seconds Null while the viewer is in no hurry. */
  #hurry(seconds) {
    byId("table").classList.toggle("hurry", seconds !== null);
    if (seconds === null) setText("alarm", "");
    else if (this.#hurriedAt === null) {
      setText("alarm", inWords(seconds));
      playSound("hurry");
      buzz([120, 80, 120]);
    } else if (seconds && seconds <= TICKING && seconds !== this.#hurriedAt) playSound("tick");
    this.#hurriedAt = seconds;
  }
}
