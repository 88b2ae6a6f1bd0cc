/** @import { Diet, System } from "../types.js" */

import { allBut, clamp, hitPoints, isGrazer, quantityAndUsesLeft, slainAtZero, watchMethod } from "./common.js";

const POUNDS_IN_A_BULK = 10;
const A_LEAP_YEAR = 2000;
const FEBRUARY = 1;
/** The clock's themes that have Golarion's months. */
const GOLARION = ["AR", "IC"];
/** Ancestries' features, by their slugs. Leshies and ghorans live on sunlight. @type {Map<string, Diet>} */
const FEATURES = new Map([
  ["constructed-body", "nothing"],
  ["plant-nourishment", "drinks"],
  ["photosynthesis", "drinks"],
]);

/** @type {System} */
export const pf2e = {
  rulesets: () => ["pf2e"],

  // The system's clock counts from the moment that the world was made.
  epoch: (game) => Math.floor(Date.parse(game.pf2e?.settings?.worldClock?.worldCreatedOn) / 1000) % 86_400 || 0,

  // Its dates are those of our own calendar, counted from the same moment, with the theme's years and months' names.
  date(game, time, { PF2E }) {
    const { worldCreatedOn, dateTheme } = game.pf2e?.settings?.worldClock ?? {};
    const date = new Date(Date.parse(worldCreatedOn) + time * 1000);
    if (Number.isNaN(date.getTime())) return null;
    const themes = PF2E?.worldClock ?? {};
    const names = (GOLARION.includes(dateTheme) && themes.AR?.Months) || {};
    const months = Array.from({ length: 12 }, (_, month) => {
      const last = new Date(Date.UTC(A_LEAP_YEAR, month + 1, 0));
      const ours = last.toLocaleString("en", { month: "long", timeZone: "UTC" });
      const [name, most] = [names[ours] ? game.i18n.localize(names[ours]) : ours, last.getUTCDate()];
      return { name, days: month === FEBRUARY ? most - 1 : most, leap_days: most };
    });
    const offset = themes[dateTheme]?.yearOffset ?? 0;
    const leapYears = { every: 4, from_year: offset, skips_centuries: true };
    const year = date.getUTCFullYear() + offset;
    return { months, leapYears, midwinter: null, year, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  },

  diet(actor, names) {
    if ((actor.modeOfBeing ?? "living") !== "living") return "nothing";
    // The system calls every player's construct living, and some of them do eat.
    const [granted] = [...actor.items].flatMap(({ system }) => FEATURES.get(system.slug) ?? []);
    if (granted) return granted;
    const traits = actor.system.traits?.value ?? [];
    if (!traits.includes("animal")) return "eats";
    if (isGrazer(actor, names)) return "grazes";
    // A druid in an animal's form has the trait too, but only a companion is a minion.
    return actor.type === "npc" || traits.includes("minion") ? "animal" : "eats";
  },

  slain: slainAtZero("npc"),

  // Light items that make up no whole Bulk don't count.
  scales: () => ({
    actor({ inventory }) {
      const { value, max } = inventory?.bulk ?? {};
      return value && Number.isFinite(max)
        ? { load: value.normal * POUNDS_IN_A_BULK, limit: max * POUNDS_IN_A_BULK }
        : {};
    },
  }),

  inventory: {
    // A familiar has no Constitution, which the rules for going without need.
    eats: allBut("party", "loot", "vehicle", "hazard", "army", "familiar"),
    counters({ type, system }) {
      if (!["consumable", "equipment", "treasure"].includes(type)) return null;
      const uses = (type === "consumable" && system.uses?.max) || 0;
      return { quantity: system.quantity, uses, left: clamp(system.uses?.value ?? 0, 0, uses) };
    },
    changes: quantityAndUsesLeft,
    identifier: (item) => item.system.slug,
    container: (item) => item.system.containerId,
    dropped: (item) => item.system.equipped?.carryType === "dropped",
    mayBeFood: ({ type, system }) => type === "consumable" && (system.category ?? "other") === "other",
    watchUse({ CONFIG }, using) {
      watchMethod(/** @type {any} */ (CONFIG).PF2E?.Item.documentClasses.consumable.prototype, "consume", using);
    },
  },

  body: {
    stats(actor) {
      const { system, skills, saves } = actor;
      const fatigued = actor.hasCondition?.("fatigued");
      const speed = system.movement?.speeds?.land?.value;
      return {
        con_mod: system.abilities?.con?.mod,
        max_hp: system.attributes?.hp?.max,
        survival: skills?.survival?.mod,
        // A fatigued actor's save has the penalty in it, which the server would take off again.
        fortitude: fatigued ? undefined : saves?.fortitude?.mod,
        speed: speed >= 5 ? speed : undefined,
      };
    },
    tallies: { damage: hitPoints({ value: "system.attributes.hp.value", max: "system.attributes.hp.max", least: 0 }) },
    // A night's rest takes this off whether or not they ate. The next round puts it back.
    statuses: ({ status }) => ({ fatigued: status.fatigued }),
    has: (actor, status) => actor.hasCondition?.(status) ?? false,
  },
};
