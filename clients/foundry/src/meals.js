/** Meals that players take on their own sheets. Their browsers hold no token, so the actor keeps count. */

/** @import { Character, Eaten, Gear, Globals } from "./types.js" */
/** @import { World } from "./world.js" */

import { seenOf } from "./ledger.js";
import { Pantry } from "./pantry.js";
import { systemFor } from "./systems/index.js";

// Two days' worth. To lose more than this at once is no meal.
const LARGEST_MEAL = { rations: 2, pints: 16 };

/**
 * @param {World} world
 * @param {Globals} globals
 */
export function watchMeals(world, globals) {
  /** The items that are being used, whose next change is part of that. @type {Set<string>} */
  const inUse = new Set();
  /** The items that this browser is changing by hand. @type {Map<string, () => Eaten | null>} */
  const edited = new Map();

  systemFor(world.systemId, {}).inventory.watchUse?.(globals, (item) => {
    const missing = watch(world, item);
    inUse.add(item.uuid);
    return async () => {
      inUse.delete(item.uuid);
      const meal = missing();
      if (meal && item.actor) await credit(item.actor, meal);
    };
  });

  const hooks = /** @type {{on(hook: string, listener: (item: Gear, ...more: any[]) => unknown): unknown}} */ (
    globals.Hooks
  );
  hooks.on("preUpdateItem", (item) => {
    if (inUse.delete(item.uuid)) edited.delete(item.uuid);
    else edited.set(item.uuid, watch(world, item));
  });
  hooks.on("updateItem", async (item, _changes, _options, user) => {
    if (user !== globals.game.user.id) return;
    const { uuid, actor, name } = item;
    const meal = edited.get(uuid)?.();
    edited.delete(uuid);
    if (meal && actor && (await wasEaten(world, actor, name, meal))) await credit(actor, meal);
  });
}

/**
 * Returns a function that says what food and drink has gone from an item since this call.
 * @param {World} world
 * @param {Gear} item
 * @returns {() => Eaten | null}
 */
function watch(world, { actor, id }) {
  const link = world.read("link");
  if (!actor || !link?.sheets.some((sheet) => sheet.actor === actor.id && sheet.member !== null)) return () => null;
  const pantry = new Pantry(systemFor(world.systemId, link.paths).inventory, world);
  const look = () => {
    const [item, ledger] = [actor.items.get(id), actor.flags.waterskin?.ledger];
    return { stack: item && pantry.stack(item), seen: item && ledger && seenOf(ledger, item) };
  };
  const { stack, seen = 0 } = look();
  const before = stack?.portions ?? 0;
  return () => {
    const now = look();
    // With `seen` added, a pull that lands while the player is choosing isn't taken for part of the meal.
    const seenNow = now.seen ?? actor.flags.waterskin?.ledger?.lines.find((line) => line.item === id)?.seen ?? 0;
    const portions = before + seen - ((now.stack?.portions ?? 0) + seenNow);
    const renamed = actor.items.get(id) && !now.stack;
    if (!stack || renamed || portions <= 0) return null;
    const { rations, pints } = stack.mapping;
    return rations || pints ? { rations: portions * rations, pints: portions * pints } : null;
  };
}

/**
 * A quantity that is lowered by hand may be a meal, a gift or a loss, and only the player knows which.
 * @param {World} world
 * @param {Character} actor
 * @param {string} name The item's.
 * @param {Eaten} meal
 */
async function wasEaten(world, actor, name, { rations, pints }) {
  const lowering = world.read("link")?.lowering ?? "ask";
  if (lowering === "loss" || rations > LARGEST_MEAL.rations || pints > LARGEST_MEAL.pints) return false;
  if (lowering === "meal") return true;
  const question = `${name} went down. Did ${actor.name} ${rations ? "eat" : "drink"} it?`;
  return (await world.ask(question, { meal: "Yes: it was a meal", loss: "No: given away or lost" })) === "meal";
}

/**
 * @param {Character} actor
 * @param {Eaten} meal
 */
async function credit(actor, { rations, pints }) {
  const eaten = actor.flags.waterskin?.eaten;
  if (!eaten) return;
  await actor.update({ "flags.waterskin.eaten": { rations: eaten.rations + rations, pints: eaten.pints + pints } });
}
