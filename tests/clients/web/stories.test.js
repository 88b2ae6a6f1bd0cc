// The page's main stories, each on a server and on the browser's own engine, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { CHROMIUM, FIREFOX, Profile } from "../support/browser.js";
import { ADMIN_KEY, LARDER, useServer } from "../support/server.js";
import { StaticHost, useBuild } from "../support/site.js";

const [server, build] = [useServer(), useBuild()];
const rations = (quantity) => ({ items: [{ item: "ration", quantity }] });
const members = (...names) => names.map((name) => ({ name }));

let imported = 0;

/** Opens a party that was made elsewhere and exported. It gets a name of its own, or the page would ask first. */
async function playing(gm, changes) {
  const [party, file] = [await server.party({ ...LARDER, ...changes }), join(build.scratch, "party.json")];
  const exported = await party.gm.export();
  exported.party.name += ` ${++imported}`;
  await writeFile(file, JSON.stringify(exported));
  await gm.imports(file);
  await gm.seesDay(1);
}

const STORIES = {
  async "a party is made from a starter, and plays its first day"(gm) {
    await gm.press("Make a new party");
    await gm.press("Jungle");
    await gm.type("Members, one to a line", "Ayla, Con 14\nBren 12");
    await gm.sees("Bren", "[aria-label='How each was read']");
    await gm.press("Make the party");
    await gm.seesDay(1);
    await gm.sees("Bren", ".card");
    // The dice may bring encounters.
    for (let press = "Advance a day"; !/Day 1 ends\./.test(await gm.text()); press = "Carry on") {
      const clock = await gm.page.$eval(".gauge.time", (clock) => clock.innerText.replace(/\s+/g, " "));
      await gm.press(press);
      await gm.sees(new RegExp(`^(?!${clock}$).`), ".gauge.time");
    }
    await gm.sees("Day 1 ends. The party covered");
  },

  async "days use supplies, and undo gives them back"(gm) {
    await playing(gm, { supplies: rations(5) });
    await gm.press("Advance a day");
    await gm.sees(/\b4 rations/, ".panel");
    await gm.press("Add supplies");
    await gm.type("What", "trail rations");
    await gm.type("Quantity", "10");
    await gm.finish();
    await gm.press("Advance a day");
    await gm.sees("13 rations");
    await gm.press("Undo");
    await gm.seesDay(2);
    await gm.reload();
    await gm.seesDay(2);
    await gm.sees("14 rations");
  },

  async "the party goes to a place"(gm) {
    const places = ["Port", "Bree"].map((name) => ({ name, land: "town" }));
    await playing(gm, { atlas: { places, ways: [{ from: "Port", to: "Bree", legs: [{ miles: 48 }] }] } });
    await gm.press("Change the journey");
    await gm.press("Move the party");
    await gm.choose("It is at", "Port");
    await gm.finish();
    await gm.press("Go to Bree");
    await gm.sees("48 miles to go, about 2 days");
    await gm.press("Go all the way");
    await gm.sees("Bree (town) Arrived");
    // That is two marches of 24 miles, from hour 8 to hour 16.
    await gm.seesDay(2, 16);
  },

  async "an encounter stops the day"(gm) {
    const checks = [{ at: [9], dice: "1d6", at_least: 1, table: "Wilds" }];
    const tables = [{ name: "Wilds", dice: "1d4", rows: [{ from: 1, to: 4, text: "Wolves" }] }];
    await playing(gm, { encounters: { checks, tables } });
    await gm.press("Advance a day");
    await gm.sees("An encounter: Wolves");
    await gm.seesDay(1, 9);
    await gm.press("Carry on");
    await gm.seesDay(2);
  },

  async "a scout leaves with a share of the supplies, and comes back"(gm) {
    await playing(gm, { members: members("Ayla", "Bren", "Corvin"), supplies: rations(30) });
    await gm.press("Split the party");
    await gm.press("Bren", "label");
    await gm.type("Name of their party", "Scouts");
    await gm.finish();
    await gm.sees(/Larder \d+ Ayla and Corvin · day 1 Scouts Bren · day 1/, "nav");
    await gm.sees("20 rations");
    await gm.press("Set-up");
    await gm.press("Bring here from Scouts");
    await gm.finish();
    await gm.seesNo("nav.groups");
    await gm.press("Play", "nav a");
    await gm.sees("30 rations");
    await gm.sees("Bren", ".card");
  },

  async "a forecast shows its progress, stops, and runs again"(gm) {
    const water = { items: [{ item: "water", quantity: 20, unit: "gallon" }] };
    const walk = { weather: { climate: "temperate" }, conditions: { food_at_hand: true }, supplies: water };
    await playing(gm, { ruleset: "dnd5e-2014", members: [{ name: "Ayla", stats: { con: 14 } }], ...walk });
    await gm.press("Forecast");
    await gm.type("Days", "15");
    await gm.press("More options");
    await gm.type("Times to play it", "60000");
    await gm.press("Run the forecast");
    await gm.sees(/playing the journey, [1-9][\d,]* of 60,000/, ".progress");
    await gm.press("Stop");
    await gm.seesNo("progress");
    await gm.sees("A first look");
    await gm.type("Times to play it", "60");
    await gm.press("Run the forecast");
    await gm.sees("From 60 journeys");
  },

  async "all the parties are saved to one file, and imported from it"(gm, profile) {
    await playing(gm, { name: "The Keepers" });
    await gm.press("All parties");
    await gm.press("Save all parties");
    const listed = await gm.page.$$eval(".parties li", (parties) => parties.length);
    await gm.imports(await profile.downloaded());
    await gm.press("Keep both");
    await gm.sees(new RegExp(`Imported ${listed} part(y|ies)\\.`), "#notice");
    assert.equal(await gm.page.$$eval(".parties li", (parties) => parties.length), 2 * listed);
  },

  async "two tabs on one party agree"(gm, profile) {
    await playing(gm, { supplies: rations(5) });
    const other = await profile.open(gm.page.url());
    await other.press("Advance a day");
    await other.seesDay(2);
    await gm.page.bringToFront();
    await gm.seesDay(2);
    await gm.press("Advance a day");
    await gm.seesDay(3);
    await other.page.bringToFront();
    await other.seesDay(3);
    await other.sees(/\b3 rations/);
    await other.page.close();
  },
};

for (const { name, skip, launch } of [CHROMIUM, FIREFOX]) {
  describe(name, { skip }, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    for (const where of ["on a server", "with no server"]) {
      describe(where, () => {
        // One tab tells all the stories, since starting the engine takes longer than most of them.
        let site, profile, gm;
        before(async () => {
          [site, profile] = [await new StaticHost(build.folder).start(), await Profile.make(browser)];
          gm = await profile.open(where === "on a server" ? `${server.url}/#key=${ADMIN_KEY}` : site.url);
          await gm.sees("Make a new party");
        });
        beforeEach(async () => {
          await gm.page.bringToFront();
          await gm.page.evaluate(() => location.assign("#/"));
        });
        afterEach(() => assert.deepEqual([...profile.errors.splice(0), ...site.strays.splice(0)], []));
        after(() => Promise.all([site.stop(), profile.close()]));

        for (const [title, story] of Object.entries(STORIES)) test(title, () => story(gm, profile));
      });
    }
  });
}
