/** Markup in which every value stays text. */

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
const WORD_JOINER = "\u2060";

class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(written).join("");
  if (value === false || value === null || value === undefined) return "";
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

/**
 * A template tag. Lists are joined, and `false`, `null` and `undefined` leave nothing.
 * @param {TemplateStringsArray} parts
 * @param {unknown[]} values
 */
export function html(parts, ...values) {
  return new Markup(String.raw({ raw: parts }, ...values.map(written)));
}

/**
 * The chat makes rolls of `[[1d6]]` and links of `@UUID[...]`. An invisible character breaks those patterns, which
 * escaping may not.
 * @param {string} text
 */
export function inert(text) {
  return text.replace(/\[|(?<=:)\/\//g, `${WORD_JOINER}$&`);
}
