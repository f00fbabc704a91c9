// The view for a projector. Nobody scrolls it, so a long list takes columns, and then turns pages.

import { LivePage } from "../site/live-page.js";
import { keepScreenOn } from "../table/attention.js";
import { Connection } from "../table/connection.js";
import { byId } from "../table/dom.js";
import { asBrief, opening } from "./state.js";
import { renderWaiting } from "./waiting.js";

const PAGE_MS = 8000;
// Lines of text in a column. The fewer there are, the larger they are.
const [FEWEST_LINES, MOST_LINES] = [8, 14];
const COLUMN_SHAPE = 0.52; // the least width, for its height

const root = byId("tournament");
let { event } = opening;
let turn = 0;

/** @param {HTMLElement} list */
function layOut(list) {
  const items = [...list.children];
  const linesEach = list.dataset.turns === "double" ? 2 : 1;
  const room = Math.max(1, Math.floor(list.clientWidth / list.clientHeight / COLUMN_SHAPE));
  const columns = Math.max(1, Math.min(room, Math.ceil((items.length * linesEach) / MOST_LINES)));
  const wanted = Math.ceil(items.length / columns) * linesEach;
  const lines = Math.min(MOST_LINES, Math.max(FEWEST_LINES, wanted));
  const size = (lines / linesEach) * columns;
  const pages = Math.max(1, Math.ceil(items.length / size));
  list.style.setProperty("--columns", String(columns));
  list.classList.toggle("crowded", columns > 2);
  list.style.setProperty("--rows", String(lines / linesEach));
  list.style.setProperty("--lines", String(lines));
  for (const [index, item] of items.entries())
    item.toggleAttribute("hidden", Math.floor(index / size) !== turn % pages);
  const count = pages > 1 ? `${(turn % pages) + 1} / ${pages}` : "";
  list.parentElement?.querySelector(".turning")?.replaceChildren(count);
}

function render() {
  root.dataset.status = event.status;
  document.getElementById("join")?.toggleAttribute("hidden", !event.tournament.may_join);
  // It speaks to the room, whoever is signed in.
  const tournament = { ...event.tournament, left: null };
  renderWaiting({ ...event, tournament, player: null, organiser: false, tables: [] });
  for (const list of root.querySelectorAll("ol")) if ("turns" in list.dataset) layOut(list);
}

new LivePage(root, {
  adjust() {},
  changed: render,
  link: (isOffline) => byId("offline").toggleAttribute("hidden", !isOffline),
});
new Connection({
  event(latest) {
    const { rematch } = asBrief(latest);
    if (rematch && !event.rematch) location.assign(`/e/${rematch.event}/projector/`);
    event = asBrief(latest);
    render();
  },
  link: (link) => (link === "gone" || link === "private") && location.reload(),
}).open(`/ws/events/${event.id}/?brief`);
setInterval(() => {
  turn += 1;
  render();
  if (!document.hidden) keepScreenOn(true);
}, PAGE_MS);
addEventListener("resize", render);
render();
