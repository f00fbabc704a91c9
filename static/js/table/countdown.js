// Time that runs out. The server keeps it; a page only counts down what it was last told.

import { gettext, interpolate, ngettext } from "../i18n.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @param {number} seconds */
export const onTheDial = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} seconds It is rounded down, but a turn that has just begun has its whole time. */
export function roughlyLeft(seconds) {
  const [days, hours] = [Math.floor((seconds + HOUR) / DAY), Math.floor((seconds + MINUTE) / HOUR)];
  const minutes = Math.floor(seconds / MINUTE);
  if (days > 1)
    return interpolate(ngettext("%(days)s day left", "%(days)s days left", days), { days });
  if (hours > 1)
    return interpolate(ngettext("%(hours)s hour left", "%(hours)s hours left", hours), { hours });
  if (!minutes) return gettext("under a minute");
  const words = ngettext("%(minutes)s minute left", "%(minutes)s minutes left", minutes);
  return interpolate(words, { minutes });
}

/** @param {number} seconds */
export const timeLeft = (seconds) => (seconds > HOUR ? roughlyLeft(seconds) : onTheDial(seconds));

export class Countdown {
  #deadline = 0;
  #timer = 0;
  #tick;

  /** @param {() => void} tick Called each time that `seconds` falls. */
  constructor(tick) {
    this.#tick = tick;
  }

  get seconds() {
    return Math.ceil(Math.max(this.#deadline - Date.now(), 0) / 1000);
  }

  /** @param {number} seconds */
  set(seconds = 0) {
    this.#deadline = Date.now() + seconds * 1000;
    this.#wait();
  }

  #wait() {
    clearTimeout(this.#timer);
    const left = this.#deadline - Date.now();
    if (left > 0) this.#timer = setTimeout(() => this.#fall(), left % 1000 || 1000);
  }

  #fall() {
    this.#wait();
    this.#tick();
  }
}
