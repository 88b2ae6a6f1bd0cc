/** Actors, items and settings as the game systems really publish them. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat } from "./support/table.js";

const { hero, creature, rations, food } = dnd5e;
const RULES = { Rules: "dnd5e-2014" };
const FAIR = { climate: { high_f: 68, low_f: 50, spread_f: 0, wet_days: 0 } };

const gear = (name, type, identifier) => ({ name, type, system: { identifier, quantity: 1 } });
const ticked = (sheets) => Object.fromEntries(sheets.map(({ name }) => [name, true]));
const members = async (table) => (await table.party.get()).members;

async function setOut(table, leg = { road: true }) {
  await table.party.act({ type: "set-weather", weather: FAIR });
  await table.party.act({ type: "set-route", route: { legs: [leg] } });
  await table.gm.wait();
}

async function milesInADay(table) {
  const before = (await table.party.get()).route.miles_done;
  await table.pass(DAY);
  return Math.round((await table.party.get()).route.miles_done - before);
}

test("dnd5e: the cold spares those whom the game master protects, or who have winter clothes", async () => {
  const kit = [gear("Clothes, Cold Weather", "equipment"), gear("Two-Person Tent", "loot"), gear("Bedroll", "loot")];
  const table = await seat("dnd5e", [hero("Ayla", [rations(9)]), hero("Bren", kit)], RULES);
  await table.party.updateMember("Ayla", { stats: { cold_protected: true, con_save: 9 } });
  await table.party.act({ type: "set-conditions", conditions: { temperature_f: -30, exposed: true } });
  await table.pass(3 * DAY);
  const { members, supplies } = await table.party.get();
  assert.deepEqual([members[0].stats.con_save, ...members.map(({ severity }) => severity)], [9, "fine", "fine"]);
  assert.deepEqual(
    supplies.items.map(({ item }) => item),
    ["ration", "winter-clothes", "tent", "bedroll"],
  );
});

test("pf2e: an automaton and a golem need nothing, a leshy only water, and a poppet both", async () => {
  const being = (name, traits, items, type = "character") => {
    const sheet = pf2e.hero(name, items);
    return { ...sheet, type, system: { ...sheet.system, traits: { value: traits } } };
  };
  const sheets = [
    being("Cog", ["automaton", "construct"], [pf2e.feature("Constructed Body", "constructed-body")]),
    being("Golem", ["construct"], [], "npc"),
    being("Fern", ["leshy", "plant"], [pf2e.feature("Plant Nourishment", "plant-nourishment")]),
    being("Patch", ["construct", "poppet"], [pf2e.feature("Constructed (Poppet)", "constructed-poppet")]),
  ];
  const table = await seat("pf2e", sheets, { ...ticked(sheets), time: 6 * HOUR });
  assert.deepEqual(
    (await members(table)).map(({ needs }) => [needs.food, needs.water]),
    [
      [0, 0],
      [0, 0],
      [0, 1],
      [1, 1],
    ],
  );
});

test("dnd5e: a mount grazes whatever it is called, and a centaur doesn't", async () => {
  const withWits = (sheet, value) => {
    sheet.system.abilities.int = { value };
    return sheet;
  };
  const hooves = { items: [gear("Hooves", "weapon")] };
  const grazers = [
    {
      ...creature("Humphrey", "beast"),
      _stats: { compendiumSource: "Compendium.dnd5e.monsters.Actor.FQMFuzzSh73d0Nrd" },
    },
    { ...creature("Clyde", "beast"), img: "systems/dnd5e/tokens/thumbs/beast/Camel.webp" },
    { ...creature("Spit", "beast"), prototypeToken: { name: "Camel" } },
    withWits(creature("Axe Beak", "monstrosity"), 2),
    withWits(creature("Pegasus", "celestial", hooves), 10),
  ];
  const others = [
    withWits(creature("Griffon", "monstrosity"), 2),
    withWits(creature("Centaur", "monstrosity", hooves), 9),
    hero("Tin", [gear("Warforged", "race")]),
  ];
  const sheets = [...grazers, ...others];
  const found = await members(await seat("dnd5e", sheets, ticked(sheets)));
  const names = (list) => list.map(({ name }) => name);
  assert.deepEqual(names(found.filter(({ grazes }) => grazes)), names(grazers));
  assert.deepEqual(names(found.filter(({ animal, grazes }) => animal && !grazes)), ["Griffon"]);
  assert.deepEqual(names(found.filter(({ needs }) => !needs.food)), ["Tin"]);
});

test("dnd5e: a heavy haul slows the march only while the world tracks weight", async () => {
  const anvil = { name: "Anvil", type: "loot", system: { quantity: 1, weight: { value: 400, units: "lb" } } };
  const sheet = hero("Ayla", [rations(9), anvil]);
  sheet.system.abilities.str = { value: 10 };
  const table = await seat("dnd5e", [sheet], RULES);
  await setOut(table);
  const miles = [];
  for (const setting of ["none", "normal", "none"]) {
    table.foundry.settings.set("encumbrance", setting);
    miles.push(await milesInADay(table));
  }
  assert.deepEqual(miles, [24, 12, 24]);
  assert.doesNotMatch(await table.gm.panelWords(), /Load/);
});

test("dnd5e: the group's pace is the party's, whichever of the two is changed", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(9)])], RULES);
  const { travel } = table.foundry.addActor(dnd5e.group(table.actors, "slow")).system.attributes;
  await setOut(table);
  assert.equal(await milesInADay(table), 18);
  await table.gm.press("Fast");
  assert.deepEqual([travel.pace, await milesInADay(table)], ["fast", 30]);
  travel.pace = "normal";
  assert.equal(await milesInADay(table), 24);
});

test("dnd5e: the party goes by the group's vehicle, from its first hex", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(9)])], RULES);
  const { foundry } = table;
  const { system } = foundry.addActor(dnd5e.group(table.actors));
  const board = (...vehicle) => (system.primaryVehicle = foundry.addActor(dnd5e.vehicle(...vehicle))._id);
  board("Keelboat", "water");
  await table.gm.press("Travel a hex", { Land: "water" });
  // A keelboat goes a mile an hour, by night too.
  assert.equal((await table.party.get()).hour, 6);
  await setOut(table, { land: "water" });
  assert.equal(await milesInADay(table), 24);
  board("The Gull", "water", { water: 200 }, "kph");
  assert.equal(await milesInADay(table), 120);
  system.primaryVehicle = null;
  await table.gm.wait();
  assert.equal((await table.party.get()).route.by, null);
});

test("dnd5e: the system's Rations, renamed for a week, last a week", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [food("Rations (1 week)", 2, "rations")])]);
  await table.pass(7 * DAY);
  assert.deepEqual([quantities(table.actors[0]), (await table.member()).severity], [[1], "fine"]);
});
