/** The buttons of templates/_share.html. */

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} whether its text reached the clipboard
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no Clipboard API, but may still copy a selection.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/** @param {Element} share */
function wire(share) {
  const field = /** @type {HTMLInputElement} */ (share.querySelector("input"));
  const status = /** @type {HTMLElement} */ (share.querySelector(".share-status"));
  const copyButton = /** @type {HTMLButtonElement} */ (share.querySelector("[data-share-copy]"));
  const shareButton = /** @type {HTMLElement} */ (share.querySelector("[data-share-native]"));

  if (!copyButton?.disabled || !shareButton || !status) return; // wired already, or not all parsed

  field.addEventListener("click", () => field.select());
  copyButton.addEventListener("click", async () => {
    const copied = await copy(field);
    status.textContent = (copied ? status.dataset.copied : status.dataset.failed) ?? "";
    if (copied) copyButton.focus();
  });

  copyButton.disabled = false;
  shareButton.hidden = !("share" in navigator);
  shareButton.addEventListener("click", () => {
    navigator.share({ url: field.value }).catch((error) => {
      if (error.name !== "AbortError") copyButton.click();
    });
  });
}

// This script may run before the rest of the page is parsed.
const wireAll = () => document.querySelectorAll("[data-share]").forEach(wire);
wireAll();
document.addEventListener("DOMContentLoaded", wireAll);
