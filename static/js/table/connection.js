// The socket of a table or of an event. It heals by itself, and repeats what it was asked to send until a state shows it.

import { gettext } from "../i18n.js";
import { isReachable } from "../reachable.js";

/** @import { EventState } from "../event/state.js" */
/** @import { ChatLine, Hint, Presence, Receipt, State } from "./state.js" */

/** @typedef {"open" | "busy" | "lost" | "refused" | "private" | "gone"} Link */
/** @typedef {{code: string, message: string, id?: string}} Refusal */
/** @typedef {{type: string} & Record<string, unknown>} Message */
/** @typedef {{id: string, text: string, answer: (problem: string) => void}} Request */
/** @typedef {{id: string, text: string, isSeen: (state: State) => boolean, refused: (refusal: Refusal) => void}} Outgoing */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} [state]
 * @property {(event: EventState) => void} [event]
 * @property {(presence: Presence) => void} [presence]
 * @property {(line: ChatLine) => void} [chat]
 * @property {(hint: Hint) => void} [hint]
 * @property {(receipt: Receipt) => void} [receipt]
 * @property {(link: Link, reason?: string) => void} link
 */

const CLOSED_NO_TABLE = 4404;
const CLOSED_TOO_MANY = 4429;
// In milliseconds.
const QUIET = 8000;
const PATIENCE = 4000;
// After a restart a crowd queues, and giving up would only send this page to the back.
const PATIENCE_TO_CONNECT = 30_000;
const PATIENCE_ON_WAKING = 300;
const RETRIES = [50, 500, 1000, 2000, 3000];
const RETRIES_WHEN_REFUSED = [10_000, 30_000, 60_000];
const RESEND_AFTER = 1000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Outgoing>} The latest of each type. */
  #unseen = new Map();
  /** @type {Request[]} Waiting for a link. */
  #unsent = [];
  /** @type {(Request | null)[]} One for each ping not yet answered: what was sent just before it. */
  #pings = [];
  #sent = 0;
  #caughtUp = false;
  #gone = false;
  #failures = 0;
  #timer = 0;
  #resending = 0;
  /** @type {Refusal | null} Why the server is about to turn this socket away. */
  #reason = null;
  /** @type {State["seat"]} */
  #seat = null;
  #url = "";
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    for (const type of ["online", "visibilitychange"]) addEventListener(type, () => this.#wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
  }

  /** @param {string} path What was meant for an earlier one is not sent here. */
  open(path) {
    this.#close();
    this.#unseen.clear();
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#gone = false;
    this.#connect();
  }

  /**
   * @param {Message} message
   * @param {Outgoing["isSeen"]} isSeen
   * @param {Outgoing["refused"]} refused
   */
  sendUntilSeen(message, isSeen, refused) {
    const { id, text } = this.#numbered(message);
    this.#unseen.set(message.type, { id, text, isSeen, refused });
    if (!this.#caughtUp) return;
    this.#socket?.send(text);
    this.#after(PATIENCE / 2, () => this.#probe(PATIENCE));
  }

  /**
   * For a message that would do harm if repeated. The server answers in order, so it has taken
   * the message if the pong that follows comes with no error before it.
   * @param {Message} message
   * @returns {Promise<string>} What went wrong; empty if the server took it.
   */
  sendOnce(message) {
    return new Promise((answer) => {
      this.#unsent.push({ ...this.#numbered(message), answer });
      if (this.#caughtUp) this.#sendRequests();
    });
  }

  /** Closes the socket until the page is next shown. @returns {boolean} False while it is needed. */
  rest() {
    if (this.#unseen.size || this.#unsent.length) return false;
    this.#close();
    clearTimeout(this.#timer);
    this.#timer = 0;
    return true;
  }

  /** Replaces the socket at once. */
  renew() {
    this.#drop();
    this.#connect();
  }

  /** @param {Message} message */
  #numbered(message) {
    const id = String(++this.#sent);
    return { id, text: JSON.stringify({ ...message, id }) };
  }

  #sendRequests() {
    for (const request of this.#unsent.splice(0)) {
      this.#socket?.send(request.text);
      this.#probe(PATIENCE, request);
    }
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#drop(event.code);
    this.#socket = socket;
    this.#after(PATIENCE_TO_CONNECT, () => this.#drop());
  }

  async #connectIfReachable() {
    clearTimeout(this.#timer);
    const timer = this.#timer;
    const isUp = await isReachable();
    if (this.#timer !== timer) return; // another try has begun meanwhile
    if (isUp) this.#connect();
    else this.#retryLater(RETRIES);
  }

  /** @param {{type: string} & State & Presence & ChatLine & Hint & Receipt & Refusal} message */
  #receive(message) {
    const isState = message.type === "state" || message.type === "event";
    if (this.#caughtUp || isState) this.#after(QUIET, () => this.#probe(PATIENCE));
    if (isState) this.#settle(message);
    if (message.type === "state") {
      this.#listener.state?.(message);
    } else if (message.type === "event") {
      this.#listener.event?.(/** @type {EventState} */ (/** @type {unknown} */ (message)));
    } else if (message.type === "presence") {
      this.#listener.presence?.(message);
    } else if (message.type === "chat") {
      this.#listener.chat?.(message);
    } else if (message.type === "hint") {
      this.#listener.hint?.(message);
    } else if (message.type === "receipt") {
      this.#listener.receipt?.(message);
    } else if (message.type === "pong") {
      this.#pings.shift()?.answer("");
    } else if (message.type === "error") {
      if (message.code === "members_only") location.replace(location.pathname);
      else this.#refused(message);
    }
  }

  /** @param {Refusal} error */
  #refused(error) {
    const request = this.#pings.find((each) => each?.id === error.id);
    const [type, outgoing] = [...this.#unseen].find(([, { id }]) => id === error.id) ?? [];
    if (!this.#caughtUp) {
      this.#reason = error;
    } else if (request) {
      request.answer(error.message);
    } else if (type && outgoing && error.code !== "try_again") {
      this.#unseen.delete(type);
      this.#listener.link("open");
      outgoing.refused(error);
    } else if (outgoing) {
      this.#listener.link("busy");
      clearTimeout(this.#resending);
      this.#resending = setTimeout(() => this.#resend(), RESEND_AFTER);
    }
  }

  #resend() {
    if (this.#caughtUp) for (const { text } of this.#unseen.values()) this.#socket?.send(text);
  }

  /** @param {State} state */
  #settle(state) {
    // After signing out the socket is someone else's, who must not inherit a move.
    if (state.seat !== this.#seat) this.#unseen.clear();
    this.#seat = state.seat;
    for (const [type, { isSeen }] of this.#unseen) if (isSeen(state)) this.#unseen.delete(type);
    if (!this.#caughtUp || !this.#unseen.size) this.#listener.link("open");
    if (this.#caughtUp) return;
    this.#caughtUp = true;
    this.#failures = 0;
    this.#resend();
    this.#sendRequests();
  }

  /**
   * @param {number} patience
   * @param {Request | null} request
   */
  #probe(patience, request = null) {
    this.#pings.push(request);
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#after(patience, () => this.#drop());
  }

  // After a sleep the socket may be dead and not know it, and so may one that was still opening.
  #wake() {
    if (document.hidden || this.#gone || !this.#url) return;
    this.#failures = 0;
    if (this.#caughtUp) this.#probe(PATIENCE_ON_WAKING);
    else if (this.#socket) this.renew();
    else this.#connectIfReachable();
  }

  // A dead link may take minutes to report that it closed, so its socket is not waited for.
  #close() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#caughtUp = false;
    for (const request of this.#pings.splice(0))
      request?.answer(gettext("The connection was lost, so that may not have been sent."));
  }

  #drop(code = 0) {
    const [gone, refused] = [code === CLOSED_NO_TABLE, code === CLOSED_TOO_MANY];
    this.#close();
    this.#gone = gone;
    if (refused) this.#listener.link("refused", this.#reason?.message);
    else if (gone && this.#reason?.code === "private") this.#listener.link("private");
    else this.#listener.link(gone ? "gone" : "lost");
    if (gone) clearTimeout(this.#timer);
    else this.#retryLater(refused ? RETRIES_WHEN_REFUSED : RETRIES);
  }

  /** @param {number[]} pauses */
  #retryLater(pauses) {
    const failures = this.#failures++;
    const pause = pauses[Math.min(failures, pauses.length - 1)] ?? 0;
    // The jitter keeps every table from coming back at once after a restart.
    this.#after(pause * (0.75 + Math.random() / 2), () =>
      failures ? this.#connectIfReachable() : this.#connect(),
    );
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
