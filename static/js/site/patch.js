/** Updates a part of the page in place, so that what did not change keeps its focus and its hover. */

/** @param {Node} node */
const identity = (node) =>
  node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key ?? ""}` : node.nodeName;

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchNode(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (!(shown instanceof Element && wanted instanceof Element)) {
    shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) shown.setAttribute(name, value);
  patchChildren(shown, wanted);
}

/**
 * @param {Element} shown
 * @param {Node} wanted
 */
function patchChildren(shown, wanted) {
  const spare = [...shown.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const index = spare.findIndex((node) => identity(node) === identity(child));
    const [kept] = index < 0 ? [] : spare.splice(index, 1);
    if (kept) patchNode(kept, child);
    return kept ?? child;
  });
  for (const node of spare) node.remove();
  children.forEach((child, index) => {
    const occupant = shown.childNodes[index] ?? null;
    if (occupant !== child) shown.insertBefore(child, occupant);
  });
}

/**
 * Makes `shown` like `wanted`. Siblings that may change places need a `data-key`.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function patch(shown, wanted) {
  const focused = document.activeElement;
  patchNode(shown, wanted);
  // Moving a node drops its focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}
