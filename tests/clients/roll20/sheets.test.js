import assert from "node:assert/strict";
import { test } from "node:test";
import { useServer } from "../support/server.js";
import { carried, fifth, Game } from "./game.js";

const server = useServer();
const script = async () => (await fetch(`${server.url}/roll20/waterskin.js`)).text();
const exhaust = (party, exhaustion) => party.act({ type: "set-status", member: "ayla", status: { exhaustion } });

/** Ayla's sheet, linked to a new party. */
async function table(attributes, body = fifth("Ayla"), extras = {}) {
  const game = new Game(await script(), extras);
  const ayla = game.character("Ayla", attributes);
  const { gm: party } = await server.party(body);
  await game.link(party);
  return { game, ayla, party };
}

test("the sheet had 10, days took 3 and a player bought 2, so both sides have 9", async () => {
  const { game, ayla, party } = await table({ rations: 10 });
  await party.advance({ days: 3 });
  ayla.set("rations", 12);
  assert.deepEqual(carried(await game.push(party)), [9]);
  game.restart();
  const report = await game.pull(party);
  assert.match(report, /Salt Road, day 4\.\nFood: 9 days\.\nWater: at hand\.\nAyla: .*\(rations 12 to 9\)/);
  assert.equal(ayla.get("rations"), 9);
  assert.deepEqual(carried(await game.push(party)), [9]);
});

test("the whisper tells the date, the weather and the road", async () => {
  const { game, party } = await table(
    { rations: 10 },
    {
      ...fifth("Ayla"),
      calendar: { start: { month: 6, day: 1 } },
      weather: { climate: { high_f: 68, low_f: 50, spread_f: 0, wet_days: 0 } },
      route: { legs: [{ name: "The downs", miles: 100 }] },
    },
  );
  await party.advance({ days: 2 });
  assert.match(
    await game.pull(party),
    /\nToday is 3 June\.\n.*68 °F.*\nThe downs \(plains\)\. At a normal pace\. 48 miles behind and 52 miles to go, about 3 days\.\n/,
  );
});

test("the whisper tells of a halt for as long as it lasts", async () => {
  const { game, party } = await table({ rations: 10 }, { ...fifth("Ayla"), route: { legs: [{ land: "hills" }] } });
  for (const [action, sentence] of [
    [{ type: "halt", for_hours: 4 }, "Halted until day 1, hour 4."],
    [{ type: "advance", hours: 4 }, undefined],
    [{ type: "set-route", route: { halted: true } }, "Halted."],
  ]) {
    await party.act(action);
    assert.equal(/Halted[^.]*\./.exec(await game.pull(party))?.[0], sentence);
  }
});

test("the whisper tells an encounter, as text and to the game master alone, until the party carries on", async () => {
  const encounters = {
    checks: [{ at: [9], at_least: 1, table: "Downs" }],
    tables: [{ name: "Downs", rows: [{ from: 1, text: "Wolves <b>@{Ayla|rations}" }] }],
  };
  const { game, party } = await table({ rations: 10 }, { ...fifth("Ayla"), encounters });
  const { interrupted } = (await party.advance({ days: 1 })).party;
  assert.match(await game.pull(party), /, day 1\.\nAn encounter: Wolves <b>@\{Ayla\|rations\}/);
  assert.deepEqual(new Set(game.messages.map(({ type, target }) => `${type} ${target}`)), new Set(["whisper gm"]));
  await party.act(interrupted.resume);
  assert.doesNotMatch(await game.pull(party), /Wolves/);
});

test("undo gives the food back", async () => {
  const { game, ayla, party } = await table({ rations: 5 });
  await party.advance({ days: 1 });
  await game.pull(party);
  assert.equal(ayla.get("rations"), 4);
  await party.undo();
  await game.pull(party);
  assert.equal(ayla.get("rations"), 5);
});

test("one member's 4 rations feed all four, with or without sheets", async () => {
  const { game, ayla, party } = await table({ rations: 4 }, fifth("Ayla", "Bren", "Cade", "Dara"));
  const { members } = (await party.advance({ hours: 1 })).party;
  assert.deepEqual(new Set(members.map((member) => member.today.food.lacking)), new Set([0]));
  assert.match(await game.pull(party), /Bren: .*No character has this name/);
  assert.equal(ayla.get("rations"), 0);
});

test("half rations reach the sheet as whole ones", async () => {
  const { game, ayla, party } = await table({ rations: 5 });
  await party.act({ type: "set-conditions", conditions: { food_ration: 0.5 } });
  for (const onSheet of [5, 4, 4, 3]) {
    await party.advance({ days: 1 });
    await game.pull(party);
    assert.equal(ayla.get("rations"), onSheet);
  }
});

