/** The API's measures in metric units, for the page and the tabletops. */

export const KM_IN_A_MILE = 1.609344;
export const MM_IN_AN_INCH = 25.4;
export const KG_IN_A_POUND = 0.45359237;
export const LITRES_IN_A_PINT = 0.473176473;
/** @type {Record<string, [number, string]>} A container, such as a waterskin, is counted as it is in any units. */
const IN_METRIC = {
  pint: [LITRES_IN_A_PINT, "litre"],
  quart: [2 * LITRES_IN_A_PINT, "litre"],
  gallon: [8 * LITRES_IN_A_PINT, "litre"],
  pound: [KG_IN_A_POUND, "kilogram"],
  ounce: [KG_IN_A_POUND / 16, "kilogram"],
  mile: [KM_IN_A_MILE, "kilometre"],
};

/**
 * @param {number} number
 * @param {number} [places]
 */
export function rounded(number, places = 0) {
  // Adding 0 turns −0 into 0.
  return Number(number.toFixed(places)) + 0;
}

/**
 * A weight, a volume or a distance in a party's units. Rations and the like stay as they are.
 * @param {number} number
 * @param {string} unit
 * @param {"imperial" | "metric"} [units]
 * @returns {[number, string]}
 */
export function converted(number, unit, units) {
  if (units !== "metric" || !(unit in IN_METRIC)) return [number, unit];
  const [factor, metric] = IN_METRIC[unit];
  return [rounded(number * factor, number * factor < 1 ? 2 : 1), metric];
}
