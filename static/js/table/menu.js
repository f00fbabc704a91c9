// The dialogs that only show something: the menu, the score sheet and the pile.

import { changeSetting, onSettingsChange, setting } from "../settings.js";
import { byId, dialogById } from "./dom.js";

export function listenToMenu() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () =>
      dialogById(opener.getAttribute("data-opens") ?? "").showModal(),
    );
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // The dialog's content fills it, so only a click on the backdrop lands on the dialog itself.
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close(""));
  }
  const showSound = () => byId("sound").setAttribute("aria-pressed", String(setting("sound")));
  byId("sound").addEventListener("click", () => changeSetting("sound", !setting("sound")));
  onSettingsChange(showSound);
  showSound();
}
