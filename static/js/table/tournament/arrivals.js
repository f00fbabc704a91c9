// A tournament's table before its first deal: who has come, the time left, and saying ready.

import { gettext } from "../../i18n.js";
import { callFirst } from "../attention.js";
import { Countdown, timeLeft } from "../countdown.js";
import { byId, setText } from "../dom.js";
import { playSound } from "../sound.js";

/** @import { LiveTable } from "../live.js" */
/** @import { State } from "../state.js" */

export class Arrivals {
  #countdown = new Countdown(() => this.render());
  /** Where players come when it suits them. Having a look at the table must not commit them. */
  #button = document.getElementById("say-ready");
  #hasCalled = false;
  #table;

  /** @param {LiveTable} table */
  constructor(table) {
    this.#table = table;
    this.#button?.addEventListener("click", () => table.turn.ready());
    document.addEventListener("visibilitychange", () => this.render());
    new MutationObserver(showUnread).observe(byId("unread"), { childList: true });
  }

  /**
   * @param {State | null} before
   * @param {State} state
   */
  follow(before, state) {
    this.#countdown.set(state.wait?.left);
    const hasBegun = before?.status === "waiting" && state.status === "playing";
    if (hasBegun && state.seat !== null) playSound("arrival");
  }

  render() {
    const { turn, presence } = this.#table;
    const { state } = turn;
    if (!state) return;
    const isAwaited =
      state.status === "waiting" &&
      state.seat !== null &&
      !state.ready[state.seat] &&
      !turn.pending;
    this.#call(isAwaited && document.hidden);
    if (state.status !== "waiting") return;
    for (const [seat, isReady] of state.ready.entries()) {
      const isHere = presence?.seats[seat] ?? seat === state.seat;
      const mustBeHere = state.turn_seconds !== null;
      const unready = isHere ? "here" : "away";
      const now = isReady ? (isHere || !mustBeHere ? "ready" : "ready-away") : unready;
      for (const badge of byId(`arrival-${seat}`).querySelectorAll("[data-if]"))
        badge.toggleAttribute("hidden", badge.getAttribute("data-if") !== now);
    }
    setText("walkover-clock", timeLeft(this.#countdown.seconds));
    this.#button?.toggleAttribute("hidden", !isAwaited);
    // Ready wins a walkover and starts a clock, so it is said only for someone who is looking.
    if (isAwaited && !this.#button && !document.hidden && !turn.notice) turn.ready();
  }

  /** @param {boolean} isWanted */
  #call(isWanted) {
    if (isWanted === this.#hasCalled) return;
    this.#hasCalled = isWanted;
    callFirst(isWanted ? gettext("Your table is ready") : "");
    if (isWanted && !this.#button) playSound("arrival");
  }
}

// The bar, which counts unread chat, is hidden until the deal.
function showUnread() {
  const count = byId("unread").textContent;
  const badge = document.getElementById("arrivals-unread");
  if (badge) Object.assign(badge, { textContent: count, hidden: !count });
}
