/** A party's hours and dates, for the page and the tabletops. */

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

/**
 * The date so many days later, or earlier if they are negative. A party's calendar keeps only its first day's date.
 * @param {{ year?: number | null, month: number, day: number }} date
 * @param {number} days
 * @param {{ days: number }[]} months
 */
export function daysAfter({ year = null, month, day }, days, months) {
  const daysBefore = (/** @type {number} */ index) => months.slice(0, index).reduce((sum, each) => sum + each.days, 0);
  const [length, count] = [daysBefore(months.length), daysBefore(month - 1) + day - 1 + days];
  const years = Math.floor(count / length);
  const dayOfYear = count - years * length;
  const index = months.findLastIndex((_, each) => daysBefore(each) <= dayOfYear);
  return { year: year === null ? null : year + years, month: index + 1, day: dayOfYear - daysBefore(index) + 1 };
}
