import assert from "node:assert/strict";
import { test } from "node:test";

import { DAY, HOUR, parsed } from "./support/foundry.js";
import { dnd5e } from "./support/systems.js";
import { quantities, seat, server, unlinked } from "./support/table.js";

const KEY = "Admin key or token";
const LINK = { "What to do": "link" };
const ayla = () => dnd5e.hero("Ayla", [dnd5e.rations(10)]);

function createParty(name, more = {}) {
  const members = [{ id: "a", name: "AYLA", stats: { con: 8 } }];
  return server.admin.createParty({
    name,
    ruleset: "dnd5e-2024",
    conditions: { water_at_hand: true },
    members,
    ...more,
  });
}

test("a token links an existing party: namesakes pair up, others join, and the past isn't replayed", async () => {
  const { party, tokens } = await createParty("Old hands");
  await server.admin.party(party.id).advance({ days: 6 });
  const table = await unlinked("dnd5e", [ayla(), dnd5e.hero("Bren")], 40 * DAY);
  await table.setUp({ ...LINK, [KEY]: ` ${tokens.gm} ` });
  const { members, options } = await table.party.get();
  assert.deepEqual(
    members.map(({ name, stats }) => [name, stats.con]),
    [
      ["Ayla", 14],
      ["Bren", 14],
    ],
  );
  assert.deepEqual([options.recovery, table.cards, table.actors[0].exhaustionEffect], ["tabletop", [], 2]);
  await table.pass(DAY);
  assert.deepEqual([quantities(table.actors[0]), table.cards.length], [[8], 1]);
});

