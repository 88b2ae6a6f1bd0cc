/** Faults that players have reported in other food and water modules. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { ADMIN_KEY } from "../support/server.js";
import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat, WATER_AT_HAND } from "./support/table.js";

const { hero, rations, waterskin, food } = dnd5e;
const THIRSTY = { [WATER_AT_HAND]: false };

test("one eater takes one of five rations in a day", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(5)])]);
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [4]);
});

test("a need of one use leaves three in the skin, and the drink is credited", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [waterskin()])], THIRSTY);
  await table.party.updateMember(table.actors[0]._id, { needs: { water: 1 / 8 } });
  await table.pass(HOUR);
  assert.deepEqual(table.actors[0].items[0].system.uses.spent, 1);
  assert.deepEqual(quantities(table.actors[0]), [1]);
  assert.equal((await table.member()).today.water.lacking, 0);
});

test("a player's own drink from the skin is credited, and not drawn again", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [waterskin()])], THIRSTY);
  const [ayla] = table.actors;
  await table.party.updateMember(ayla._id, { needs: { water: 1 / 8 } });
  await dnd5e.use(table.foundry.logIn({ gm: false }), ayla, ayla.items[0]);
  await table.pass(HOUR);
  assert.equal(ayla.items[0].system.uses.spent, 1);
  assert.equal((await table.member()).today.water.lacking, 0);
});

test("an item that is both food and water meets both needs, and is spent once", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [food("Great melon", 3)])], THIRSTY);
  await table.gm.press("Map items", { "Great melon: Rations": "1", "Great melon: Pints": "8" });
  await table.pass(HOUR);
  const { today } = await table.member();
  assert.deepEqual([today.food.lacking, today.water.lacking], [0, 0]);
  assert.deepEqual(quantities(table.actors[0]), [2]);
});

test("one member's four rations feed all four", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(4)]), hero("Bren"), hero("Cole"), hero("Dara")]);
  await table.pass(HOUR);
  const { members } = await table.party.get();
  assert.deepEqual(
    members.map((member) => member.today.food.taken),
    [1, 1, 1, 1],
  );
  assert.deepEqual(quantities(table.actors[0]), [0]);
});

for (const hour of [0, 8, 23]) {
  test(`a rest of seven days from ${hour}:00 leaves three of ten rations`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)])], { time: 100 * DAY + hour * HOUR });
    await dnd5e.longRest(table.gm, table.actors[0]);
    await table.pass(7 * DAY);
    assert.deepEqual(quantities(table.actors[0]), [3]);
    assert.deepEqual([table.gm.asked.length, table.cards.length], [0, 7]);
  });
}

test("a short rest across midnight and a long rest after it are charged one day", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])], { time: 23.5 * HOUR });
  await table.pass(HOUR);
  await dnd5e.longRest(table.gm, table.actors[0]);
  await table.pass(8 * HOUR);
  assert.deepEqual(quantities(table.actors[0]), [9]);
});

test("with one of a need of three met, the member shows two lacking", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(1)])]);
  await table.party.updateMember(table.actors[0]._id, { needs: { food: 3 } });
  await table.pass(HOUR);
  assert.match(await table.gm.panelWords(), /Ayla Short of food\. 2 pounds of food/);
});

test("a meal at an inn feeds, and leaves the packs alone", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(5), waterskin()])], THIRSTY);
  const before = structuredClone(table.actors[0].items);
  await table.gm.press("A day's meals at an inn");
  await table.pass(DAY);
  assert.equal((await table.member()).severity, "fine");
  assert.deepEqual(table.actors[0].items, before);
});

test("home-made food is listed until it is mapped, and then eaten", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [food("Goat meat", 6)]), hero("Bren", [food("GOAT MEAT ", 2)])]);
  assert.match(await table.gm.panelWords(), /Not counted until you map them: GOAT MEAT Pass/);
  await table.gm.press("Map items", { "GOAT MEAT : Rations": "0.5" });
  await table.pass(DAY);
  assert.deepEqual(table.actors.map(quantities), [[4], [0]]);
  assert.doesNotMatch(await table.gm.panelWords(), /Not counted/);
});

for (const [packed, level] of [
  [5, 1],
  [0, 2],
]) {
  test(`exhaustion 2 is ${level} after a long rest with ${packed} rations, and stays so`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(packed)])], { Rules: "dnd5e-2014" });
    const [ayla] = table.actors;
    await table.party.act({ type: "set-status", member: ayla._id, status: { exhaustion: 2 } });
    await table.pass(22 * HOUR);
    await dnd5e.longRest(table.foundry.logIn({ gm: false }), ayla);
    await table.pass(8 * HOUR);
    assert.deepEqual([ayla.exhaustionEffect, (await table.member()).effects.exhaustion], [level, level]);
  });
}

test("a night's sleep doesn't end the fatigue of hunger, and a meal does", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla")], { time: 6 * HOUR });
  const [ayla] = table.actors;
  await table.pass(DAY);
  await pf2e.restForTheNight(table.foundry.logIn({ gm: false }), ayla);
  await table.pass(8 * HOUR);
  assert.deepEqual(ayla.statuses, ["fatigued"]);
  table.foundry.addItem(ayla, pf2e.rations(1));
  await table.pass(HOUR);
  assert.deepEqual(ayla.statuses, []);
});

test("a time hook that fires twice for one day is one tick", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(5)])], { time: 11 * DAY });
  await table.pass(DAY);
  table.foundry.tell("updateWorldTime", 12 * DAY, DAY);
  await table.gm.wait();
  assert.deepEqual([(await table.party.get()).day, table.cards.length], [1, 1]);
  assert.deepEqual(quantities(table.actors[0]), [4]);
});

for (const answers of [[], ["No"]]) {
  test(`a jump of 1,000 days asks first, and nobody starves when the answer is ${answers[0] ?? "none"}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(5)])]);
    table.gm.answers.push(...answers);
    await table.pass(1000 * DAY);
    await table.gm.wait();
    assert.deepEqual(table.gm.asked, [
      "The world's clock is 1,000 days ahead of the party. Did the party live through that time?",
    ]);
    assert.deepEqual([(await table.party.get()).hour, quantities(table.actors[0])], [0, [5]]);
  });
}

test("no setting of the world, flag or message holds the token, and nothing holds the admin key", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(5)])]);
  await table.pass(DAY);
  const [token] = Object.values(JSON.parse(table.gm.storage.get("tokens")));
  const { settings, actors, messages } = table.foundry;
  const shared = JSON.stringify([...settings, ...actors, ...messages]);
  assert.ok(token.length > 20 && messages.size === 1);
  assert.ok(!shared.includes(token));
  assert.ok(!(shared + JSON.stringify([...table.gm.storage])).includes(ADMIN_KEY));
});

test("only drinkable water counts, and once", async () => {
  const [skin, pints] = [dnd5e.container("skin"), dnd5e.pints(4, "skin")];
  const holy = food("Holy Water", 2, "holy-water");
  holy.system.type.value = "trinket";
  const table = await seat(
    "dnd5e",
    [hero("Ayla", [skin, pints, holy, food("Water, salt", 9, "water-salt-pint")])],
    THIRSTY,
  );
  assert.match(await table.gm.panelWords(), /Water: less than a day/);
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [1, 0, 2, 9]);
  await table.gm.press("Fill waterskins");
  assert.deepEqual(quantities(table.actors[0]), [1, 4, 2, 9]);
});
