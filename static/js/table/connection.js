// The table's socket. It heals by itself, and repeats what it was asked to send until a state shows it.

/** @import { Presence, State } from "./state.js" */

/** @typedef {"open" | "lost" | "gone"} Link */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(presence: Presence) => void} presence
 * @property {(error: {code: string, message: string}) => void} error
 * @property {(link: Link) => void} link
 */

const CLOSED_NO_TABLE = 4404;
// In milliseconds.
const QUIET = 8000;
const PATIENCE = 4000;
const PATIENCE_ON_WAKING = 700;
const RETRIES = [100, 500, 1000, 2000, 3000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, isSeen: (state: State) => boolean}>} The latest of each type. */
  #unseen = new Map();
  #caughtUp = false;
  #gone = false;
  #failures = 0;
  #timer = 0;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    for (const type of ["online", "visibilitychange"]) addEventListener(type, () => this.#wake());
    this.#connect();
  }

  /**
   * @param {{type: string} & Record<string, unknown>} message
   * @param {(state: State) => boolean} isSeen
   */
  sendUntilSeen(message, isSeen) {
    const text = JSON.stringify(message);
    this.#unseen.set(message.type, { text, isSeen });
    if (!this.#caughtUp) return;
    this.#socket?.send(text);
    this.#after(PATIENCE / 2, () => this.#probe(PATIENCE));
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#drop(event.code === CLOSED_NO_TABLE);
    this.#socket = socket;
    this.#after(QUIET, () => this.#drop());
  }

  /** @param {{type: string} & State & Presence & {code: string, message: string}} message */
  #receive(message) {
    if (this.#caughtUp || message.type === "state") this.#after(QUIET, () => this.#probe(PATIENCE));
    if (message.type === "state") {
      this.#settle(message);
      this.#listener.state(message);
    } else if (message.type === "presence") {
      this.#listener.presence(message);
    } else if (message.type === "error") {
      this.#unseen.clear();
      this.#listener.error(message);
    }
  }

  /** @param {State} state */
  #settle(state) {
    for (const [type, { isSeen }] of this.#unseen) if (isSeen(state)) this.#unseen.delete(type);
    if (this.#caughtUp) return;
    this.#caughtUp = true;
    this.#failures = 0;
    for (const { text } of this.#unseen.values()) this.#socket?.send(text);
    this.#listener.link("open");
  }

  /** @param {number} patience */
  #probe(patience) {
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#after(patience, () => this.#drop());
  }

  #wake() {
    if (document.hidden || this.#gone) return;
    this.#failures = 0;
    if (this.#caughtUp) this.#probe(PATIENCE_ON_WAKING);
    else if (!this.#socket) this.#connect();
  }

  // A dead link may take minutes to report that it closed, so its socket is not waited for.
  #drop(gone = false) {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#caughtUp = false;
    this.#gone = gone;
    this.#listener.link(gone ? "gone" : "lost");
    const pause = RETRIES[Math.min(this.#failures++, RETRIES.length - 1)] ?? 0;
    // The jitter keeps every table from coming back at once after a restart.
    if (gone) clearTimeout(this.#timer);
    else this.#after(pause * (0.75 + Math.random() / 2), () => this.#connect());
  }

  /**
   * There is only ever one thing to wait for.
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
