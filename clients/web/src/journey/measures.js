/** The measures of the journey's fields, whose names alone don't always tell a form what they are in. */

import { numberField } from "../forms/fields.js";
import { shape } from "../forms/schema.js";
import { inUnits } from "../forms/units.js";

/** @import { Field, Known } from "../forms/fields.js" */
/** @import { Unit } from "../forms/units.js" */
/** @import { Units } from "../words.js" */

/** @type {Record<string, string>} A field of the API that is in each measure. */
const LIKE = { temperature: "temperature_f", degrees: "temperature_f", rain: "rain_in", distance: "miles" };

/**
 * The party's unit for a measure, and then the other one. `degrees` are a difference between temperatures.
 * @param {string} kind
 * @param {Units} units
 * @returns {Unit[]}
 */
export function unitsOf(kind, units) {
  const name = LIKE[kind];
  /** @type {Unit[]} */
  const both = inUnits(shape({ [name]: { type: "number" } }), units).properties[name]["x-units"];
  return kind === "degrees" ? both.map((unit) => ({ ...unit, zero: 0 })) : both;
}

/**
 * Controls for the fields whose `x-ref` is a measure. Each adds its unit to the field's label.
 * @param {Units} units
 * @returns {Known}
 */
export function measureReferences(units) {
  const references = Object.keys(LIKE).map((kind) => {
    const both = unitsOf(kind, units);
    /** @param {Field} field */
    const control = ({ schema, label, value, ...field }) =>
      numberField({
        ...field,
        schema: { ...schema, "x-units": both },
        label: `${label}, ${both[0].word}`,
        value: value ?? schema.default ?? undefined,
      });
    return [kind, { control }];
  });
  return Object.fromEntries(references);
}
