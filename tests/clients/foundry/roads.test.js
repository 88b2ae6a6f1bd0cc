/** Choosing a road on the panel, and what is met on it. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../support/server.js";
import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e } from "./support/systems.js";
import { FOLLOW_CLOCK, quantities, seat, unlinked } from "./support/table.js";

const ayla = () => dnd5e.hero("Ayla", [dnd5e.rations(50)]);
const way = (name, miles) => ({ name, from: "Port", to: "Keep", legs: [{ miles, road: true }] });
const ATLAS = {
  regions: [{ name: "<Downs>", land: "plains" }],
  places: ["Port", "Keep", "Isle"].map((name) => ({ name, land: "town" })),
  ways: [way("the road", 48), way("the coast", 72)],
};
const DAILY = {
  checks: [{ at: [9], at_least: 1, table: "Fen" }],
  tables: [{ name: "Fen", rows: [{ from: 1, text: "Wolves <img src=x>" }] }],
};

async function given(action, fields) {
  const table = await seat("dnd5e", [ayla()], fields);
  await table.party.act(action);
  await table.gm.wait();
  return table;
}

const mapped = () => given({ type: "set-atlas", atlas: ATLAS });
const hunted = (fields) => given({ type: "set-encounters", encounters: DAILY }, fields);

/** The party's hour, and the world's. */
async function hours(table) {
  return [(await table.party.get()).hour, table.foundry.time / HOUR];
}

async function whispers(browser) {
  return (await browser.chat()).filter((card) => card.textContent.includes("Wolves"));
}

test("the party goes to a place by the way that is chosen, and turns back", async () => {
  const table = await mapped();
  await table.gm.press("Go to", { From: "Port", To: "Isle" });
  assert.match(table.gm.notifications.pop(), /There is no way to Isle/);
  assert.match(await table.gm.panelWords(), /Road: Port \(town\)/);
  await table.gm.press("Go to", { To: "Keep" }, { Way: "1" });
  assert.match(table.gm.asked.at(-1), /By the road.*48 miles.*By the coast.*72 miles/);
  await table.gm.press("Pass a day");
  assert.match(await table.gm.panelWords(), /48 miles to go/);
  await table.gm.press("Turn back");
  await table.gm.press("Pass a day");
  assert.equal((await table.party.get()).route.place, "Port");
});

test("one press is one hex, and the world's clock goes with the party", async () => {
  const table = await mapped();
  // The march begins at 08:00, and six miles take two hours.
  await table.gm.press("<Downs>");
  assert.deepEqual(await hours(table), [10, 10]);
  await table.gm.press("Another hex");
  await table.gm.press("Travel a hex", { Land: "plains" });
  assert.deepEqual(await hours(table), [14, 14]);
  await table.gm.press("Undo");
  assert.deepEqual([await hours(table), table.gm.notifications], [[12, 12], []]);
});

test("another land doesn't keep the river's water", async () => {
  const legs = [{ miles: 30, land: "water", conditions: { water_at_hand: true } }, { miles: 9 }];
  const table = await given({ type: "set-route", route: { legs } });
  await table.gm.press("Change the land", { Land: "desert" });
  const { ahead, miles_left } = (await table.party.get()).route;
  assert.deepEqual([ahead[0].land, Boolean(ahead[0].conditions?.water_at_hand), miles_left], ["desert", false, 39]);
});

test("the party waits at each encounter however far the clock goes, and then catches up", async () => {
  const table = await hunted();
  await table.pass(DAY);
  await table.pass(DAY);
  await table.reload();
  assert.deepEqual([await hours(table), quantities(table.actors[0])], [[9, 48], [49]]);
  assert.match(await table.gm.panelWords(), /An encounter: Wolves <img src=x>/);
  await table.gm.press("Carry on");
  assert.deepEqual(await hours(table), [33, 48]);
  await table.gm.press("Carry on");
  assert.deepEqual([await hours(table), quantities(table.actors[0])], [[48, 48], [48]]);
  assert.equal((await whispers(table.gm)).length, 2);
});

test("a long jump is asked about once, and not while the party waits", async () => {
  const table = await hunted();
  table.gm.answers.push("Yes");
  await table.pass(20 * DAY);
  await table.gm.press("Carry on");
  await table.pass(100 * DAY);
  assert.deepEqual([(await hours(table))[0], table.gm.asked.length], [33, 1]);
});

test("the card's words are in no data that a player's browser has", async () => {
  const table = await hunted();
  const player = table.foundry.logIn({ gm: false, owns: table.actors });
  await table.pass(DAY);
  const [card] = await whispers(table.gm);
  assert.deepEqual(
    [card.querySelector("p").textContent, await player.chat()],
    ["An encounter: Wolves <img src=x>.", []],
  );

  // The second press is for the same encounter, and so mustn't pass the next.
  await table.pass(2 * DAY);
  card.querySelector("button").click();
  card.querySelector("button").click();
  await eventually(() => table.gm.notifications.length);
  await table.gm.wait();
  assert.deepEqual(await hours(table), [33, 72]);
  const { messages, settings, actors } = table.foundry;
  const shared = JSON.stringify([[...messages], [...settings], [...actors], await player.panelWords()]);
  assert.doesNotMatch(shared, /Wolves|Fen|encounter/i);
});

