// Blocking the opponent, or the author of a chat line. It is loaded when first needed.

import { byId, dialogById, setText } from "../dom.js";
import { ask } from "../play/questions.js";

/** @import { Connection } from "../connection.js" */

/**
 * @param {Connection} connection
 * @param {number} [number] Of the chat line; with none, the opponent is meant.
 * @returns {Promise<boolean>} Whether they are now blocked.
 */
export async function askToBlock(connection, number) {
  if ((await ask("block-dialog")) !== "block") return false;
  const problem = await connection.sendOnce({ type: "block", number });
  setText("block-outcome", problem || (byId("block-outcome").dataset.done ?? ""));
  dialogById("blocked-dialog").showModal();
  return !problem;
}
