/**
 * Mounts graze on ordinary ground, and a party that has said nothing of the land is on that. But a rider who bought feed
 * expects it to be eaten. So until the land is known, the ground is barren for the mounts for as long as the feed lasts.
 */

/** @import { Remote } from "./remote.js" */
/** @import { Table } from "./table.js" */

const NO_GRASS = { terrain: "barren" };
const MOST_DAYS = 365;

/**
 * Whether these conditions are the ones that `feedMounts` sets or takes off.
 * @param {Record<string, unknown> | undefined} conditions
 */
export function isOnlyTerrain(conditions) {
  return Object.keys(conditions ?? {}).join() === "terrain";
}

/**
 * @param {Remote} remote
 * @param {Table} table
 */
export async function feedMounts(remote, table) {
  const { route, conditions, members, supplies, hour } = remote.party;
  const grazers = members.filter((member) => member.alive && member.grazes);
  const feed = (supplies.items ?? []).filter((line) => line.kind === "fodder" && !line.reserved);
  const days = Math.min(Math.floor(feed.reduce((sum, line) => sum + line.quantity, 0) / grazers.length), MOST_DAYS);
  const landKnown = route || conditions.terrain !== "ordinary";

  for (const { id, today, passing_conditions: passing, conditions: own } of grazers) {
    const sheet = table.sheets.find((each) => each.member === id);
    const set = passing.find((each) => isOnlyTerrain(each.conditions) && each.conditions.terrain === NO_GRASS.terrain);
    if (!sheet || (own.terrain && !set)) continue;
    const hasEaten = today.food.taken > 0 && !today.food.lacking;
    const onFeed = !landKnown && !sheet.chosenDiet && !sheet.away;
    const lastHour = onFeed && (days || set) ? hour - (hour % 24) + 24 * (days + Number(hasEaten)) : hour;
    if (Math.max(lastHour, hour) === (set?.until_hour ?? hour)) continue;
    if (set) await remote.act({ type: "set-conditions", member: id, conditions: { terrain: null } });
    if (lastHour > hour)
      await remote.act({ type: "set-conditions", member: id, conditions: NO_GRASS, for_hours: lastHour - hour });
  }
}
