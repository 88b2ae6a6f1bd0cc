// Real browsers for the Node tests. Playwright can't drive an unpatched Firefox, and Puppeteer drives both.

import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { eventually } from "./server.js";

const PATIENCE_MS = 60_000;

function installed(name, program, settings) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  return {
    name,
    skip: !executablePath && `${name} is missing. Get it with \`apt install ${program}\`.`,
    launch: (more) => puppeteer.launch({ executablePath, timeout: PATIENCE_MS, ...settings, ...more }),
  };
}

export const FIREFOX = installed("Firefox", "firefox-esr", { browser: "firefox" });
// Chromium's sandbox won't start under root, as in a container.
export const CHROMIUM = installed("Chromium", "chromium", { args: ["--no-sandbox", "--no-proxy-server"] });

/** A browser profile with nothing stored. `errors` is all that its tabs have thrown. */
export class Profile {
  errors = [];

  static async make(browser) {
    const profile = new Profile();
    profile.folder = await mkdtemp(join(tmpdir(), "waterskin-downloads-"));
    const downloadBehavior = { policy: "allow", downloadPath: profile.folder };
    profile.context = await browser.createBrowserContext({ downloadBehavior });
    return profile;
  }

  async open(url, viewport = { width: 375, height: 740 }) {
    const page = await this.context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    await page.setViewport(viewport);
    await page.goto(url, { waitUntil: "domcontentloaded" });
    return new Tab(page);
  }

  /** The only file that has been saved, once it is whole. */
  downloaded() {
    return eventually(async () => {
      const [name] = (await readdir(this.folder)).filter((each) => each.endsWith(".json"));
      return name && (await readFile(join(this.folder, name))).length > 0 && join(this.folder, name);
    });
  }

  async close() {
    await this.context.close();
    await rm(this.folder, { recursive: true, force: true });
  }
}

/** Uses the page by the words on it, within the topmost dialog if one is open. */
class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Waits through a reload too. A failure tells what the page showed. */
  async #until(what, check, ...values) {
    // A page that is on its way out can't be asked.
    const attempt = async () => (await this.page.evaluateHandle(check, ...values)).asElement();
    try {
      return await eventually(() => attempt().catch(() => null), PATIENCE_MS / 1000);
    } catch {
      throw new Error(`Still waiting for ${what}. The page says: ${(await this.text()).replace(/\s+/g, " ")}`);
    }
  }

  #find(selector, words) {
    const find = (selector, words) => {
      const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      const named = (each) => (each.ariaLabel ?? each.textContent).startsWith(words);
      const found = [...front.querySelectorAll(selector)].find((each) => each.checkVisibility() && named(each));
      if (!found || found.closest("[inert], [aria-disabled]")) return null;
      // At the screen's edge it could lie under a notice or a sticky button.
      found.scrollIntoView({ block: "center", behavior: "instant" });
      return found.control?.checkVisibility() ? found.control : found;
    };
    return this.#until(`“${words}”`, find, selector, words);
  }

  text() {
    return this.page.evaluate(() => document.body.innerText);
  }

  field(label) {
    return this.#find("label", label);
  }

  /** What was found may be drawn again before the click, which then never happens. */
  async press(name, selector = "button, a, label, summary") {
    await (await this.#find(selector, name)).click().catch((error) => {
      if (!/detached|not clickable/.test(error.message)) throw error;
      return this.press(name, selector);
    });
  }

  /** Words or a pattern, in a visible element that `within` selects. */
  sees(words, within = "body") {
    const find = (words, isPattern, within) =>
      [...document.querySelectorAll(within)].find((each) => {
        const text = each.checkVisibility() ? each.innerText.replace(/\s+/g, " ") : "";
        return isPattern ? new RegExp(words).test(text) : text.includes(words);
      });
    return this.#until(`“${words}”`, find, words.source ?? words, words instanceof RegExp, within);
  }

  seesDay(day, hour = 0) {
    return this.sees(new RegExp(`^(?=.*Day ${day}\\b)(?=.*Hour ${hour} of)`), ".gauge.time");
  }

  seesNo(selector) {
    return this.#until(`no ${selector}`, (selector) => !document.querySelector(selector) && document.body, selector);
  }

  async type(label, text) {
    const input = await this.field(label);
    await input.evaluate((input) => input.select());
    await input.type(text);
  }

  async choose(label, words) {
    const list = await this.field(label);
    await list.select(await list.evaluate((list, words) => [...list].find(({ text }) => text === words).value, words));
  }

  /** Presses the open dialog's own button, which must close it. */
  async finish(verb = "") {
    await this.press(verb, ".buttons button");
    await this.seesNo("dialog");
  }

  async imports(path) {
    const picker = () => document.querySelector("#page:not([inert]) [aria-label='An exported party']");
    await (await this.#until("the file picker", picker)).uploadFile(path);
  }

  reload() {
    return this.page.reload({ waitUntil: "domcontentloaded" });
  }
}
