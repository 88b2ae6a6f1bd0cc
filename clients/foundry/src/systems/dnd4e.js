/** @import { System, Tally } from "../types.js" */

import { allBut, clamp, hitPoints, quantityAndUsesLeft, slainAtZero, watchMethod } from "./common.js";

/**
 * `surgeEnv` counts surges lost to the environment: an extended rest in the wilds doesn't restore them. One in comfort
 * does and clears the count, so recovery gives back only what is still counted there.
 * @type {Tally}
 */
const surges = {
  owed: (_actor, { status }) => status.surges_lost,
  apply(actor, change) {
    const { value, max } = actor.system.details.surges;
    // The prepared count includes bonuses.
    const withheld = actor._source.system.details.surgeEnv?.value ?? 0;
    const lost = Math.max(change, -withheld);
    const changes = {
      "system.details.surges.value": clamp(value - lost, 0, Math.max(max, value)),
      "system.details.surgeEnv.value": withheld + lost,
    };
    return { changes: lost ? changes : {}, held: 0 };
  },
};

/** @type {System} */
export const dnd4e = {
  rulesets: () => ["dnd4e"],

  slain: slainAtZero("NPC"),

  inventory: {
    eats: allBut("Hazard"),
    counters({ type, system, preparedMaxUses }) {
      if (!["consumable", "loot", "backpack"].includes(type)) return null;
      const uses = (system.uses?.per && (preparedMaxUses ?? Number(system.uses.max))) || 0;
      // The system lets an item of one use be used whatever its counter says.
      return { quantity: system.quantity, uses: uses > 1 ? uses : 0, left: clamp(system.uses?.value ?? 0, 0, uses) };
    },
    changes: quantityAndUsesLeft,
    identifier: (item) => item.system.identifier,
    mayBeFood: (item) => item.system.consumableType === "food",
    watchUse({ CONFIG }, using) {
      watchMethod(CONFIG.Item.documentClass.prototype, "_rollConsumable", using);
    },
  },

  body: {
    stats: ({ system: { attributes, details } }) => ({
      max_hp: attributes?.hp?.max,
      surges: details?.surges?.max,
      surge_value: details?.surgeValue || undefined,
    }),
    tallies: { surges, damage: hitPoints({ value: "system.attributes.hp.value", max: "system.attributes.hp.max" }) },
    statuses: ({ effects }) => ({ weakened: effects.weakened }),
  },
};
