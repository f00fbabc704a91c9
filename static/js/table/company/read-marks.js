// How far each channel has been read, so that a reload does not make old lines new.

import { recallMap, rememberMap } from "../../settings.js";

/** @import { ChatLine } from "../state.js" */

const MARKS_REMEMBERED = 40;

/** @returns {Map<string, number>} */
const stored = () => recallMap("chat-read");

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
    rememberMap("chat-read", this.#marks, MARKS_REMEMBERED);
  }
}