test("the 2014 sheet's inventory is used, and holy water isn't drunk", async () => {
  const rows = { "-a": ["Holy Water", 2], "-b": ["Rations (1 day)", 6], "-c": [" water ", 20] };
  const attributes = Object.entries(rows).flatMap(([row, [name, count]]) => [
    [`repeating_inventory_${row}_itemname`, name],
    [`repeating_inventory_${row}_itemcount`, count],
  ]);
  const { game, ayla, party } = await table(Object.fromEntries(attributes), { ...fifth("Ayla"), conditions: {} });
  await party.advance({ days: 2 });
  await game.pull(party);
  const counts = Object.keys(rows).map((row) => ayla.get(`repeating_inventory_${row}_itemcount`));
  assert.deepEqual(counts, [2, 6 - 2, 20 - 2 * 8]);
});

test("names can be set, and set back", async () => {
  const { game, ayla, party } = await table({ other_resource: 7 });
  assert.match(await game.say("!waterskin export"), /rations not found/);
  assert.match(await game.say("!Waterskin SET Rations Trail food, Other_Resource"), /rations: Trail food, Other_R/);
  await game.push(party);
  await party.advance({ days: 1 });
  await game.pull(party);
  assert.equal(ayla.get("other_resource"), 6);
  assert.match(await game.say("!waterskin set rations"), /rations: Rations\n/);
  assert.match(await game.say("!waterskin set constructor x"), /Nothing has changed.\nThe values to set are/);
});

test("food handed over before the sheet was charged is charged to the receiver", async () => {
  const { game, ayla, party } = await table({ rations: 10 }, fifth("Ayla", "Bren"));
  const bren = game.character("bren ", { rations: 0 });
  await party.advance({ days: 2 });
  ayla.set("rations", 0);
  bren.set("rations", 10);
  await game.link(party);
  await game.pull(party);
  assert.deepEqual([ayla.get("rations"), bren.get("rations")], [0, 6]);
});

