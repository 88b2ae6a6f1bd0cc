/** The controls from which the form for a house rule is put together. */

import { h } from "../dom.js";
import { build } from "../forms/build.js";
import { control, Fault, selectField, textField } from "../forms/fields.js";
import { rowList } from "../forms/rows.js";
import { shape } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";
import { button, row } from "../parts.js";

/** @import { Content } from "../dom.js" */
/** @import { Control } from "../forms/fields.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Units } from "../words.js" */

/**
 * @param {string} label
 * @param {Schema} schema
 * @param {any} value
 * @param {{ note?: string, required?: boolean }} [more]
 */
export function field(label, schema, value, more = {}) {
  return build({ schema, label, value, known: {}, ...more });
}

/**
 * @param {string} label
 * @param {[any, string][]} choices
 * @param {any} value
 */
export function choice(label, choices, value) {
  return selectField({ schema: {}, label, value, required: true, known: {} }, choices);
}

/**
 * A figure that is shown in the party's units.
 * @param {string} name The API's, which says what it measures.
 * @param {Schema} schema With its label.
 * @param {number | undefined} value
 * @param {Units} units
 */
export function measure(name, schema, value, units) {
  const shown = inUnits(shape({ [name]: { type: "number", ...schema } }), units).properties[name];
  return field(shown["x-label"], shown, value, { required: true });
}

/**
 * A formula, a name or a list of formulas. Names are shown with spaces, which the server reads as well.
 * @param {string} label
 * @param {any} value
 * @param {{ note?: string, required?: boolean, example?: string, list?: boolean }} [more]
 * @returns {Control}
 */
export function formula(label, value, { example, list, ...more } = {}) {
  const first = [value ?? []].flat().join(" then ").replaceAll("_", " ");
  const text = textField({ schema: {}, label, value: first, known: {}, ...more });
  const input = /** @type {HTMLInputElement} */ (text.node.querySelector("input"));
  Object.assign(input, { placeholder: example ? `e.g. ${example}` : "", autocapitalize: "off", spellcheck: false });
  return {
    node: text.node,
    read(at) {
      const typed = text.read(at);
      if (typed === undefined || typed === first) return typed && value;
      const steps = (list ? typed.split(/,?\s+then\s+/i) : [typed]).map(asNumberIfItIs);
      return steps.length > 1 ? steps : steps[0];
    },
  };
}

/** @param {string} typed */
function asNumberIfItIs(typed) {
  return /^[-+]?\d{1,6}$/.test(typed) ? Number(typed) : typed;
}

/**
 * The name under which the server will keep what was typed.
 * @param {string} typed
 */
export function keyOf(typed) {
  return typed
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/**
 * Reads those that are on view into an object, leaving out the empty ones.
 * @param {Record<string, Control>} controls
 * @param {string} at
 * @returns {Record<string, any>}
 */
export function readEach(controls, at) {
  const shown = Object.entries(controls).filter(([, each]) => !each.node.hidden);
  const read = shown.map(([name, each]) => [name, each.read(`${at}.${name}`)]);
  return Object.fromEntries(read.filter(([, value]) => value !== undefined));
}

/**
 * An object from rows that each have a name.
 * @param {[string, any][]} entries
 * @param {string} at
 */
export function byName(entries, at) {
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
  if (twice) throw new Fault(at, `“${twice[0].replaceAll("_", " ")}” is given twice.`);
  return Object.fromEntries(entries);
}

/** @param {(Control | Content)[]} parts */
export function side(...parts) {
  const nodes = parts.map((part) => (part && typeof part === "object" && "read" in part ? part.node : part));
  return h("div", { class: "fields" }, ...nodes);
}

/**
 * A list with a button that adds an empty row.
 * @template Value
 * @template {{ node: HTMLElement }} Row
 * @param {Value[]} values
 * @param {(value: Value | undefined) => Row} make
 * @param {string} noun
 * @param {{ ordered?: boolean }} [more]
 */
export function rows(values, make, noun, { ordered } = {}) {
  const list = rowList(
    values.map((value) => make(value)),
    { noun, ordered },
  );
  const another = button(`Add a ${noun}`, () => list.add(make(undefined)), { class: "small" });
  return { node: h("div", { class: "group" }, list.node, row(another)), all: list.all };
}

/**
 * A roll and its target. It is left out if both are empty.
 * @param {string} label
 * @param {Record<string, any>} [save]
 * @returns {Control}
 */
export function saveControl(label, save = {}) {
  const roll = formula(label, save.roll, { example: "1d20 + con" });
  roll.node.classList.add("wide");
  /** @type {[string, string][]} */
  const ways = [
    ["at_least", "At least"],
    ["at_most", "At most"],
  ];
  const way = choice("It must come to", ways, "at_most" in save ? "at_most" : "at_least");
  const target = formula("Target", save.at_least ?? save.at_most, { example: "10 + count" });
  return control(h("div", { class: "group" }, side(roll, way, target)), { label }, (at) => {
    const name = way.read(`${at}.way`);
    const read = readEach({ roll, [name]: target }, at);
    if ("roll" in read && !(name in read)) throw new Fault(`${at}.${name}`, "Say what the roll must come to.");
    return Object.keys(read).length > 0 ? read : undefined;
  });
}
