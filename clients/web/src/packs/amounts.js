/** A line's amounts in the party's units, and back again. */

import { converted } from "../../../js/src/measures.js";
import { counted } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Units } from "../words.js" */

// `converted` rounds for display, so a factor is read from a number too large for that to matter.
const LARGE = 1e12;
const IMPERIAL = ["pint", "quart", "gallon", "imperial-gallon", "cubic-foot", "pound", "ounce", "dram"];
const AMOUNTS = ["quantity", "capacity"];

/**
 * How amounts of one unit are shown and typed.
 * @param {string} unit
 * @param {Units} units
 */
export function scaleOf(unit, units) {
  const [large, shownUnit] = converted(LARGE, unit, units);
  /** @param {number} quantity */
  const shown = (quantity) => Number(converted(quantity, unit, units)[0].toFixed(2));
  return {
    unit: shownUnit,
    shown,
    /** @param {number} typed */
    meant: (typed) => (typed * LARGE) / large,
  };
}

/**
 * How a line's amounts are shown and typed, which is as its words have them.
 * @param {Schemas["LineView"]} line
 * @param {Units} units
 */
export function scaleOfLine({ words }, units) {
  const { unit, shown, meant } = scaleOf(words.unit, units);
  return {
    unit,
    /** @param {number} quantity */
    shown: (quantity) => shown(quantity * words.per_unit),
    /** @param {number} typed */
    meant: (typed) => meant(typed) / words.per_unit,
  };
}

/**
 * Those of an item's units that a party would count in.
 * @param {string[]} all
 * @param {Units} units
 * @param {string | null} [chosen] This one is offered in any case.
 */
export function offeredUnits(all, units, chosen) {
  return all.filter((unit) => units !== "metric" || unit === chosen || !IMPERIAL.includes(unit));
}

/**
 * A new party's supplies, with their lines counted in its units.
 * @param {Units} units
 * @param {Record<string, any>} supplies
 */
export function stockIn(units, supplies) {
  const items = supplies.items?.map((/** @type {Record<string, any>} */ line) => {
    const { unit, shown } = scaleOf(line.unit, units);
    // Any other figure, such as a weight, is for one of the old unit.
    const isPlain = Object.keys(line).every((name) => typeof line[name] !== "number" || AMOUNTS.includes(name));
    if (unit === line.unit || !isPlain) return line;
    const amounts = AMOUNTS.filter((name) => name in line).map((name) => [name, shown(line[name])]);
    return { ...line, ...Object.fromEntries(amounts), unit };
  });
  return items ? { ...supplies, items } : supplies;
}

/**
 * "gallons", as in a field's label.
 * @param {string} unit
 */
export function plural(unit) {
  return counted(2, unit).slice(2);
}
