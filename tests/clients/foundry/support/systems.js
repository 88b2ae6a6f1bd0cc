/** What the game systems do by themselves, and small sheets in their shapes. */

const EXHAUSTION = "system.attributes.exhaustion";

/** An item's activity. The system has no hook for a refund. */
function activityClass() {
  return class {
    constructor(item) {
      Object.assign(this, { item, actor: item.actor });
    }

    async refund({ deleted, deltas }) {
      const item = this.actor.items.get(this.item.id);
      if (deleted && !item) await this.actor.createEmbeddedDocuments("Item", [deleted], { keepId: true });
      if (!deltas || !item) return;
      const { quantity, uses } = item.system;
      const changes = { "system.quantity": quantity - deltas.quantity, "system.uses.spent": uses.spent - deltas.spent };
      await item.update(changes);
    }
  };
}

export const dnd5e = {
  hero: (name, items = [], exhaustion = 0) => ({
    name,
    type: "character",
    system: {
      abilities: { con: { value: 14, save: { value: 2 } }, wis: { value: 10 } },
      attributes: { exhaustion },
      traits: { size: "med" },
    },
    exhaustionEffect: exhaustion,
    items,
  }),
  creature(name, type, { size = "med", immunities = [], items = [] } = {}) {
    const { system, ...sheet } = dnd5e.hero(name, items);
    const traits = { size, ci: { value: immunities } };
    return { ...sheet, system: { ...system, details: { type: { value: type } }, traits }, type: "npc" };
  },
  group: (members, pace = "normal") => ({
    name: "The Company",
    type: "group",
    system: { attributes: { travel: { pace } }, members: members.map(({ _id }) => ({ actor: _id })) },
  }),
  /** Those that come with the system have no speed. */
  vehicle: (name, type, paces = {}, units = "mph") => ({
    name,
    type: "vehicle",
    system: { details: { type }, attributes: { travel: { paces, time: 24, units } } },
  }),
  food: (name, quantity, identifier = "", uses = { max: "1", spent: 0, autoDestroy: true }) => ({
    name,
    type: "consumable",
    system: { identifier, quantity, uses, type: { value: "food" } },
  }),
  rations: (quantity) => dnd5e.food("Rations", quantity, "rations"),
  waterskin: (quantity = 1) =>
    dnd5e.food("Waterskin", quantity, "waterskin", { max: "4", spent: 0, autoDestroy: false }),
  /** A 2024 waterskin, whose water is an item inside it. */
  container: (_id) => ({ _id, name: "Waterskin", type: "container", system: { identifier: "waterskin", quantity: 1 } }),
  pints(quantity, container = null) {
    const water = dnd5e.food("Water (Pint)", quantity, "water-pint");
    return { ...water, system: { ...water.system, container } };
  },

  config: () => ({ DND5E: { activityTypes: { utility: { documentClass: activityClass() } } } }),
  defaults: { encumbrance: "none" },
  game: {
    packs: new Map([
      ["dnd5e.monsters", { index: new Map([["FQMFuzzSh73d0Nrd", { name: "Camel" }]]) }],
      ["dnd5e.equipment24", { getDocument: async (id) => (id === "phbWaterpint0000" ? dnd5e.pints(1) : null) }],
    ]),
    items: { fromCompendium: structuredClone },
  },

  // The level that the sheet shows is that of an effect, which the browser that set the level edits a moment later.
  prepare(source, foundry) {
    if (source.type === "group") {
      // It holds its members and its vehicle as actors, and stores their ids.
      const actor = (id) => foundry.browsers[0].actor(foundry.actors.get(id)) ?? null;
      const { members = [], primaryVehicle } = source.system;
      return { members: members.map((each) => ({ actor: actor(each.actor) })), primaryVehicle: actor(primaryVehicle) };
    }
    const bags = source.items.filter(({ system }) => system.properties?.includes("weightlessContents"));
    const carried = source.items.filter(({ system }) => !bags.some(({ _id }) => _id === system.container));
    const weights = carried.map(({ system }) => (system.weight?.value ?? 0) * (system.quantity ?? 1));
    const encumbrance = {
      value: weights.reduce((sum, each) => sum + each, 0),
      max: 15 * source.system.abilities?.str?.value,
    };
    const { conditionRollReduction = 0 } = dnd5e.derive(source, foundry);
    const { abilities, skills } = source.system;
    return {
      attributes: { exhaustion: source.exhaustionEffect ?? 0, ...(encumbrance.max && { encumbrance }) },
      ...(abilities?.con.save && {
        abilities: { con: { save: { value: abilities.con.save.value + conditionRollReduction } } },
      }),
      ...(skills && { skills: { sur: { total: skills.sur.total + conditionRollReduction } } }),
    };
  },
  // Version 6 takes 2 for each level off the bonuses that it shows.
  derive: ({ exhaustionEffect = 0 }, { systemVersion }) =>
    systemVersion === 6 ? { conditionRollReduction: -2 * exhaustionEffect } : {},
  statuses: (source) => (source.exhaustionEffect === 6 ? ["dead"] : []),
  // Version 5 sets the effect to the level that was written. Version 6 moves it by the difference from the level shown.
  updated(browser, source, changes, before) {
    if (!(EXHAUSTION in changes)) return;
    const level = changes[EXHAUSTION];
    const edit = () => {
      const moved = source.exhaustionEffect + level - before.attributes.exhaustion;
      source.exhaustionEffect = browser.foundry.systemVersion === 6 ? Math.min(Math.max(moved, 0), 6) : level;
    };
    setImmediate(() => browser.write(edit, "updateActiveEffect").catch(() => {}));
  },

  /** Clicks on a token's icon. Version 6 edits the effect, and stores a level only when that comes or goes. */
  async setOnToken(browser, source, level) {
    if (browser.foundry.systemVersion !== 6) return browser.actor(source).update({ [EXHAUSTION]: level });
    await browser.write(() => {
      source.system.attributes.exhaustion = level && (source.system.attributes.exhaustion || 1);
      source.exhaustionEffect = level;
    }, "updateActiveEffect");
  },

  async longRest(browser, source) {
    if (source.statuses.some((status) => ["malnutrition", "dehydration"].includes(status))) return;
    await browser.actor(source).update({ [EXHAUSTION]: Math.max(source.exhaustionEffect - 1, 0) });
  },

  /** Returns the chat card, which any owner's browser can refund. */
  async use(browser, source, stored) {
    const item = browser.actor(source).items.get(stored._id);
    const activityIn = (each) =>
      new each.CONFIG.DND5E.activityTypes.utility.documentClass({ ...item, actor: each.actor(source) });
    const activity = activityIn(browser);
    const { quantity, uses } = item.system;
    if (browser.call("dnd5e.preActivityConsumption", activity).includes(false)) return;
    const finished = uses.autoDestroy && uses.spent + 1 >= Number(uses.max);
    const deltas = finished ? { quantity: -1, spent: -uses.spent } : { quantity: 0, spent: 1 };
    const consumed = finished && quantity === 1 ? { deleted: structuredClone(stored) } : { deltas };
    if (consumed.deleted) await item.delete();
    else
      await item.update({
        "system.quantity": quantity + deltas.quantity,
        "system.uses.spent": uses.spent + deltas.spent,
      });
    await Promise.all(browser.call("dnd5e.postActivityConsumption", activity));
    return { refund: (by = browser) => activityIn(by).refund(consumed) };
  },
};

