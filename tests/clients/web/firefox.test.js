// A game master's first evening, in an unpatched Firefox. Playwright can't drive one, and Puppeteer can.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { ADMIN_KEY, eventually, useServer } from "../support/server.js";

const FIREFOX = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "firefox-esr"))
  .find(existsSync);
const skip = !FIREFOX && "Firefox is missing. Get it with `apt install firefox-esr`.";
const server = useServer();

/** Uses the page by the words on it, within the topmost dialog if one is open. */
function visitorOf(page) {
  const find = (selector, words) =>
    page.waitForFunction(
      (selector, words) => {
        const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
        const named = (each) => (each.ariaLabel ?? each.textContent).startsWith(words);
        const found = [...front.querySelectorAll(selector)].find((each) => each.checkVisibility() && named(each));
        return !found?.closest("[inert]") && (found?.control ?? found);
      },
      { polling: 50 },
      selector,
      words,
    );
  const field = (label) => find("label", label);
  const press = async (name) => (await find("button, a, label, summary", name)).click();
  return {
    field,
    press,
    sees: (words) => page.waitForFunction((words) => document.body.textContent.includes(words), { polling: 50 }, words),
    async type(label, text) {
      const input = await field(label);
      await input.evaluate((input) => input.select());
      await input.type(text);
    },
    async finish(verb) {
      await (await find(".buttons button", verb)).click();
      await page.waitForFunction(() => !document.querySelector("dialog"), { polling: 50 });
    },
  };
}

test("a party is made, played with the table's dice, forecast and shared", { skip }, async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 1000 });
  await page.goto(`${server.url}/#key=${ADMIN_KEY}`);
  const gm = visitorOf(page);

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
  await page.goto(await (await gm.field("The players' link")).evaluate((input) => input.value));
  await gm.sees("Live, read-only");
  await party.act({ type: "note", text: "We camp by the bridge." });
  await gm.sees("We camp by the bridge.");
  assert.deepEqual(errors, []);
});
