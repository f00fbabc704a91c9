// Where the hands come from: a table's own pages, or an uploaded record, which only this page keeps.

import { byId, inputById } from "../table/dom.js";

/** @import { Replay } from "./steps.js" */

/** @param {string} id */
const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

const uploaded = /** @type {HTMLFormElement | null} */ (document.getElementById("uploaded"));
// Safari refuses a page that rewrites its address more than a few times a second.
const ADDRESS_DELAY = 400;
let rewriting = 0;

/** @returns {Replay} */
export const firstReplay = () => embedded("first-hand");

/** @param {number} number */
export const addressOf = (number) =>
  uploaded ? "#" : new URL(`../${number}/`, location.href).pathname;

/**
 * @param {HTMLFormElement} form
 * @param {number} number
 */
function sendAgain(form, number) {
  const body = new FormData(form);
  body.set("record", new Blob([embedded("record")]), "record.json");
  body.set("hand", String(number));
  return fetch(`${form.action}?format=json`, { method: "POST", body });
}

/**
 * @param {number} number
 * @returns {Promise<Replay>} If the server refuses, the error's cause is the status.
 */
export async function loadHand(number) {
  const answer = uploaded ? sendAgain(uploaded, number) : fetch(`${addressOf(number)}?format=json`);
  const response = await answer;
  if (!response.ok) throw new Error(`Hand ${number} was refused`, { cause: response.status });
  return response.json();
}

/**
 * Keeps the address bar, and the link in the menu, on the move that is shown.
 * @param {number} number
 * @param {Record<string, string>} place
 */
export function showAddress(number, place) {
  if (uploaded) return;
  const query = String(new URLSearchParams(place));
  const address = addressOf(number) + (query && `?${query}`);
  inputById("move-link").value = byId("menu-dialog").dataset.origin + address;
  for (const back of document.querySelectorAll("input[name=next]"))
    back.setAttribute("value", address);
  clearTimeout(rewriting);
  rewriting = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
}
