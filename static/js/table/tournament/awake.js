// A phone that locks itself hears no call to its table, and that loses the match by walkover.
// This lock is apart from the one that a match holds, which ends with the match.

// A page left open days before the start must let the phone sleep.
const LONGEST_MS = 45 * 60_000;

/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);
let awaited = "";
let timer = 0;

/** @param {boolean} isWanted */
function hold(isWanted) {
  clearTimeout(timer);
  if (isWanted) timer = setTimeout(() => hold(false), LONGEST_MS);
  held = held
    .then(async (lock) => {
      if (isWanted && lock && !lock.released) return lock;
      await lock?.release();
      return isWanted ? ((await navigator.wakeLock?.request()) ?? null) : null;
    })
    .catch(() => null);
}

/** @param {string} wait Names what is awaited, and is empty for nothing. Each is timed afresh. */
export function stayAwakeFor(wait) {
  if (wait === awaited) return;
  awaited = wait;
  hold(Boolean(wait));
}

// A hidden page loses its lock.
document.addEventListener("visibilitychange", () => hold(Boolean(awaited) && !document.hidden));
