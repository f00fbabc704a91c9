// Play anyone, on whatever page is open: a socket to the player's open table holds their place, and
// tells when someone has come. See games/services/playing/seeking.py.

import { playSound, wakeSoundOnTouch } from "../table/sound.js";

/** @import { State } from "../table/state.js" */
/** @typedef {"looking" | "called" | "seated" | "missed" | "over"} Stage */

const LONGEST_RETRY_MS = 10_000;

const root = /** @type {HTMLElement} */ (document.getElementById("seeking"));
const link = /** @type {HTMLAnchorElement} */ (root.querySelector("a"));
const stopForm = /** @type {HTMLFormElement} */ (root.querySelector("form"));
const call = `● ${root.querySelector("p[data-when=called]")?.textContent} · `;
const isStrip = root.classList.contains("strip");

let table = root.dataset.table ?? "";
/** @type {Stage} */
let stage = "looking";
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let retry = 0;

const isAtTheTable = () => document.getElementById("table")?.dataset.id === table;

/** @param {Stage} next */
function show(next) {
  if (next === "called" && stage !== next) playSound("arrival");
  stage = root.dataset.state = next;
  root.hidden = next === "over";
  for (const part of root.querySelectorAll("[data-when]"))
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.includes(next));
  link.href = `/t/${table}/`;
  showTitle();
  // Leaving a hidden tab would cut the sound short.
  if (next === "called" && !isStrip && !document.hidden) location.replace(link.href);
  if (next === "over" && !isStrip) location.replace(location.pathname);
}

function showTitle() {
  const wanted = (stage === "called" ? call : "") + document.title.replace(call, "");
  if (document.title !== wanted) document.title = wanted;
}

/** @param {State} state */
function follow({ status, players }) {
  failures = 0;
  if (status !== "waiting") hangUp();
  if (!players.every(Boolean)) show("looking");
  else if (!isAtTheTable()) show("called");
  else show(status === "waiting" ? "seated" : "over");
}

function hangUp() {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = undefined;
}

function listen() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/tables/${table}/`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "state") follow(message);
  };
  socket.onclose = carryOnLater;
}

function carryOnLater() {
  clearTimeout(retry);
  const wait = Math.min(100 * 2 ** failures++, LONGEST_RETRY_MS);
  retry = setTimeout(carryOn, wait * (0.5 + Math.random() / 2));
}

/** @param {string} address */
const post = (address) =>
  fetch(address, { method: "POST", body: new FormData(stopForm), redirect: "manual" });

/** The table may have been given up for another's, or the opponent may have gone. */
async function carryOn() {
  let now;
  try {
    const answer = await post(root.dataset.carryOn ?? "");
    // A refusal means that this browser has been signed out, or in as someone else.
    now = answer.status === 403 ? null : (await answer.json()).table;
  } catch {
    return carryOnLater();
  }
  if (stage === "over") return;
  if (!now) {
    hangUp();
    show(stage === "called" ? "missed" : "over");
  } else if (now !== table && isAtTheTable()) {
    location.replace(`${root.dataset.page}${stage === "seated" ? "?again" : ""}`);
  } else {
    table = now;
    listen();
  }
}

// The strip must not take the player out of their match with the computer.
stopForm.addEventListener("submit", async (event) => {
  hangUp();
  if (!isStrip || isAtTheTable()) return;
  event.preventDefault();
  show("over");
  await post(stopForm.action).catch(() => {}); // with no socket the seek lapses by itself
});

// A phone that slept may hold a socket that looks open and is dead.
for (const type of ["online", "visibilitychange"]) {
  addEventListener(type, () => {
    if (socket && !document.hidden) carryOn();
  });
}
// The page's own script sets the title too.
new MutationObserver(showTitle).observe(document.head, { childList: true, subtree: true });
wakeSoundOnTouch();
if (table) listen();
else carryOn();
