/** Items' names, as the server reads them: "Torches (6)", "Rations (1 week)". */

/** @import { Waterskin } from "../../js/src/index.js" */
/** @import { Character, Mapping, Reading } from "./types.js" */
/** @import { World } from "./world.js" */

import { GEAR } from "./kinds.js";

const MOST_AT_ONCE = 200;
const LONGEST_NAME = 200;
const VESSELS = ["waterskin", "flask", "horse-skin", "barrel"];

/**
 * Has the server read the names that are new. The world keeps the answers, since players' browsers hold no token.
 * @param {World} world
 * @param {Waterskin} server
 * @param {Character[]} actors
 */
export async function readNames(world, server, actors) {
  const readings = new Map(world.read("readings"));
  const names = new Set(actors.flatMap((actor) => [...actor.items].map(({ name }) => name)));
  const unread = [...names].filter((name) => !readings.has(name) && isReadable(name));
  if (unread.length === 0) return;
  while (unread.length > 0) {
    const batch = unread.splice(0, MOST_AT_ONCE);
    const answer = await server.calculate("stock/read", { names: batch });
    for (const [index, { known, pints, line }] of answer.names.entries()) {
      const { item, unit, quantity } = /** @type {Reading} */ (line);
      readings.set(batch[index], known ? { item, unit, quantity, pints } : null);
    }
  }
  await world.save(
    "readings",
    [...readings].filter(([name, reading]) => reading || names.has(name)),
  );
}

/** @param {string} name */
function isReadable(name) {
  return name.length <= LONGEST_NAME && /\p{L}/u.test(name) && !/\p{C}/u.test(name);
}

/**
 * What each use of an item gives, or the item if it has none. Other food than rations is the game master's to map.
 * @param {Reading} reading
 * @param {number} uses
 * @returns {Mapping | undefined}
 */
export function mappingOf({ item, unit, quantity, pints }, uses) {
  if (item === "water") return { rations: 0, pints: pints / (uses || 1), vessel: VESSELS.includes(unit) };
  // A name with no count says what one use is, as Pathfinder's Rations have a use for each day.
  const each = quantity === 1 ? 1 : quantity / (uses || 1);
  if (item === "ration" && unit === "ration") return { rations: each, pints: 0 };
  if (!GEAR[item] || !quantity || (item === "fodder" && unit !== "ration")) return undefined;
  return { rations: 0, pints: 0, kind: item, ...(each !== 1 && { bundle: quantity }) };
}