/** Pathfinder and 4e spend a use alike. */
async function spendUse() {
  const { quantity, uses } = this.system;
  if (uses.value > 1) await this.update({ "system.uses.value": uses.value - 1 });
  else if (quantity > 1) await this.update({ "system.quantity": quantity - 1, "system.uses.value": Number(uses.max) });
  else await this.delete();
}

function classWith(method) {
  class Item {}
  Item.prototype[method] = spendUse;
  return Item;
}

export const pf2e = {
  hero: (name, items = [], hp = 20) => ({
    name,
    type: "character",
    system: { abilities: { con: { mod: 0 } }, attributes: { hp: { value: hp, max: 20 } } },
    items,
  }),
  rations: (quantity) => ({
    name: "Rations",
    type: "consumable",
    system: { slug: "rations", category: "other", quantity, uses: { value: 7, max: 7 } },
  }),
  waterskin: (quantity = 1) => ({ name: "Waterskin", type: "equipment", system: { slug: "waterskin", quantity } }),

  feature: (name, slug) => ({ name, type: "feat", system: { slug, category: "ancestryfeature" } }),

  // A player's character is never a construct to the system, whatever its traits.
  modeOfBeing(type, traits = []) {
    if (traits.includes("undead")) return "undead";
    return traits.includes("construct") && (type !== "character" || traits.includes("minion")) ? "construct" : "living";
  },
  derive: ({ type, system: { traits }, bulk, skills, saves }) => ({
    modeOfBeing: pf2e.modeOfBeing(type, traits?.value),
    inventory: { bulk },
    skills,
    saves,
  }),
  config: () => ({
    PF2E: {
      Item: { documentClasses: { consumable: classWith("consume") } },
      worldClock: {
        AR: { yearOffset: 2700, Months: { March: "PF2E.WorldClock.AR.Months.March" } },
        AD: { yearOffset: -95 },
      },
    },
  }),
  words: { "PF2E.WorldClock.AR.Months.March": "Pharast" },
  itemClass: (CONFIG) => CONFIG.PF2E.Item.documentClasses.consumable,
  // Made at 18:00, so that is the time of day when the world's time is 0.
  game: { pf2e: { settings: { worldClock: { dateTheme: "AR", worldCreatedOn: "2025-03-01T18:00:00.000Z" } } } },
  // It tries a change on a copy of the actor, where a list of items stands for all of them. A feat that was granted on a
  // condition is deleted if the copy no longer meets it.
  updating(source, { items = source.items }, { diff = true }) {
    if (!diff) return;
    source.items = source.items.filter(({ needs }) => !needs || items.some(({ name }) => name === needs));
  },
  restForTheNight: (browser, source) => browser.actor(source).toggleStatusEffect("fatigued", { active: false }),
};

export const dnd4e = {
  hero: (name, items = []) => ({
    name,
    type: "Player Character",
    system: {
      attributes: { hp: { value: 40, max: 40 } },
      details: { surgeValue: 10, surges: { value: 5, max: 5 }, surgeEnv: { value: 0 } },
    },
    items,
  }),
  rations: (quantity) => ({
    name: "Rations, trail",
    type: "consumable",
    system: {
      identifier: "rations-trail",
      consumableType: "food",
      quantity,
      uses: { value: 1, max: "1", per: "charges" },
    },
  }),

  config: () => ({ Item: { documentClass: classWith("_rollConsumable") } }),
  itemClass: (CONFIG) => CONFIG.Item.documentClass,
  // The prepared count includes bonuses.
  prepare: ({ system }) => ({ details: { surgeEnv: { value: system.details.surgeEnv.value + 1 } } }),
  restInComfort: (browser, source) =>
    browser.actor(source).update({
      "system.attributes.hp.value": 40,
      "system.details.surges.value": 5,
      "system.details.surgeEnv.value": 0,
    }),
};

export const SYSTEMS = { dnd5e, pf2e, dnd4e };
