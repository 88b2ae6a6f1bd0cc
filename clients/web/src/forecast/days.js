/** Naming the days of a forecast as the party itself counts them. */

import { clockAt } from "../../../js/src/game-time.js";

/** @typedef {{ hour: number, date?: string | null }} Moment */

/**
 * Midnight belongs to the day that it ends.
 * @param {Moment} moment
 */
export function dayOf({ hour }) {
  return clockAt(Math.max(hour - 1, 0)).day;
}

/**
 * "3 June", or without a calendar "day 12".
 * @param {Moment} moment
 */
export function dayName(moment) {
  return moment.date ?? `day ${dayOf(moment)}`;
}
