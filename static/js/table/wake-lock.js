// Keeps a phone's screen on during a match, where the browser allows that.

// A table left open, in a match that goes on for days, must let the phone sleep.
const IDLE_MS = 5 * 60_000;

/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);
let timer = 0;

/** @param {boolean} wanted Told again at each move, and on coming back: a hidden page loses its lock. */
export function keepScreenOn(wanted) {
  clearTimeout(timer);
  if (wanted) timer = setTimeout(() => keepScreenOn(false), IDLE_MS);
  held = held
    .then(async (lock) => {
      if (!wanted) return lock?.release().then(() => null) ?? null;
      return lock && !lock.released ? lock : ((await navigator.wakeLock?.request()) ?? null);
    })
    .catch(() => null);
}
