/** Who eats, and what is eaten, in scenes that come up at real tables. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat, WATER_AT_HAND } from "./support/table.js";

const { hero, creature, rations, food } = dnd5e;
const THIRSTY = { [WATER_AT_HAND]: false };
const PF2E_MIDNIGHT = { time: 6 * HOUR };
const LOWERING = "When food is lowered by hand";

for (const other of [
  creature("Iron Golem", "construct", { size: "lg" }),
  creature("Skeleton", "undead"),
  creature("Fire Elemental", "elemental", { immunities: ["exhaustion"] }),
]) {
  test(`dnd5e: the ${other.name} neither eats nor thirsts, unless the game master says so`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)]), other], { ...THIRSTY, [other.name]: true });
    await table.pass(2 * DAY);
    assert.deepEqual([quantities(table.actors[0]), (await table.member(1)).severity], [[8], "fine"]);
    await table.gm.press("Who eats what", { [other.name]: "eats" });
    assert.deepEqual((await table.member(1)).needs, { food: 1, water: 1 });
  });
}

test("one who is killed in combat stops eating, and eats again when raised", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)]), hero("Bren")]);
  const [ayla, bren] = table.actors;
  await table.gm.actor(bren).toggleStatusEffect("dead", { active: true });
  await table.pass(3 * DAY);
  assert.deepEqual([quantities(ayla), (await table.member(1)).alive, table.gm.notifications], [[7], false, []]);
  await table.gm.actor(bren).toggleStatusEffect("dead", { active: false });
  await table.pass(DAY);
  assert.deepEqual(quantities(ayla), [5]);
});

test("pf2e: one who starved is back in play when the sheet has hit points again", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla")], { ...THIRSTY, ...PF2E_MIDNIGHT });
  const { hp } = table.actors[0].system.attributes;
  await table.pass(7 * DAY);
  await table.reload();
  assert.deepEqual([hp.value, (await table.member()).alive], [0, false]);
  hp.value = 1;
  await table.gm.wait();
  assert.deepEqual([hp.value, (await table.member()).alive], [1, true]);
});

test("a death that no sheet shows is told once, and a button takes it back", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
  await table.party.act({ type: "set-status", member: "Ayla", alive: false });
  await table.pass(DAY);
  await table.pass(DAY);
  assert.match(table.gm.notifications.join("|"), /^[^|]*Ayla has died[^|]*Bring back[^|]*$/);
  await table.gm.actor(table.actors[0]).toggleStatusEffect("dead", { active: true });
  await table.gm.press("Bring back Ayla");
  await table.pass(DAY);
  assert.deepEqual([quantities(table.actors[0]), table.actors[0].statuses], [[9], []]);
});

test("an item's name counts before its identifier, and one that is renamed for something else is listed", async () => {
  const translated = { ...food("Verpflegung", 1, "rations"), flags: { babele: { originalName: "Rations" } } };
  const items = [
    food("Dragon bait", 5, "rations"),
    food("Rations", 1, "new-consumable"),
    food("Iron rations", 1, "rations"),
  ];
  const table = await seat("dnd5e", [hero("Ayla", [...items, translated])]);
  await table.pass(3 * DAY);
  assert.deepEqual(quantities(table.actors[0]), [5, 0, 0, 0]);
  assert.match(await table.gm.panelWords(), /map them: Dragon bait/);
});

for (const [choice, answer, left] of [
  ["ask", "Yes", 7],
  ["ask", "No", 4],
  ["meal", undefined, 7],
  ["loss", undefined, 4],
]) {
  test(`three rations crossed off in three days leave ${left} of 10: ${choice} ${answer ?? ""}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)])], { [LOWERING]: choice });
    const player = table.foundry.logIn({ gm: false });
    for (let day = 0; day < 3; day++) {
      const [item] = player.actor(table.actors[0]).items;
      player.answers = [answer];
      await item.update({ "system.quantity": item.system.quantity - 1 });
      await table.pass(DAY);
    }
    assert.deepEqual([quantities(table.actors[0]), player.asked.length, table.gm.asked], [[left], answer ? 3 : 0, []]);
  });
}

test("neither using a ration nor losing five asks anything, and only the first is a meal", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
  const [ayla] = table.actors;
  await dnd5e.use(table.gm, ayla, ayla.items[0]);
  await table.gm.actor(ayla).items[0].update({ "system.quantity": 4 });
  await table.pass(2 * DAY);
  assert.deepEqual([quantities(ayla), table.gm.asked], [[3], []]);
});

test("pf2e: rations that are dropped, or in a dropped pack, are untouched until they are picked up", async () => {
  const pack = { _id: "pack", name: "Backpack", type: "backpack", system: { equipped: { carryType: "dropped" } } };
  const [loose, packed] = [pf2e.rations(1), pf2e.rations(1)];
  loose.system.equipped = { carryType: "dropped" };
  packed.system.containerId = "pack";
  const table = await seat("pf2e", [pf2e.hero("Ayla", [loose, packed, pack])], PF2E_MIDNIGHT);
  const { items } = table.actors[0];
  await table.pass(DAY);
  assert.match(await table.gm.panelWords(), /Set aside: Rations \(Ayla\), Rations \(Ayla\)/);
  items[2].system.equipped.carryType = "worn";
  await table.pass(HOUR);
  assert.deepEqual([items[0].system.uses.value, items[1].system.uses.value], [7, 6]);
});

test("dnd5e: rations in a stash are untouched, and so are those reserved on the server", async () => {
  const stash = { _id: "stash", name: "Stash under the oak", type: "container", system: { quantity: 1 } };
  const stashed = rations(5);
  stashed.system.container = "stash";
  const table = await seat("dnd5e", [hero("Ayla", [stashed, rations(5), rations(5), stash])]);
  const [ayla] = table.actors;
  await table.party.act({ type: "edit-stock", id: `foundry.${ayla._id}.${ayla.items[1]._id}`, reserved: true });
  await table.pass(2 * DAY);
  assert.deepEqual(quantities(ayla), [5, 5, 3, 1]);
});

test("a decanter of endless water is listed, and once mapped waters everybody while it is carried", async () => {
  const decanter = { name: "Decanter of Endless Water", type: "equipment", system: { quantity: 1 } };
  const table = await seat("dnd5e", [hero("Ayla", [decanter, rations(20)]), hero("Bren")], THIRSTY);
  const [ayla, bren] = table.actors;
  assert.match(await table.gm.panelWords(), /map them: Decanter of Endless Water/);
  await table.gm.press("Map items", { "Decanter of Endless Water: Kind": "water-for-all" });
  await table.pass(7 * DAY);
  assert.match(await table.gm.panelWords(), /Without end: Decanter of Endless Water/);
  table.foundry.deleteItem(ayla, ayla.items[0]);
  await table.pass(DAY);
  assert.deepEqual([ayla.exhaustionEffect, bren.exhaustionEffect], [1, 1]);
});

test("a stone of sustenance feeds only its owner", async () => {
  const stone = { name: "Ioun Stone of Sustenance", type: "equipment", system: { quantity: 1 } };
  const table = await seat("dnd5e", [hero("Ayla", [stone, rations(10)]), hero("Bren")]);
  await table.gm.press("Map items", { "Ioun Stone of Sustenance: Kind": "both-for-owner" });
  await table.pass(2 * DAY);
  assert.deepEqual(quantities(table.actors[0]), [1, 8]);
});

test("an actor who is left out neither eats nor is eaten from, and comes back with the needs that they had", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(1)]), hero("Bren", [rations(10)])]);
  const [ayla, bren] = table.actors;
  await table.party.updateMember(bren._id, { needs: { food: 2 } });
  await table.gm.press("Leave out Bren");
  await table.pass(2 * DAY);
  assert.deepEqual([quantities(ayla), quantities(bren), (await table.member(1)).severity], [[0], [10], "fine"]);
  await table.gm.press("Count in Bren");
  await table.pass(DAY);
  assert.deepEqual(quantities(bren), [7]);
});

test("undo past an actor's return doesn't leave them out, and needs of 0 that the game master sets later stay", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
  await table.gm.press("Leave out Ayla");
  await table.pass(DAY);
  await table.gm.press("Count in Ayla");
  await table.gm.press("Undo");
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [9]);
  await table.party.updateMember(table.actors[0]._id, { needs: { food: 0 } });
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [9]);
});

test("a ledger from before items were stamped is carried on", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
  const [ayla] = table.actors;
  await table.pass(2 * DAY);
  const { of, lines, seen, held, statuses } = ayla.flags.waterskin.ledger;
  ayla.flags.waterskin.ledger = { of, lines: lines.map(({ unstamped, ...line }) => line), seen, held, statuses };
  ayla.items[0].flags = {};
  await table.reload();
  await table.pass(DAY);
  assert.deepEqual(quantities(ayla), [7]);
});

for (const lost of ["actor", "items"]) {
  test(`a crash that loses the ${lost} half of a write changes no count`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)]), hero("Bren")]);
    const [ayla, bren] = table.actors;
    for (const left of [8, 6]) {
      table.foundry.tears.push(lost);
      await table.pass(DAY);
      assert.equal(table.gm.alive, false);
      await table.reload();
      assert.deepEqual(quantities(ayla), [left]);
    }
    table.foundry.handOver(ayla.items[0], ayla, bren);
    await table.pass(DAY);
    assert.deepEqual(quantities(bren), [4]);
  });
}

for (const lost of ["actor", "items"]) {
  for (const days of [0, 1]) {
    test(`after ${days} days, a pack handed over between a crash that lost the ${lost} half and the next login keeps its count`, async () => {
      const table = await seat("dnd5e", [hero("Ayla", [rations(1), rations(9)]), hero("Bren")]);
      const { foundry } = table;
      const [ayla, bren] = table.actors;
      await table.pass(days * DAY);
      foundry.tears.push(lost);
      await table.pass(DAY);
      const player = foundry.logIn({ gm: false, owns: [ayla, bren] });
      for (const item of ayla.items) foundry.addItem(bren, { ...item, _id: foundry.newId() });
      await Promise.all(player.actor(ayla).items.map((item) => item.delete()));
      await table.reload();
      assert.deepEqual(quantities(bren), [0, 8 - 2 * days]);
    });
  }
}

test("dnd5e: three failed death saves are a death, though the system puts no mark on the token", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)]), hero("Bren")]);
  const [ayla, bren] = table.actors;
  Object.assign(bren.system.attributes, { hp: { value: 0 }, death: { failure: 2 } });
  await table.gm.wait();
  assert.equal((await table.member(1)).alive, true);
  bren.system.attributes.death.failure = 3;
  await table.pass(3 * DAY);
  assert.deepEqual(quantities(ayla), [7]);
  await table.gm.press("Bring back Bren");
  await table.pass(DAY);
  assert.deepEqual([quantities(ayla), bren.system.attributes.death.failure], [[5], 0]);
});

test("dnd5e: the crawl of one who is overloaded isn't sent as their speed", async () => {
  const sheet = hero("Ayla");
  sheet.system.attributes.movement = { walk: 25, units: "ft" };
  const table = await seat("dnd5e", [sheet]);
  const [ayla] = table.actors;
  ayla.statuses.push("exceedingCarryingCapacity");
  ayla.system.attributes.movement.walk = 5;
  await table.gm.wait();
  assert.equal((await table.member()).stats.speed, 25);
});

test("an actor who is left out doesn't hold the party back, or tire on its forced march", async () => {
  const weakling = hero("Bren", [], 5);
  weakling.system.abilities.con.save.value = -5;
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)]), weakling], { Rules: "dnd5e-2014" });
  await table.party.act({ type: "set-route", route: { legs: [{}], hours: 16 } });
  await table.gm.press("Leave out Bren");
  await table.pass(17 * HOUR);
  // The march sets out at 08:00, and Ayla's own forced march begins only in this last hour.
  assert.equal((await table.party.get()).route.miles_done, 9 * 3);
  await table.pass(6 * HOUR);
  assert.equal(table.actors[1].exhaustionEffect, 5);
});