test("the admin key finds a party by its name, and the party waits for the world's midnight", async () => {
  const { party } = await createParty("Night Owls");
  const table = await unlinked("dnd5e", [ayla()], 20 * HOUR);
  await table.setUp({ ...LINK, "Party name": "night owls", Server: `${new URL(server.url).host}/foundry/module.json` });
  assert.equal((await table.party.get()).id, party.id);
  assert.match(await table.gm.panelWords(), /waits 4 hours for the world's clock/);
});

test("a party with ration points is followed without touching the items", async () => {
  const { tokens } = await createParty("Abstract", { supplies: { kind: "ration-points" } });
  const table = await unlinked("dnd5e", [ayla()]);
  await table.setUp({ ...LINK, [KEY]: tokens.gm });
  await table.pass(DAY);
  assert.deepEqual([quantities(table.actors[0]), table.cards.length, table.gm.notifications], [[10], 1, []]);
});

for (const [mistake, fields, why] of [
  ["no key", () => ({ [KEY]: "" }), /Enter the server's admin key/],
  ["a wrong key", () => ({ [KEY]: "open sesame" }), /doesn't accept that key/],
  ["no address", () => ({ Server: "" }), /Enter the server's address/],
  ["a player's token", (tokens) => ({ ...LINK, [KEY]: tokens.player }), /a player's token/],
  ["creating with a token", (tokens) => ({ [KEY]: tokens.gm }), /takes the server's admin key/],
  ["an unknown party", () => ({ ...LINK, "Party name": "Nobody" }), /no party called "Nobody"/],
  ["a name that several have", () => ({ ...LINK, "Party name": "Twins" }), /Several parties/],
  ["no actors", () => ({ Ayla: false }), /Tick the actors/],
  ["rules whose stats have no paths", () => ({ Rules: "harn" }), /sheet of Ayla.*end/],
  ["a stat without a path", () => ({ Stats: "con" }), /"con" should be a stat and its path/],
]) {
  test(`set-up says what is wrong, and links nothing: ${mistake}`, async () => {
    const table = await unlinked("dnd5e", [ayla()]);
    await table.setUp(fields((await createParty("Twins")).tokens));
    assert.match(table.gm.asked[1], why);
    assert.deepEqual([[...table.foundry.settings], table.actors[0].flags], [[], {}]);
  });
}

test("set-up again, with no key, changes who is in the party and loses no count", async () => {
  const table = await seat("dnd5e", [ayla(), dnd5e.hero("Bren")]);
  const copy = table.foundry.addActor({ ...table.actors[0], _id: "twin", name: "Cole", items: [] });
  await table.party.advance({ days: 1 });
  await table.gm.press("Set up", { Bren: false, Cole: true });
  assert.deepEqual(
    (await table.party.get()).members.map((member) => member.name),
    ["Ayla", "Cole"],
  );
  assert.deepEqual([quantities(table.actors[0]), quantities(copy)], [[8], []]);
});

test("a second party from the same actors starts from what the sheets hold", async () => {
  const table = await seat("dnd5e", [ayla()]);
  await table.pass(3 * DAY);
  await table.setUp({ "What to do": "create" });
  await table.pass(DAY);
  assert.deepEqual([(await table.party.get()).day, quantities(table.actors[0])], [1, [6]]);
});

test("another browser asks for a token once, and takes over where the first stopped", async () => {
  const table = await seat("dnd5e", [ayla()]);
  await table.pass(DAY);
  table.gm.close();
  table.gm = table.foundry.logIn();
  await table.pass(DAY);
  assert.match(table.gm.notifications.join("|"), /^[^|]*no token for the party[^|]*$/);
  await table.setUp();
  assert.deepEqual([quantities(table.actors[0]), table.cards.length], [[8], 2]);
});

test("a token isn't sent to a server that it wasn't entered for", async () => {
  const table = await seat("dnd5e", [ayla()]);
  const link = JSON.parse(table.foundry.settings.get("link"));
  table.foundry.settings.set("link", JSON.stringify({ ...link, server: `${server.url}/elsewhere` }));
  await table.reload();
  assert.deepEqual(table.gm.requests, []);
});

test("unlinking forgets the token and stops the clock", async () => {
  const table = await seat("dnd5e", [ayla()]);
  await table.gm.press("Unlink", "Unlink");
  await table.pass(DAY);
  assert.deepEqual([table.gm.storage.get("tokens"), quantities(table.actors[0])], ["{}", [10]]);
});

test("the panel lists stock that no sheet shows, and actors whose members have left", async () => {
  const table = await seat("dnd5e", [ayla(), dnd5e.hero("Bren", [dnd5e.rations(7)])]);
  const panel = await table.gm.panel();
  await table.party.act({ type: "add-stock", items: [{ item: "bacon", quantity: 3 }] });
  await table.party.removeMember(table.actors[1]._id);
  await table.gm.wait();
  const shown = panel.content.textContent.replace(/\s+/g, " ");
  assert.match(shown, /Food: 13 days.*on no sheet: Bacon \(3 pounds\).*no longer in the party: Bren/);
});

test("a mapping that can't be right is refused, and a blank one is removed", async () => {
  const table = await seat("dnd5e", [dnd5e.hero("Ayla", [dnd5e.food("Fish", 9)])]);
  await table.gm.press("Map items", { "Fish: Rations": "-1" }, { "Fish: Rations": "1", "Fish: Keeps (days)": "2" });
  assert.match(table.gm.asked[1], /^Fish: enter a number from 0/);
  await table.pass(2 * DAY);
  assert.deepEqual(quantities(table.actors[0]), [0]);
  await table.gm.press("Map items", { "Fish: Rations": "", "Fish: Pints": "" });
  assert.match(await table.gm.panelWords(), /map them: Fish/);
});

test("names stay text in the chat, the panel and the dialogs", async () => {
  const name = `<img src=x onerror="boom()"> [[1d6]] @UUID[Actor.x] https://example.org`;
  const table = await seat("dnd5e", [dnd5e.hero(name, [dnd5e.food(name, 1)])], { "Party name": name });
  await table.pass(DAY);
  await table.gm.press("Map items");
  await table.gm.press("Set up");
  const [{ content }] = table.foundry.messages.values();
  for (const shown of [table.cards[0].replaceAll("\u2060", ""), await table.gm.panelWords(), ...table.gm.asked]) {
    assert.ok(shown.includes(name), shown);
  }
  assert.equal(parsed(content + (await table.gm.panel()).content.innerHTML).querySelector("img"), null);
  assert.doesNotMatch(table.cards[0], /\[\[|@\w+\[|:\/\//);
});

test("the Actors tab gets one button, for game masters and players alike", async () => {
  const { foundry, gm } = await unlinked("dnd5e", []);
  const buttons = [gm, foundry.logIn({ gm: false })].map((browser) => {
    const tab = parsed(`<div class="header-actions"></div>`);
    for (let times = 0; times < 2; times++) browser.call("renderActorDirectory", null, tab);
    return tab.querySelectorAll("button").length;
  });
  assert.deepEqual(buttons, [1, 1]);
});

test("set-up offers every ruleset that the server has", async () => {
  const { data } = await server.admin.listRulesets();
  const table = await unlinked("dnd5e", [ayla()]);
  await table.gm.press("Set up");
  assert.deepEqual(
    data.filter(({ name }) => !table.gm.asked[0].includes(name)),
    [],
  );
});

// These browsers are offline, so nothing is sent to any of the addresses.
for (const [page, typed, why] of [
  ["http://foundry.example.org:30000/game", "localhost:8640", /Chrome and Edge refuse.*don't ask/],
  ["http://203.0.113.7:30000/game", "192.168.1.5:8640", /Chrome and Edge refuse.*don't ask/],
  ["https://foundry.example.org/game", "localhost:8640", /asks about your local network.*Safari/],
  ["https://foundry.example.org/game", "waterskin.example.org", /Put the server behind HTTPS/],
  ["http://192.168.1.4:30000/game", "localhost:8640", /that it is running\. Server/],
]) {
  test(`set-up says why ${page} may not reach ${typed}`, async () => {
    const table = await unlinked("dnd5e", [ayla()]);
    table.foundry.address = page;
    await table.reload();
    table.gm.online = false;
    await table.setUp({ Server: typed });
    assert.match(table.gm.asked[1], why);
  });
}
