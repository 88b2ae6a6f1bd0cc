/** Reading the date, the leap years and the seasons from Foundry's calendar, or Calendaria's in its place. */

/** @import { Month, Varying, WorldDate } from "./types.js" */

const MOST_YEARS_BETWEEN_LEAPS = 400;
// Our 1 January, which is the server's midwinter, comes this share of a year after the solstice.
const AFTER_THE_SOLSTICE = 10 / 365;

/**
 * Null if the calendar has no months.
 * @param {Varying} calendar
 * @param {number} time In seconds.
 * @param {(key: string) => string} localize
 * @returns {WorldDate | null}
 */
export function worldDate(calendar, time, localize) {
  // Calendaria keeps its months and seasons by id, and not in lists.
  /** @type {Varying[]} */
  const given = Object.values(calendar.months?.values ?? []);
  if (!given.length) return null;
  const { year, month, dayOfMonth } = calendar.timeToComponents(time);
  const months = given.map(({ name, days, leapDays, type, intercalary }) => ({
    name: localize(name).trim(),
    days: days ?? 0,
    leap_days: leapDays ?? days ?? 0,
    ...((intercalary || type === "intercalary") && { feast: true }),
  }));
  const length = calendar.isLeapYear(year) ? "leap_days" : "days";
  if (!(dayOfMonth >= 0 && dayOfMonth < (months[month]?.[length] ?? 0))) return null;
  const yearZero = calendar.years?.yearZero ?? 0;
  const today = { year: year + yearZero || null, month: month + 1, day: dayOfMonth + 1 };
  const leapYears = today.year === null ? null : leapYearsAround(calendar, year, yearZero);
  return {
    ...today,
    // With no rule for leap years, the server gets this year's lengths.
    months: leapYears ? months : months.map((each) => ({ ...each, days: each[length], leap_days: each[length] })),
    leapYears,
    midwinter: midwinterOf(calendar, given, months),
  };
}

/**
 * A world may have any rule. This one is right from its last leap year to its next, and is then worked out again.
 * @param {Varying} calendar
 * @param {number} year
 * @param {number} yearZero
 */
function leapYearsAround(calendar, year, yearZero) {
  const steps = Array.from({ length: MOST_YEARS_BETWEEN_LEAPS }, (_, step) => step);
  const ahead = steps.find((step) => calendar.isLeapYear(year + step));
  if (ahead === undefined) return null;
  const every = steps.find((step) => step > 0 && calendar.isLeapYear(year + ahead + step)) ?? MOST_YEARS_BETWEEN_LEAPS;
  // A gap longer than the next one, as at the turn of a century, must hold no leap year.
  const gap = ahead < every ? every : ahead + 1;
  return { every: gap, from_year: (year + yearZero + ahead) % gap, skips_centuries: false };
}

/**
 * @param {Varying} calendar
 * @param {Varying[]} given Its own months.
 * @param {Month[]} months
 */
function midwinterOf(calendar, given, months) {
  const before = (/** @type {number} */ index) => months.slice(0, index).reduce((sum, { days }) => sum + days, 0);
  const length = before(months.length);
  const { enabled, winterSolstice } = calendar.daylight ?? {};
  /** @type {Varying} */
  const winter = Object.values(calendar.seasons?.values ?? []).find((/** @type {Varying} */ season) =>
    /winter/i.test(season.seasonalType ?? season.name),
  );
  let found = Number.NaN;
  if (enabled && typeof winterSolstice === "number") found = winterSolstice + length * AFTER_THE_SOLSTICE;
  else if (winter) {
    // Foundry gives a season's months by their ordinals, and Calendaria by their places from 0.
    const indexOf = (/** @type {number} */ month) =>
      Array.isArray(calendar.seasons.values) ? given.findIndex(({ ordinal }) => ordinal === month) : month;
    const [first, last] =
      typeof winter.monthStart === "number"
        ? [before(indexOf(winter.monthStart)), before(indexOf(winter.monthEnd) + 1) - 1]
        : [winter.dayStart ?? Number.NaN, winter.dayEnd ?? Number.NaN];
    // A third of the way through, as 1 January is from December to February.
    found = first + ((last + 1 - first + length) % length) / 3;
  }
  const day = Math.ceil(found) % length;
  const index = months.findIndex((_, each) => day < before(each + 1));
  return index < 0 ? null : { month: index + 1, day: day - before(index) + 1 };
}
