/** The controls for single values. */

import { h, newId } from "../dom.js";
import { complaint, figure } from "../words.js";
import { readNumber } from "./numbers.js";
import { enumChoices, isShare } from "./schema.js";
import { fromUnit, toUnit } from "./units.js";

/** @import { Content } from "../dom.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Unit } from "./units.js" */

/** @type {Unit} */
const AS_IT_IS = { word: "", spelt: "", factor: 1 };
/** @type {Unit} */
const PERCENT = { word: "%", spelt: "%", factor: 100 };

/** @typedef {[value: any, words: string, group?: string | null]} Choice */

/**
 * What a field marked `x-ref` can name. Whoever opens a form supplies these, so the builder needn't know any of them.
 * @typedef {object} Reference
 * @property {(value: any) => Choice[]} [choices] The values to offer, and what to call them.
 * @property {(id: string) => string | undefined} [nameOf] What to call an id that a refusal quotes.
 * @property {string} [empty] What to call choosing nothing.
 * @property {any} [first] What a new row starts with.
 * @property {(field: Field, group: Group) => Control} [control] A control of its own, in place of the usual one.
 */

/** @typedef {Record<string, Reference | undefined>} Known By the value of `x-ref`. */

/**
 * The fields that stand together in one object.
 * @typedef {object} Group
 * @property {Map<string, Control>} controls Those made so far, by name.
 * @property {() => void} unfold Shows the rare ones.
 */

/**
 * @typedef {object} Field
 * @property {Schema} schema
 * @property {string} label
 * @property {string} [note]
 * @property {any} [value]
 * @property {boolean} [required]
 * @property {Known} known
 */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {(at: string) => any} read Undefined if it is empty. `at` is its place in the request, for a refusal.
 */

/** Something wrong with what was typed, found before sending it. */
export class Fault extends Error {
  /**
   * @param {string} at
   * @param {string} message
   */
  constructor(at, message) {
    super(message);
    this.at = at;
  }
}

/**
 * @param {HTMLElement} node
 * @param {Pick<Field, "label" | "required">} field
 * @param {(at: string) => any} read
 * @returns {Control}
 */
export function control(node, { label, required }, read) {
  node.dataset.label = label;
  return {
    node,
    read(at) {
      node.dataset.at = at;
      const value = read(at);
      if (value === undefined && required) throw new Fault(at, "This is needed.");
      return value;
    },
  };
}

/**
 * @param {Field} field
 * @param {HTMLElement} input
 * @param {(at: string) => any} read
 */
function labelled(field, input, read) {
  input.id = newId();
  const note = field.note && h("p", { class: "note", id: newId() }, field.note);
  if (note) input.setAttribute("aria-describedby", note.id);
  if (field.required) input.setAttribute("aria-required", "true");
  const label = h("label", { for: input.id }, field.label, isShare(field.schema) && ", %");
  const ticked = input.getAttribute("type") === "checkbox";
  const node = h("div", { class: ticked ? "field tick" : "field" }, ticked ? [input, label] : [label, input], note);
  return control(node, field, read);
}

/** @param {Field} field */
export function textField(field) {
  const { format, maxLength } = field.schema;
  const type = ["time", "password"].includes(format) ? format : "text";
  const input = field.schema["x-long"]
    ? h("textarea", { rows: 4, maxlength: maxLength }, field.value)
    : h("input", { type, value: field.value, maxlength: maxLength, autocomplete: "off" });
  return labelled(field, input, () => input.value.trim() || undefined);
}

