/** @import { Character, Gear, System } from "../types.js" */

import { KG_IN_A_POUND } from "../../../js/src/measures.js";
import { asNumber } from "../paths.js";
import { allBut, clamp, isGrazer, slainAtZero, WATERSKIN_PINTS, watchMethod } from "./common.js";
import { EXHAUSTION, exhaustion, exhaustionTally } from "./dnd5e-exhaustion.js";
import { groupOf } from "./dnd5e-group.js";

const FATAL_FAILURES = 3; // of death saves
const ANIMAL_WITS = 3; // the most Intelligence
const UNFED_SPECIES = /warforged|autognome|reborn/i;
const MONSTER_SLAIN = slainAtZero("npc");
const ARMOR = ["light", "medium", "heavy"];
/** The system's own round figures, in pounds. @type {Record<string, number>} */
const WEIGHTS = { lb: 1, tn: 2000, kg: 2.5, Mg: 2500 };
/** @type {Record<string, number>} */
const FEET = { ft: 1, m: 10 / 3 };

/** @param {Gear | undefined} item */
function isSkin(item) {
  return item?.type === "container" && item.system.identifier === "waterskin";
}

/**
 * @param {Character} actor
 * @param {string} container
 */
function contents(actor, container) {
  return [...actor.items].filter((item) => item.system.container === container);
}

/**
 * An NPC that is marked important, or has a class, does so as a character does.
 * @param {Character} actor
 */
function makesDeathSaves({ system, items }) {
  return system.traits?.important || [...items].some(({ type }) => type === "class");
}

/** @param {Character} actor */
function neverTires({ system }) {
  return [...(system.traits?.ci?.value ?? [])].includes("exhaustion");
}

/**
 * @param {Character} actor
 * @param {string} damage
 */
function resists({ system: { traits } }, damage) {
  return [...(traits?.dr?.value ?? []), ...(traits?.di?.value ?? [])].includes(damage);
}

/**
 * Version 6 takes exhaustion off the bonuses that it shows, which the server would do again.
 * @param {Character} actor
 * @param {number | undefined} shown
 */
function freshBonus({ conditionRollReduction = 0 }, shown) {
  return shown === undefined ? undefined : shown - conditionRollReduction;
}

/**
 * In feet. Exhaustion and too great a load lower the sheet's speed, which the server would do again, so then it isn't sent.
 * @param {Character} actor
 */
function freshSpeed(actor) {
  const { speeds, walk, units } = actor.system.attributes?.movement ?? {};
  // Version 6 keeps it under `speeds`.
  const feet = Math.round((speeds?.walk ?? walk) * (FEET[units ?? "ft"] ?? 0));
  const lowered = exhaustion(actor) || actor.statuses.has("exceedingCarryingCapacity");
  return feet >= 5 && !lowered ? feet : undefined;
}

