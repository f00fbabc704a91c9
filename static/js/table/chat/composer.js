// Writing in the chat. What was typed stays in its field until the server has taken it.

import { gettext } from "../../i18n.js";
import { byId, dialogById, inputById, setText } from "../dom.js";

/** @import { Connection } from "../connection.js" */
/** @import { ChatLine } from "../state.js" */
/** @import { Chat } from "./log.js" */

const COUNT_FROM = 50;
const DRAFT = "ginrummy.draft";

/** @returns {Promise<string>} Why the name was not taken; empty if it was. */
async function takeName() {
  const form = /** @type {HTMLFormElement} */ (byId("chat-form"));
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
    const answer = await response.json();
    if (!response.ok) return answer.message;
    for (const token of document.querySelectorAll("[name=csrfmiddlewaretoken]"))
      token.setAttribute("value", answer.csrf_token);
    return "";
  } catch {
    return gettext("That was not sent. Please try again.");
  }
}

export class Composer {
  #field = inputById("chat-text");
  /** @type {string | null} Typed and sent, with no word yet that it arrived. */
  #unconfirmed = null;
  #busy = false;
  #connection;
  #chat;

  /**
   * @param {Connection} connection
   * @param {Chat} chat
   */
  constructor(connection, chat) {
    this.#connection = connection;
    this.#chat = chat;
    this.#field.addEventListener("input", () => this.#count());
    byId("chat-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#busy || !this.#field.value.trim()) return;
      this.#unconfirmed = this.#field.value;
      if (await this.#say(this.#unconfirmed)) this.#confirm();
    });
    for (const phrase of byId("phrases").children) {
      phrase.addEventListener("click", async () => {
        if (!this.#busy && (await this.#say(phrase.textContent ?? "")))
          dialogById("chat-dialog").close();
      });
    }
  }

  get isWriting() {
    return this.#field.value.trim() !== "";
  }

  /**
   * A half-typed line outlives a reload, and goes along to a rematch. Storage may be refused.
   * @param {string} table
   * @param {() => string | null | undefined} rematch
   */
  keepDraft(table, rematch) {
    addEventListener("pagehide", () => {
      const draft = { tables: [table, rematch()], text: this.#field.value };
      try {
        sessionStorage.setItem(DRAFT, JSON.stringify(draft));
      } catch {}
    });
    try {
      const { tables, text } = JSON.parse(sessionStorage.getItem(DRAFT) ?? "");
      if (tables.includes(table)) this.#field.value ||= text;
    } catch {}
  }

  /** @param {ChatLine} line It may have arrived although the link was lost before the answer. */
  hear({ mine, text }) {
    if (mine && text === this.#unconfirmed?.trim()) this.#confirm();
  }

  #confirm() {
    const sent = this.#unconfirmed;
    this.#unconfirmed = null;
    if (sent && this.#field.value.startsWith(sent))
      this.#field.value = this.#field.value.slice(sent.length);
    setText("chat-problem", "");
    this.#count();
  }

  #count() {
    const left = this.#field.maxLength - this.#field.value.length;
    setText("chat-room", left <= COUNT_FROM ? left : "");
  }

  /** @param {string} text */
  async #say(text) {
    const message = { type: "chat", text, channel: this.#chat.channel };
    this.#setBusy(true);
    setText("chat-problem", "");
    const problem = (await this.#introduce()) || (await this.#connection.sendOnce(message));
    setText("chat-problem", problem);
    this.#setBusy(false);
    return !problem;
  }

  async #introduce() {
    if (byId("chat-naming").hidden) return "";
    const name = inputById("chat-name");
    const problem = name.value.trim() ? await takeName() : gettext("Choose a name to chat.");
    (problem ? name : this.#field).focus();
    if (problem) return problem;
    byId("chat-naming").hidden = true;
    // A socket is whoever opened it.
    this.#connection.renew();
    return "";
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    byId("chat-send").setAttribute("aria-disabled", String(busy));
  }
}
