// Cards as elements. The page names the sprite, whose address holds a hash, in <meta name="card-sprite">.

import { cardName } from "./names.js";

export const BACK = "back";
export const ASPECT = 1.4;

const SVG = "http://www.w3.org/2000/svg";
const sprite = document.querySelector("meta[name=card-sprite]")?.getAttribute("content");

/** @param {string} card A card as written in a move, or BACK. */
export function cardArt(card) {
  const art = document.createElementNS(SVG, "svg");
  art.classList.add("card");
  art.dataset.card = card;
  art.setAttribute("aria-hidden", "true");
  art.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${sprite}#${card}`);
  return art;
}

/** @param {string[]} cards Drawn overlapping, and read out as one picture. */
export function cardFan(cards) {
  const fan = document.createElement("span");
  fan.className = "card-fan";
  fan.setAttribute("role", "img");
  fan.setAttribute("aria-label", cards.map(cardName).join(", "));
  fan.append(...cards.map(cardArt));
  return fan;
}
