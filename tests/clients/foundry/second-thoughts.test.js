/** A game master who makes a choice, and then takes it back. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { FRIENDLY } from "./support/documents.js";
import { DAY } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat } from "./support/table.js";

const { hero, creature, rations } = dnd5e;

for (const choices of [["grazes"], ["animal"], ["grazes", "animal", "eats", "nothing"], ["eats", "grazes"]]) {
  test(`everybody eats as before once ${choices.join(", then ")} is taken back, even after Undo`, async () => {
    const sheets = [hero("Ayla", [rations(50)]), creature("Camel", "beast"), creature("Dog", "beast")];
    const table = await seat("dnd5e", sheets, { Camel: true, Dog: true });
    const choose = (diet) => table.gm.press("Who eats what", { Ayla: diet, Camel: diet, Dog: diet });
    const kinds = async () =>
      (await table.party.get()).members.map(({ animal, grazes }) => (grazes ? "grazes" : animal ? "animal" : "eats"));
    for (const diet of choices) {
      await choose(diet);
      if (diet !== "nothing") assert.deepEqual(await kinds(), [diet, diet, diet]);
    }
    await table.pass(DAY);
    await choose("");
    assert.deepEqual(await kinds(), ["eats", "grazes", "animal"]);
    await table.gm.press("Undo");
    assert.deepEqual(await kinds(), ["eats", "grazes", "animal"]);
  });
}

test("a limit that the game master gave is still there after its bearer was left out", async () => {
  const sheet = hero("Ayla", [rations(9)]);
  sheet.system.abilities.str = { value: 10 };
  const table = await seat("dnd5e", [sheet]);
  table.foundry.settings.set("encumbrance", "normal");
  await table.gm.wait();
  await table.party.updateMember("Ayla", { carries_lb: 1000, other_load_lb: 70 });
  const loads = [];
  for (const button of ["Leave out Ayla", "Count in Ayla"]) {
    await table.gm.press(button);
    const { carries_lb, other_load_lb } = await table.member();
    loads.push(carries_lb, other_load_lb);
  }
  assert.deepEqual(loads, [0, 0, 1000, 70]);
});

test("Undo brings back neither a vehicle nor a pace that the group has given up, and keeps the page's vehicle", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [rations(9)])]);
  const { foundry } = table;
  const { system } = foundry.addActor(dnd5e.group(table.actors, "slow"));
  const { travel } = system.attributes;
  system.primaryVehicle = foundry.addActor(dnd5e.vehicle("Wagon", "land"))._id;
  await table.party.act({ type: "set-route", route: { legs: [{}] } });
  const undone = async (change) => {
    await table.pass(DAY);
    change();
    await table.gm.wait();
    await table.gm.press("Undo");
    const { route } = await table.party.get();
    return [route.by, route.pace, travel.pace];
  };
  assert.deepEqual(await undone(() => (system.primaryVehicle = null)), [null, "slow", "slow"]);
  await table.party.act({ type: "set-route", route: { by: "canoe" } });
  assert.deepEqual(await undone(() => (travel.pace = "normal")), ["canoe", "normal", "normal"]);
});

test("one who is revived on the page, and is still dead in Foundry, doesn't die again unexplained", async () => {
  const table = await seat("dnd5e", [hero("Ayla"), creature("Mule", "beast")], { Mule: true });
  table.foundry.addToken(table.actors[1], "Ford", { disposition: FRIENDLY }).delta = { statuses: ["dead"] };
  await table.gm.wait();
  await table.party.act({ type: "set-status", member: "Mule", alive: true });
  await table.gm.wait();
  assert.match(table.gm.notifications.join("|"), /^[^|]*Mule is still dead in Foundry[^|]*Bring back[^|]*$/);
});

test("dnd5e: using a week's rations doesn't waste the week, and renamed back they are a meal", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [dnd5e.food("Rations (1 week)", 2, "rations")])]);
  const [ayla] = table.actors;
  const player = table.foundry.logIn({ gm: false, owns: [ayla] });
  await dnd5e.use(player, ayla, ayla.items[0]);
  await table.gm.wait();
  assert.equal((await table.party.get()).supplies.food_days, 14);
  assert.match(player.notifications.join(), /more than a meal/);
  await player.actor(ayla).items[0].update({ name: "Rations" });
  await dnd5e.use(player, ayla, ayla.items[0]);
  await table.pass(DAY);
  assert.deepEqual(quantities(ayla), [1]);
});

test("pf2e: a use that is mapped as more than a meal is kept too", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla", [pf2e.rations(1)])]);
  await table.gm.press("Map items", { "Rations: Rations": "7" });
  await table.gm.actor(table.actors[0]).items[0].consume();
  assert.equal(table.actors[0].items[0].system.uses.value, 7);
});
