// How the site starts, works offline, and moves from one build to the next.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { CHROMIUM, FIREFOX, Profile } from "../support/browser.js";
import { eventually, PYTHON, ROOT } from "../support/server.js";
import { StaticHost, useBuild } from "../support/site.js";

const FRAME = "clients/web/src/views/frame.js";
const OFFER = "A new version of Waterskin is ready.";
const build = useBuild();

/** A build whose footer has its name. With `listed`, its list of files is that other build's. */
async function laterBuild(name, listed) {
  const folder = join(build.scratch, name);
  await cp(build.folder, folder, { recursive: true });
  const frame = await readFile(join(folder, FRAME), "utf8");
  await writeFile(join(folder, FRAME), frame.replace('"Calculators"', JSON.stringify(name)));
  const list = "import sys, pathlib, site_builder.offline as offline; offline.add_to(pathlib.Path(sys.argv[1]))";
  if (listed) await cp(join(listed, "build.js"), join(folder, "build.js"));
  else execFileSync(PYTHON, ["-c", list, folder], { cwd: join(ROOT, "clients/browser") });
  return folder;
}

/** The page looks for a new build whenever it comes back into view. */
function comesBackTo({ page }) {
  return page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
}

for (const { name, skip, launch } of [CHROMIUM, FIREFOX]) {
  // Each test goes on from where the one before left off.
  describe(name, { skip }, () => {
    let browser, site, profile, gm;
    before(async () => {
      [browser, site] = await Promise.all([launch(), new StaticHost(build.folder).start()]);
      profile = await Profile.make(browser);
    });
    after(() => Promise.all([site.stop(), profile.close().finally(() => browser.close())]));

    test("the first screen shows before Python has come", async (t) => {
      site.sendsPython = new Promise((resolve) => t.after(() => resolve()));
      gm = await profile.open(site.url);
      await gm.sees(/Starting Waterskin….*The first visit fetches/);
    });

    test("after one visit, which fetches Python once, it reloads and plays offline", async () => {
      await gm.press("Try a sample party");
      await gm.seesDay(1);
      assert.equal(site.served.filter((name) => name.endsWith(".wasm")).length, 1);
      site.stop();
      await gm.reload();
      await gm.press("Write a note");
      await gm.type("Text", "We are offline.");
      await gm.finish();
      await gm.sees("We are offline.", ".panel");
      await site.start();
    });

    test("a build that is only partly uploaded is passed over", async () => {
      site.folder = await laterBuild("Half a build", await laterBuild("Its other half"));
      const outcome = await gm.page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
      });
      assert.equal(outcome, "redundant");
    });

    test("a new build waits to be asked for, and then an old tab takes no more presses", async () => {
      await gm.page.evaluate(() => (window.neverReloaded = true));
      site.folder = await laterBuild("Second build");
      site.served.length = 0;
      await comesBackTo(gm);
      await gm.sees(OFFER);
      assert.deepEqual([...new Set(site.served)].sort(), ["build.js", FRAME, "service-worker.js"]);

      const other = await profile.open(gm.page.url());
      await other.sees(`${OFFER} Switch to it`);
      await other.sees("Calculators", "footer");
      await other.press("Switch to it");
      await other.sees("Second build", "footer");
      await other.sees("We are offline.", ".panel");
      await other.page.close();

      await gm.page.bringToFront();
      await gm.sees("Waterskin has been updated", "dialog:modal");
      assert.equal(await gm.page.evaluate(() => window.neverReloaded), true);
      await gm.press("Reload");
      await gm.sees("Second build", "footer");
    });

    test("once every tab has closed, a new build takes over unasked, and the earlier builds are dropped", async () => {
      site.folder = await laterBuild("Third build");
      await comesBackTo(gm);
      await gm.sees(OFFER);
      const [address, beside] = [gm.page.url(), await profile.open(new URL("/beside", site.url).href)];
      site.stop();
      await gm.page.close();
      await eventually(() => beside.page.evaluate(async () => (await caches.keys()).length === 1));
      gm = await profile.open(address);
      await gm.sees("Third build", "footer");
      await gm.sees("We are offline.", ".panel");
    });

    test("nothing was asked of another host, which would have been seen", async (t) => {
      assert.deepEqual([...profile.errors, ...site.strays], []);
      const elsewhere = await new StaticHost(build.folder).start();
      t.after(() => elsewhere.stop());
      await site.start();
      await gm.page.evaluate((url) => void fetch(url, { mode: "no-cors" }).catch(() => {}), elsewhere.url);
      await eventually(() => site.strays.some((url) => url.includes(`:${elsewhere.port}`)));
    });
  });
}

// test_no_server.py has these for Chromium.
for (const [trouble, extraPrefsFirefox, words] of [
  ["forbids storage", { "network.cookie.cookieBehavior": 2 }, "Allow cookies and site data"],
  ["has no room", { "dom.quotaManager.temporaryStorage.fixedLimit": 1 }, "This browser's storage is full"],
]) {
  test(`a Firefox that ${trouble} is told so`, { skip: FIREFOX.skip }, async (t) => {
    const [browser, site] = [await FIREFOX.launch({ extraPrefsFirefox }), await new StaticHost(build.folder).start()];
    const profile = await Profile.make(browser);
    t.after(() => Promise.all([site.stop(), profile.close().finally(() => browser.close())]));
    await (await profile.open(site.url)).sees(words, "[role=alert]");
  });
}
