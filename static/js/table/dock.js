// A pane stands beside a wide table, and in a dialog elsewhere.

import { byId } from "./dom.js";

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
