/** Keeps the lobby's lists current. The socket only says when; the server draws the lists. */

import { isReachable } from "../reachable.js";
import { patch } from "./patch.js";

const PAUSE_MS = 1000;
const BACKGROUND_PAUSE_MS = 5000;
const FETCH_TIMEOUT_MS = 10_000;
const LONGEST_RETRY_MS = 10_000;

const lists = /** @type {HTMLElement} */ (document.getElementById("lists"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
const title = document.title;

let stale = false;
let refreshing = false;
let failures = 0;
let retry = 0;
/** @type {WebSocket | undefined} */
let socket;

function countTurnsInTitle() {
  const turns = lists.querySelectorAll("[data-my-turn]").length;
  document.title = turns ? `(${turns}) ${title}` : title;
}

/** @returns {Promise<boolean>} whether the lists arrived */
async function fetchLists() {
  try {
    const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS);
    const response = await fetch(lists.dataset.source ?? "", { signal });
    if (!response.ok) return false;
    patch(lists, await response.text());
  } catch {
    return false;
  }
  countTurnsInTitle();
  return true;
}

/** Fetches at once, then at most once a pause for as long as news keeps coming. */
async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    // Without a socket there is no need to insist: the next connection brings a refresh.
    if (!(await fetchLists()) && socket?.readyState === WebSocket.OPEN) stale = true;
    const pause = document.hidden ? BACKGROUND_PAUSE_MS : PAUSE_MS;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  refreshing = false;
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby/`);
  socket.onmessage = (event) => {
    if (JSON.parse(event.data).type !== "lobby") return;
    failures = 0;
    offline.hidden = true;
    refresh();
  };
  socket.onclose = retryLater;
}

function retryLater() {
  failures += 1;
  offline.hidden = failures < 2;
  // The jitter spreads out the crowd that returns after a restart.
  const wait = Math.min(250 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
  retry = setTimeout(connectIfReachable, wait);
}

async function connectIfReachable() {
  clearTimeout(retry);
  const closed = socket;
  const isUp = await isReachable();
  if (socket !== closed) return;
  clearTimeout(retry);
  if (isUp) connect();
  else retryLater();
}

/** A phone that slept may hold a socket that looks open and is dead. */
function wake() {
  if (document.hidden || socket?.readyState === WebSocket.CONNECTING) return;
  if (failures) connectIfReachable();
  else connect();
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
countTurnsInTitle();
connect();
