import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../support/server.js";
import { DAY, HOUR } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { FOLLOW_CLOCK, quantities, seat, unlinked } from "./support/table.js";

const ayla = (rations = 20) => [dnd5e.hero("Ayla", [dnd5e.rations(rations)])];

/** The party's day, and the rations on the sheet. */
async function standing(table) {
  return [(await table.party.get()).hour / 24, ...quantities(table.actors[0])];
}

test("a long jump that the game master confirms is lived through, even past a year", async () => {
  const table = await seat("dnd5e", ayla(500));
  table.gm.answers.push("Yes");
  await table.pass(400 * DAY);
  assert.deepEqual(await standing(table), [400, 100]);
});

test("after a jump that didn't count, days count from there", async () => {
  const table = await seat("dnd5e", ayla());
  table.gm.answers.push("No");
  await table.pass(1000 * DAY);
  await table.pass(DAY);
  assert.deepEqual(await standing(table), [1, 19]);
});

test("a yes to a jump that has been put right meanwhile passes no time", async () => {
  const table = await seat("dnd5e", ayla());
  table.gm.answers.push(() => {
    table.foundry.pass(-30 * DAY);
    return "Yes";
  });
  await table.pass(30 * DAY);
  assert.deepEqual(await standing(table), [0, 20]);
});

for (const [answer, rewound, dayAfter] of [
  ["Yes", [1, 19], [2, 18]],
  ["No", [3, 17], [4, 16]],
  [undefined, [3, 17], [3, 17]],
]) {
  test(`a rewind asks about undo, and never charges a day twice unasked: ${answer ?? "closed"}`, async () => {
    const table = await seat("dnd5e", ayla());
    await table.pass(3 * DAY);
    table.gm.answers.push(answer);
    await table.pass(-2 * DAY);
    assert.deepEqual(await standing(table), rewound);
    await table.pass(DAY);
    assert.deepEqual(await standing(table), dayAfter);
    assert.deepEqual(table.gm.asked, ["The world's clock went back to 2 days before the party. Take that time back?"]);
  });
}

test("a rewind beyond the reach of undo says so, and carries on", async () => {
  const table = await seat("dnd5e", ayla(), { time: 50 * DAY + 8 * HOUR });
  table.gm.answers.push("Yes");
  await table.pass(-40 * DAY);
  await table.pass(DAY);
  assert.match(table.gm.notifications.join(), /further back than undo reaches/);
  assert.deepEqual(quantities(table.actors[0]), [19]);
});

for (const follows of [true, false]) {
  test(`the panel passes and takes back a day ${follows ? "with" : "without"} the world's clock`, async () => {
    const table = await seat("dnd5e", ayla(), { [FOLLOW_CLOCK]: follows });
    await table.gm.press("Pass a day");
    await table.gm.press("Pass a day");
    assert.deepEqual([await standing(table), table.foundry.time], [[2, 18], follows ? 2 * DAY : 0]);
    await table.gm.press("Undo");
    assert.deepEqual([await standing(table), table.foundry.time], [[1, 19], follows ? DAY : 0]);
    await table.gm.press("Undo");
    await table.gm.press("Undo");
    assert.deepEqual(await standing(table), [0, 20]);
    assert.deepEqual(table.gm.notifications, [
      "warn: Waterskin: That wasn't done. There is no passing of time left to undo.",
    ]);
  });
}

test("a schedule's ticks land once when somebody next logs in, and the world's clock adds none", async () => {
  const table = await seat("dnd5e", ayla(2));
  await table.party.setSchedule({ every_seconds: 3600 });
  await table.gm.wait();
  table.gm.close();
  await table.party.setSchedule({ every_seconds: 1, days: 3, pause_on: ["day.ended"] });
  await eventually(async () => (await table.party.getSchedule()).paused);
  table.foundry.pass(5 * DAY);
  await table.reload();
  await table.reload();
  assert.deepEqual([await standing(table), table.cards.length], [[3, 0], 3]);
  assert.equal((await table.member()).status.days_without_food, 1);

  await table.party.deleteSchedule();
  await table.gm.wait();
  await table.pass(DAY);
  assert.deepEqual(await standing(table), [4, 0]);
});

test("the world's clock drives the party while its schedule is paused, and not while it runs", async () => {
  const table = await seat("dnd5e", ayla());
  await table.party.setSchedule({ every_seconds: 3600 });
  await table.pass(DAY);
  assert.deepEqual(await standing(table), [0, 20]);
  await table.party.setSchedule({ every_seconds: 3600, paused: true });
  await table.gm.wait();
  await table.pass(DAY);
  assert.deepEqual(await standing(table), [1, 19]);
  assert.match(await table.gm.panelWords(), /Time follows the world's clock\. The server's schedule is paused/);
});

test("days that a schedule ran between two sessions aren't waited out by the world's clock", async () => {
  const table = await seat("dnd5e", ayla());
  table.gm.close();
  await table.party.setSchedule({ every_seconds: 1, days: 3, pause_on: ["day.ended"] });
  await eventually(async () => (await table.party.getSchedule()).paused);
  await table.reload();
  await table.pass(DAY);
  assert.deepEqual(await standing(table), [4, 16]);
});

for (let writes = 0; writes < 4; writes++) {
  test(`with a paused schedule, a browser that dies after ${writes} writes charges two days once`, async () => {
    const table = await seat("dnd5e", ayla());
    await table.party.setSchedule({ every_seconds: 3600, paused: true });
    table.gm.writesLeft = writes;
    await table.pass(2 * DAY);
    await table.reload();
    assert.deepEqual(await standing(table), [2, 18]);
  });
}

test("only the active game master's browser talks to the server", async () => {
  const table = await seat("dnd5e", ayla());
  const others = [table.foundry.logIn({ gm: false }), table.foundry.logIn({ storage: new Map(table.gm.storage) })];
  table.foundry.pass(DAY);
  for (const browser of others) await browser.wait();
  assert.deepEqual(
    others.map((browser) => browser.requests),
    [[], []],
  );
  table.gm.close();
  await others[1].wait();
  assert.deepEqual(await standing(table), [1, 19]);
});

test("with the server away it says so once, and catches up later", async () => {
  const table = await seat("dnd5e", ayla());
  table.gm.online = false;
  await table.pass(DAY);
  table.actors[0].items[0].system.quantity += 5;
  await table.pass(DAY);
  table.gm.online = true;
  await table.gm.wait();
  assert.deepEqual(table.gm.notifications, [
    "warn: Waterskin: The server can't be reached. Play on: the sheets will catch up when it is back.",
    "info: Waterskin: The sheets are in step again.",
  ]);
  assert.deepEqual([await standing(table), table.cards.length], [[2, 23], 2]);
});

test("a day is the calendar's own, however long", async () => {
  const table = await unlinked("dnd5e", ayla());
  Object.assign(table.foundry.days, { hoursPerDay: 10, minutesPerHour: 100, secondsPerMinute: 100 });
  await table.setUp();
  await table.pass(300_000);
  assert.deepEqual(await standing(table), [3, 17]);
});

test("a Pathfinder day ends at the midnight of its own clock", async () => {
  const table = await seat("pf2e", [pf2e.hero("Ayla")]);
  await table.pass(6 * HOUR - 1);
  assert.equal(table.cards.length, 0);
  await table.pass(1);
  assert.equal(table.cards.length, 1);
});
