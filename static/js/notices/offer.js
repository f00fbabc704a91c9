// Offers notices at a moment when they help. A page loads this only when that moment has come: it
// includes templates/notices/_offer_here.html, or calls `offerAfterMove`.

import { listenToTurnOn, post } from "./subscribing.js";

let hasOffered = false;

/** @param {string} moment @returns {Promise<HTMLElement | null>} Null if none is to be made. */
async function fetchOffer(moment) {
  if (hasOffered) return null;
  hasOffered = true;
  const answer = await fetch(`/notices/offer/${moment}/`).catch(() => null);
  const html = answer?.ok ? await answer.text() : "";
  const offer = new DOMParser().parseFromString(html, "text/html").querySelector("div");
  const form = offer?.querySelector("form");
  if (!offer || !form) return null;
  await loadStyle();
  listenToTurnOn(form, () => form.querySelector(".actions")?.remove());
  const decline = /** @type {HTMLButtonElement} */ (form.elements.namedItem("decline"));
  decline.addEventListener("click", () => {
    offer.remove();
    post(form, decline.value).catch(() => null); // offline, it is made once more
  });
  return offer;
}

function loadStyle() {
  const href = new URL("../../css/notices.css", import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((loaded) => link.addEventListener("load", loaded));
}

/** It lies over the backs of the far cards, and goes at the next touch of the table. */
export async function offerAfterMove() {
  const offer = await fetchOffer("turn");
  if (!offer) return;
  offer.classList.add("paper");
  document.querySelector(".banners")?.append(offer);
  document.getElementById("board")?.addEventListener("pointerdown", () => offer.remove());
}

const place = document.querySelector("[data-notice-offer]");
if (place instanceof HTMLElement) {
  fetchOffer(place.dataset.noticeOffer ?? "").then((offer) => {
    if (offer) place.append(offer);
    place.hidden = !offer;
    hasOffered = false; // a slow match is another matter, and the server knows of a "no"
  });
}
