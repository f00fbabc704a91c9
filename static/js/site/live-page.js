// Keeps a page's sections current. The server builds their HTML: see games/runtime/live_pages.py.

import { isReachable } from "../reachable.js";
import { patch } from "./patch.js";

const LONGEST_RETRY_MS = 10_000;

/**
 * @typedef {object} Hooks
 * @property {(section: HTMLElement) => void} adjust Alters a section before it is shown.
 * @property {() => void} changed
 * @property {(isOffline: boolean) => void} link
 */

export class LivePage {
  /** @type {Map<string, string[]>} Each section's lines, as last sent. */
  #sections = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #retry = 0;
  #root;
  #hooks;

  /**
   * @param {HTMLElement} root Names its socket in `data-socket`, and each section in `data-key`.
   * @param {Hooks} hooks
   */
  constructor(root, hooks) {
    this.#root = root;
    this.#hooks = hooks;
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    this.#connect();
  }

  /** @param {string} name */
  render(name) {
    const lines = this.#sections.get(name);
    const shown = this.#root.querySelector(`[data-section][data-key="${name}"]`);
    if (!lines || !shown) return;
    const template = document.createElement("template");
    template.innerHTML = lines.join("\n"); // the server's templates have escaped it
    const section = /** @type {HTMLElement} */ (template.content.firstElementChild);
    const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value");
    for (const field of section.querySelectorAll("[name=csrfmiddlewaretoken]"))
      field.setAttribute("value", token ?? "");
    this.#hooks.adjust(section);
    patch(shown, section);
  }

  /** @param {{type: string, code?: string, name: string, lines: (string | number)[]}} message */
  #receive({ type, code, name, lines }) {
    if (code === "members_only" || code === "private") location.replace(location.pathname);
    if (code === "not_found" && this.#socket) this.#socket.onclose = null; // gone for good
    if (type !== "section") return;
    const earlier = this.#sections.get(name) ?? [];
    const whole = lines.map((line) => (typeof line === "number" ? (earlier[line] ?? "") : line));
    this.#sections.set(name, whole);
    this.#failures = 0;
    this.#hooks.link(false);
    this.render(name);
    this.#hooks.changed();
  }

  #connect() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.#root.dataset.socket);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retryLater();
  }

  #retryLater() {
    this.#failures += 1;
    this.#hooks.link(this.#failures > 1);
    // The jitter spreads out the crowd that returns after a restart.
    const wait = Math.min(250 * 2 ** this.#failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connectIfReachable(), wait);
  }

  async #connectIfReachable() {
    clearTimeout(this.#retry);
    const closed = this.#socket;
    const isUp = await isReachable();
    if (this.#socket !== closed) return;
    clearTimeout(this.#retry);
    if (isUp) this.#connect();
    else this.#retryLater();
  }

  /** A phone that slept may hold a socket that looks open and is dead. */
  #wake() {
    if (document.hidden || this.#socket?.readyState === WebSocket.CONNECTING) return;
    if (this.#failures) this.#connectIfReachable();
    else this.#connect();
  }
}
