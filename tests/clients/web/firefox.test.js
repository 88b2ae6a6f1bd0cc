// A game master's first evening on a server, in an unpatched Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIREFOX, Profile } from "../support/browser.js";
import { ADMIN_KEY, eventually, useServer } from "../support/server.js";

const server = useServer();

test("a party is made, played with the table's dice, forecast and shared", { skip: FIREFOX.skip }, async (t) => {
  const browser = await FIREFOX.launch();
  const profile = await Profile.make(browser);
  t.after(() => profile.close().finally(() => browser.close()));
  const gm = await profile.open(`${server.url}/#key=${ADMIN_KEY}`, { width: 1280, height: 1000 });

  await gm.press("Make a new party");
  await gm.press("No starter");
  await gm.press("More");
  await gm.type("Name", "The Long Walk");
  await gm.press("D&D fifth edition (2014)");
  await gm.press("Make the party");
  await gm.press("Add a member");
  await gm.type("Name", "Ayla");
  await gm.type("Constitution", "14");
  await gm.finish("Add");
  const [{ id }] = (await server.admin.listParties()).data;
  const party = server.admin.party(id);
  await gm.press("Advance a day");
  await gm.sees("Undo takes back the last day.");
  await gm.press("Undo");
  await gm.sees("(undone)");

  // On half water the day ends in a DC 15 save, which a 12 with +2 fails.
  await (await gm.field("Water ration")).select("Half");
  await gm.sees("water ration 50%");
  await gm.press("We roll our own dice");
  await gm.press("Advance a day");
  await gm.sees("DC 15: roll 1d20");
  await gm.type("Die", "12");
  await gm.finish("Use this roll");
  await eventually(async () => (await party.get()).hour === 24);
  assert.equal((await party.get()).members[0].status.exhaustion, 1);

  await gm.press("Forecast");
  await gm.press("Run the forecast");
  await gm.sees("1,000 journeys");
  await gm.press("Set-up");
  await gm.press("Make a players' link");
  await gm.page.goto(await (await gm.field("The players' link")).evaluate((input) => input.value));
  await gm.sees("Live, read-only");
  await party.act({ type: "note", text: "We camp by the bridge." });
  await gm.sees("We camp by the bridge.");
  assert.deepEqual(profile.errors, []);
});