/** @type {System} */
export const dnd5e = {
  rulesets: (game) =>
    game.settings.get("dnd5e", "rulesVersion") === "legacy"
      ? ["dnd5e-2014", "dnd5e-2024"]
      : ["dnd5e-2024", "dnd5e-2014"],

  // Hunger and thirst do nothing but exhaust, so a creature that is immune to that has no use for a meal.
  diet(actor, names) {
    const type = actor.system.details?.type?.value;
    if (type === "construct" || type === "undead" || neverTires(actor)) return "nothing";
    if ([...actor.items].some((item) => item.type === "race" && UNFED_SPECIES.test(item.name))) return "nothing";
    // A druid in the shape of a horse is still a character.
    if (actor.type !== "npc") return "eats";
    // The 2024 axe beak is a monstrosity, and a pegasus is a celestial.
    const isAnimal = type === "beast" || actor.system.abilities?.int?.value <= ANIMAL_WITS;
    if ((isAnimal || type === "celestial") && isGrazer(actor, names)) return "grazes";
    return isAnimal ? "animal" : "eats";
  },

  groupOf,

  slain: {
    is(actor) {
      const { death, hp } = actor.system.attributes ?? {};
      return (
        (death?.failure >= FATAL_FAILURES && hp?.value <= 0) || (MONSTER_SLAIN.is(actor) && !makesDeathSaves(actor))
      );
    },
    undone: { ...MONSTER_SLAIN.undone, "system.attributes.death.failure": 0 },
  },

  tallyAt: { [EXHAUSTION]: exhaustionTally },

  scales(game) {
    // An actor's load is in the world's unit, and each item's weight in a unit of its own.
    const metric = game.settings.get("dnd5e", "metricWeightUnits");
    const pounds = (/** @type {number | undefined} */ weight) => weight && weight / (metric ? KG_IN_A_POUND : 1);
    return {
      unlimited: game.settings.get("dnd5e", "encumbrance") === "none",
      actor({ system }) {
        const { value, max } = system.attributes?.encumbrance ?? {};
        return { load: pounds(asNumber(value)), limit: pounds(asNumber(max)) };
      },
      item({ system: { weight } }, containers) {
        if (containers.some(({ system }) => [...(system.properties ?? [])].includes("weightlessContents"))) return 0;
        return pounds(((weight?.value ?? 0) * (WEIGHTS[weight?.units] ?? 1)) / (metric ? (WEIGHTS.kg ?? 1) : 1)) ?? 0;
      },
    };
  },

  inventory: {
    eats: allBut("group", "vehicle", "encounter"),
    counters({ type, system }) {
      // A 2024 waterskin is a container, and its pints are items of their own.
      if (!["consumable", "loot", "equipment"].includes(type)) return null;
      const uses = Number(system.uses?.max) || 0;
      return { quantity: system.quantity, uses, left: clamp(uses - (system.uses?.spent ?? 0), 0, uses) };
    },
    changes: ({ quantity, uses, left }) => ({
      ...(quantity !== undefined && { "system.quantity": quantity }),
      ...(uses && { "system.uses.spent": uses - left }),
    }),
    identifier: (item) => item.system.identifier,
    container: (item) => item.system.container,
    mayBeFood: (item) => item.system.type?.value === "food",
    room({ actor, id, system }) {
      if (!actor || !isSkin(actor.items.get(system.container))) return undefined;
      const [first, ...others] = contents(actor, system.container);
      return first?.id === id
        ? others.reduce((room, other) => room - other.system.quantity, WATERSKIN_PINTS)
        : undefined;
    },
    // The system deletes a skin's water when a player drinks the last pint.
    async restock(actor, game) {
      const bare = [...actor.items].filter((item) => isSkin(item) && !contents(actor, item.id).length);
      const pint = bare.length && (await game.packs.get("dnd5e.equipment24")?.getDocument("phbWaterpint0000"));
      if (!pint) return;
      const { system, ...water } = game.items.fromCompendium(pint);
      const items = bare.map(({ id }) => ({
        ...water,
        system: { ...system, container: id, quantity: WATERSKIN_PINTS },
      }));
      await actor.createEmbeddedDocuments("Item", items);
    },
    watchUse({ Hooks }, using) {
      const hooks = /** @type {{on(hook: string, listener: (activity: any) => unknown): unknown}} */ (Hooks);
      /** @type {WeakMap<object, () => Promise<void>>} */
      const begun = new WeakMap();
      hooks.on("dnd5e.preActivityConsumption", (activity) => {
        const used = using(activity.item);
        if (used) begun.set(activity, used);
        return Boolean(used);
      });
      hooks.on("dnd5e.postActivityConsumption", (activity) => begun.get(activity)?.());
    },
    watchRefund({ CONFIG }, refunding) {
      /** @type {Record<string, {documentClass?: Function}>} */
      const types = /** @type {any} */ (CONFIG).DND5E?.activityTypes ?? {};
      for (const { documentClass } of Object.values(types)) {
        watchMethod(documentClass?.prototype, "refund", (activity) => refunding(activity.item));
      }
    },
  },

  body: {
    // The system's long rest removes a level, unless one of the two conditions below is on. So the server mustn't.
    options: { recovery: "tabletop" },
    statuses: ({ effects }) => ({ malnutrition: effects.malnourished, dehydration: effects.dehydrated }),
    stats(actor, scales) {
      const { abilities, attributes, skills, traits } = actor.system;
      const armor = attributes?.ac?.equippedArmor?.system.type.value;
      return {
        con: abilities?.con?.value,
        con_save: freshBonus(actor, abilities?.con?.save?.value),
        wis: abilities?.wis?.value,
        // The server uses Strength only to work out a limit.
        str: scales?.unlimited ? null : abilities?.str?.value || undefined,
        speed: freshSpeed(actor),
        survival: freshBonus(actor, skills?.sur?.total),
        exhaustion_immune: neverTires(actor),
        size: traits?.size,
        armor: ARMOR.includes(armor) ? armor : "none",
        cold_protected: resists(actor, "cold"),
        heat_protected: resists(actor, "fire"),
      };
    },
    exhaustion,
    tallies: { exhaustion: exhaustionTally },
  },
};
