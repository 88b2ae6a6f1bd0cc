/** Gives the party the world's date. */

import { daysAfter } from "../../js/src/game-time.js";

/** @import { Remote } from "./remote.js" */
/** @import { Party, WorldDate } from "./types.js" */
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
  const { months } = today;
  await remote.act({ type: "set-calendar", calendar: { months, start: daysAfter(today, -party.day, months) } });
}

/**
 * @param {Party} party
 * @param {WorldDate} today
 */
function agrees({ calendar, date }, { months, year, month, day }) {
  if (!calendar || !date || JSON.stringify(calendar.months) !== JSON.stringify(months)) return false;
  return date.month === month && date.day === day && year === (calendar.start.year === null ? null : date.year);
}
