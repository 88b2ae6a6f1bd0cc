import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR } from "./support/foundry.js";
import { dnd4e, dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat, unlinked, WATER_AT_HAND } from "./support/table.js";

const THIRSTY = { [WATER_AT_HAND]: false };
const PF2E_MIDNIGHT = { time: 6 * HOUR };

async function stock(table) {
  return (await table.party.get()).supplies.items.map((line) => line.quantity);
}

test("dnd5e: stats follow the sheet, and the edition follows the world", async () => {
  const table = await unlinked("dnd5e", [dnd5e.hero("Ayla")]);
  table.foundry.settings.set("rulesVersion", "legacy").set("encumbrance", "normal");
  table.actors[0].system.attributes.movement = { speeds: { walk: 7.5 }, units: "m" };
  await table.setUp();
  await table.gm.actor(table.actors[0]).update({
    name: "Ayla the Red",
    "system.abilities.con": { value: 16, save: { value: 5 } },
    "system.traits": { size: "lg", dr: { value: ["fire"] } },
    "system.abilities.str.value": 12,
    "system.skills.sur.total": 4,
    "system.attributes.movement.speeds.walk": 6,
    "system.attributes.exhaustion": 1,
    "system.attributes.ac": { equippedArmor: { system: { type: { value: "heavy" } } } },
  });
  await table.gm.wait();
  const { ruleset, members } = await table.party.get();
  assert.deepEqual([ruleset, members[0].name], ["dnd5e-2014", "Ayla the Red"]);
  assert.deepEqual(members[0].stats, {
    ...members[0].stats,
    ...{ str: 12, speed: 25, survival: 4, exhaustion_immune: false },
    ...{ con: 16, con_save: 5, wis: 10, size: "large", armor: "heavy" },
    ...{ cold_protected: false, heat_protected: true, other_exhaustion: 1 },
  });
});

test("dnd5e: thirst adds to exhaustion from other causes, and undo takes back only its own", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(9)], 1)], THIRSTY);
  const [ayla] = table.actors;
  await table.pass(2 * DAY);
  assert.deepEqual([ayla.exhaustionEffect, ayla.statuses], [3, []]);
  await table.gm.press("Undo");
  assert.deepEqual([ayla.exhaustionEffect, ayla.statuses], [1, []]);
});

test("dnd5e: long rests remove the level from another cause, and not the one that thirst gave", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(9)], 1)], THIRSTY);
  const [ayla] = table.actors;
  await table.pass(DAY);
  for (let rests = 0; rests < 2; rests++) {
    await dnd5e.longRest(table.gm, ayla);
    await table.pass(HOUR);
  }
  assert.deepEqual([ayla.exhaustionEffect, ayla.statuses], [1, ["dehydration"]]);
});

test("dnd5e: a stack of skins is drunk dry without losing a skin, and can be filled", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.waterskin(3)])], THIRSTY);
  const [skins] = table.actors[0].items;
  await table.pass(DAY);
  assert.deepEqual([await stock(table), skins.system.uses.spent], [[4], 2]);
  await table.pass(DAY);
  assert.deepEqual([await stock(table), skins.system.uses.spent], [[0], 4]);
  await table.gm.press("Fill waterskins");
  assert.deepEqual([await stock(table), skins.system.quantity], [[12], 3]);
});

test("dnd5e: filling puts four pints in each 2024 skin, even one whose last pint took its item with it", async () => {
  const { container, pints } = dnd5e;
  const gear = [container("dry"), pints(1, "dry"), container("mixed"), pints(1, "mixed"), pints(1, "mixed")];
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", gear)], THIRSTY);
  const [ayla] = table.actors;
  await dnd5e.use(table.gm, ayla, ayla.items[1]);
  await table.gm.press("Fill waterskins");
  await table.gm.press("Fill waterskins");
  const held = (skin) =>
    ayla.items.filter(({ system }) => system.container === skin).map(({ system }) => system.quantity);
  assert.deepEqual([held("dry"), held("mixed")], [[4], [3, 1]]);
  assert.match(await table.gm.panelWords(), /Water: 1 day/);
});

test("dnd5e: half a ration stays on the sheet until it is finished", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(2)])]);
  await table.party.act({ type: "set-conditions", conditions: { food_ration: 0.5 } });
  const shown = [];
  for (let day = 0; day < 4; day++) {
    await table.pass(DAY);
    shown.push(...quantities(table.actors[0]));
  }
  assert.deepEqual(shown, [2, 1, 1, 0]);
});

test("dnd5e: the last ration, eaten while the game master is away, is that day's food", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(1)]), dnd5e.hero("Bren", [dnd5e.rations(5)])]);
  const [ayla, bren] = table.actors;
  table.gm.close();
  await dnd5e.use(table.foundry.logIn({ gm: false }), ayla, ayla.items[0]);
  table.foundry.pass(DAY);
  await table.reload();
  assert.deepEqual([quantities(ayla), quantities(bren), (await table.member()).severity], [[], [4], "fine"]);
});

