/** What players do to their items while the module is at work on them, and what they take back. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat, WATER_AT_HAND } from "./support/table.js";

const { hero, rations, waterskin } = dnd5e;
const THIRSTY = { [WATER_AT_HAND]: false };

/** A player's edit and the first hour's draw, of which neither has seen the other. */
async function cross(table, last, edit) {
  const player = table.foundry.logIn({ gm: false, owns: table.actors });
  const [own, draw] = [() => edit(player, player.actor(table.actors[0]).items[0]), () => table.pass(HOUR)];
  const [browser, sent, overtaker] = last === "module" ? [table.gm, draw, own] : [player, own, draw];
  browser.overtakers.push(overtaker);
  await sent();
  assert.deepEqual(browser.overtakers, []);
  await table.gm.wait();
  return player;
}

for (const last of ["module", "player"]) {
  const when = `as the day's is drawn, and the ${last}'s write lands last`;

  test(`five rations are bought ${when}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
    const [ayla] = table.actors;
    const player = await cross(table, last, (_player, item) => item.update({ "system.quantity": 15 }));
    assert.deepEqual([quantities(ayla), (await table.party.get()).supplies.items[0].quantity], [[14], 14]);
    await player.actor(ayla).items[0].update({ "system.quantity": 20 });
    await table.pass(DAY);
    assert.deepEqual([quantities(ayla), player.asked], [[19], []]);
  });

  test(`a ration is eaten ${when}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
    const [ayla] = table.actors;
    await cross(table, last, (player) => dnd5e.use(player, ayla, ayla.items[0]));
    assert.deepEqual(quantities(ayla), [8]);
    await table.pass(DAY);
    assert.deepEqual(quantities(ayla), [8]);
  });

  test(`two skins are added ${when}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla", [waterskin(4)])], THIRSTY);
    await cross(table, last, (_player, item) => item.update({ "system.quantity": 6 }));
    const [water] = (await table.party.get()).supplies.items;
    assert.deepEqual([quantities(table.actors[0]), water.quantity], [[6], 6 * 4 - 8]);
  });

  test(`pf2e: a week's rations are bought ${when}`, async () => {
    const table = await seat("pf2e", [pf2e.hero("Ayla", [pf2e.rations(1)])], { time: 6 * HOUR });
    await cross(table, last, (_player, item) => item.update({ "system.quantity": 2 }));
    const { quantity, uses } = table.actors[0].items[0].system;
    assert.deepEqual([quantity, uses.value], [2, 6]);
  });
}

test("an edit that was written over is kept through a crash, and so is one that is made on top of it", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(10)])]);
  const [ayla] = table.actors;
  const player = await cross(table, "module", (_player, item) => {
    table.gm.writesLeft = 1;
    return item.update({ "system.quantity": 15 });
  });
  assert.deepEqual([quantities(ayla), table.gm.alive], [[9], false]);
  await player.actor(ayla).items[0].update({ "system.quantity": 10 });
  await table.reload();
  assert.deepEqual(quantities(ayla), [10 + 5 + 1 - 1]);
});

for (const packed of [10, 1]) {
  for (const hours of [null, 0, 12, 24]) {
    test(`dnd5e: one of ${packed} rations is no meal if refunded ${hours === null ? "at once" : `after ${hours} hours`}`, async () => {
      const table = await seat("dnd5e", [hero("Ayla", [rations(packed), rations(5)])]);
      const [ayla] = table.actors;
      const card = await dnd5e.use(table.foundry.logIn({ gm: false, owns: [ayla] }), ayla, ayla.items[0]);
      if (hours !== null) await table.pass(hours * HOUR);
      await card.refund(table.gm);
      await table.pass(HOUR);
      await table.pass(3 * DAY - (1 + hours) * HOUR);
      const left = quantities(ayla).reduce((sum, each) => sum + each);
      assert.deepEqual([left, (await table.member()).severity], [packed + 5 - 3, "fine"]);
    });
  }
}

test("dnd5e: a refunded drink is taken back, and the next one counts", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [waterskin()])], THIRSTY);
  const [ayla] = table.actors;
  const drunk = [];
  let card;
  const drink = async () => (card = await dnd5e.use(table.gm, ayla, ayla.items[0]));
  for (const step of [drink, () => card.refund(), drink]) {
    await step();
    await table.gm.wait();
    drunk.push((await table.member()).today.water.taken * 8);
  }
  assert.deepEqual([drunk, table.gm.asked], [[1, 0, 1], []]);
});
