// How far each channel has been read, so that a reload does not make old lines new.

import { recall, remember } from "../../settings.js";

/** @import { ChatLine } from "../state.js" */

const MARKS_REMEMBERED = 40;

/** @returns {Map<string, number>} */
function stored() {
  try {
    return new Map(JSON.parse(recall("chat-read") ?? "[]"));
  } catch {
    return new Map();
  }
}

export class ReadMarks {
  #table;
  #marks = stored();

  /** @param {string} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {ChatLine} line */
  has({ channel, number }) {
    return number <= (this.#marks.get(`${this.#table} ${channel}`) ?? 0);
  }

  /** @param {ChatLine} line It is read, and so is all before it. */
  add(line) {
    if (this.has(line)) return;
    this.#marks = stored().set(`${this.#table} ${line.channel}`, line.number);
    remember("chat-read", JSON.stringify([...this.#marks].slice(-MARKS_REMEMBERED)));
  }
}
