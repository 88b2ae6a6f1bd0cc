/** Meals that players take on their own sheets. Their browsers hold no token, so the actor keeps count. */

/** @import { Character, Eaten, Gear, Globals } from "./types.js" */
/** @import { World } from "./world.js" */

/** @typedef {"gone" | "back"} Way */

import { seenOf } from "./ledger.js";
import { pantryFor } from "./pantry.js";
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

  const counting = (/** @type {Gear} */ item, /** @type {Way} */ way) => {
    const moved = watch(world, item, way);
    inUse.add(item.uuid);
    return async () => {
      inUse.delete(item.uuid);
      const meal = moved();
      if (meal && item.actor) await credit(item.actor, meal);
    };
  };
  const { inventory } = systemFor(world.systemId, {});
  inventory.watchUse?.(globals, (item) => {
    const oneUse = pantryOf(world, item.actor)?.mapping(item);
    if (!oneUse || isMeal(oneUse)) return counting(item, "gone");
    // The system would take all of it, and nobody can eat for more than today and tomorrow.
    world.notify(
      "info",
      `${item.name} is more than a meal, so it is kept. Each day's share comes out of it by itself.`,
    );
    return null;
  });
  inventory.watchRefund?.(globals, (item) => counting(item, "back"));

  const hooks = /** @type {{on(hook: string, listener: (item: Gear, ...more: any[]) => unknown): unknown}} */ (
    globals.Hooks
  );
  hooks.on("preUpdateItem", (item) => {
    if (inUse.delete(item.uuid)) edited.delete(item.uuid);
    else edited.set(item.uuid, watch(world, item, "gone"));
  });
  hooks.on("updateItem", async (item, _changes, _options, user) => {
    if (user !== globals.game.user.id) return;
    const { uuid, actor, name } = item;
    const meal = edited.get(uuid)?.();
    edited.delete(uuid);
    if (meal && actor && (await wasEaten(world, actor, name, meal))) await credit(actor, meal);
  });
}

/** @param {Eaten} amounts */
function isMeal({ rations, pints }) {
  return rations <= LARGEST_MEAL.rations && pints <= LARGEST_MEAL.pints;
}

/**
 * Null unless the actor is a member's.
 * @param {World} world
 * @param {Character | null} actor
 */
function pantryOf(world, actor) {
  const link = world.read("link");
  // An unlinked token's copy has its actor's id, but its pack isn't the party's.
  if (!link || !actor || actor.isToken) return null;
  const isMember = link.sheets.some((sheet) => sheet.actor === actor.id && sheet.member !== null);
  return isMember ? pantryFor(world, link) : null;
}

/**
 * Returns a function that says what food and drink has gone from an item since this call. What came back is below 0.
 * @param {World} world
 * @param {Gear} item
 * @param {Way} way A change the other way counts for nothing.
 * @returns {() => Eaten | null}
 */
function watch(world, { actor, id }, way) {
  const pantry = pantryOf(world, actor);
  if (!actor || !pantry) return () => null;
  const look = () => {
    const [item, ledger] = [actor.items.get(id), actor.flags.waterskin?.ledger];
    const stack = item && pantry.stack(item);
    const seen = item && ledger ? seenOf(ledger, item) : ledger?.lines.find((line) => line.item === id)?.seen;
    // With `seen` added, a pull that lands while the player is choosing isn't taken for part of the meal.
    return { stack, total: (stack?.portions ?? 0) + (seen ?? 0) };
  };
  const before = look();
  return () => {
    const now = look();
    const portions = before.total - now.total;
    // A stack is undefined for an item that is gone, and null for one that isn't food, as after a change of name.
    const stack = before.stack !== null && now.stack !== null && (before.stack ?? now.stack);
    if (!stack || (way === "gone" ? portions <= 0 : portions >= 0)) return null;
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
  if (lowering === "loss" || !isMeal({ rations, pints })) return false;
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
  const totals = { rations: Math.max(eaten.rations + rations, 0), pints: Math.max(eaten.pints + pints, 0) };
  await actor.update({ "flags.waterskin.eaten": totals });
}
