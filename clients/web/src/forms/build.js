/** The control for any schema, however deep. */

import { fill, h, newId } from "../dom.js";
import { button, fold, row } from "../parts.js";
import { spoken } from "../words.js";
import * as fields from "./fields.js";
import { oneOfField, someOfField } from "./groups.js";
import { rowList } from "./rows.js";
import { labelOf, noteOf, shape, without } from "./schema.js";

/** @import { Control, Field } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

const LONGEST_NARROW = 18;
/** @type {Record<string, string>} */
const WAYS = { integer: "A number", number: "A number", string: "By name", array: "A choice", object: "One for each" };

/**
 * @param {Field} given
 * @returns {Control}
 */
export function build(given) {
  /** @type {Schema} */
  const schema = { "x-empty": given.known[given.schema["x-ref"]]?.empty, ...given.schema };
  const field = { ...given, schema, value: given.value ?? schema.default ?? undefined };
  const choices = fields.choicesOf(schema, field.known, field.value);
  if (choices) return oneOfField(field, choices);
  if (schema.ways) return waysControl(field);
  if (schema.properties) return objectControl(field);
  if (schema.propertyNames?.enum) return mapControl(field);
  if (schema.type === "array") return listControl(field);
  if (schema.type === "boolean") return schema.nullable ? maybeControl(field) : fields.tickField(field);
  return ["integer", "number"].includes(schema.type) ? fields.numberField(field) : fields.textField(field);
}

/** @param {Field} field */
function maybeControl(field) {
  return fields.selectField(field, [
    [true, "Yes"],
    [false, "No"],
  ]);
}

/** @param {Field} field */
function objectControl(field) {
  const { schema, value = {}, known } = field;
  /** @type {string[]} */
  const needed = schema.required ?? [];
  /** @type {Schema[]} */
  const alternatives = schema.oneOf ?? [];
  const either = alternatives.map((each) => each.required[0]);
  /** @type {Map<string, Control>} */
  const controls = new Map();
  /** @type {Record<string, HTMLElement[]>} */
  const nodes = { usual: [], rare: [] };
  const unfold = () => {
    if (more) more.open = true;
  };
  for (const [name, part] of Object.entries(without(schema, ...either).properties)) {
    const required = needed.includes(name);
    if (!required && fields.choicesOf(part.items ?? part, known)?.length === 0) continue;
    const label = labelOf(part, name);
    const inner = { schema: part, label, note: noteOf(part, label, schema.properties), value: value[name], known };
    const made = known[part["x-ref"]]?.control?.(inner, { controls, unfold }) ?? build({ ...inner, required });
    if (needsRoom(made.node, part)) made.node.classList.add("wide");
    controls.set(name, made);
    nodes[part["x-rare"] ? "rare" : "usual"].push(made.node);
  }
  const choice = either.length > 0 ? eitherControl(field, alternatives) : undefined;
  const more =
    nodes.rare.length > 0 && fold(schema["x-more"] ?? "More options", h("div", { class: "fields" }, nodes.rare));
  const node = fields.fieldset(field, h("div", { class: "fields" }, choice?.node, nodes.usual), more);
  let touched = field.value !== undefined;
  node.addEventListener("input", () => {
    touched = true;
  });
  return fields.control(node, field, (at) => {
    // An optional group can be left out whole, even if some of its fields are required.
    const blank = () => !touched || [...node.querySelectorAll("input")].every(isBlank);
    if (at && !field.required && needed.length > 0 && blank()) return undefined;
    const read = [...controls].map(([name, each]) => [name, each.read(within(at, name))]);
    return { ...choice?.read(at), ...Object.fromEntries(read.filter(([, each]) => each !== undefined)) };
  });
}

/**
 * Whether a field takes a whole row, where a narrow one would cut its text or its choices short.
 * @param {HTMLElement} node
 * @param {Schema} schema
 */
function needsRoom(node, schema) {
  if (node.querySelector(":scope > [type=text]:not(.number), :scope > textarea")) return !schema["x-rare"];
  const choices = [...node.querySelectorAll(":scope > select option")];
  return schema["x-wide"] || choices.some(({ textContent }) => textContent.length > LONGEST_NARROW);
}

