/**
 * @param {number} number
 * @param {number} [places]
 */
export function rounded(number: number, places?: number): number;
/**
 * A weight, a volume or a distance in a party's units. Rations and the like stay as they are.
 * @param {number} number
 * @param {string} unit
 * @param {"imperial" | "metric"} [units]
 * @returns {[number, string]}
 */
export function converted(number: number, unit: string, units?: "imperial" | "metric"): [number, string];
/** The API's measures in metric units, for the page and the tabletops. */
export const KM_IN_A_MILE: 1.609344;
export const MM_IN_AN_INCH: 25.4;
export const KG_IN_A_POUND: 0.45359237;
export const LITRES_IN_A_PINT: 0.473176473;