test("a deleted item is gone, and one that isn't a number stops the export", async () => {
  const { game, ayla, party } = await table({ rations: 10 });
  await party.advance({ days: 1 });
  ayla.set("rations", "lots");
  assert.match(await game.say("!waterskin export"), /^That failed: Ayla's rations must be a number/);
  assert.match(await game.pull(party), /no number in Rations/);
  ayla.set("rations", " 10 ");
  await game.pull(party);
  assert.equal(ayla.get("rations"), 9);
  ayla.attribute("rations").remove();
  assert.deepEqual(carried(await game.push(party)), [0]);
});

test("exhaustion adds to the sheet's own, and stats come from the sheet", async () => {
  const { game, ayla, party } = await table({ exhaustion_level: 1, constitution: 16, constitution_save_bonus: "+5" });
  await exhaust(party, 2);
  await game.pull(party);
  assert.equal(ayla.get("exhaustion_level"), 3);
  const [{ stats, effects }] = (await game.push(party)).members;
  assert.deepEqual([stats.con, stats.con_save, stats.other_exhaustion, effects.exhaustion], [16, 5, 1, 3]);
});

test("a level that the sheet has already lost isn't taken from a later one", async () => {
  const { game, ayla, party } = await table({ exhaustion_level: 0 });
  await exhaust(party, 1);
  await game.pull(party);
  ayla.set("exhaustion_level", 0);
  await exhaust(party, 0);
  await game.pull(party);
  ayla.set("exhaustion_level", 1);
  await party.advance({ hours: 1 });
  await game.pull(party);
  assert.equal(ayla.get("exhaustion_level"), 1);
});

test("damage comes off hit points, and never goes back past the maximum", async () => {
  const members = [{ name: "Ayla", stats: { con_mod: 1, max_hp: 20 } }];
  const { game, ayla, party } = await table({ hp: 18 }, { name: "Dry", ruleset: "pf2e", members });
  ayla.attribute("hp").set("max", "20");
  await party.act({ type: "set-status", member: "ayla", status: { damage: 5 } });
  await game.pull(party);
  assert.equal(ayla.get("hp"), 13);
  ayla.set("hp", 19);
  await party.undo();
  await game.pull(party);
  assert.equal(ayla.get("hp"), 20);
});

test("a 2024 sheet is reached through its own functions, and what it refuses is left to do by hand, once", async () => {
  const values = { "user.Rations": "4", exhaustion_level: 0, constitution: 15 };
  const extras = {
    getSheetItem: async (_, name) => values[name],
    setSheetItem: async (_, name, value) => {
      if (!name.startsWith("user.")) throw new Error("read-only");
      values[name] = value;
    },
  };
  const { game, party } = await table({}, fifth("Ayla"), extras);
  await party.advance({ days: 1 });
  await exhaust(party, 2);
  assert.match(await game.pull(party), /BY HAND: set exhaustion to 2/);
  assert.equal(values["user.Rations"], 3);
  delete values.exhaustion_level;
  await exhaust(party, 3);
  assert.match(await game.pull(party), /BY HAND: raise exhaustion by 1/);
  const [{ stats, effects }] = (await game.push(party)).members;
  assert.deepEqual([stats.con, effects.exhaustion], [15, 3]);
});

test("a renamed character stays linked, and namesakes are not guessed between", async () => {
  const { game, ayla, party } = await table({ rations: 10 }, fifth("Ayla", "Bren"));
  const [, second] = [game.character("Bren", { rations: 1 }), game.character("Bren", { rations: 2 })];
  ayla.character.set("name", "Ayla the Parched");
  await party.advance({ days: 1 });
  assert.match(await game.pull(party), /Bren: .*Several characters/);
  assert.equal(ayla.get("rations"), 8);
  await party.updateMember("bren", { external_id: second.id });
  assert.deepEqual(carried(await game.link(party)), [8, 2]);
});

test("supplies that aren't a stock leave the sheet's food alone", async () => {
  const body = { ...fifth("Ayla"), supplies: { kind: "ration-points", points: 10 } };
  const { game, ayla, party } = await table({ rations: 3, constitution: 8 }, body);
  await party.advance({ days: 1 });
  await game.pull(party);
  assert.deepEqual([ayla.get("rations"), (await party.get()).members[0].stats.con], [3, 8]);
});

test("sheets follow a split and a merge when told to, and no food is made or lost", async () => {
  const { game, ayla, party } = await table({ rations: 10 }, fifth("Ayla", "Bren"));
  const bren = game.character("Bren", { rations: 10 });
  await game.link(party);
  await party.advance({ days: 1 });
  await game.pull(party);
  // Bren leaves 3 of his 9 rations behind.
  const items = [{ id: `roll20.${bren.id}.rations`, quantity: 6 }];
  const split = await party.split({ name: "Scouts", members: ["bren"], supplies: { items } });
  const scouts = server.admin.party(split.new_party.id);
  assert.match(await game.pull(scouts), /Nothing has changed.\nThe sheet of Bren belongs to the party Salt Road/);
  await game.say("!waterskin follow");
  assert.deepEqual([carried(await game.link(scouts)), carried(await game.link(party))], [[6], [9, 3]]);
  await server.admin.party(party.id).merge({ party: scouts.id });
  await game.say("!waterskin follow");
  // Bren's line is back in its place, ahead of the part that he left.
  assert.deepEqual(carried(await game.link(party)), [9, 6, 3]);
  await game.pull(party);
  assert.deepEqual([ayla.get("rations"), bren.get("rations")], [9, 6]);
});

test("after forgetting, a new party starts from what the sheet holds", async () => {
  const { game, ayla, party } = await table({ rations: 10, exhaustion_level: 0 });
  await party.advance({ days: 2 });
  await exhaust(party, 1);
  await game.pull(party);
  await game.say("!waterskin forget");
  const { gm: next } = await server.party(fifth("Ayla"));
  assert.deepEqual(carried(await game.link(next)), [8]);
  await game.pull(next);
  assert.deepEqual([ayla.get("rations"), ayla.get("exhaustion_level")], [8, 1]);
});

test("in any order of days, undo, purchases, gifts, pastes and restarts, no food is made or lost", async () => {
  let seed = 20;
  const roll = (sides) => {
    seed = (seed * 48271) % 2147483647;
    return seed % sides;
  };
  const { game, ayla, party } = await table({ rations: 200 }, fifth("Ayla", "Bren"));
  const bren = game.character("Bren", { rations: 200 });
  await game.link(party);
  const add = (sheet, more) => sheet.set("rations", sheet.get("rations") + more);
  let bought = 0;
  const moves = [
    () => party.advance({ days: 1 + roll(2) }),
    async () => {
      await party.advance({ days: 1 });
      await moves[2 + roll(moves.length - 2)]();
      await party.undo();
    },
    () => {
      bought += 2;
      add([ayla, bren][roll(2)], 2);
    },
    () => {
      add(ayla, -3);
      add(bren, 3);
    },
    () => game.pull(party),
    () => game.push(party),
    () => Promise.all([game.pull(party), game.pull(party)]),
    () => game.restart(),
  ];
  for (let step = 0; step < 150; step++) await moves[roll(moves.length)]();
  await game.push(party);
  await game.pull(party);
  const now = await party.get();
  assert.deepEqual(carried(now), [ayla.get("rations"), bren.get("rations")]);
  assert.equal(ayla.get("rations") + bren.get("rations"), 400 + bought - 2 * now.day);
});

test("a house rule's tracks are whispered, and no attribute of the same name is moved", async () => {
  const rule = {
    name: "Ours",
    tracks: { fatigue: {}, water: {} },
    rules: [{ when: "hungry", change: { fatigue: 1, water: 1 } }],
  };
  const body = { ...fifth(), ruleset: "custom", options: { rule }, members: [{ name: "Ayla" }] };
  const { game, ayla, party } = await table({ fatigue: 3, water: 8 }, body);
  await party.advance({ days: 2 });
  const report = await game.pull(party);
  assert.match(report, /Ayla: .*fatigue 2/i);
  assert.doesNotMatch(report, /BY HAND/);
  assert.deepEqual([ayla.get("fatigue"), ayla.get("water"), carried(await game.push(party))], [3, 8, [8]]);
});