/** @param {HTMLInputElement} input */
function isBlank(input) {
  return input.type === "checkbox" ? !input.checked : input.value === "";
}

/**
 * @param {string} at
 * @param {string} name
 */
function within(at, name) {
  return at ? `${at}.${name}` : name;
}

/**
 * Fields of which exactly one is given.
 * @param {Field} field
 * @param {Schema[]} alternatives
 * @returns {Control}
 */
function eitherControl({ schema, value = {}, known }, alternatives) {
  const ways = alternatives.map(({ required: [name], properties }) => {
    const part = schema.properties[name];
    const label = labelOf(part, name);
    const note = noteOf(part, label, schema.properties);
    const fixed = properties?.[name]?.const;
    const inner =
      fixed === undefined
        ? build({ schema: part, label: part.properties ? "" : label, note, value: value[name], required: true, known })
        : { node: h("p", { class: "note" }, note), read: () => fixed };
    const read = (/** @type {string} */ at) => ({ [name]: inner.read(within(at, name)) });
    return { label, node: inner.node, read, given: value[name] !== undefined };
  });
  return switchControl({ label: "" }, ways);
}

/**
 * A value that can be of several kinds.
 * @param {Field} field
 */
function waysControl(field) {
  const kind = Array.isArray(field.value) ? "array" : typeof field.value;
  const ways = field.schema.ways.map((/** @type {Schema} */ schema) => {
    const { type = "string" } = schema;
    const given = type.replace("integer", "number") === kind;
    const label = { object: "", array: "", string: "Which" }[/** @type {string} */ (type)] ?? "Number";
    const inner = build({ ...field, schema, label, note: "", value: given ? field.value : undefined });
    return { ...inner, label: schema.properties ? "In detail" : (WAYS[type] ?? spoken(type)), given };
  });
  return switchControl(field, ways);
}

/**
 * @param {Pick<Field, "label" | "note">} field
 * @param {(Control & { label: string, given: boolean })[]} ways
 * @returns {Control}
 */
function switchControl(field, ways) {
  const name = newId();
  let chosen = ways.find((way) => way.given) ?? ways[0];
  const shown = h("div", { class: "fields" }, chosen.node);
  const radios = ways.map((way) => {
    const onchange = () => {
      chosen = way;
      fill(shown, way.node);
    };
    return h("label", {}, h("input", { type: "radio", name, checked: way === chosen, onchange }), way.label);
  });
  return { node: fields.fieldset(field, h("div", { class: "switch" }, radios), shown), read: (at) => chosen.read(at) };
}

/** @param {Field} field */
function mapControl(field) {
  const { propertyNames, additionalProperties } = field.schema;
  const each = propertyNames.enum.map((/** @type {string} */ name) => [name, additionalProperties]);
  const made = objectControl({ ...field, schema: shape(Object.fromEntries(each)) });
  made.node.classList.add("map");
  return made;
}

/** @param {Field} field */
function listControl(field) {
  const { items, "x-ordered": ordered } = field.schema;
  if (items.properties) return rowsControl(field);
  const choices = !ordered && fields.choicesOf(items, field.known);
  return choices ? someOfField(field, choices) : fields.typedListField(field);
}

/** @param {Field} field */
function rowsControl(field) {
  const { schema, known } = field;
  /** @param {unknown} value */
  const make = (value) =>
    build({ schema: { "x-more": "Details", ...schema.items }, label: "", value, required: true, known });
  const parts = Object.entries(schema.items.properties);
  const fresh = Object.fromEntries(parts.map(([name, part]) => [name, known[part["x-ref"]]?.first]));
  /** @type {unknown[]} */
  const values = field.value ?? (field.required ? [fresh] : []);
  const list = rowList(values.map(make));
  list.node.classList.toggle("needed", schema.minItems > 0);
  const another = button(schema["x-add"] ?? "Add a line", () => list.add(make(fresh)), { class: "small" });
  return fields.control(fields.fieldset(field, list.node, row(another)), field, (at) =>
    list.all().map((each, index) => each.read(`${at}[${index}]`)),
  );
}
