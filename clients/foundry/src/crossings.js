/**
 * Keeps an edit to an item that crosses with the module's own write.
 *
 * Foundry has no lock, and stores the later of two writes. So each side counts its writes on the item, and says how many
 * of the other's it had seen. If neither saw the other's last, the item is read as the edit meant it, and the next round
 * draws on that again.
 */

/** @import { Changes, Gear, Globals } from "./types.js" */
/** @import { World } from "./world.js" */

import { crossedEdit, seenOf } from "./ledger.js";
import { pantryFor } from "./pantry.js";

/**
 * @param {World} world
 * @param {Globals} globals
 */
export function watchEdits(world, { Hooks }) {
  const hooks = /** @type {{on(hook: string, listener: (item: Gear, changes: Changes) => void): unknown}} */ (Hooks);
  hooks.on("preUpdateItem", (item, changes) => {
    const edit = editOf(world, item, changes);
    const flags = /** @type {Gear["flags"] | undefined} */ (changes.flags);
    if (edit) changes.flags = { ...flags, waterskin: { ...flags?.waterskin, edit } };
  });
}

/**
 * @param {World} world
 * @param {Gear} item
 * @param {Changes} changes
 */
function editOf(world, item, changes) {
  const [link, ledger] = [world.read("link"), item.actor?.flags.waterskin?.ledger];
  if (!link || !ledger) return null;
  const pantry = pantryFor(world, link);
  const before = pantry.stack(item);
  const after = before && pantry.stack(item.clone(changes, { keepId: true }));
  if (!before || !after || after.shown === before.shown) return null;
  const { edit, stamp } = item.flags.waterskin ?? {};
  return {
    count: (edit?.count ?? 0) + 1,
    // An edit on top of one that was crossed moves its count by as much, and is still to be shown.
    saw: crossedEdit(item)?.saw ?? stamp?.count ?? 0,
    portions: Math.max(before.portions + after.shown - before.shown, 0),
    seen: seenOf(ledger, item),
  };
}
