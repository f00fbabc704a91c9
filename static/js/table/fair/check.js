// The dialog "Check this deal".

import { gettext, interpolate } from "../../i18n.js";
import { byId, dialogById, element, setText } from "../dom.js";
import { findingsOn } from "./findings.js";
import { testimonyOn } from "./witness.js";

/** @import { State } from "../state.js" */
/** @import { HandRecord, Mark } from "./findings.js" */

/** @type {Record<Mark, {sign: string, label: string, verdict: string}>} The worst comes first. */
const MARKS = {
  failed: {
    sign: "✕",
    label: gettext("Failed"),
    verdict: gettext("This deal does not check out"),
  },
  unknown: {
    sign: "?",
    label: gettext("Not known"),
    verdict: gettext("No fault found, but this browser can check only a part"),
  },
  passed: { sign: "✓", label: gettext("Confirmed"), verdict: gettext("This deal checks out") },
};

/**
 * @param {Mark | ""} mark
 * @param {string} text
 */
function conclude(mark, text) {
  byId("deal-verdict").dataset.mark = mark;
  setText("deal-verdict", text);
  byId("deal-proof").hidden = mark !== "passed";
}

/**
 * @param {string} table
 * @param {number} number
 * @param {HandRecord | undefined} hand
 */
function show(table, number, hand) {
  const seen = testimonyOn(table, number);
  const findings = findingsOn(hand, seen);
  const lines = findings.map(([mark, text]) => {
    const sign = element("span", `finding ${mark}`, MARKS[mark].sign);
    return element(
      "li",
      "",
      Object.assign(sign, { role: "img", ariaLabel: MARKS[mark].label }),
      text,
    );
  });
  byId("deal-findings").replaceChildren(...lines);
  const marks = /** @type {Mark[]} */ (Object.keys(MARKS));
  const worst = marks.find((mark) => findings.some(([found]) => found === mark)) ?? "failed";
  conclude(worst, MARKS[worst].verdict);
  setText("deal-seal", seen?.commitment ?? "–");
  setText("deal-sent", seen?.sent?.entropy ?? "–");
  setText("deal-secret", hand?.shuffle?.secret ?? "–");
  setText("deal-entropy", hand?.shuffle?.entropy.join(":") ?? "–");
}

/** @param {State} state */
export async function checkDeals({ id, sheet, status, hand }) {
  const picker = /** @type {HTMLSelectElement} */ (byId("deal-number"));
  const count = status === "finished" ? (hand?.number ?? 0) : sheet.length;
  const names = Array.from({ length: count }, (_, index) =>
    interpolate(gettext("Hand %(number)s"), { number: index + 1 }),
  );
  picker.replaceChildren(...names.map((name) => new Option(name)));
  picker.selectedIndex = count - 1;
  picker.hidden = count < 2;
  picker.onchange = null;
  byId("deal-findings").replaceChildren();
  conclude("", gettext("Checking…"));
  dialogById("deal-dialog").showModal();
  try {
    /** @type {{hands: HandRecord[]}} */
    const { hands } = await (await fetch(`/api/v1/tables/${id}/record`)).json();
    const showPicked = () => show(id, picker.selectedIndex + 1, hands[picker.selectedIndex]);
    showPicked();
    picker.onchange = showPicked;
  } catch {
    conclude("", gettext("The record could not be read. Please try again."));
  }
}
