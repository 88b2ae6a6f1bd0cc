// Drives Chromium or Firefox for engine.py, since Playwright can't start an unpatched Firefox on a lasting profile.
// Each line that it reads is a command, as JSON. It prints each one's result when that is ready.

import { createInterface } from "node:readline";
import { CHROMIUM, FIREFOX } from "../clients/support/browser.js";

let browser;
const tabs = [];

const commands = {
  async launch(options) {
    browser = await (options.browser === "firefox" ? FIREFOX : CHROMIUM).launch(options);
    return browser.process().pid;
  },
  async open(url) {
    const tab = await browser.newPage();
    await tab.goto(url);
    return tabs.push(tab) - 1;
  },
  run: (tab, script, argument) => tabs[tab].evaluate(`(${script})(${JSON.stringify(argument)})`),
  async devtools(tab, method, parameters) {
    tabs[tab].session ??= await tabs[tab].createCDPSession();
    return tabs[tab].session.send(method, parameters);
  },
  close: (tab) => tabs[tab].close(),
};

for await (const line of createInterface(process.stdin)) {
  const [id, name, ...values] = JSON.parse(line);
  commands[name](...values).then(
    (result) => console.log(JSON.stringify({ id, result })),
    (error) => console.log(JSON.stringify({ id, error: String(error) })),
  );
}
await browser?.close();
process.exit();