test("carrying on finishes the hex, the day by hand, or the time up to a clock that was put back", async () => {
  const table = await hunted();
  await table.gm.press("Travel a hex", { Land: "plains" });
  assert.deepEqual(await hours(table), [9, 9]);
  await table.gm.press("Carry on");
  assert.deepEqual(await hours(table), [10, 10]);
  await table.pass(5 * DAY);
  await table.pass(-4 * DAY);
  await table.gm.press("Carry on");
  assert.deepEqual([await hours(table), table.gm.asked.length], [[34, 34], 1]);

  const byHand = await hunted({ [FOLLOW_CLOCK]: false });
  await byHand.gm.press("Pass a day");
  await byHand.gm.press("Carry on");
  assert.deepEqual(await hours(byHand), [24, 0]);
});

test("an encounter in the clock's own hour is cleared, and undo takes one back", async () => {
  const table = await hunted();
  await table.pass(9 * HOUR);
  await table.gm.press("Carry on");
  assert.equal((await table.party.get()).interrupted, null);
  await table.pass(2 * DAY);
  await table.gm.press("Undo");
  assert.deepEqual([await hours(table), (await table.party.get()).interrupted], [[9, 9], null]);
});

test("carrying on resumes a schedule that an encounter paused", async () => {
  const table = await hunted();
  await table.party.setSchedule({ every_seconds: 1 });
  await eventually(async () => (await table.party.getSchedule()).paused);
  await table.gm.wait();
  await table.gm.press("Carry on");
  await eventually(async () => (await table.party.get()).hour === 33);
});

test("Set up sends the world's RollTables with those that they roll on, and keeps the party's own", async () => {
  const table = await unlinked("dnd5e", [ayla()]);
  const undead = table.foundry.addTable("Undead", "<p>[[/r 1d6]] ghouls</p>", "<p>A wight</p>");
  const wilds = table.foundry.addTable("Wilds", "<p>Wolves</p>", undead);
  table.foundry.addTable("Plains", "<p>Bison</p>", "<p>Lions</p>");
  table.foundry.addTable("Trinkets", "<p>A spoon</p>", "<p>A key</p>");
  await table.setUp({ "Roll on": wilds._id });
  const first = await table.party.getEncounters();
  assert.deepEqual(
    first.tables.map(({ rows }) => rows.map(({ text }) => text)),
    [
      ["1d6 ghouls", "A wight"],
      ["Wolves", "[Undead]"],
    ],
  );
  assert.deepEqual([first.checks[0].at, first.checks[0].table], [[9, 15, 23], "Wilds"]);

  await table.gm.press("Set up", {});
  assert.deepEqual(await table.party.getEncounters(), first);
  await table.gm.press("Set up", { Plains: true, Undead: true, Checks: "wwn" });
  const { table_names, checks } = (await table.party.get()).encounters;
  assert.deepEqual([table_names, checks[0].dice], [["Wilds", "Undead", "Plains"], "1d8"]);
  assert.equal(table.gm.asked.length, 3);
});

test("a RollTable that can't be used is named, and the party is linked all the same", async () => {
  const table = await unlinked("dnd5e", [ayla()]);
  table.foundry.addTable("Gappy", "One", "Two", "Three").results.splice(1, 1);
  await table.setUp({ Gappy: true });
  assert.match(table.gm.notifications.at(-1), /The encounters weren't set.*Gappy/);
  assert.equal((await table.party.get()).encounters, null);
});

test("an affliction is on the day's card, the panel and the player's view", async () => {
  const table = await seat("dnd5e", [ayla()]);
  await table.party.act({ type: "afflict", member: "Ayla", name: "river fever" });
  await table.pass(DAY);
  await table.pass(DAY);
  const player = table.foundry.logIn({ gm: false, owns: table.actors });
  for (const shown of [table.cards[1], await table.gm.panelWords(), await player.panelWords()]) {
    assert.match(shown, /Ayla:? ?River fever\./);
  }
});

test("a dog is an animal that doesn't graze, unless the game master says otherwise", async () => {
  const table = await unlinked("dnd5e", [ayla(), dnd5e.creature("Mastiff", "beast")]);
  await table.setUp({ Mastiff: true });
  const kinds = async () => (await table.party.get()).members.map(({ animal, grazes }) => `${animal} ${grazes}`);
  assert.deepEqual(await kinds(), ["false false", "true false"]);
  await table.gm.press("Who eats what", { Ayla: "animal", Mastiff: "eats" });
  assert.deepEqual(await kinds(), ["true false", "false false"]);
});
