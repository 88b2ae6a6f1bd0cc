import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR, parsed, words } from "./support/foundry.js";
import { dnd5e, pf2e } from "./support/systems.js";
import { quantities, seat, server, unlinked, WATER_AT_HAND } from "./support/table.js";

const { hero, creature, rations, food } = dnd5e;
const THIRSTY = { [WATER_AT_HAND]: false };
const FAIR = { climate: { high_f: 68, low_f: 50, spread_f: 0, wet_days: 0 } };
const MONTHS = [
  { name: "CALENDAR.Frost", days: 30 },
  { name: "Leapday", days: 0, leapDays: 1 },
  { name: "Thaw", days: 30 },
];

const ayla = () => hero("Ayla", [rations(20)]);

/** @returns The same item, weighing so many pounds. */
function weighing(pounds, item) {
  return { ...item, system: { ...item.system, weight: { value: pounds, units: "lb" } } };
}

async function setRoute(table, route) {
  await table.party.act({ type: "set-route", route });
  await table.gm.wait();
}

for (const whose of ["Foundry's", "Calendaria's"]) {
  test(`the date is that of ${whose} calendar, through a leap day and the turn of the year`, async () => {
    const table = await unlinked("dnd5e", [hero("Ayla", [rations(99)])], (3 * 60 - 1) * DAY + 5 * HOUR);
    table.foundry.months = MONTHS;
    if (whose === "Calendaria's") table.foundry.calendaria = { getCurrentWeather: () => null };
    await table.setUp();
    const dates = [];
    for (const days of [0, 1, 30, 1, 30]) {
      table.gm.answers = ["Yes"];
      await table.pass(days * DAY);
      dates.push((await table.party.get()).date.text);
    }
    assert.deepEqual(dates, ["30 Thaw 1492", "1 Frost 1493", "Leapday 1493", "1 Thaw 1493", "1 Frost 1494"]);
    assert.match(table.cards[0], /30 Thaw 1492/);
    assert.match(await table.gm.panelWords(), /Date: 1 Frost 1494/);
  });
}

test("the party takes the world's leap years and its winter", async () => {
  const table = await unlinked("dnd5e", [ayla()]);
  table.foundry.months = MONTHS.map((month, index) => ({ ...month, ordinal: index + 1 }));
  table.foundry.seasons = { values: [{ name: "CALENDAR.Winter", monthStart: 3, monthEnd: 3 }] };
  await table.setUp();
  const { calendar, version } = await table.party.get();
  // 1493 is a leap year. Winter is the 30 days of Thaw, and ten of them come before its midwinter.
  assert.deepEqual(calendar.leap_years, { every: 4, from_year: 1, skips_centuries: false });
  assert.deepEqual(calendar.midwinter, { month: "Thaw", day: 11 });
  await table.gm.wait();
  assert.equal((await table.party.get()).version, version);
  // Ten days of our year are two of these sixty.
  table.foundry.daylight = { enabled: true, winterSolstice: 4 };
  await table.gm.wait();
  assert.deepEqual((await table.party.get()).calendar.midwinter, { month: "Frost", day: 7 });
});

test("the party keeps its own calendar if the game master says so", async () => {
  const table = await unlinked("dnd5e", [ayla()]);
  table.foundry.months = MONTHS;
  await table.setUp({ "The world's calendar gives the date": false });
  assert.equal((await table.party.get()).date, null);
});

