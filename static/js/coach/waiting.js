// A lesson whose hand is not reviewed yet: ask for the review, and show the lesson once it is there.

import { byId, setText } from "../table/dom.js";

const [FIRST_PAUSE, LONGEST_PAUSE] = [200, 3000];

/** @param {HTMLFormElement} form It has the page's address, and the token for a POST. */
export function awaitReview(form) {
  /**
   * @param {boolean} asks
   * @param {number} pause
   */
  async function poll(asks, pause) {
    const request = asks ? { method: "POST", body: new FormData(form) } : {};
    const answer = await fetch(`${form.action}?ready`, request)
      .then((response) => response.json())
      .catch(() => null);
    byId("unreachable").hidden = answer !== null;
    setText("awaited-problem", answer?.problem ?? "");
    byId("ask-again").hidden = !answer?.problem;
    if (answer?.ready) location.reload();
    else if (!answer?.problem)
      setTimeout(poll, pause, asks && !answer, Math.min(pause * 1.15, LONGEST_PAUSE));
  }

  byId("ask-again").addEventListener("click", () => poll(true, FIRST_PAUSE));
  poll(true, FIRST_PAUSE);
}
