// A second tap does no harm. For a moment after a tap a clear shield lies where the button was,
// so that neither it nor whatever takes its place, on this page or the next, is hit again.

const SHIELDED_MS = 600;
const BUTTONS = "button, a[href], input[type=submit]";
// What people tap again and again on purpose.
const REPEATS = "[data-repeats]";
// In pixels.
const RIM = 4;
const FINGER = 48;
const LAST_TAP = "ginrummy.last-tap";

/** @typedef {{x: number, y: number, width: number, height: number}} Place */

const shield = document.createElement("div");
shield.id = "tap-shield";
shield.style.cssText =
  "position: fixed; z-index: 2147483647; margin: 0; cursor: pointer; touch-action: manipulation; -webkit-tap-highlight-color: transparent";
/** @type {Animation | undefined} */
let timer;

/** All that lies outside an open dialog is deaf, and the shield would be too. */
function keepOnTop() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.documentElement).append(shield);
}
const dialogs = new MutationObserver(keepOnTop);

function lower() {
  timer?.cancel();
  dialogs.disconnect();
  shield.remove();
}

/** @param {number} duration */
function lowerAfter(duration) {
  timer?.cancel();
  timer = shield.animate([], duration);
  timer.onfinish = lower;
}

/**
 * @param {Place} place
 * @param {number} duration
 */
function raise({ x, y, width, height }, duration) {
  const edges = { left: x - RIM, top: y - RIM, width: width + 2 * RIM, height: height + 2 * RIM };
  for (const [edge, pixels] of Object.entries(edges)) shield.style.setProperty(edge, `${pixels}px`);
  keepOnTop();
  dialogs.observe(document, { subtree: true, attributeFilter: ["open"] });
  lowerAfter(duration);
}

/**
 * @param {MouseEvent} click
 * @returns {Place | undefined}
 */
function placeOf({ target, clientX, clientY }) {
  if (!(target instanceof Element) || target.closest(REPEATS)) return;
  // A tap on the backdrop closes a dialog, and uncovers what lies behind it.
  if (target instanceof HTMLDialogElement)
    return { x: clientX - FINGER / 2, y: clientY - FINGER / 2, width: FINGER, height: FINGER };
  return target.closest(BUTTONS)?.getBoundingClientRect().toJSON();
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @type {{place: Place, at: number} | null} */
let lastTap = null;
/** @type {{button: EventTarget | null, at: number} | null} The last one pressed with a key. */
let lastPress = null;

/** @param {MouseEvent} click A key's: the focus may have passed to the button's successor. */
function guardPress(click) {
  const { target, timeStamp } = click;
  if (target !== document.activeElement) return;
  if (lastPress && target !== lastPress.button && timeStamp - lastPress.at < SHIELDED_MS)
    swallow(click);
  else lastPress = { button: target, at: timeStamp };
}

/** @param {MouseEvent} click */
function guardTap(click) {
  if (click.target === shield) return swallow(click);
  const place = placeOf(click);
  lastTap = place ? { place, at: Date.now() } : null;
  if (place) raise(place, SHIELDED_MS);
}

addEventListener(
  "click",
  (click) => click.isTrusted && (click.detail ? guardTap : guardPress)(click),
  true,
);
addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" && key !== " ") lastPress = null;
});
addEventListener(
  "pointerdown",
  (down) => {
    lastPress = null;
    if (down.target !== shield) return lower();
    down.stopImmediatePropagation();
    lowerAfter(SHIELDED_MS);
  },
  true,
);
shield.addEventListener("mousedown", swallow); // or it would take the focus

// Storage may be refused. The next page then has no shield.
addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(LAST_TAP, JSON.stringify(lastTap));
  } catch {}
});
try {
  const { place, at } = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "");
  const left = at + SHIELDED_MS - Date.now();
  if (left > 0) raise(place, Math.min(left, SHIELDED_MS));
} catch {}

export {};
