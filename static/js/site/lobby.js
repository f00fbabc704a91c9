// The home and watch pages: live lists, and a count in the title of what waits for the player.

import { LivePage } from "./live-page.js";

const lists = /** @type {HTMLElement} */ (document.getElementById("lists"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
const title = document.title;

/** @param {Element} element */
const keyOf = (element) => element.getAttribute("data-key") ?? "";
const myTables = () => [...lists.querySelectorAll("[data-key=mine] li")].map(keyOf);
let mine = myTables();

/** @param {HTMLElement} section Everybody gets the same public lists, own tables and all. */
function leaveOutMine(section) {
  if (!("others" in section.dataset)) return;
  for (const row of section.querySelectorAll("li")) if (mine.includes(keyOf(row))) row.remove();
  const isEmpty = !section.querySelector("li");
  if (!section.querySelector(".empty")) section.hidden = isEmpty;
  section.querySelector("ul")?.toggleAttribute("hidden", isEmpty);
  section.querySelector(".empty")?.toggleAttribute("hidden", !isEmpty);
}

function changed() {
  if (myTables().join() !== mine.join()) {
    mine = myTables();
    for (const section of lists.querySelectorAll("[data-others]")) page.render(keyOf(section));
  }
  const turns = lists.querySelectorAll("[data-my-turn]").length;
  document.title = turns ? `(${turns}) ${title}` : title;
}

const page = new LivePage(lists, {
  adjust: leaveOutMine,
  changed,
  link: (isOffline) => offline.toggleAttribute("hidden", !isOffline),
});
changed();