test("a calendar that the server refuses is named once, and the counting goes on", async () => {
  const table = await unlinked("dnd5e", [ayla()]);
  table.foundry.months = [{ name: "The Long Night", days: 5000 }];
  await table.setUp();
  await table.pass(2 * DAY);
  assert.match(table.gm.notifications.join("|"), /^[^|]*The date isn't being shared[^|]*$/);
  assert.deepEqual(quantities(table.actors[0]), [18]);
});

test("pf2e: the date is that of the system's own clock, in the calendar that it shows", async (context) => {
  const table = await seat("pf2e", [pf2e.hero("Ayla")], { time: 6 * HOUR });
  assert.equal((await table.party.get()).date.text, "2 Pharast 4725");
  const { worldClock } = pf2e.game.pf2e.settings;
  context.after(() => (worldClock.dateTheme = "AR"));
  worldClock.dateTheme = "AD";
  await table.gm.wait();
  assert.equal((await table.party.get()).date.text, "2 March 1930");
});

test("the panel halts the party, sets its pace and changes the land, and the road ahead stays", async () => {
  const table = await seat("dnd5e", [ayla()], { Rules: "dnd5e-2014" });
  await table.party.act({ type: "set-weather", weather: FAIR });
  await setRoute(table, {
    legs: [
      { name: "The downs", miles: 100 },
      { name: "Mirk", land: "forest", miles: 20 },
    ],
  });
  await table.gm.press("Pass a day");
  assert.match(
    await table.gm.panelWords(),
    /Weather: .*68 °F.* Road: The downs \(plains\)\. At a normal pace\. 24 miles behind and 96 miles to go, about 5 days\. Next: Mirk/,
  );
  assert.match(table.cards[0], /24 miles.*68 °F|68 °F.*24 miles/);
  const left = [];
  for (const [label, ...answers] of [["Halt"], ["March on"], ["Slow"], ["Change the land", { Land: "swamp" }]]) {
    await table.gm.press(label, ...answers);
    await table.gm.press("Pass a day");
    left.push(Math.round((await table.party.get()).route.miles_left));
  }
  assert.deepEqual(left, [96, 96 - 24, 72 - 18, 54 - 9]);
  await table.party.update({ units: "metric" });
  await table.gm.wait();
  assert.match(await table.gm.panelWords(), /72\.4 kilometres to go/);
  await table.party.act({ type: "halt", for_hours: 4 });
  await table.gm.wait();
  assert.match(await table.gm.panelWords(), /Halted until day 6, hour 4\./);
});

test("a party with no route can set out, into any land that the server knows", async () => {
  const table = await seat("dnd5e", [ayla()], { Rules: "dnd5e-2014" });
  const { data } = await (await fetch(`${server.url}/v1/party-rules`)).json();
  const { tables } = data.find(({ id }) => id === "route");
  await table.gm.press("Set out", { Land: "mountains", "On a road": true });
  await table.pass(DAY);
  assert.equal((await table.party.get()).route.miles_done, 24);
  assert.deepEqual(
    Object.keys(tables.lands).filter((land) => !table.gm.asked[0].toLowerCase().includes(land)),
    [],
  );
});

test("a player sees their own character and the day, and it keeps up", async () => {
  const table = await seat("dnd5e", [ayla(), hero("Bren")], THIRSTY);
  const player = table.foundry.logIn({ gm: false, owns: [table.actors[1]] });
  const view = await player.panel();
  await setRoute(table, { legs: [{ name: "The downs", miles: 100 }] });
  await table.pass(DAY);
  const shown = words(view.content.innerHTML);
  assert.match(shown, /Road: The downs.*76 miles to go.*Food: 9 days\. Water: none\. Bren Exhaustion 1/);
  assert.doesNotMatch(shown, /Ayla/);
  assert.deepEqual(player.requests, []);
});

test("nothing that players receive tells a secret route's miles or legs ahead, or a secret note", async () => {
  const table = await seat("dnd5e", [ayla()]);
  const legs = [
    { name: "The downs", miles: 137, lost_chance: 1 },
    { name: "Dragon's lair", miles: 5 },
  ];
  await table.party.act({ type: "note", text: "The guide is a traitor.", secret: true });
  await table.party.act({ type: "note", text: "We camp by a bridge." });
  await setRoute(table, { secret: true, legs });
  await table.pass(DAY + 10 * HOUR);
  const { settings, actors, messages } = table.foundry;
  const received = JSON.stringify([settings.get("bulletin"), ...actors, ...messages.values()]);
  assert.match(received, /The downs.*We camp by a bridge/);
  assert.doesNotMatch(received, /dragon|traitor|mile|lost/i);
  assert.match(await table.gm.panelWords(), /Lost\..*142 miles to go.*Dragon's lair/);
  assert.ok([...parsed([...messages.values()][0].content).querySelectorAll("li")].every((line) => line.textContent));
});

test("skins fill by themselves where water is at hand, and no further than they hold", async () => {
  const gear = [dnd5e.waterskin(2), dnd5e.container("skin"), dnd5e.pints(4, "skin"), dnd5e.pints(1), rations(9)];
  const table = await seat("dnd5e", [hero("Ayla", gear)], THIRSTY);
  const { items } = table.actors[0];
  await table.pass(2 * DAY);
  await table.gm.press("Water is at hand");
  await table.pass(DAY);
  assert.deepEqual([items[0].system.uses.spent, quantities(table.actors[0])], [0, [2, 1, 4, 0, 6]]);
});

test("torches and oil burn off the sheet", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [food("Torch", 10, "torch"), food("Oil", 3, "oil"), rations(2)])]);
  const [actor] = table.actors;
  for (const { _id } of actor.items.slice(0, 2)) {
    await table.party.act({ type: "edit-stock", id: `foundry.${actor._id}.${_id}`, lit: 1, relight: true });
  }
  await table.pass(7 * HOUR);
  assert.deepEqual(quantities(actor), [3, 2, 1]);
  assert.match(await table.gm.panelWords(), /Gear in use: Torch/);
});

