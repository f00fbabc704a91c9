// The clock of a timed table. One that counts days is in words, and hurries nobody.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { buzz } from "./announcements.js";
import { Countdown, onTheDial, roughlyLeft, timeLeft } from "./countdown.js";
import { byId, setText } from "./dom.js";
import { playSound } from "./sound.js";
import { isMyTurn, isOnLastWarning } from "./state.js";

/** @import { Seat, State } from "./state.js" */

// In seconds.
const URGENT = 10;
const TICKING = 5;

/** @param {number} seconds */
const inWords = (seconds) =>
  interpolate(ngettext("%(seconds)s second left", "%(seconds)s seconds left", seconds), {
    seconds,
  });

export class Clock {
  /** @type {State | null} */
  #state = null;
  #countdown = new Countdown(() => this.render());
  /** @type {number | null} The second at which the player was last hurried. */
  #hurriedAt = null;

  /** @param {State} state */
  follow(state) {
    this.#state = state;
    this.#countdown.set(state.clock?.left);
  }

  /** After the plates, which say who sits where. */
  render() {
    const state = this.#state;
    if (!state) return;
    const { seconds } = this.#countdown;
    const isSlow = Boolean(state.turn_days);
    const allowed = state.clock?.allowed ?? 0;
    const running = allowed > 0 && state.status === "playing";
    const urgent = running && !isSlow && seconds <= Math.min(URGENT, Math.ceil(allowed / 2));
    for (const side of ["near", "far"]) {
      const seat = /** @type {Seat} */ (Number(byId(`${side}-plate`).dataset.seat));
      const dial = byId(`${side}-clock`);
      dial.hidden = !running || state.hand?.turn !== seat;
      dial.classList.toggle("urgent", urgent);
      dial.classList.toggle("last-warning", isOnLastWarning(state, seat));
      dial.style.setProperty("--left", String(running ? seconds / allowed : 0));
      dial.classList.toggle("in-words", isSlow);
      dial.ariaLabel = isSlow ? roughlyLeft(seconds) : inWords(seconds);
      setText(`${side}-clock`, isSlow ? roughlyLeft(seconds) : timeLeft(seconds));
    }
    byId("next-deal").hidden = !allowed || !["waiting", "between_hands"].includes(state.status);
    const time = isSlow ? roughlyLeft(seconds) : onTheDial(seconds);
    const deal = isSlow ? gettext("Next deal: %(time)s") : gettext("Next deal in %(time)s");
    setText("next-deal", interpolate(deal, { time }));
    this.#hurry(urgent && isMyTurn(state) ? seconds : null);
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
