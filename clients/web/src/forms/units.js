/** Fields in a party's units. The API's own measures never change, so a form converts on the way in and out. */

import { KG_IN_A_POUND, KM_IN_A_MILE, LITRES_IN_A_PINT, MM_IN_AN_INCH } from "../../../js/src/measures.js";
import { capital, spoken } from "../words.js";

/** @import { Units } from "../words.js" */
/** @import { Schema } from "./schema.js" */

/**
 * A figure in this unit is the API's figure, less `zero`, times `factor`.
 * @typedef {{ word: string, spelt: string, factor: number, zero?: number }} Unit
 */

const FAHRENHEIT = { word: "°F", spelt: "[°º]? ?f|fahrenheit", factor: 1 };
const CELSIUS = { word: "°C", spelt: "[°º]? ?c|celsius", factor: 1 / 1.8, zero: 32 };
const LITRES = { word: "litres", spelt: "l|litres?|liters?" };
/** @type {{ fields: RegExp, imperial: Unit, metric: Unit }[]} */
const MEASURES = [
  {
    fields: /(temperature|below|above|from|freezing|cold|hot|high|low)_f$/,
    imperial: FAHRENHEIT,
    metric: CELSIUS,
  },
  {
    // These are differences between temperatures.
    fields: /^(warmer|spread)_f$/,
    imperial: FAHRENHEIT,
    metric: { ...CELSIUS, zero: 0 },
  },
  {
    fields: /(?<!_per)_lb$|^pounds$/,
    imperial: { word: "lb", spelt: "lbs?|pounds?", factor: 1 },
    metric: { word: "kg", spelt: "kgs?|kilos?|kilograms?", factor: KG_IN_A_POUND },
  },
  {
    fields: /_quarts$/,
    imperial: { word: "quarts", spelt: "qts?|quarts?", factor: 1 },
    metric: { ...LITRES, factor: 2 * LITRES_IN_A_PINT },
  },
  {
    fields: /^pints$/,
    imperial: { word: "pints", spelt: "pts?|pints?", factor: 1 },
    metric: { ...LITRES, factor: LITRES_IN_A_PINT },
  },
  {
    fields: /^rain.*_in$/,
    imperial: { word: "inches", spelt: "in|inch|inches", factor: 1 },
    metric: { word: "mm", spelt: "mm", factor: MM_IN_AN_INCH },
  },
  {
    fields: /_mph$/,
    imperial: { word: "mph", spelt: "mph", factor: 1 },
    metric: { word: "km/h", spelt: "km/h|kph", factor: KM_IN_A_MILE },
  },
  {
    fields: /(^|_)miles(_|$)/,
    imperial: { word: "miles", spelt: "mi|miles?", factor: 1 },
    metric: { word: "km", spelt: "km|kilomet(?:re|er)s?", factor: KM_IN_A_MILE },
  },
];
/** The choice of a party's units. */
export const UNITS = {
  enum: ["imperial", "metric"],
  "x-words": { imperial: "°F, miles, pounds and gallons", metric: "°C, kilometres, kilograms and litres" },
};
const UNIT_IN_A_LABEL = /,? ?(°F|\b(lb|pounds|quarts|pints|inches|miles|mph)\b)| in$/i;

/**
 * A schema whose temperatures, weights, rain and distances are shown in these units, and may be typed in either.
 * @param {Schema} schema
 * @param {Units} units
 * @returns {Schema}
 */
export function inUnits(schema, units) {
  if (schema.items) return { ...schema, items: inUnits(schema.items, units) };
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties)
    .filter(([name]) => !(name === "temperature_c" && schema.properties.temperature_f))
    .map(([name, field]) => [name, withUnit(name, field, units) ?? inUnits(field, units)]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

/**
 * @param {string} name
 * @param {Schema} field
 * @param {Units} units
 */
function withUnit(name, field, units) {
  const [own, other] = [unitOf(name, units), unitOf(name, units === "metric" ? "imperial" : "metric")];
  if (!own || !["number", "integer"].includes(field.type)) return undefined;
  const label = field["x-label"] ?? spoken(name);
  const saysIt = units !== "metric" && /°F|\b(lb|pounds|quarts|pints|inches|miles|mph)\b/i.test(label);
  const rest = label.replace(UNIT_IN_A_LABEL, "").trim();
  const relabelled = /^[A-Z]/.test(rest) ? `${rest}, ${own.word}` : spoken(`${own.word} ${rest}`.trim());
  const description =
    units === "metric" ? field.description?.replace(/^(Pounds|Quarts|Pints)\b/, capital(own.word)) : field.description;
  return { ...field, description, "x-label": saysIt ? label : relabelled, "x-units": [own, other] };
}

/**
 * The unit in which a field is shown, if its name says that it is a measure.
 * @param {string} name
 * @param {Units} units
 */
export function unitOf(name, units) {
  return MEASURES.find(({ fields }) => fields.test(name))?.[units];
}

/**
 * @param {number} number In the API's measure.
 * @param {Pick<Unit, "factor" | "zero">} unit
 */
export function toUnit(number, { factor, zero = 0 }) {
  return (number - zero) * factor;
}

/**
 * @param {number} number In this unit.
 * @param {Pick<Unit, "factor" | "zero">} unit
 */
export function fromUnit(number, { factor, zero = 0 }) {
  return factor === 1 ? number : Number((number / factor + zero).toPrecision(12));
}