test("dnd5e: items that are long gone are forgotten, and never charged again", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", Array(120).fill(dnd5e.rations(1)))]);
  const [ayla] = table.actors;
  await table.party.advance({ days: 120 });
  await table.gm.wait();
  ayla.items = [];
  table.foundry.addItem(ayla, dnd5e.rations(30));
  await table.gm.wait();
  assert.deepEqual([ayla.flags.waterskin.ledger.lines.length, quantities(ayla)], [100, [30]]);
});

test("dnd5e: a group's stash feeds the party, and eats nothing", async () => {
  const stash = { name: "The party", type: "group", system: {}, items: [dnd5e.rations(10)] };
  const table = await seat("dnd5e", [dnd5e.hero("Ayla"), stash]);
  await table.pass(DAY);
  assert.deepEqual([(await table.party.get()).members.length, quantities(table.actors[1])], [1, [9]]);
});

test("dnd5e: a score that the rules refuse is named once, and the counting goes on", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(5)])]);
  table.actors[0].system.abilities.con.value = 0;
  await table.pass(DAY);
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [3]);
  assert.equal(table.gm.notifications.length, 1);
  assert.match(table.gm.notifications[0], /sheet of Ayla.*con/);
});

test("pf2e: Survival, Fortitude and Speed follow the sheet", async () => {
  const sheet = { ...pf2e.hero("Ayla"), skills: { survival: { mod: 7 } }, saves: { fortitude: { mod: 9 } } };
  sheet.system.movement = { speeds: { land: { value: 30 } } };
  const { stats } = await (await seat("pf2e", [sheet])).member();
  assert.deepEqual([stats.survival, stats.fortitude, stats.speed], [7, 9, 30]);
});

test("pf2e: a week's rations roll over to the next, and a meal on the sheet counts", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla", [pf2e.rations(2)])], PF2E_MIDNIGHT);
  const [ayla] = table.actors;
  const [rations] = ayla.items;
  await table.foundry.logIn({ gm: false }).actor(ayla).items.get(rations._id).consume();
  await table.pass(4 * DAY);
  await table.pass(4 * DAY);
  assert.deepEqual([rations.system.quantity, rations.system.uses.value], [1, 6]);
});

test("pf2e: a skin that counts no water stays empty when it is handed over", async () => {
  const sheets = [pf2e.hero("Ayla", [pf2e.waterskin(3)]), pf2e.hero("Bren")];
  const table = await seat("pf2e", sheets, { ...THIRSTY, ...PF2E_MIDNIGHT });
  const [ayla, bren] = table.actors;
  await table.pass(DAY);
  table.foundry.handOver(ayla.items[0], ayla, bren);
  await table.gm.wait();
  assert.deepEqual([await stock(table), quantities(bren)], [[0, 4], [3]]);
});

for (const [id, system, time] of [
  ["pf2e", pf2e, 6 * HOUR],
  ["dnd5e", dnd5e, 0],
]) {
  test(`${id}: splitting a stack of part-empty skins neither makes nor spills water`, async () => {
    const table = await seat(id, [system.hero("Ayla", [system.waterskin(3)])], { ...THIRSTY, time });
    const [ayla] = table.actors;
    await table.party.act({ type: "remove-stock", id: `foundry.${ayla._id}.${ayla.items[0]._id}`, quantity: 2 });
    await table.gm.wait();
    const one = table.foundry.addItem(ayla, { ...ayla.items[0], _id: "one" });
    [ayla.items[0].system.quantity, one.system.quantity] = [2, 1];
    await table.gm.wait();
    assert.deepEqual(await stock(table), [6.666667, 3.333333]);
    await table.pass(3 * DAY);
    assert.deepEqual(await stock(table), [0, 0]);
    await table.gm.press("Fill waterskins");
    assert.deepEqual(await stock(table), [8, 4]);
  });
}

test("pf2e: an empty skin that joins a stack of empty ones brings no water", async () => {
  const sheets = [pf2e.hero("Ayla", [pf2e.waterskin()]), pf2e.hero("Bren", [pf2e.waterskin()])];
  const table = await seat("pf2e", sheets, { ...THIRSTY, ...PF2E_MIDNIGHT });
  const [ayla, bren] = table.actors;
  await table.pass(DAY);
  bren.items[0].system.quantity = 2;
  table.foundry.deleteItem(ayla, ayla.items[0]);
  await table.gm.wait();
  assert.deepEqual(await stock(table), [0, 0]);
});

test("pf2e: eating and filling skins cost no feat that the system granted on a condition", async () => {
  const feats = [
    { name: "Fighter", type: "class", system: {} },
    { name: "Shield Block", type: "feat", system: {}, needs: "Fighter" },
  ];
  const sheet = pf2e.hero("Ayla", [pf2e.rations(1), pf2e.waterskin(), ...feats]);
  const table = await seat("pf2e", [sheet], { ...THIRSTY, ...PF2E_MIDNIGHT });
  await table.pass(DAY);
  await table.gm.press("Fill waterskins");
  assert.deepEqual([await stock(table), table.actors[0].items.at(-1).name], [[6, 4], "Shield Block"]);
});

