/** A party's hours, for the page and the tabletops. */

export const HOURS_IN_A_DAY = 24;

/**
 * The day that is under way, from 1, and the hours of it that have passed.
 * @param {number} hour
 */
export function clockAt(hour) {
  return { day: Math.floor(hour / HOURS_IN_A_DAY) + 1, hour: hour % HOURS_IN_A_DAY };
}

/** @param {number} hours Since the start of the journey. */
export function gameTime(hours) {
  const { day, hour } = clockAt(hours);
  return `day ${day}${hour ? `, hour ${hour}` : ""}`;
}
