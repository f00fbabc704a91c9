// Words that explain themselves. The meanings are those of the glossary in the rules dialog.

import { byId, element } from "./dom.js";

const MARGIN = 8;

/**
 * @param {string} name Its meaning is the element #meaning-NAME.
 * @param {string} text
 */
export function term(name, text) {
  const word = element("span", "explained", text);
  word.tabIndex = 0;
  word.setAttribute("role", "button");
  word.setAttribute("aria-describedby", `meaning-${name}`);
  return word;
}

/** @param {string} sentence With terms marked as in "your [liekās kārtis|deadwood]". */
export function withTerms(sentence) {
  return sentence.split(/\[(.+?)\]/).map((part, index) => {
    const [text = "", name = ""] = part.split("|");
    return index % 2 ? term(name, text) : part;
  });
}

/** @param {EventTarget | null} target */
function explain(target) {
  const word = target instanceof Element ? target.closest(".explained") : null;
  const note = byId("definition");
  note.hidden = !word;
  if (!word) return;
  const meaning = byId(word.getAttribute("aria-describedby") ?? "");
  const title = element("b", "", meaning.previousElementSibling?.textContent ?? "");
  note.replaceChildren(title, meaning.textContent ?? "");
  const { x, width, top, bottom } = word.getBoundingClientRect();
  const left = Math.min(x + (width - note.offsetWidth) / 2, innerWidth - note.offsetWidth - MARGIN);
  const above = top - note.offsetHeight - MARGIN;
  note.style.left = `${Math.max(left, MARGIN)}px`;
  note.style.top = `${above < MARGIN ? bottom + MARGIN : above}px`;
}

export function listenToTerms() {
  for (const type of ["click", "focusin"]) addEventListener(type, ({ target }) => explain(target));
  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "mouse") explain(target);
  });
  addEventListener("pointerdown", () => explain(null));
  addEventListener("resize", () => explain(null));
  addEventListener("keydown", ({ key, target }) =>
    explain(key === "Enter" || key === " " ? target : null),
  );
}
