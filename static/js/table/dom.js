// Finding and making the page's elements. Text only ever enters as text.

import { gettext } from "../i18n.js";

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id */
export const buttonById = (id) => /** @type {HTMLButtonElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {HTMLElement} target
 * @param {string | number} text
 */
export function writeText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** @type {(id: string, text: string | number) => void} */
export const setText = (id, text) => writeText(byId(id), text);

/** The elements marked `data-part` inside one root, so that a page may hold several tables. */
export class Parts {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} name */
  get(name) {
    const found = this.root.querySelector(`[data-part="${name}"]`);
    if (!(found instanceof HTMLElement)) throw new Error(`The table has no part named ${name}`);
    return found;
  }

  /**
   * @param {string} name
   * @param {string | number} text
   */
  setText(name, text) {
    writeText(this.get(name), text);
  }
}

/** @param {boolean | undefined} isGuest To follow a name, which a guest may have borrowed. */
export const guestBadge = (isGuest) =>
  isGuest ? [" ", element("span", "badge", gettext("guest"))] : [];

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
