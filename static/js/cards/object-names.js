// What a card is called when it is taken or thrown: many languages give it another case then.

import { pgettext } from "../i18n.js";

/** @type {Record<string, string>} */
const NAMES = {
  Ac: pgettext("object", "ace of clubs"),
  "2c": pgettext("object", "two of clubs"),
  "3c": pgettext("object", "three of clubs"),
  "4c": pgettext("object", "four of clubs"),
  "5c": pgettext("object", "five of clubs"),
  "6c": pgettext("object", "six of clubs"),
  "7c": pgettext("object", "seven of clubs"),
  "8c": pgettext("object", "eight of clubs"),
  "9c": pgettext("object", "nine of clubs"),
  Tc: pgettext("object", "ten of clubs"),
  Jc: pgettext("object", "jack of clubs"),
  Qc: pgettext("object", "queen of clubs"),
  Kc: pgettext("object", "king of clubs"),
  Ad: pgettext("object", "ace of diamonds"),
  "2d": pgettext("object", "two of diamonds"),
  "3d": pgettext("object", "three of diamonds"),
  "4d": pgettext("object", "four of diamonds"),
  "5d": pgettext("object", "five of diamonds"),
  "6d": pgettext("object", "six of diamonds"),
  "7d": pgettext("object", "seven of diamonds"),
  "8d": pgettext("object", "eight of diamonds"),
  "9d": pgettext("object", "nine of diamonds"),
  Td: pgettext("object", "ten of diamonds"),
  Jd: pgettext("object", "jack of diamonds"),
  Qd: pgettext("object", "queen of diamonds"),
  Kd: pgettext("object", "king of diamonds"),
  Ah: pgettext("object", "ace of hearts"),
  "2h": pgettext("object", "two of hearts"),
  "3h": pgettext("object", "three of hearts"),
  "4h": pgettext("object", "four of hearts"),
  "5h": pgettext("object", "five of hearts"),
  "6h": pgettext("object", "six of hearts"),
  "7h": pgettext("object", "seven of hearts"),
  "8h": pgettext("object", "eight of hearts"),
  "9h": pgettext("object", "nine of hearts"),
  Th: pgettext("object", "ten of hearts"),
  Jh: pgettext("object", "jack of hearts"),
  Qh: pgettext("object", "queen of hearts"),
  Kh: pgettext("object", "king of hearts"),
  As: pgettext("object", "ace of spades"),
  "2s": pgettext("object", "two of spades"),
  "3s": pgettext("object", "three of spades"),
  "4s": pgettext("object", "four of spades"),
  "5s": pgettext("object", "five of spades"),
  "6s": pgettext("object", "six of spades"),
  "7s": pgettext("object", "seven of spades"),
  "8s": pgettext("object", "eight of spades"),
  "9s": pgettext("object", "nine of spades"),
  Ts: pgettext("object", "ten of spades"),
  Js: pgettext("object", "jack of spades"),
  Qs: pgettext("object", "queen of spades"),
  Ks: pgettext("object", "king of spades"),
};

/** @param {string} card */
export function cardAsObject(card) {
  return NAMES[card] ?? card;
}
