/** Deaths on the map, where the party's own token and an enemy's may be copies of one actor. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { FRIENDLY, HOSTILE, NEUTRAL, SECRET } from "./support/documents.js";
import { dnd5e } from "./support/systems.js";
import { seat } from "./support/table.js";

const { hero, creature } = dnd5e;
const DEAD = { statuses: ["dead"] };
const members = async (table) => (await table.party.get()).members;

function mule() {
  const sheet = creature("Mule", "beast");
  sheet.system.attributes.hp = { value: 11, max: 11 };
  return sheet;
}

test("dnd5e: a mount that falls on the map is dead until that token is up again, even if it is cleared away", async () => {
  const table = await seat("dnd5e", [hero("Ayla"), mule()], { Mule: true });
  const { foundry } = table;
  const place = (scene, disposition = FRIENDLY) => foundry.addToken(table.actors[1], scene, { disposition });
  const [, onRoad, stranger] = [place("town"), place("road"), place("road", HOSTILE)];
  const lives = [];
  for (const step of [
    () => (stranger.delta = { statuses: ["dead"] }),
    () => (onRoad.delta = { "system.attributes.hp.value": 0 }),
    () => (onRoad.delta = {}),
    () => (onRoad.delta = { statuses: ["dead"] }),
    () => table.gm.press("Bring back Mule"),
    () => (place("cave").delta = { statuses: ["dead"] }),
    () => (foundry.tokens = []),
  ]) {
    await step();
    await table.gm.wait();
    lives.push((await table.member(1)).alive);
  }
  assert.deepEqual(lives, [true, false, true, false, true, false, false]);
  assert.deepEqual(table.gm.asked, []);
});

test("dnd5e: a corpse from before the mount joined isn't its own, and 0 hit points kill it but no character", async () => {
  const ayla = hero("Ayla");
  ayla.system.attributes.hp = { value: 0, max: 9 };
  const table = await seat("dnd5e", [ayla, mule()]);
  const [, sheet] = table.actors;
  table.foundry.addToken(sheet, "old fight").delta = { statuses: ["dead"] };
  await table.setUp({ "Admin key or token": "", Mule: true });
  const living = async () => (await members(table)).map(({ alive }) => alive);
  assert.deepEqual(await living(), [true, true]);
  sheet.system.attributes.hp.value = 0;
  await table.gm.wait();
  assert.deepEqual(await living(), [true, false]);
  await table.gm.press("Bring back Mule");
  assert.deepEqual([await living(), sheet.system.attributes.hp.value], [[true, true], 1]);
});

const friendly = { disposition: FRIENDLY };

for (const [whose, prototypeToken, fallen, beside] of [
  ["a hostile copy of a friendly actor", friendly, { disposition: HOSTILE }],
  ["a secret copy of a neutral actor", { disposition: NEUTRAL }, { disposition: SECRET }],
  ["a hostile copy beside a neutral one", {}, {}, { disposition: NEUTRAL }],
  ["a friendly copy beside the linked token", friendly, {}, { actorLink: true }],
]) {
  test(`nobody dies, and nothing is asked, when ${whose} falls`, async () => {
    const table = await seat("dnd5e", [hero("Ayla"), { ...mule(), prototypeToken }], { Mule: true });
    if (beside) table.foundry.addToken(table.actors[1], "Ford", beside);
    table.foundry.addToken(table.actors[1], "Ford", fallen).delta = DEAD;
    await table.gm.wait();
    assert.deepEqual([(await table.member(1)).alive, table.gm.asked], [true, []]);
  });
}

for (const [whose, prototypeToken, fallen, beside] of [
  ["a token that is hostile, as it came", {}, {}],
  ["one of two that are alike", friendly, {}, {}],
  ["a token with another name", friendly, { name: "Bandit's mule" }],
  ["a copy of an actor whose token is linked", { ...friendly, actorLink: true }, { actorLink: false }],
]) {
  test(`the game master is asked, once for each fall, about ${whose}`, async () => {
    const table = await seat("dnd5e", [hero("Ayla"), { ...mule(), prototypeToken }], { Mule: true });
    if (beside) table.foundry.addToken(table.actors[1], "Ford", beside);
    const token = table.foundry.addToken(table.actors[1], "Ford", fallen);
    const lives = [];
    for (const answer of ["No", undefined, "Yes"]) {
      table.gm.answers = [answer];
      token.delta = DEAD;
      await table.gm.wait();
      await table.reload();
      lives.push((await table.member(1)).alive, table.gm.asked.length);
      token.delta = {};
      await table.gm.wait();
    }
    assert.deepEqual([...lives, (await table.member(1)).alive], [true, 0, true, 0, false, 0, true]);
  });
}

test("a herd that falls together takes one question, and none is asked while the mount is dead", async () => {
  const table = await seat("dnd5e", [hero("Ayla"), mule()], { Mule: true });
  const fell = (...scenes) => {
    for (const scene of scenes) table.foundry.addToken(table.actors[1], scene).delta = DEAD;
    return table.gm.wait();
  };
  table.gm.answers = ["Yes"];
  await fell("Ford", "Ford", "Ford");
  await fell("Hill");
  assert.equal(table.gm.asked.length, 1);
  assert.match(table.gm.asked[0], /^Mule fell in Ford\. Is the party's Mule dead\?/);
  assert.equal((await table.member(1)).alive, false);
});

test("food that goes from a copy's pack is nobody's meal", async () => {
  const table = await seat("dnd5e", [hero("Ayla", [dnd5e.rations(5)])]);
  table.foundry.addToken(table.actors[0], "Ford", { actorLink: false });
  const [{ actor: copy }] = table.gm.actor(table.actors[0]).getDependentTokens();
  await copy.items[0].update({ "system.quantity": 4 });
  assert.deepEqual(table.gm.asked, []);
});
