/** A line's amounts in the party's units, and back again. */

import { converted } from "../../../js/src/measures.js";
import { counted } from "../words.js";

/** @import { Schemas } from "../../../js/src/index.js" */
/** @import { Units } from "../words.js" */

// `converted` rounds for display, so a factor is read from a number too large for that to matter.
const LARGE = 1e12;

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
    /** @param {number} quantity */
    say: (quantity) => counted(shown(quantity), shownUnit),
    /** @param {number} typed */
    meant: (typed) => (typed * LARGE) / large,
  };
}

/**
 * "3 quarts", or for containers "3 of 8 waterskins".
 * @param {Schemas["LineView"]} line
 * @param {Units} units
 */
export function held({ quantity, capacity, unit }, units) {
  const { say, shown } = scaleOf(unit, units);
  return capacity === null ? say(quantity) : `${counted(shown(quantity), "each")} of ${say(capacity)}`;
}

/**
 * "gallons", as in a field's label.
 * @param {string} unit
 */
export function plural(unit) {
  return counted(2, unit).slice(2);
}
