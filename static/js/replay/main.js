// The replay page: joins the table's renderer to the steps of a finished hand.

import { gettext, interpolate, pgettext } from "../i18n.js";
import { onSettingsChange, recall } from "../settings.js";
import { announce } from "../table/announcements.js";
import { listenToMenu } from "../table/dialogs.js";
import { byId, inputById, setText } from "../table/dom.js";
import { listenToTerms } from "../table/glossary.js";
import { TableRenderer } from "../table/render/table.js";
import { currentGame } from "../table/state.js";
import { Player } from "./player.js";
import { gradeInWords, Review, renderGrade } from "./review.js";
import { addressOf, firstReplay, inGame, pollForHands, showAddress } from "./source.js";
import { sees, stateAt, stepInWords } from "./steps.js";
import { dockStudy, renderHand, renderStep } from "./study.js";

/** @import { Seat } from "../table/state.js" */
/** @import { Note } from "./review.js" */
/** @import { Replay } from "./steps.js" */

/** @type {(Seat | null)[]} In the order of the picker. */
const VIEWS = [null, 0, 1];

const renderer = new TableRenderer(byId("table"));
const player = new Player(firstReplay(), render);
const review = new Review(() => {
  rendered = null;
  render();
});
const scrubber = inputById("scrubber");
const viewpoint = /** @type {HTMLSelectElement} */ (byId("viewpoint"));
const isFlipped = recall("flipped") === (inGame?.id || byId("table").dataset.id || undefined);
const nearSeat = viewpoint.dataset.seat === "1" || isFlipped ? 1 : 0;
/** @type {{replay: Replay, index: number, shoulder: Seat | null} | null} */
let rendered = null;

function render() {
  const { replay, index, shoulder } = player;
  const words = stepInWords(replay, index, shoulder);
  const notes = review.notesOn(replay.number);
  const note = noteOn(notes.get(index));
  const said = `${words} ${gradeInWords(note)}`.trim();
  if (replay !== rendered?.replay || shoulder !== rendered.shoulder)
    renderHand(replay, shoulder, addressOf, notes);
  byId("table").classList.toggle("reviewed", review.hasGrades);
  renderGrade(note, addressOf(replay.number));
  const state = stateAt(replay, index, shoulder);
  renderer.render(state, {
    near: shoulder ?? nearSeat,
    open: shoulder === null ? replay.steps[index].views : undefined,
    advised: note?.better_move,
  });
  setText("last-turn", words);
  // Under Hollywood the live bar has no room for the hand's number, which a replay needs more.
  const game = currentGame(state)?.number;
  if (game)
    setText(
      "progress",
      interpolate(gettext("Hand %(number)s · game %(game)s"), { number: replay.number, game }),
    );
  renderStep(replay, index, shoulder);
  renderControls(said);
  showAddress(replay.number, {
    ...(index ? { move: String(index) } : {}),
    ...(shoulder === null ? {} : { seat: String(shoulder) }),
  });
  if (rendered && document.activeElement !== scrubber) {
    if (replay.number !== rendered.replay.number) announce(byId("progress").textContent ?? "");
    else if (index !== rendered.index) announce(said);
  }
  rendered = { replay, index, shoulder };
}

/** @param {Note | undefined} note Its advice names cards, so it needs a view of them. */
function noteOn(note) {
  const { replay, index, shoulder } = player;
  if (!note || replay.steps[index].views[0].result) return note;
  const isSeen = sees(shoulder, replay.log[index - 1].seat);
  return isSeen ? note : { ...note, better: "", better_move: "", reason: "", danger: "" };
}

/** @param {string} words */
function renderControls(words) {
  const { replay, index, last, isPlaying } = player;
  Object.assign(scrubber, { max: last, value: index, ariaValueText: `${index}. ${words}` });
  setText("step-count", `${index} / ${last}`);
  viewpoint.selectedIndex = VIEWS.indexOf(player.shoulder);
  const play = byId("play");
  play.classList.toggle("playing", isPlaying);
  play.title = isPlaying ? gettext("Pause") : pgettext("a replay", "Play");
  play.ariaLabel = play.title;
  const ends = {
    "previous-hand": inGame ? !inGame.previous : replay.number === 1,
    "step-back": index === 0,
    "step-forward": index === last,
    "following-hand": inGame ? !inGame.next : replay.number === replay.hands,
  };
  for (const [id, isAtEnd] of Object.entries(ends)) byId(id).ariaDisabled = String(isAtEnd);
  for (const name of ["failed", "limited"]) byId(`hand-${name}`).hidden = player.problem !== name;
}

/** @param {number} count Each hand of a game of three or four has a page of its own. */
function turnBy(count) {
  const address = count < 0 ? inGame?.previous : inGame?.next;
  if (address) location.assign(address);
  else player.turnBy(count);
}

function listenToControls() {
  const clicks = {
    "previous-hand": () => turnBy(-1),
    "step-back": () => player.go(player.index - 1),
    play: () => player.playOrPause(),
    "step-forward": () => player.go(player.index + 1),
    "following-hand": () => turnBy(1),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  scrubber.addEventListener("input", () => player.go(scrubber.valueAsNumber));
  viewpoint.addEventListener("change", () => player.viewAs(VIEWS[viewpoint.selectedIndex]));
  byId("table").addEventListener("click", (event) => {
    const chosen =
      event.target instanceof Element && event.target.closest("[data-step], [data-hand]");
    if (!(chosen instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const step = Number(chosen.dataset.step ?? 0);
    if (chosen.dataset.hand) player.turnTo(Number(chosen.dataset.hand), step);
    else player.go(step);
    chosen.closest("dialog")?.close();
  });
}

function listenToKeys() {
  /** @type {(count: number) => (event: KeyboardEvent) => void} */
  const step = (count) => (event) =>
    event.shiftKey ? turnBy(count) : player.go(player.index + count);
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    arrowleft: step(-1),
    arrowright: step(1),
    home: () => player.go(0),
    end: () => player.go(player.last),
    p: () => player.playOrPause(),
    v: () => player.viewAs(VIEWS[(viewpoint.selectedIndex + 1) % VIEWS.length]),
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()];
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || chord || document.querySelector("dialog[open]:not(#study-dialog)")) return;
    event.preventDefault();
    action(event);
  });
}

viewpoint.append(
  new Option(gettext("All cards")),
  ...player.replay.players.map(
    ({ name }) => new Option(interpolate(gettext("As %(name)s"), { name })),
  ),
);
const asked = new URLSearchParams(location.search);
player.shoulder = VIEWS.find((seat) => String(seat) === asked.get("seat")) ?? null;
player.go(Number.parseInt(asked.get("move") ?? "", 10) || 0);
review.start(asked.has("review"));
if (document.querySelector(".live") && !inGame) pollForHands(player);
dockStudy();
listenToControls();
listenToKeys();
listenToMenu();
listenToTerms();
onSettingsChange(render);
