/** Gives the party the world's date, with its leap days and seasons. */

/** @import { Remote } from "./remote.js" */
/** @import { Month, Party, WorldDate } from "./types.js" */
/** @import { World } from "./world.js" */

/**
 * @param {World} world
 * @param {Remote} remote
 */
export async function followCalendar(world, remote) {
  const { party } = remote;
  const anchor = world.read("anchor");
  // The party may be ahead of the clock or behind it, so this is the world's date at the party's own hour.
  const today = anchor && world.dateAt(party.hour - anchor.offset);
  if (!today) return;
  const { months, year, month, day, leapYears } = today;
  const kept = party.calendar;
  const sameMonths = Boolean(kept) && lengths(kept?.months ?? []) === lengths(months);
  const worlds = today.midwinter && { month: nameAt(months, today.midwinter.month), day: today.midwinter.day };
  // The game master's own word on the seasons stands: that the party is in the south, or where the world doesn't say.
  const midwinter = (!kept?.southern && worlds) || (sameMonths && kept?.midwinter) || null;
  const calendar = { months, leap_years: leapYears, midwinter, today: { year, month: nameAt(months, month), day } };
  if (!(sameMonths && agrees(party, calendar))) await remote.act({ type: "set-calendar", calendar });
}

/** @param {Month[]} months */
function lengths(months) {
  return JSON.stringify(months.map(({ name, days, leap_days }) => [name, days, leap_days]));
}

/**
 * The server tells months of one name apart by a count.
 * @param {Month[]} months
 * @param {number} place From 1.
 */
function nameAt(months, place) {
  const { name } = months[place - 1];
  const count = months.slice(0, place).filter((each) => each.name.toLowerCase() === name.toLowerCase()).length;
  return count > 1 ? `${name} (${count})` : name;
}

/**
 * @param {Party} party
 * @param {{ leap_years: WorldDate["leapYears"], midwinter: object | null, today: { year: number | null, month: string, day: number } }} wanted
 */
function agrees({ calendar, date }, { leap_years, midwinter, today }) {
  if (!calendar || !date) return false;
  const year = calendar.start.year === null ? null : date.year;
  const has = [calendar.leap_years, calendar.midwinter, { year, month: date.month_name, day: date.day }];
  return JSON.stringify(has) === JSON.stringify([leap_years, midwinter, today]);
}
