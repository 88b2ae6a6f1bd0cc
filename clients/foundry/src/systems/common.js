/** What several game systems have in common. */

/** @import { Changes, Character, NewCounters, Slain, Tally } from "../types.js" */

import { asNumber, valueAt } from "../paths.js";

export const WATERSKIN_PINTS = 4;
const GRAZERS = `pony mare stallion zebra mule donkey burro camel dromedary llama alpaca ox oxen cow yak bison buffalo aurochs
  goat sheep elk moose deer reindeer caribou elephant mammoth mastodon rhinoceros hippopotamus triceratops ankylosaurus
  ostrich axe.?beak`;
const GRAZER = new RegExp(`(?<!sea.?)horse|\\b(${GRAZERS.split(/\s+/).join("|")})\\b`, "i");

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Recovery gives back only what the sheet is still down by, so hit points that a rest restored don't come back twice.
 * @param {{value: string, max?: string, least?: number}} where
 * @returns {Tally}
 */
export function hitPoints({ value, max, least = -Infinity }) {
  return {
    owed: (_actor, { status }) => status.damage ?? status.hp_lost ?? 0,
    down: (actor) => (asNumber(valueAt(actor, value)) ?? 1) <= 0,
    apply(actor, damage, held, { alive, status, effects }) {
      const hp = asNumber(valueAt(actor, value));
      if (hp === undefined) return { changes: {}, held: 0 };
      const full = asNumber(max && valueAt(actor, max)) ?? Infinity;
      const down = clamp(full - hp, 0, held);
      const hurt = damage > 0 ? Math.max(hp - damage, Math.min(least, hp)) : hp + Math.min(-damage, down);
      // Some damage can't be healed until the member has eaten.
      const left = alive && status.damage > 0 ? Math.min(hurt, effects.max_hp ?? hurt) : hurt;
      return { changes: left === hp ? {} : { [value]: left }, held: down + hp - left };
    },
  };
}

/**
 * For a system that counts an item's uses left, not its uses spent.
 * @param {NewCounters} counters
 * @returns {Changes}
 */
export function quantityAndUsesLeft({ quantity, uses, left }) {
  return { ...(quantity !== undefined && { "system.quantity": quantity }), ...(uses && { "system.uses.value": left }) };
}

/**
 * For a system that has no hook for using an item, or for taking that back.
 * @param {any} prototype
 * @param {string} method
 * @param {(self: any) => (() => Promise<void>) | null} using Null stops the call.
 */
export function watchMethod(prototype, method, using) {
  const original = prototype?.[method];
  if (!original) return;
  prototype[method] = async function (/** @type {unknown[]} */ ...parameters) {
    const used = using(this);
    if (!used) return;
    const result = await original.apply(this, parameters);
    await used();
    return result;
  };
}

/**
 * Whether an animal lives on grass. No system says, so this goes by its names or its hooves.
 * @param {Character} animal
 * @param {string[]} names
 */
export function isGrazer(animal, names) {
  return names.some((name) => GRAZER.test(name)) || [...animal.items].some(({ name }) => /^hoo(f|ves)$/i.test(name));
}

/**
 * A monster, and so a mount, dies at 0 hit points.
 * @param {string} type The system's type of actor for one.
 * @returns {Slain}
 */
export function slainAtZero(type) {
  return {
    is: (actor) => actor.type === type && actor.system.attributes?.hp?.max > 0 && actor.system.attributes.hp.value <= 0,
    undone: { "system.attributes.hp.value": 1 },
  };
}

/**
 * @param {string[]} types
 * @returns {(actor: Character) => boolean}
 */
export function allBut(...types) {
  return (actor) => !types.includes(actor.type);
}
