// What this browser remembers. Where storage is refused, it lasts as long as the page.

const PREFIX = "ginrummy.";
const DEFAULTS = {
  sound: true,
  fourColour: false,
  autoArrange: true,
  confirmDiscard: true,
  tips: true,
  muteChat: false,
  showsTaken: false,
};

/** @typedef {keyof typeof DEFAULTS} Setting */

/** @type {Map<string, string>} */
const unsaved = new Map();
const changes = new EventTarget();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * @template Value
 * @param {string} key
 * @returns {Map<string, Value>}
 */
export function recallMap(key) {
  try {
    return new Map(JSON.parse(recall(key) ?? "[]"));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} key
 * @param {Map<string, unknown>} map
 * @param {number} most How many of its latest entries are kept.
 */
export function rememberMap(key, map, most) {
  remember(key, JSON.stringify([...map].slice(-most)));
}

/** @param {Setting} name */
export function setting(name) {
  const stored = recall(name);
  return stored === null ? DEFAULTS[name] : stored === "true";
}

/**
 * @param {Setting} name
 * @param {boolean} value
 */
export function changeSetting(name, value) {
  remember(name, String(value));
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener Called after a change in this tab or in another. */
export function onSettingsChange(listener) {
  changes.addEventListener("change", listener);
  addEventListener("storage", listener);
}
