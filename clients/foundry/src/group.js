/** Keeps the route's pace and vehicle in step with the game system's own group, so that neither is set twice. */

/** @import { Remote } from "./remote.js" */
/** @import { Table } from "./table.js" */
/** @import { Saved } from "./types.js" */
/** @import { World } from "./world.js" */

const UNSET = { pace: "normal", by: null };

/**
 * Whichever side has changed since the last look wins. A pace is written back to the group, and a vehicle isn't.
 * @param {World} world
 * @param {Remote} remote
 * @param {Table} table
 */
export async function followGroup(world, remote, table) {
  const group = world.groupOf(table.actors);
  const { id: party, hour, route } = remote.party;
  if (!group || !route) return world.save("group", null);
  const saved = world.read("group");
  /** @type {NonNullable<Saved["group"]>} */
  const seen = saved?.party === party ? saved : { ...UNSET, party };
  const tookAt = { ...seen.tookAt };
  // Undo may have taken back what the route was last given.
  const isNew = (/** @type {"pace" | "by"} */ what) =>
    JSON.stringify(group[what]) !== JSON.stringify(seen[what]) || hour < (tookAt[what] ?? 0);
  const given = /** @type {const} */ (["pace", "by"]).filter(isNew);
  const changes = Object.fromEntries(given.map((what) => [what, group[what]]));
  for (const what of given) tookAt[what] = hour;
  const pace = given.includes("pace") ? group.pace : route.pace;
  if (given.length) await remote.act({ type: "set-route", route: changes });
  if (pace !== group.pace) await group.setPace(pace);
  await world.save("group", { party, pace, by: group.by, tookAt });
}
