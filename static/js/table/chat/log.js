// The chat's lines: a pane beside a wide table, and elsewhere a dialog, a bubble and an unread mark.
// A line can be reported to the site's staff, or its author blocked.

import { gettext, interpolate, ngettext } from "../../i18n.js";
import {
  changeSetting,
  onSettingsChange,
  recallMap,
  rememberMap,
  setting,
} from "../../settings.js";
import { announce } from "../announcements.js";
import { dock } from "../dialogs.js";
import { byId, element, guestBadge, setText } from "../dom.js";
import { ask } from "../play/questions.js";
import { playSound } from "../sound.js";

/** @import { Connection } from "../connection.js" */
/** @import { Channel, ChatLine, Seat } from "../state.js" */

/**
 * @typedef {object} Reader
 * @property {boolean} isPlayer
 * @property {boolean} isOver Whether the game is.
 * @property {boolean} [isOnlooker]
 * @property {boolean} [playsComputer]
 */

const MARKS_REMEMBERED = 40;

/** @returns {Map<string, number>} */
const stored = () => recallMap("chat-read");

/**
 * How far each channel has been read, so that a reload does not make old lines new. The server
 * keeps the mark of the players' channel too, for the lobby and for other devices.
 */
class ReadMarks {
  #table;
  #marks = stored();
  /** It is NaN where the server keeps none. */
  #onServer = Number(byId("chat").dataset.read);