test("the server reads the names on a sheet, with their counts", async () => {
  const names = ["Torches (6)", "Rations (1 week)", "Tent, two-person", "Holy water (flask)"];
  const table = await seat("dnd5e", [
    hero(
      "Ayla",
      names.map((name) => food(name, 2, "")),
    ),
  ]);
  const [actor] = table.actors;
  const lines = async () => (await table.party.get()).supplies.items;
  const read = (await lines()).map(({ item, quantity, food_days }) => [item, quantity * (food_days ?? 1)]);
  assert.deepEqual(read, [
    ["torch", 12],
    [null, 14],
    ["tent", 2],
  ]);
  await table.party.act({ type: "light", id: `foundry.${actor._id}.${actor.items[0]._id}`, lit: 7 });
  await table.pass(4 * DAY);
  await table.pass(4 * DAY);
  const [torches, week] = await lines();
  assert.deepEqual([torches.quantity, Math.round(7 * week.quantity), quantities(actor)], [5, 6, [1, 1, 2, 2]]);
});

function riding(feed) {
  const horse = creature("Dobbin", "beast", { size: "lg", items: [{ name: "Hooves", type: "weapon", system: {} }] });
  return seat("dnd5e", [hero("Ayla", [food("Feed", feed, "feed"), rations(5)]), horse], { Dobbin: true });
}

test("a horse eats its feed and not the rations, and grazes when that is gone", async () => {
  const table = await riding(2);
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [1, 4]);
  await table.pass(4 * DAY);
  assert.deepEqual([quantities(table.actors[0]), (await table.member(1)).severity], [[0, 0], "fine"]);
  assert.doesNotMatch(table.cards.join(), /barren/);
});

test("on a route, a horse saves its feed for where there is no grass", async () => {
  const table = await riding(5);
  await setRoute(table, { legs: [{ miles: 24 }, { land: "desert" }], hours: 0 });
  await table.pass(DAY);
  await table.gm.press("Change the land", { Land: "desert" });
  await table.pass(DAY);
  assert.deepEqual(quantities(table.actors[0]), [4, 3]);
});

test("a horse with no feed in a desert isn't told as a party with no food", async () => {
  const table = await riding(0);
  await setRoute(table, { legs: [{ land: "desert" }] });
  assert.match(await table.gm.panelWords(), /Food: 5 days\..*Fodder: none\./);
});

test("a horse whose feed is sold, or that is given a route, goes back to grazing at once", async () => {
  for (const change of [
    (table) => (table.actors[0].items[0].system.quantity = 0),
    (table) => setRoute(table, { legs: [{}] }),
  ]) {
    const table = await riding(9);
    await table.pass(DAY + 10 * HOUR);
    await change(table);
    const before = quantities(table.actors[0])[0];
    await table.pass(2 * DAY);
    assert.deepEqual([quantities(table.actors[0])[0], (await table.member(1)).severity], [before, "fine"]);
  }
});

