/** Makes the rules follow the preset and the players, and the clock the opponent, until the host chooses. */

/** @typedef {Record<string, string | number | boolean | null>} Rules */

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-table"));
const changedBadge = /** @type {HTMLElement} */ (document.getElementById("rules-changed"));
/** @type {Record<string, Rules>} */
const presets = JSON.parse(form.dataset.presets ?? "{}");

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
// A challenge does not ask how many are playing.
const players = () => control("players")?.value || "2";
let shownPlayers = players();

/** @param {string} preset */
function rulesOf(preset) {
  const rules = presets[preset] ?? {};
  const isSuggested = shownPlayers === "4" && rules.target === presets.classic?.target;
  return isSuggested ? { ...rules, target: control("target").dataset.partners ?? null } : rules;
}

const shownRules = () => rulesOf(control("shown_preset").value);

/** @param {string} key */
function isChanged(key) {
  const input = control(key);
  const preset = shownRules()[key];
  return input.type === "checkbox" ? input.checked !== preset : input.value !== `${preset ?? ""}`;
}

/** The host's own rules, which stay even after a preset that happens to agree with them. */
const typed = new Set();

function followPreset() {
  const chosen = control("preset").value;
  for (const [key, value] of Object.entries(rulesOf(chosen))) {
    if (isChanged(key)) typed.add(key);
    if (typed.has(key)) continue;
    if (typeof value === "boolean") control(key).checked = value;
    else control(key).value = `${value ?? ""}`;
  }
  control("shown_preset").value = chosen;
}

let hasTypedTarget = false;

function followPlayers() {
  const keepsTarget = hasTypedTarget || isChanged("target");
  shownPlayers = players();
  if (!keepsTarget) control("target").value = `${shownRules().target}`;
}

/** These are hidden from three or four, who could not see why the form was refused. */
function dropWhatTakesTwo() {
  if (presets[control("preset").value]?.hollywood) control("preset").value = "classic";
  followPreset();
  control("seat").value = "invite";
  if (control("rated")) control("rated").checked = false;
  control("hollywood").checked = false;
  control("hands").value = "";
  control("next_dealer").value = `${shownRules().next_dealer}`;
  for (const key of ["hollywood", "hands", "next_dealer"]) typed.delete(key);
  if (!hasChosenClock) control("turn_seconds").value = "";
}

function update() {
  if (players() !== shownPlayers) {
    followPlayers();
    if (players() !== "2") dropWhatTakesTwo();
  }
  if (control("preset").value !== control("shown_preset").value) followPreset();
  const noClock = control("turn_seconds").querySelector("option");
  noClock?.toggleAttribute("disabled", control("seat")?.value === "open");
  changedBadge.hidden = !Object.keys(shownRules()).some(
    (key) => key !== "target" && isChanged(key),
  );
}

let hasChosenClock = false;

/** @param {Event} event */
function suggestClock({ target }) {
  const clock = control("turn_seconds");
  hasChosenClock ||= target === clock;
  if (!(target instanceof HTMLInputElement) || !["seat", "rated"].includes(target.name)) return;
  // A challenge has no choice of opponent, and a guest none of rating.
  const needsClock = control("rated")?.checked || control("seat")?.value === "open";
  if (hasChosenClock && (clock.value || !needsClock)) return;
  clock.value = needsClock ? (clock.dataset.open ?? "") : "";
}

// A rule that is put back to the preset's value follows the presets again.
form.addEventListener("input", ({ target }) => {
  hasTypedTarget ||= target === control("target");
  if (target instanceof Element) typed.delete(target.getAttribute("name"));
});
form.addEventListener("input", suggestClock);
form.addEventListener("input", update);
window.addEventListener("pageshow", update);
