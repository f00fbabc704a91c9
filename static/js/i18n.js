// Translations, from the catalog that base.html loads. Pass literal strings, so that they can be extracted.

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

/** @returns {Catalog | undefined} Missing if the script failed to load; the page then speaks English. */
const catalog = () => /** @type {{django?: Catalog}} */ (globalThis).django;

/** @param {string} text */
export function gettext(text) {
  return catalog()?.gettext(text) ?? text;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  return catalog()?.ngettext(one, many, count) ?? (count === 1 ? one : many);
}

/**
 * @param {string} context
 * @param {string} text
 */
export function pgettext(context, text) {
  return catalog()?.pgettext(context, text) ?? text;
}

/**
 * Fills each `%(name)s` in a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s/g, (placeholder, name) => String(values[name] ?? placeholder));
}
