// What a table adds for someone who plays the computer: its speed, and the review of each hand.

import { recall, remember } from "../settings.js";
import { byId } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { State } from "./state.js" */

/** Its value is how long the computer may pause, in milliseconds; empty leaves that to the server. */
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));
let timer = 0;
let reviewed = "";

byId("pace-choice").hidden = false;
pace.value = recall("pace") ?? "";
pace.addEventListener("change", () => remember("pace", pace.value));

/**
 * @param {State} state
 * @param {Connection} connection
 */
export function follow({ id, version, hand, sheet, event, players }, connection) {
  clearTimeout(timer);
  if (pace.value && players.some((each, seat) => each?.bot && seat === hand?.turn))
    timer = setTimeout(() => connection.sendOnce({ type: "hurry", version }), Number(pace.value));
  // Asked for at the deal too, so that the reviewer is awake when the hand ends.
  const stage = `${id} ${hand?.number} ${sheet.length}`;
  if (hand && !event && stage !== reviewed) connection.sendOnce({ type: "review" });
  reviewed = stage;
}
