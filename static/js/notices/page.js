// The page on which a player chooses their notices.

import { listenToTurnOn, obstacle, say } from "./subscribing.js";

const form = document.querySelector("form.turn-on");
if (form instanceof HTMLFormElement) {
  listenToTurnOn(form, () => location.reload());
  const why = obstacle(form);
  if (why) {
    say(form, why);
    form.querySelector(".actions")?.remove();
  }
}
