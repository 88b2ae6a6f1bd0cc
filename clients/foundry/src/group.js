/** Keeps the route's pace and vehicle in step with the game system's own group, so that neither is set twice. */

/** @import { Remote } from "./remote.js" */
/** @import { Table } from "./table.js" */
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
  // Undo may have taken back what the route was last given.
  const seen = saved?.party === party && saved.hour <= hour ? saved : { ...UNSET, party, hour };
  const { by } = group;
  const pace = group.pace === seen.pace ? route.pace : group.pace;
  const changes = {
    ...(pace !== route.pace && { pace }),
    ...(JSON.stringify(by) !== JSON.stringify(seen.by) && { by }),
  };
  const changed = Object.keys(changes).length > 0;
  if (changed) await remote.act({ type: "set-route", route: changes });
  if (pace !== group.pace) await group.setPace(pace);
  await world.save("group", { party, hour: changed ? hour : seen.hour, pace, by });
}
