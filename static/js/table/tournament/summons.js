// Carries a tournament's player on from a table or a replay: to their own table when it is laid,
// and back to the standings after their match. They see it coming, and can stay.

import { gettext } from "../../i18n.js";
import { callFirst } from "../attention.js";
import { Connection } from "../connection.js";
import { Countdown, onTheDial } from "../countdown.js";
import { byId, writeText } from "../dom.js";
import { playSound, wakeSoundOnTouch } from "../sound.js";
import { stayAwakeFor } from "./awake.js";

/** @import { EventState } from "../../event/state.js" */

// In seconds.
const TO_READ_THE_SLIP = 12;
const TO_LEAVE_OFF_WATCHING = 6;

export class Summons {
  /** It stands among the banners, until a final slip takes it. */
  line = byId("summons");
  #parts = {
    table: byId("summons-table"),
    standings: byId("summons-standings"),
    count: byId("summons-count"),
    go: byId("summons-go"),
    stay: byId("summons-stay"),
  };
  #strip = /** @type {HTMLAnchorElement} */ (byId("in-tournament"));
  #isSlow = "slow" in this.#strip.dataset;
  #countdown = new Countdown(() => this.#render());
  /** The pause before leaving, in seconds; 0 if the player is not being carried. */
  #pause = 0;
  /** @type {string[] | null} The player's tables, as last heard. */
  #tables = null;
  /** The table that they are called to, if any. */
  #called = "";
  #here;

  /** @param {string} here The table that this page plays or watches; empty for a replay. */
  constructor(here = "") {
    this.#here = here;
    this.#parts.stay.addEventListener("click", () => this.#carryAfter(0));
    document.addEventListener("visibilitychange", () => this.#carryAfter(this.#pause));
    if (!("followed" in this.#strip.dataset)) return;
    if (!here) wakeSoundOnTouch();
    const connection = new Connection({ event: (event) => this.#hear(event), link() {} });
    connection.open(`/ws/events/${this.#strip.dataset.id}/?brief`);
  }

  /** The player has just seen their own match end. */
  afterMatch() {
    this.#carryAfter(TO_READ_THE_SLIP);
  }

  /** @param {EventState} event */
  #hear({ tables, status }) {
    stayAwakeFor(status === "playing" && !this.#isSlow ? `tables ${tables}` : "");
    const [before, wasCalled] = [this.#tables, this.#called];
    const elsewhere = tables.filter((table) => table !== this.#here);
    const fresh = before && elsewhere.find((table) => !before.includes(table));
    this.#tables = tables;
    // A league's player has many tables all along, and none of them is urgent.
    const standing = this.#isSlow ? elsewhere.find((table) => table === wasCalled) : elsewhere[0];
    this.#called = fresh || standing || "";
    if (this.#called !== wasCalled) callFirst(this.#called && gettext("Your table is ready"));
    if (fresh) playSound("arrival");
    if (fresh && !this.#isSlow && !this.#pause) this.#carryAfter(TO_LEAVE_OFF_WATCHING);
    else this.#render();
  }

  /** @param {number} seconds */
  #carryAfter(seconds) {
    this.#pause = seconds;
    if (this.#called) callFirst(gettext("Your table is ready")); // the icon calls only while hidden
    // A hidden page stays: it can make a sound, which a new one might not be allowed to.
    this.#countdown.set(document.hidden ? 0 : seconds);
    this.#render();
  }

  #render() {
    const { table, standings, count, go, stay } = this.#parts;
    const address = this.#called ? `/t/${this.#called}/` : this.#strip.href;
    const isCarried = this.#pause > 0 && !document.hidden;
    this.line.hidden = !this.#called && !this.#pause;
    table.hidden = go.hidden = !this.#called;
    standings.hidden = Boolean(this.#called);
    count.hidden = stay.hidden = !isCarried;
    go.setAttribute("href", address);
    writeText(count, onTheDial(this.#countdown.seconds));
    if (!isCarried || this.#countdown.seconds) return;
    if (isOccupied()) {
      this.#countdown.set(TO_LEAVE_OFF_WATCHING);
      return;
    }
    this.#pause = 0;
    location.assign(address);
  }
}

/** Nobody is carried off in the middle of a sentence. */
function isOccupied() {
  const field = document.activeElement;
  return field instanceof HTMLInputElement && field.type === "text" && field.value !== "";
}