/** @param {Field} field */
export function numberField(field) {
  const { schema, value } = field;
  const inPercent = isShare(schema) || field.label.endsWith("%");
  /** @type {Unit[]} The first is the one shown. */
  const units = schema["x-units"] ?? (isShare(schema) ? [PERCENT] : inPercent ? [{ ...PERCENT, factor: 1 }] : []);
  const [own = AS_IT_IS] = units;
  const [min, max] = [schema.minimum ?? -Infinity, schema.maximum ?? Infinity];
  const whole = schema.type === "integer";
  const first = typeof value === "number" ? String(Number(toUnit(value, own).toFixed(own.factor === 1 ? 6 : 2))) : "";
  // Some phones' keypads have no minus sign.
  const keys = { inputmode: toUnit(min, own) >= 0 && (whole ? "numeric" : "decimal"), autocomplete: "off" };
  const input = h("input", { type: "text", class: "number", value: first, placeholder: schema["x-empty"], ...keys });
  return labelled(field, input, (at) => {
    const typed = input.value.trim();
    if (typed === "") return schema.default ?? undefined;
    if (typed === first) return value;
    // Whether "1/2" is half or half a percent can't be told.
    if (inPercent && /[/¼-¾]/.test(typed)) throw new Fault(at, "Give it in percent, such as 50 for half.");
    const ending = (/** @type {Unit} */ { spelt }) => new RegExp(`(?<![a-z])(${spelt})\\.?$`, "i");
    const named = units.find((each) => ending(each).test(typed));
    const unit = named ?? own;
    const exact = fromUnit(
      numberAt(at, named ? typed.replace(ending(named), "") : typed, whole && unit.factor === 1),
      unit,
    );
    // Without its sign, "0.5" may mean half. For a share, "1" may be the whole of it too.
    const inFull = toUnit(exact, unit);
    if (inPercent && !named && inFull > 0 && (inFull < 1 || (inFull === 1 && isShare(schema)))) {
      throw new Fault(at, `That could be ${figure(100 * inFull)}% or ${typed}%. Type the one that you mean.`);
    }
    const number = whole ? Math.round(exact) : exact;
    const limit = (/** @type {number} */ bound) => figure(toUnit(bound, unit));
    if (number < min) throw new Fault(at, `Give ${limit(min)} or more.`);
    if (number <= schema.exclusiveMinimum) throw new Fault(at, `Give more than ${limit(schema.exclusiveMinimum)}.`);
    if (number > max) throw new Fault(at, `Give ${limit(max)} or less.`);
    return number;
  });
}

/**
 * @param {string} at
 * @param {string} typed
 * @param {boolean} whole
 */
function numberAt(at, typed, whole) {
  try {
    return readNumber(typed, whole);
  } catch (error) {
    throw new Fault(at, complaint(error));
  }
}

/** @param {Field} field */
export function tickField(field) {
  const input = h("input", { type: "checkbox", checked: Boolean(field.value) });
  return labelled(field, input, () => input.checked);
}

/**
 * @param {Field} field
 * @param {Choice[]} choices Values, and what to call them.
 */
export function selectField(field, choices) {
  const { schema, value, required } = field;
  const canBeEmpty = !required && (schema.nullable || value === undefined);
  /** @type {Choice[]} */
  const all = canBeEmpty ? [[undefined, schema["x-empty"] ?? "—"], ...choices] : choices;
  const options = all.map(([each, words]) => h("option", { selected: each === value }, words));
  const select = h("select", {}, options);
  return labelled(field, select, () => all[select.selectedIndex]?.[0]);
}

/**
 * A short list, typed on one line.
 * @param {Field} field
 */
export function typedListField(field) {
  const { items } = field.schema;
  const numbers = ["integer", "number"].includes(items.type);
  const input = h("input", { type: "text", value: field.value?.join(", "), autocomplete: "off" });
  return labelled(field, input, (at) => {
    const words = input.value.split(numbers ? /[\s,;+]+/ : ",").flatMap((word) => word.trim() || []);
    if (words.length === 0) return undefined;
    if (!numbers) return words;
    const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = items;
    const wrong = words.find((word) => !(/^\d+$/.test(word) && minimum <= Number(word) && Number(word) <= maximum));
    if (wrong) throw new Fault(at, `“${wrong}” isn't a whole number from ${figure(minimum)} to ${figure(maximum)}.`);
    return words.map(Number);
  });
}

/**
 * @param {Field} field
 * @param {Choice[]} choices
 */
export function ticksField(field, choices) {
  const boxes = choices.map(([value]) => h("input", { type: "checkbox", checked: field.value?.includes(value) }));
  const labels = choices.map(([, words], index) => h("label", {}, boxes[index], words));
  return control(fieldset(field, h("div", { class: "ticks" }, labels)), field, () => {
    const chosen = choices.filter((_, index) => boxes[index].checked).map(([value]) => value);
    return chosen.length > 0 || !(field.required || field.schema.nullable) ? chosen : undefined;
  });
}

/**
 * @param {Pick<Field, "label" | "note">} field
 * @param {Content[]} content
 */
export function fieldset({ label, note }, ...content) {
  if (!label) return h("div", { class: "group" }, ...content);
  return h("fieldset", {}, h("legend", {}, label), note && h("p", { class: "note" }, note), ...content);
}

/**
 * The values that a field can take and their names, if they are few enough to list.
 * @param {Schema} schema
 * @param {Known} known
 * @param {any} [value]
 * @returns {Choice[] | undefined}
 */
export function choicesOf(schema, known, value) {
  return known[schema["x-ref"]]?.choices?.(value) ?? (schema.enum && enumChoices(schema));
}

/**
 * @param {{ id: string, name: string, company?: string | null }[]} members
 * @returns {Reference}
 */
export function memberReference(members) {
  return {
    choices: () => members.map(({ id, name, company }) => [id, name, company]),
    nameOf: (id) => members.find((member) => member.id === id)?.name,
  };
}
