// The dialogs that ask a player before a move that cannot be taken back.

import { cardFan } from "../../cards/art.js";
import { byRank } from "../../cards/order.js";
import { gettext, interpolate, pgettext } from "../../i18n.js";
import { byId, dialogById, element } from "../dom.js";

/** @import { Arrangement, Hand } from "../state.js" */

/**
 * @param {string} id
 * @returns {Promise<string>} The value of the button pressed; empty if the dialog was dismissed.
 */
export function ask(id) {
  const dialog = dialogById(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/** A question about a turn lapses with that turn, which another tab may have played. */
export function withdrawQuestions() {
  for (const { id } of document.querySelectorAll("dialog[data-lapses]")) dialogById(id).close("");
}

/**
 * @param {Hand} hand
 * @param {string} thrown
 * @param {Arrangement} arrangement
 * @param {boolean} checked
 */
function choice(hand, thrown, { melds, deadwood, move }, checked) {
  const radio = Object.assign(element("input", ""), {
    type: "radio",
    name: "arrangement",
    value: move,
    checked,
  });
  const loose = hand.cards.filter((card) => card !== thrown && !melds.flat().includes(card));
  const cards = element("span", "arrangement-cards", ...melds.map((meld) => cardFan(byRank(meld))));
  if (loose.length) cards.append(element("span", "loose", cardFan(byRank(loose))));
  const title = element("b", "", interpolate(gettext("Deadwood %(deadwood)s"), { deadwood }));
  const discard = element(
    "span",
    "thrown",
    pgettext("the card thrown", "Discard"),
    cardFan([thrown]),
  );
  return element("label", "arrangement", radio, title, discard, cards);
}

/**
 * @param {Hand} hand
 * @param {string} thrown
 * @returns {Promise<string | null>} The knock, naming its melds.
 */
export async function chooseArrangement(hand, thrown) {
  const list = byId("arrangements");
  list.replaceChildren(
    ...(hand.knocks[thrown] ?? []).map((way, index) => choice(hand, thrown, way, index === 0)),
  );
  if ((await ask("knock-dialog")) !== "knock") return null;
  return list.querySelector("input:checked")?.getAttribute("value") ?? null;
}
