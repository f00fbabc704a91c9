// Keeps the suggested plan and its time true to the answers. The server works them out.

import { gettext } from "../i18n.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-tournament"));
const plan = /** @type {HTMLElement} */ (document.getElementById("plan"));
const NOT_ASKED = ["csrfmiddlewaretoken", "name", "title"];
const TYPING_MS = 200;

function question() {
  const answers = [...new FormData(form)].filter(([name]) => !NOT_ASKED.includes(name));
  return String(new URLSearchParams(answers.map(([name, value]) => [name, String(value)])));
}

let asked = "";
let timer = 0;

async function update() {
  const mine = question();
  if (mine === asked) return;
  asked = mine;
  plan.setAttribute("aria-busy", "true");
  /** @type {{html: string, labels: Record<string, string>} | null} */
  const advice = await fetch(`${form.dataset.plan}?${mine}`)
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  if (mine !== asked) return;
  plan.removeAttribute("aria-busy");
  if (!advice) {
    asked = "";
    plan.textContent = gettext("The time cannot be worked out while the server does not answer.");
    return;
  }
  plan.innerHTML = advice.html;
  for (const [name, label] of Object.entries(advice.labels))
    form.querySelector(`[name=${name}] [value=""]`)?.replaceChildren(label);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, TYPING_MS);
});
// A browser may have put earlier answers back.
for (const type of ["pageshow", "online"]) addEventListener(type, update);
