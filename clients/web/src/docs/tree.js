/** A JSON Schema, as fields that unfold. */

import { h } from "../dom.js";
import { lazyFold, prose } from "./prose.js";

/** @import { Content } from "../dom.js" */
/** @import { Schema } from "../forms/schema.js" */

const MOST_INLINE = 12;

/**
 * @param {Schema} node
 * @param {Schema} contract
 * @returns {Schema}
 */
export function resolved({ $ref, ...own }, contract) {
  if (!$ref) return own;
  /** @type {string[]} */
  const steps = $ref.split("/").slice(1);
  return {
    ...resolved(
      steps.reduce((part, step) => part[step], contract),
      contract,
    ),
    ...own,
  };
}

/**
 * The shapes that a value may have. An object's own `anyOf` only says which of its fields go together.
 * @param {Schema} node
 * @param {Schema} contract
 * @returns {Schema[]}
 */
function ways(node, contract) {
  const schema = resolved(node, contract);
  const choices = !schema.properties && (schema.anyOf ?? schema.oneOf);
  return choices ? choices.flatMap((/** @type {Schema} */ each) => ways(each, contract)) : [schema];
}

/**
 * @param {Schema} node
 * @param {Schema} contract
 * @returns {string}
 */
function typeOf(node, contract) {
  const names = ways(node, contract).map(({ type = "any", enum: values, items, minimum, maximum }) => {
    if (values?.length <= MOST_INLINE)
      return values.map((/** @type {unknown} */ each) => JSON.stringify(each)).join(" | ");
    if (values) return "string";
    if (items) return `list of ${typeOf(items, contract)}`;
    if (maximum === undefined) return minimum === undefined ? type : `${type} from ${minimum}`;
    return minimum === undefined ? `${type} up to ${maximum}` : `${type} ${minimum} to ${maximum}`;
  });
  return [...new Set(names)].join(" | ");
}

/**
 * The objects and long lists of words within a value.
 * @param {Schema} node
 * @param {Schema} contract
 * @returns {Schema[]}
 */
export function partsOf(node, contract) {
  return ways(node, contract).flatMap((way) => {
    const inner = way.items ?? way.additionalProperties;
    if (way.properties || way.enum?.length > MOST_INLINE) return [way];
    return typeof inner === "object" ? partsOf(inner, contract) : [];
  });
}

/**
 * @param {Schema} node
 * @param {Schema} contract
 * @returns {Content}
 */
export function schemaTree(node, contract) {
  const parts = partsOf(node, contract);
  if (parts.length === 0) return h("p", { class: "note" }, typeOf(node, contract));
  if (parts.length === 1) return contents(parts[0], contract);
  /** @param {Schema} part */
  const tagOf = (part) =>
    ["type", "kind", "ruleset"].flatMap((name) => part.properties?.[name]?.enum ?? [])[0] ?? part.title;
  const inside = (/** @type {Schema} */ part) => [h("p", {}, prose(part.description)), contents(part, contract)];
  // Several rulesets may have an action of one name, each with a shape of its own.
  const choices = [...new Set(parts.map(tagOf))].map((tag) => {
    const namesakes = parts.filter((part) => tagOf(part) === tag);
    if (namesakes.length === 1) return lazyFold(h("code", {}, tag), () => inside(namesakes[0]));
    const name = [h("code", {}, tag), h("span", { class: "note" }, " depends on the party's rules")];
    return lazyFold(name, () => namesakes.map((part) => lazyFold(h("code", {}, part.title), () => inside(part))));
  });
  return [h("p", { class: "note" }, "One of:"), ...choices];
}

/**
 * @param {Schema} part
 * @param {Schema} contract
 */
function contents({ properties, required = [], enum: values }, contract) {
  if (values) return h("p", {}, h("code", {}, values.join(", ")));
  const fields = Object.entries(properties).filter(([, schema]) => !schema["x-ignored"]);
  return fieldList(
    fields.map(([name, schema]) => ({ name, schema, required: required.includes(name) })),
    contract,
  );
}

/**
 * @param {{ name: string, schema: Schema, required?: boolean, place?: string }[]} fields
 * @param {Schema} contract
 */
export function fieldList(fields, contract) {
  const entries = fields.map(({ name, schema, required, place }) => {
    const fallback = "default" in schema && `default ${JSON.stringify(schema.default)}`;
    const about = [typeOf(schema, contract), place && `in the ${place}`, required && "required", fallback];
    const description = resolved(schema, contract).description ?? ways(schema, contract)[0].description;
    const parts = partsOf(schema, contract);
    const more = parts.length > 1 ? `${parts.length} shapes` : parts[0]?.enum ? "Values" : "Fields";
    return h(
      "li",
      {},
      h("p", {}, h("code", {}, h("b", {}, name)), " ", h("span", { class: "note" }, about.filter(Boolean).join(" · "))),
      description && h("p", {}, prose(description)),
      parts.length > 0 && lazyFold(more, () => schemaTree(schema, contract)),
    );
  });
  return h("ul", { class: "tree" }, entries);
}
