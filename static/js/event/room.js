// The waiting room of templates/event/_room.html: who has which place, and filling the rest.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { patch } from "../site/patch.js";
import { byId, element, setText } from "../table/dom.js";
import { nameWithBadge } from "../table/render/sheet.js";
import { includesMe, playerAt, sidesOf } from "./state.js";

/** @import { EventState } from "./state.js" */

/**
 * Sends a form without leaving the page. What it changes comes over the socket.
 * @param {string} id
 * @param {HTMLElement | null} button
 * @returns {Promise<string>} What went wrong, if anything did.
 */
export async function send(id, button = null) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
    return response.ok ? "" : (await response.json()).message;
  } catch {
    return gettext("That was not sent. Please try again.");
  }
}

/**
 * @param {EventState} event
 * @param {number} place
 * @param {number[]} side
 */
function placeRow(event, place, side) {
  const player = playerAt(event, place);
  if (player) {
    const you = place === event.player ? [element("span", "badge accent", gettext("you"))] : [];
    return element("li", "", ...nameWithBadge(player), ...you);
  }
  const row = element("li", "free", element("span", "", gettext("Free place")));
  const mayMove =
    event.player === null
      ? event.organiser
      : event.format === "partners" && !includesMe(event, side);
  const button = element("button", "button", gettext("Sit here"));
  if (mayMove) row.append(Object.assign(button, { name: "place", value: place }));
  return row;
}

/** @param {EventState} event */
function places(event) {
  const sides = sidesOf(event);
  const groups = event.format === "partners" ? sides : [sides.flat()];
  const [ours, theirs] = groups.map((side) =>
    element("ul", "", ...side.map((place) => placeRow(event, place, side))),
  );
  const rest = theirs ? [element("p", "eyebrow", gettext("against")), theirs] : [];
  return Object.assign(element("div", "places", ours, ...rest), { id: "places" });
}

/**
 * @param {EventState} event
 * @param {string} awaited Whom the first deal waits for, once the places are full.
 */
export function renderRoom(event, awaited) {
  const people = event.players.flatMap((player, place) => (player && !player.bot ? [place] : []));
  const free = event.places - event.players.filter(Boolean).length;
  const isMember = event.player !== null || event.organiser;
  const wanted = ngettext(
    "Waiting for %(count)s more player",
    "Waiting for %(count)s more players",
    free,
  );
  setText(
    "room-status",
    free ? interpolate(wanted, { count: free }) : awaited || gettext("Dealing…"),
  );
  patch(byId("places"), places(event));
  const most = Number(byId("computers-form").dataset.most);
  const shown = {
    "room-open": free > 0,
    "room-full": !free,
    "room-other-table": !free && event.format === "partners" && event.player === null,
    "room-invite": free > 0 && isMember,
    "computers-form": free > 0 && isMember && event.places - people.length <= most,
    "computers-note":
      people.length === 2 && event.sides[people[0]] !== event.sides[people[1]] && most > 1,
    "leave-room": free > 0 && event.player !== null && !event.organiser,
    "room-notices": free > 0 && event.player !== null,
    "cancel-game": free > 0 && event.organiser,
    "leave-full-room": !free && event.player !== null,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

export function listenToRoom() {
  for (const id of ["place-form", "computers-form"]) {
    byId(id).addEventListener("submit", async (submit) => {
      submit.preventDefault();
      setText("room-problem", await send(id, submit.submitter));
    });
  }
}
