/**
 * Keeps an item's count when the item goes.
 *
 * After a write of which only half was stored, an item's stamp is right and its actor's ledger is wrong. The game
 * master's next round mends that, but a player may delete the item or hand it over first.
 */

/** @import { Gear, Globals } from "./types.js" */
/** @import { World } from "./world.js" */

import { isMiscounted, LEDGER, reconcile } from "./ledger.js";
import { pantryFor } from "./pantry.js";

/**
 * @param {World} world
 * @param {Globals} globals
 */
export function watchDeletions(world, { Hooks, game }) {
  // A pack's items go together, and each must find the ledger as the one before left it.
  let queue = Promise.resolve();
  Hooks.on("deleteItem", (item, _options, user) => {
    if (user !== game.user.id) return;
    const turn = queue.then(() => keepCount(world, /** @type {Gear} */ (/** @type {unknown} */ (item))));
    queue = turn.catch(() => {});
    return turn;
  });
}

/**
 * @param {World} world
 * @param {Gear} item
 */
async function keepCount(world, item) {
  const [link, { actor }] = [world.read("link"), item];
  const ledger = structuredClone(actor?.flags.waterskin?.ledger);
  if (!link || !actor || !ledger || !isMiscounted(ledger, item)) return;
  const stack = pantryFor(world, link).stack(item);
  if (!stack) return;
  reconcile(ledger, stack);
  await actor.update({ [LEDGER]: ledger });
}
