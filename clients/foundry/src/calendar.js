/** Gives the party the world's date. */

/** @import { Remote } from "./remote.js" */
/** @import { Month, Party, WorldDate } from "./types.js" */
/** @import { World } from "./world.js" */

/**
 * The server's years are all alike. So it gets this year's months, and is set again when a leap year comes or goes.
 * @param {World} world
 * @param {Remote} remote
 */
export async function followCalendar(world, remote) {
  const { party } = remote;
  const anchor = world.read("anchor");
  // The party may be ahead of the clock or behind it, so this is the world's date at the party's own hour.
  const today = anchor && world.dateAt(party.hour - anchor.offset);
  if (!today || agrees(party, today)) return;
  await remote.act({ type: "set-calendar", calendar: { months: today.months, start: daysBefore(today, party.day) } });
}

/**
 * @param {Party} party
 * @param {WorldDate} today
 */
function agrees({ calendar, date }, { months, year, month, day }) {
  if (!calendar || !date || JSON.stringify(calendar.months) !== JSON.stringify(months)) return false;
  return date.month === month && date.day === day && year === (calendar.start.year === null ? null : date.year);
}

/** @param {Month[]} months */
function daysIn(months) {
  return months.reduce((sum, { days }) => sum + days, 0);
}

/**
 * @param {WorldDate} date
 * @param {number} days
 */
function daysBefore({ months, year, month, day }, days) {
  const sinceNewYear = daysIn(months.slice(0, month - 1)) + day - 1 - days;
  const years = Math.floor(sinceNewYear / daysIn(months));
  const dayOfYear = sinceNewYear - years * daysIn(months);
  const index = months.findIndex((_, each) => daysIn(months.slice(0, each + 1)) > dayOfYear);
  return {
    year: year === null ? null : year + years,
    month: index + 1,
    day: dayOfYear - daysIn(months.slice(0, index)) + 1,
  };
}