test("pf2e: a player's familiar, which has no Constitution, doesn't stop set-up", async () => {
  const owl = { name: "Owl", type: "familiar", system: { attributes: { hp: { value: 5, max: 5 } } } };
  const table = await seat("pf2e", [pf2e.hero("Ayla"), owl]);
  assert.equal((await table.party.get()).members.length, 1);
});

test("pf2e: hunger's damage lands once, can't be healed until a meal, and isn't healed by one", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla", [], 15)], PF2E_MIDNIGHT);
  const { hp } = table.actors[0].system.attributes;
  await table.pass(4 * DAY);
  await table.reload();
  assert.equal(hp.value, 12);
  hp.value = 20;
  await table.gm.wait();
  assert.equal(hp.value, 17);
  await table.gm.press("A day's meals at an inn");
  assert.equal(hp.value, 17);
  hp.value = 20;
  await table.gm.wait();
  assert.equal(hp.value, 20);
});

test("pf2e: undo gives back only the hit points that were there to take", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla", [], 1)], PF2E_MIDNIGHT);
  const { hp } = table.actors[0].system.attributes;
  await table.pass(4 * DAY);
  assert.equal(hp.value, 0);
  await table.gm.press("Undo");
  assert.equal(hp.value, 1);
});

test("pf2e: fatigue from another cause is left alone", async () => {
  const table = await seat("pf2e", [{ ...pf2e.hero("Ayla"), statuses: ["fatigued"] }], PF2E_MIDNIGHT);
  await table.pass(DAY);
  await table.gm.press("A day's meals at an inn");
  assert.deepEqual(table.actors[0].statuses, ["fatigued"]);
});

function vigour({ system: { details, attributes }, statuses }) {
  return [details.surges.value, details.surgeEnv.value, attributes.hp.value, ...statuses];
}

test("dnd4e: three days without cost surges, then hit points, and three fed days bring them back", async () => {
  const table = await seat("dnd4e", [dnd4e.hero("Ayla")]);
  const [ayla] = table.actors;
  await table.pass(3 * DAY);
  assert.deepEqual(vigour(ayla), [0, 5, 30, "weakened"]);
  const { _id } = table.foundry.addItem(ayla, dnd4e.rations(5));
  await table.gm.actor(ayla).items.get(_id)._rollConsumable();
  await table.pass(3 * DAY);
  assert.deepEqual([vigour(ayla), quantities(ayla)], [[5, 0, 40], [2]]);
});

test("dnd4e: what a rest in comfort restored isn't restored again", async () => {
  const table = await seat("dnd4e", [dnd4e.hero("Ayla")]);
  const [ayla] = table.actors;
  await table.pass(3 * DAY);
  await dnd4e.restInComfort(table.gm, ayla);
  await table.gm.press("Food is at hand");
  await table.gm.actor(ayla).update({ "system.attributes.hp.value": 25, "system.details.surges.value": 2 });
  await table.pass(3 * DAY);
  assert.deepEqual(vigour(ayla), [2, 0, 25]);
});

test("hm3: Endurance is sent, and mapped gear is eaten, down to its last half", async () => {
  const items = [{ name: "Hard bread", type: "miscgear", system: { quantity: 2.5 } }];
  const table = await seat("hm3", [{ name: "Corwen", type: "character", system: { endurance: 13 }, items }]);
  await table.gm.press("Map items", { "Hard bread: Rations": "1" });
  await table.pass(2 * DAY);
  assert.deepEqual([(await table.member()).stats.end, quantities(table.actors[0])], [13, [0.5]]);
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [0]);
});

const OLD_SCHOOL = {
  name: "Thorgrim",
  type: "character",
  system: { scores: { con: { value: "15" } }, race: "Dwarf", hp: { value: 20, max: 20 } },
  items: [{ name: "Rations", type: "item", system: { quantity: { value: 1 } } }],
};

test("any other system is read by the game master's paths", async () => {
  const table = await seat("ose", [OLD_SCHOOL], {
    Rules: "dragon107",
    Stats: "CON = system.scores.con.value; creature=system.race,",
    "An item's quantity": "system.quantity.value",
  });
  await table.pass(DAY);
  const { stats } = await table.member();
  assert.deepEqual([stats.con, stats.creature, quantities(table.actors[0])], [15, "dwarf", [{ value: 0 }]]);
});

test("damage lands on the game master's path for hit points", async () => {
  const table = await seat("ose", [OLD_SCHOOL], {
    Rules: "dnd4e",
    Stats: "max_hp = system.hp.max, surges = system.scores.con.value",
    "Hit points": "system.hp.value",
  });
  await table.party.act({ type: "set-status", member: "Thorgrim", status: { hp_lost: 4 } });
  await table.reload();
  await table.reload();
  assert.equal(table.actors[0].system.hp.value, 16);
});

test("a known system's items are counted under another ruleset, and its exhaustion is left alone", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.rations(5)], 2)], { Rules: "none" });
  await table.pass(DAY);
  assert.deepEqual([quantities(table.actors[0]), table.actors[0].exhaustionEffect], [[4], 2]);
});
