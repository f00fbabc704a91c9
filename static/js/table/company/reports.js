// Bringing someone's chat line to the site's staff.

import { gettext } from "../../i18n.js";
import { byId, setText } from "../dom.js";
import { announce } from "../news.js";
import { ask } from "../play/questions.js";

/** @import { Connection } from "../connection.js" */

/** @param {Connection} connection */
export function listenToReports(connection) {
  byId("chat-lines").addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest(".report") : null;
    const line = button?.parentElement;
    if (!button || !line) return;
    setText("report-text", line.querySelector(".said")?.textContent ?? "");
    if ((await ask("report-dialog")) !== "report") return;
    const problem = await connection.sendOnce({
      type: "report",
      number: Number(line.dataset.number),
    });
    setText("chat-problem", problem);
    if (problem) return;
    button.remove();
    line.querySelector(".speaker")?.append(` · ${gettext("Reported")}`);
    announce(gettext("Reported"));
  });
}
