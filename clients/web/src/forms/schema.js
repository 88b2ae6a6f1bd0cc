/** Reading the server's JSON Schemas, and their hints for forms. */

import { gameTime } from "../../../js/src/game-time.js";
import { capital, figure, listed, percent, plain, spoken } from "../words.js";
import { toUnit } from "./units.js";

/** @typedef {Record<string, any>} Schema */

/**
 * A schema with its references followed, "or null" as `nullable`, and without the fields that no form shows.
 * @param {Schema} schema
 * @param {Record<string, Schema>} [definitions]
 * @param {Record<string, string>} [words]
 * @returns {Schema}
 */
export function expand(schema, definitions = schema.$defs, words = {}) {
  const { $ref, $defs: _, ...own } = schema;
  if ($ref) return expand({ ...definitions[$ref.split("/").at(-1)], ...own }, definitions, words);
  own["x-words"] = { ...words, ...own["x-words"] };
  /** @param {Schema} part */
  const within = (part) => expand(part, definitions, own["x-words"]);
  if (own.anyOf && !own.properties) {
    /** @type {{ anyOf?: Schema[] }} */
    const { anyOf = [], ...outer } = own;
    const ways = anyOf.filter((way) => way.type !== "null").map(within);
    return { ...(ways.length === 1 ? ways[0] : { ways }), ...outer, nullable: ways.length < anyOf.length };
  }
  if (own.items) own.items = within(own.items);
  if (own.properties) {
    if (own.properties.table_dice) own["x-rolls"] = true;
    const shown = Object.entries(own.properties).filter(([name, field]) => !isForPrograms(name, field));
    own.properties = Object.fromEntries(shown.map(([name, field]) => [name, within(field)]));
  }
  return own;
}

/**
 * @param {string} name
 * @param {Schema} field
 */
function isForPrograms(name, field) {
  // The page asks for each of the table's rolls by name, as it comes up.
  if (name === "rolls" && field.default) return true;
  return field["x-ignored"] || field["x-hidden"] || (["type", "kind"].includes(name) && field.enum?.length === 1);
}

/**
 * @param {Record<string, Schema>} properties
 * @param {string[]} [required]
 * @returns {Schema}
 */
export function shape(properties, required = []) {
  return { type: "object", properties, required };
}

/**
 * @param {Schema} schema
 * @param {string[]} names
 * @returns {Schema}
 */
export function without(schema, ...names) {
  const kept = Object.entries(schema.properties).filter(([name]) => !names.includes(name));
  return { ...schema, properties: Object.fromEntries(kept) };
}

/**
 * @param {Schema} schema
 * @param {(field: Schema, name: string) => Schema} more Keywords to add to each field.
 * @returns {Schema}
 */
export function hinted(schema, more) {
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, { ...field, ...more(field, name) }]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

/**
 * @param {Schema} schema
 * @param {string} name
 * @returns {string}
 */
export function labelOf(schema, name) {
  return schema["x-label"] ?? spoken(name);
}

/**
 * What to say beneath a label, if it adds anything.
 * @param {Schema} schema
 * @param {string} label
 * @param {Record<string, Schema>} [siblings]
 */
export function noteOf(schema, label, siblings = {}) {
  if (schema["x-ref"] && schema.description?.includes("'s id")) return "";
  const text = plain(schema["x-note"] ?? schema.description ?? "", (name) => siblings[name]?.["x-label"]);
  return text === `${label}.` ? "" : text;
}

/**
 * @param {Schema} schema
 * @param {string} value
 * @returns {string}
 */
export function wordFor(schema, value) {
  return schema["x-words"]?.[value] ?? spoken(value);
}

/**
 * @param {Schema} schema
 * @returns {[any, string][]} Each value of its `enum`, and what to call it.
 */
export function enumChoices(schema) {
  return schema.enum.map((/** @type {string} */ each) => [each, wordFor(schema, each)]);
}

/** @param {Schema} schema */
export function isShare(schema) {
  return schema.type === "number" && schema.maximum === 1 && schema.minimum >= 0;
}

/**
 * Any value, in words. Empty if there is nothing to say.
 * @param {Schema} schema
 * @param {any} value
 * @returns {string}
 */
export function inWords(schema, value) {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (schema.enum) return wordFor(schema, String(value));
  if (schema["x-units"]) return figure(toUnit(value, schema["x-units"][0]));
  if (typeof value === "number") return isShare(schema) ? `${figure(100 * value)}%` : figure(value);
  if (typeof value === "string") return schema["x-words"]?.[value] ?? capital(value.replace(/_/g, " "));
  if (Array.isArray(value)) return listed(value.map((item) => inWords(schema.items ?? {}, item)));
  const parts = recordInWords(schema, value).filter(([, words]) => words);
  return parts.map((part) => part.join(": ")).join(" · ");
}

/**
 * @param {Schema} schema
 * @param {Record<string, any>} record
 * @returns {[string, string][]} Every field's label and words.
 */
export function recordInWords(schema, record) {
  return Object.entries(record).map(([name, value]) => {
    // Such an hour is counted from the start of the journey, as the page's clock isn't.
    if (name.endsWith("_hour")) return [spoken(name.replace(/_hour$/, "")), value === null ? "" : gameTime(value)];
    const field = schema.properties?.[name] ?? {};
    return [labelOf(field, name), inWords(field, value)];
  });
}

/**
 * An object's fields as labels and words, but for those with nothing to say.
 * @param {Schema} schema
 * @param {Record<string, any>} values
 * @returns {[string, string][]}
 */
export function described(schema, values) {
  return Object.entries(schema.properties).flatMap(([name, field]) => {
    const words = values[name] === false ? "" : inWords(field, values[name]);
    if (!words) return [];
    const [, multiplied] = /^(.+), times$/.exec(labelOf(field, name)) ?? [];
    if (!multiplied) return [[labelOf(field, name), words]];
    return values[name] === 1 ? [] : [[multiplied, percent(values[name])]];
  });
}

/**
 * What differs, as the server merges it: null for what was cleared. Undefined if nothing does.
 * @param {any} before
 * @param {any} after
 * @returns {any}
 */
export function changes(before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return undefined;
  if (![before, after].every((value) => value?.constructor === Object)) return after ?? null;
  const names = Object.keys({ ...before, ...after });
  const changed = names.map((name) => [name, changes(before[name], after[name])]);
  return Object.fromEntries(changed.filter(([, value]) => value !== undefined));
}
