// What cards are called. Each name is a string of its own, because languages inflect rank and suit together.

import { gettext } from "../i18n.js";

/** @type {Record<string, string>} */
const NAMES = {
  Ac: gettext("ace of clubs"),
  "2c": gettext("two of clubs"),
  "3c": gettext("three of clubs"),
  "4c": gettext("four of clubs"),
  "5c": gettext("five of clubs"),
  "6c": gettext("six of clubs"),
  "7c": gettext("seven of clubs"),
  "8c": gettext("eight of clubs"),
  "9c": gettext("nine of clubs"),
  Tc: gettext("ten of clubs"),
  Jc: gettext("jack of clubs"),
  Qc: gettext("queen of clubs"),
  Kc: gettext("king of clubs"),
  Ad: gettext("ace of diamonds"),
  "2d": gettext("two of diamonds"),
  "3d": gettext("three of diamonds"),
  "4d": gettext("four of diamonds"),
  "5d": gettext("five of diamonds"),
  "6d": gettext("six of diamonds"),
  "7d": gettext("seven of diamonds"),
  "8d": gettext("eight of diamonds"),
  "9d": gettext("nine of diamonds"),
  Td: gettext("ten of diamonds"),
  Jd: gettext("jack of diamonds"),
  Qd: gettext("queen of diamonds"),
  Kd: gettext("king of diamonds"),
  Ah: gettext("ace of hearts"),
  "2h": gettext("two of hearts"),
  "3h": gettext("three of hearts"),
  "4h": gettext("four of hearts"),
  "5h": gettext("five of hearts"),
  "6h": gettext("six of hearts"),
  "7h": gettext("seven of hearts"),
  "8h": gettext("eight of hearts"),
  "9h": gettext("nine of hearts"),
  Th: gettext("ten of hearts"),
  Jh: gettext("jack of hearts"),
  Qh: gettext("queen of hearts"),
  Kh: gettext("king of hearts"),
  As: gettext("ace of spades"),
  "2s": gettext("two of spades"),
  "3s": gettext("three of spades"),
  "4s": gettext("four of spades"),
  "5s": gettext("five of spades"),
  "6s": gettext("six of spades"),
  "7s": gettext("seven of spades"),
  "8s": gettext("eight of spades"),
  "9s": gettext("nine of spades"),
  Ts: gettext("ten of spades"),
  Js: gettext("jack of spades"),
  Qs: gettext("queen of spades"),
  Ks: gettext("king of spades"),
};

/** @param {string} card */
export function cardName(card) {
  return NAMES[card] ?? card;
}
