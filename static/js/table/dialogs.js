// The dialogs: opening and closing them, the switches of the settings, and panes that dock beside a wide table.

import { changeSetting, onSettingsChange, setting } from "../settings.js";
import { byId, dialogById } from "./dom.js";

/** @import { Setting } from "../settings.js" */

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
  for (const input of byId("menu-dialog").querySelectorAll(".switch > input")) {
    if (!(input instanceof HTMLInputElement)) continue;
    const name = /** @type {Setting} */ (input.name);
    input.addEventListener("change", () => changeSetting(name, input.checked));
    onSettingsChange(() => {
      input.checked = setting(name);
    });
    input.checked = setting(name);
  }
}

/** The live table's shortcuts to two of the settings. */
export function listenToShortcuts() {
  byId("no-tips").addEventListener("click", () => changeSetting("tips", false));
  const showSound = () => byId("sound").setAttribute("aria-pressed", String(setting("sound")));
  byId("sound").addEventListener("click", () => changeSetting("sound", !setting("sound")));
  onSettingsChange(showSound);
  showSound();
}

/** @param {string} id That of a pane which the page has put in its dialog. */
export function dock(id) {
  const [pane, side] = [byId(id), byId("side")];
  const [dialog, home] = [pane.closest("dialog"), pane.parentElement];
  new ResizeObserver(() => {
    const isWide = side.offsetWidth > 0;
    if (isWide) dialog?.close();
    const place = isWide ? side : home;
    if (pane.parentElement !== place) place?.append(pane);
  }).observe(side);
}
