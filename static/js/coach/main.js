// One position on the real board. A move is not played but sent to be judged, and the server words
// the answer.

import { withFaces } from "../replay/review.js";
import { onSettingsChange } from "../settings.js";
import { dock, listenToMenu } from "../table/dialogs.js";
import { byId, dialogById, setText } from "../table/dom.js";
import { listenToTerms } from "../table/glossary.js";
import { listenToMoves, renderMoveControls } from "../table/play/controls.js";
import { listenToCards } from "../table/play/input.js";
import { HandOrder } from "../table/play/order.js";
import { Turn } from "../table/play/turn.js";
import { TableRenderer } from "../table/render/table.js";
import { awaitReview } from "./waiting.js";

/** @import { Hand, State } from "../table/state.js" */

const PATIENCE_MS = 15_000;

/** @type {State & {hand: Hand}} */
const position = { ...JSON.parse(byId("position").textContent ?? ""), id: location.pathname };
const form = /** @type {HTMLFormElement} */ (byId("answer"));
const [table, advice] = [byId("table"), byId("advice")];
const renderer = new TableRenderer(table);
const order = new HandOrder();
const turn = new Turn({ sendUntilSeen: ({ move }) => ask({ move: String(move) }) }, render);
let version = 0;
let isWaiting = false;

/** @param {boolean} explains While the coach does, no move can be made. */
function begin(explains) {
  table.classList.toggle("explains", explains);
  const hand = explains ? { ...position.hand, legal: [] } : position.hand;
  turn.follow({ ...position, hand, version: ++version });
  render();
}

function render() {
  const explains = table.classList.contains("explains");
  const { advised, chosen } = (explains && advice.querySelector("div")?.dataset) || {};
  const marked = chosen === advised ? null : chosen?.split(/[ :]/)[1];
  renderMoveControls(turn.state ?? position, turn, order.sorting(position.hand));
  setText("notice", explains ? "" : turn.notice);
  renderer.render(position, {
    order: order.of(position.hand),
    playable: !explains,
    selected: explains ? marked : turn.selected,
    advised,
    showsTaken: true,
  });
  table.ariaBusy = String(isWaiting);
}

function colourCards() {
  for (const place of document.querySelectorAll("[data-names-cards]"))
    place.replaceChildren(...withFaces(place.textContent?.replaceAll("\ufe0e", "") ?? ""));
}

/** @param {Record<string, string>} fields */
async function ask(fields) {
  if (isWaiting) return;
  isWaiting = true;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const token = String(new FormData(form).get("csrfmiddlewaretoken"));
  const body = new URLSearchParams(fields);
  const sent =
    form.method === "post"
      ? fetch(form.action, { method: "POST", headers: { "X-CSRFToken": token }, body, signal })
      : fetch(`${form.action}?${body}`, { signal });
  const panel = await sent.then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
  isWaiting = false;
  byId("unreachable").hidden = panel !== "";
  if (!panel) return begin(table.classList.contains("explains"));
  advice.innerHTML = panel; // the server's template has escaped it
  colourCards();
  begin(true);
  advice.querySelector("h2")?.focus();
}

table.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-shows]")) ask({ show: "" });
  if (target.closest("[data-shares]")) dialogById("share-dialog").showModal();
  if (target.closest("[data-tries]")) {
    begin(false);
    byId("near-hand").querySelector("button")?.focus({ preventScroll: true });
  }
});
byId("sort").addEventListener("click", () => order.sortNextWay(position.hand));
order.follow(position);
colourCards();
begin(table.classList.contains("explains"));
listenToMoves(turn);
listenToCards(renderer.board, turn, order, render);
listenToMenu();
listenToTerms();
onSettingsChange(render);
if (document.getElementById("choices")) dock("choices");
if (document.getElementById("awaited")) awaitReview(form);
