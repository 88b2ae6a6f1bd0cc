/** Number fields that are shown in the party's units, and sent in the API's. */

import { numberField } from "../forms/fields.js";

/** @import { Field, Known } from "../forms/fields.js" */
/** @import { Units } from "../words.js" */

/**
 * @typedef {object} Measure
 * @property {string} unit
 * @property {(imperial: number) => number} shown
 * @property {(shown: number) => number} sent
 */

/** @type {Record<string, [imperial: string, metric: string, factor: number, zero: number]>} */
const MEASURES = {
  temperature: ["°F", "°C", 5 / 9, 32],
  degrees: ["°F", "°C", 5 / 9, 0],
  rain: ["inches", "mm", 25.4, 0],
  distance: ["miles", "km", 1.609344, 0],
  speed: ["mph", "km/h", 1.609344, 0],
};

/**
 * @param {string} kind
 * @param {Units} units
 * @returns {Measure}
 */
export function measure(kind, units) {
  const [imperial, metric, factor, zero] = MEASURES[kind];
  if (units !== "metric") return { unit: imperial, shown: (value) => Number(value.toFixed(2)), sent: (value) => value };
  return {
    unit: metric,
    shown: (value) => Number(((value - zero) * factor).toFixed(1)),
    sent: (value) => Number((value / factor + zero).toFixed(6)),
  };
}

/**
 * Controls for the fields whose `x-ref` is a kind of measure. Each adds its unit to the field's label.
 * @param {Units} units
 * @returns {Known}
 */
export function measureReferences(units) {
  const references = Object.keys(MEASURES).map((kind) => {
    return [kind, { control: (/** @type {Field} */ field) => measuredField(field, measure(kind, units)) }];
  });
  return Object.fromEntries(references);
}

/**
 * @param {Field} field
 * @param {Measure} measure
 */
function measuredField(field, { unit, shown, sent }) {
  const { default: usual, ...schema } = field.schema;
  for (const limit of ["minimum", "exclusiveMinimum", "maximum"]) {
    if (limit in schema) schema[limit] = shown(schema[limit]);
  }
  const given = field.value ?? usual ?? undefined;
  const value = given === undefined ? undefined : shown(given);
  const inner = numberField({ ...field, schema, value, label: `${field.label}, ${unit}` });
  /** @param {string} at */
  const read = (at) => {
    const typed = inner.read(at);
    if (typed === undefined) return usual ?? undefined;
    // A figure that wasn't touched is sent as it came, or each saving would round it a little further.
    return typed === value ? given : sent(typed);
  };
  return { node: inner.node, read };
}