  /** @param {string} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {ChatLine} line */
  has({ channel, number }) {
    if (channel === "players" && number <= this.#onServer) return true;
    return number <= (this.#marks.get(`${this.#table} ${channel}`) ?? 0);
  }

  /** @param {ChatLine} line It is read, and so is all before it. */
  add(line) {
    if (this.has(line)) return;
    this.#marks = stored().set(`${this.#table} ${line.channel}`, line.number);
    rememberMap("chat-read", this.#marks, MARKS_REMEMBERED);
  }

  /**
   * @param {Connection} connection
   * @param {number} number
   */
  async tellServer(connection, number) {
    const before = this.#onServer;
    if (!(number > before)) return;
    this.#onServer = number;
    if (await connection.sendOnce({ type: "read", number })) this.#onServer = before;
  }
}

const BUBBLE_MS = 5000;
const NEAR_THE_END = 60;

/** @param {ChatLine} line */
function entry({ number, name, guest, text, mine }) {
  const speaker = element("span", "speaker", element("bdi", "", name), ...guestBadge(guest));
  const line = element("li", mine ? "mine" : "", speaker, " ", element("bdi", "said", text));
  line.dataset.number = String(number);
  const report = /** @type {HTMLTemplateElement} */ (byId("report-button"));
  if (!mine) line.append(report.content.cloneNode(true));
  return line;
}

export class Chat {
  /** @type {Channel} The one on show. */
  channel = "players";
  /** @type {Connection | null} */
  connection = null;
  /** @type {Map<number, {line: ChatLine, node: HTMLElement}>} Lines come again after a lost link. */
  #lines = new Map();
  /** @type {Reader | null} */
  #reader = null;
  /** @type {Set<number>} Heard, and taken off show. */
  #cleared = new Set();
  #bubbleTimers = { far: 0, near: 0 };
  #hasBeenWatched = false;
  #read;
  #seatOf;

  /**
   * @param {string} table Or the event.
   * @param {(line: ChatLine) => Seat | null} seatOf Where its author sits, at the table on show.
   */
  constructor(table, seatOf = (line) => line.seat ?? null) {
    this.#read = new ReadMarks(table);
    this.#seatOf = seatOf;
    dock("chat");
    new ResizeObserver(() => this.#render(true)).observe(byId("chat-log"));
    document.addEventListener("visibilitychange", () => this.#render());
    onSettingsChange(() => this.#render());
    byId("mute").addEventListener("click", () => changeSetting("muteChat", !setting("muteChat")));
    for (const channel of /** @type {const} */ (["players", "spectators"])) {
      byId(`${channel}-channel`).addEventListener("click", () => {
        this.channel = channel;
        this.#render(true);
      });
    }
  }

  /** @param {Reader} reader */
  follow(reader) {
    if (reader.isPlayer !== this.#reader?.isPlayer)
      this.channel = reader.isPlayer ? "players" : "spectators";
    this.#reader = reader;
    this.#render();
  }

  /** @param {number} watchers Once anyone has come, the chat stays. */
  watchedBy(watchers) {
    this.#hasBeenWatched ||= watchers > 0;
    this.#render();
  }

  /**
   * @param {ChatLine} line
   * @param {boolean} isLive Not so for what was said before the page opened.
   * @returns {boolean} Whether it is new to this page.
   */
  hear(line, isLive) {
    if (this.#lines.has(line.number)) return false;
    this.#lines.set(line.number, { line, node: entry(line) });
    const isNew = !this.#cleared.has(line.number);
    const isNews = isNew && isLive && !line.mine && !setting("muteChat");
    // What the spectators said reaches the players all at once, so it only leaves a mark.
    if (isNews && (line.channel === "players" || !this.#reader?.isPlayer)) this.#tell(line);
    if (line.mine) this.#read.add(line);
    this.#render(line.mine);
    return isNew;
  }

  /** After a block. The next socket brings back the lines that may still be read. */
  clear() {
    for (const number of this.#lines.keys()) this.#cleared.add(number);
    this.#lines.clear();
    this.#render();
  }

  /** @param {ChatLine} line */
  #tell(line) {
    const { name, guest, text, channel } = line;
    const sentence = guest ? gettext("%(name)s (guest): %(text)s") : gettext("%(name)s: %(text)s");
    const said = interpolate(sentence, { name, text });
    announce(said);
    playSound("chat");
    const hasBubbles = document.getElementById("near-plate"); // a tournament's page has no seats
    if (channel !== "players" || byId("chat").offsetParent || !hasBubbles) return;
    // A player who is not at this table speaks from across it, by name.
    const seat = this.#seatOf(line);
    const side = byId("near-plate").dataset.seat === String(seat) ? "near" : "far";
    const bubble = byId(`${side}-bubble`);
    bubble.replaceChildren(element("bdi", "", seat === null ? said : text));
    bubble.classList.toggle("from-afar", seat === null);
    clearTimeout(this.#bubbleTimers[side]);
    this.#bubbleTimers[side] = setTimeout(() => bubble.replaceChildren(), BUBBLE_MS);
  }

  #render(toTheEnd = false) {
    const isQuiet = !this.#hasBeenWatched && !this.#lines.size;
    const isAlone = isQuiet && Boolean(this.#reader?.playsComputer);
    if (this.#reader) document.getElementById("table")?.classList.toggle("alone", isAlone);
    const muted = setting("muteChat");
    const heard = [...this.#lines.values()].filter(({ line }) => line.mine || !muted);
    const shown = heard.filter(({ line }) => line.channel === this.channel);
    const [log, list] = [byId("chat-log"), byId("chat-lines")];
    const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    const nodes = shown.map(({ node }) => node);
    if (nodes.length !== list.children.length || nodes[0] !== list.firstElementChild)
      list.replaceChildren(...nodes);
    if (toTheEnd || wasAtTheEnd) log.scrollTop = log.scrollHeight;
    const last = shown.at(-1);
    if (last && log.offsetParent && !document.hidden) this.#read.add(last.line);
    this.#reportRead(muted);

    const lines = heard.map(({ line }) => line);
    this.#renderUnread(lines.filter((line) => !this.#read.has(line)));
    byId("chat-channels").hidden =
      !this.#reader?.isPlayer ||
      (this.channel === "players" && lines.every((line) => line.channel === "players"));
    byId("mute").setAttribute("aria-pressed", String(muted));
    byId("open-chat").classList.toggle("muted", muted);
    for (const id of ["phrases", "chat-form"]) byId(id).hidden = Boolean(this.#reader?.isOnlooker);
    setText("chat-note", this.#note());
  }

  /** @param {boolean} muted What is hidden must not keep calling from the lobby. */
  #reportRead(muted) {
    const latest = [...this.#lines.values()].findLast(
      ({ line }) => line.channel === "players" && (muted || this.#read.has(line)),
    );
    if (latest && this.connection) this.#read.tellServer(this.connection, latest.line.number);
  }

  /** @param {ChatLine[]} unread */
  #renderUnread(unread) {
    const count = unread.length;
    setText("unread", count > 9 ? "9+" : count || "");
    const label = ngettext("Chat: %(count)s unread line", "Chat: %(count)s unread lines", count);
    byId("open-chat").ariaLabel = count ? interpolate(label, { count }) : gettext("Chat");
    for (const channel of ["players", "spectators"]) {
      byId(`${channel}-channel`).setAttribute("aria-pressed", String(channel === this.channel));
      setText(`${channel}-unread`, unread.filter((line) => line.channel === channel).length || "");
    }
  }

  #note() {
    if (setting("muteChat")) return gettext("Muted: what others write is hidden.");
    if (this.#reader?.isOnlooker)
      return gettext("You see a player's cards, so you cannot write here.");
    if (this.channel === "players") return gettext("Only the players can read this.");
    return this.#reader?.isOver
      ? gettext("The spectators and the players can read this.")
      : gettext("The players can read this only after the match.");
  }
}

/**
 * @param {Connection} connection The chat's.
 * @param {Chat} chat
 * @param {Connection} atTable Where the opponent sits.
 */
export function listenToReports(connection, chat, atTable = connection) {
  /** @param {number} [number] */
  async function block(number) {
    const { askToBlock } = await import("./blocking.js");
    if (!(await askToBlock(number ? connection : atTable, number))) return;
    chat.clear();
    connection.renew();
  }
  document.getElementById("block")?.addEventListener("click", () => block());
  byId("chat-lines").addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest(".report") : null;
    const line = button?.parentElement;
    if (!button || !line) return;
    setText("report-text", line.querySelector(".said")?.textContent ?? "");
    const [answer, number] = [await ask("report-dialog"), Number(line.dataset.number)];
    if (answer === "block") await block(number);
    if (answer !== "report") return;
    const problem = await connection.sendOnce({ type: "report", number });
    setText("chat-problem", problem);
    if (problem) return;
    button.remove();
    line.querySelector(".speaker")?.append(` · ${gettext("Reported")}`);
    announce(gettext("Reported"));
  });
}
