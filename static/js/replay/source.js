// Where the hands come from: a table's own pages, or an uploaded record, which only this page keeps.

import { byId, inputById } from "../table/dom.js";

/** @import { Pair } from "../table/state.js" */
/** @import { Player } from "./player.js" */
/** @import { Replay } from "./steps.js" */

/** @param {string} id */
const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

const uploaded = /** @type {HTMLFormElement | null} */ (document.getElementById("uploaded"));
// Safari refuses a page that rewrites its address more than a few times a second.
const ADDRESS_DELAY = 400;
let rewriting = 0;

/** @returns {Replay} */
export const firstReplay = () => embedded("first-hand");

/**
 * Where the hand stands in a game of three or four. Scores are by seat.
 * @typedef {object} InGame
 * @property {string} id
 * @property {number} number
 * @property {number} target
 * @property {Pair} before
 * @property {Pair} after
 * @property {[number, number]} ordinals Of two computers; else 0.
 * @property {string} previous The address of that hand's replay, if it has one.
 * @property {string} next
 */

/** @type {InGame | null} */
export const inGame = embedded("in-game");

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

const FIRST_PAUSE = 5000;
const LONGEST_PAUSE = 30_000;
const IDLE_LIMIT = 10 * 60_000;

/**
 * At the last finished hand of a match in play, polls for the next one. A match may rest for days,
 * so it asks ever less often, and stops when nobody seems to be there.
 * @param {Player} player
 */
export function pollForHands(player) {
  let lastActiveAt = 0;
  let isPolling = false;
  let isOver = false;

  async function poll() {
    const shown = player.replay;
    if (shown.number < shown.hands) return;
    const fresh = await loadHand(shown.number).catch(() => null);
    if (!fresh || player.replay !== shown) return;
    isOver = fresh.standing.status === "finished";
    if (isOver || fresh.hands > shown.hands) player.renew(fresh);
  }

  async function onActivity() {
    lastActiveAt = Date.now();
    if (isPolling) return;
    isPolling = true;
    while (!isOver && Date.now() - lastActiveAt < IDLE_LIMIT) {
      const pause = Math.min(FIRST_PAUSE + (Date.now() - lastActiveAt) / 10, LONGEST_PAUSE);
      await new Promise((resume) => setTimeout(resume, pause));
      if (document.hidden) break;
      await poll();
    }
    isPolling = false;
  }

  for (const type of ["visibilitychange", "pointerdown", "keydown"])
    addEventListener(type, onActivity);
  onActivity();
}
