// The two players' results against each other. Only they are told, as it counts private matches.

import { gettext, interpolate } from "../../i18n.js";
import { element } from "../dom.js";

/** @import { State } from "../state.js" */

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

  /** @param {{met: number, wins: number, losses: number, profile: string}} tally */
  #show({ met, wins, losses, profile }) {
    const sentence = gettext("Head to head: you have won %(wins)s, lost %(losses)s");
    const text = met ? interpolate(sentence, { wins, losses }) : "";
    this.line.textContent = text;
    for (const place of document.querySelectorAll("[data-tally]")) {
      const link = Object.assign(element("a", "", text), { href: profile, target: "_blank" });
      place.replaceChildren(...(met ? [link] : []));
    }
  }
}