test("dnd5e: the load is the sheet's, it lightens as food is eaten, and a bag of holding's contents weigh nothing", async () => {
  const bag = {
    _id: "bag",
    name: "Bag",
    type: "container",
    system: { quantity: 1, properties: ["weightlessContents"] },
  };
  const anvil = weighing(135, { name: "Anvil", type: "loot", system: { quantity: 1 } });
  const bagged = weighing(2, rations(50));
  bagged.system.container = "bag";
  const sheet = hero("Ayla", [weighing(2, rations(8)), anvil, bag, bagged]);
  sheet.system.abilities.str = { value: 10 };
  const table = await seat("dnd5e", [sheet]);
  table.foundry.settings.set("encumbrance", "normal");
  await table.gm.wait();
  assert.match(await table.gm.panelWords(), /Load: 151 of 150 pounds\. Overloaded\./);
  await table.party.advance({ days: 2 });
  assert.equal((await table.party.get()).load.pounds, 147);
  await table.gm.wait();
  assert.match(await table.gm.panelWords(), /Load: 147 of 150 pounds\. Travel a hex/);
});

test("pf2e: Bulk is the load", async () => {
  const sheet = { ...pf2e.hero("Ayla", [pf2e.rations(3)]), bulk: { value: { normal: 11 }, max: 10 } };
  const { load } = await (await seat("pf2e", [sheet])).party.get();
  assert.deepEqual([load.pounds, load.limit, load.over], [110, 100, true]);
});

/** As its source has it: setting a preset stores it, and calls a hook. */
async function withCalendaria(owner) {
  const table = await unlinked("dnd5e", [ayla()]);
  const calendaria = {
    weather: null,
    getCurrentWeather: () => calendaria.weather,
    async setWeather(id, options) {
      calendaria.weather = { id, precipitation: { type: null, intensity: 0 }, ...options };
      table.foundry.tell("calendaria.weatherChange");
    },
  };
  table.foundry.calendaria = calendaria;
  await table.setUp({ "Who makes the weather": owner });
  await table.party.act({ type: "set-weather", weather: FAIR });
  return { table, calendaria };
}

test("Calendaria shows Waterskin's weather, by night and by day", async () => {
  const { table, calendaria } = await withCalendaria("waterskin");
  await table.party.act({ type: "pin-weather", sky: "cloudy" });
  await table.gm.wait();
  assert.deepEqual([calendaria.weather.id, calendaria.weather.temperature], ["partly-cloudy", 10]);
  await table.pass(12 * HOUR);
  assert.equal(calendaria.weather.temperature, 20);
});

test("Calendaria's weather becomes the party's conditions", async () => {
  const { table, calendaria } = await withCalendaria("calendaria");
  await calendaria.setWeather("rain", {
    temperature: 5,
    wind: { speed: 3 },
    precipitation: { type: "rain", intensity: 0.6 },
  });
  await table.pass(DAY);
  const { weather, conditions, version } = await table.party.get();
  assert.deepEqual([weather, conditions.temperature_f, conditions.wind, conditions.rain_in], [null, 41, "gale", 0.6]);
  await table.gm.wait();
  assert.equal((await table.party.get()).version, version);
});

test("a house rule's tracks land on the game master's paths, once, and come off again", async () => {
  const rules = [
    { when: "hungry", change: { fatigue: 1, wounds: 3 } },
    { when: "provided", change: { fatigue: "clear", wounds: "clear" } },
  ];
  const { tokens } = await server.admin.createParty({
    name: "Old school",
    ruleset: "custom",
    options: { rule: { name: "Ours", tracks: { fatigue: {}, wounds: {}, dread: {} }, rules } },
    conditions: { water_at_hand: true },
    members: [{ name: "Thorgrim" }],
  });
  const table = await unlinked("ose", [
    { name: "Thorgrim", type: "character", system: { fatigue: 1, hp: { value: 5 } } },
  ]);
  await table.setUp({
    "What to do": "link",
    "Admin key or token": tokens.gm,
    "A house rule's tracks": "Fatigue = system.fatigue, wounds = -system.hp.value",
  });
  const { system } = table.actors[0];
  await table.pass(2 * DAY);
  await table.reload();
  assert.deepEqual(system, { fatigue: 3, hp: { value: 0 } });
  assert.match(await table.gm.panelWords(), /Tracks with no path in Set up: dread Pass/);
  await table.gm.press("Food is at hand");
  await table.pass(DAY);
  assert.deepEqual(system, { fatigue: 1, hp: { value: 5 } });
});
