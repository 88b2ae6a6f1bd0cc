/**
 * A stand-in for Foundry: one world's database, and the browsers that are logged in to it. Each browser runs the
 * module as Foundry would, from `init` on. Every browser's hooks hear of every write.
 */

import { AsyncLocalStorage } from "node:async_hooks";
import { JSDOM } from "jsdom";

import { start } from "../../../../clients/foundry/src/start.js";
import { actorDocument, itemDocument, prototypeToken } from "./documents.js";
import { SYSTEMS } from "./systems.js";

export const HOUR = 3600;
export const DAY = 24 * HOUR;

const { document } = new JSDOM().window;

// All the browsers share this process's `fetch`, so each request is handed to the one whose code made it.
const running = new AsyncLocalStorage();
const realFetch = fetch;
// The tests' own server is all that there is to reach.
const network = (url, options) =>
  new URL(url).hostname === "127.0.0.1" ? realFetch(url, options) : Promise.reject(new TypeError("Failed to fetch"));
globalThis.fetch = (...request) => running.getStore()?.fetch(...request) ?? network(...request);

/** The module leaves a new party's seed to the server, but a test must roll the same dice each time. */
function seeded(url, options) {
  if (options.method !== "POST" || new URL(url).pathname !== "/v1/parties") return options;
  return { ...options, body: JSON.stringify({ seed: 1, ...JSON.parse(options.body) }) };
}

export function parsed(markup) {
  return Object.assign(document.createElement("form"), { innerHTML: markup });
}

export function words(markup) {
  return parsed(markup).textContent.replace(/\s+/g, " ").trim();
}

const isLeapYear = (year) => year % 4 === 3;

export class Foundry {
  modules = new Map();
  actors = new Map();
  settings = new Map();
  /** Every browser is given all of these, even the whispers that it doesn't draw. */
  messages = new Map();
  tables = [];
  tokens = [];
  browsers = [];
  days = { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 };
  /** No months until a test gives some. Each is `{name, days, leapDays}`, and every fourth year is a leap year. */
  months = null;
  /** Calendaria's API. That module also puts its own calendar in place of Foundry's. */
  calendaria = undefined;
  /** For each write of an actor with its items to come, the half that a crash loses: "actor" or "items". */
  tears = [];
  address = "http://localhost:30000/game";
  #ids = 0;

  constructor(systemId, time = 0) {
    this.systemId = systemId;
    this.system = SYSTEMS[systemId] ?? {};
    this.time = time;
  }

  newId() {
    return `doc${String(++this.#ids).padStart(13, "0")}`;
  }

  addActor({ items = [], ...data }) {
    const actor = { _id: this.newId(), flags: {}, statuses: [], items: [], ...structuredClone(data) };
    this.actors.set(actor._id, actor);
    for (const item of items) this.addItem(actor, item);
    return actor;
  }

  addToken(actor, scene, changes) {
    this.tokens.push({ _id: this.newId(), actorId: actor._id, scene, delta: {}, ...prototypeToken(actor), ...changes });
    return this.tokens.at(-1);
  }

  /** As Foundry 13 stores one. A row is its words in HTML, or another table. */
  addTable(name, ...rows) {
    const results = rows.map((row, index) => ({
      _id: this.newId(),
      range: [index + 1, index + 1],
      weight: 1,
      ...(row._id
        ? { type: "document", name: row.name, description: "", documentUuid: `RollTable.${row._id}` }
        : { type: "text", name: "", description: row, documentUuid: null }),
    }));
    this.tables.push({ _id: this.newId(), name, formula: `1d${rows.length}`, replacement: true, results });
    return this.tables.at(-1);
  }

  addItem(actor, data) {
    const item = { _id: this.newId(), flags: {}, ...structuredClone(data) };
    actor.items.push(item);
    this.tell("createItem");
    return item;
  }

  /** `by` is the browser that does it, if that is one of those that are logged in. */
  deleteItem(actor, item, by) {
    actor.items = actor.items.filter((other) => other !== item);
    const heard = (each) => each.call("deleteItem", itemDocument(each, each.actor(actor), item), {}, by?.id);
    return Promise.all(this.browsers.flatMap(heard));
  }

  /** As dragging does it: a copy with all its flags and a new id, and then the original goes. */
  handOver(item, from, to) {
    const copy = this.addItem(to, { ...item, _id: this.newId() });
    this.deleteItem(from, item);
    return copy;
  }

  pass(seconds) {
    this.time += seconds;
    this.tell("updateWorldTime", this.time, seconds);
  }

  tell(hook, ...parameters) {
    for (const browser of this.browsers) browser.call(hook, ...parameters);
  }

  /** `storage` is the browser's own, and outlasts a session. */
  logIn({ gm = true, storage = new Map(), owns = [] } = {}) {
    return new Browser(this, gm, storage, owns);
  }

  /** As Foundry's types describe it: the year, month and day each count from 0. */
  components(seconds) {
    let days = Math.floor(seconds / DAY);
    for (let year = 0; ; year++) {
      const leapYear = isLeapYear(year);
      for (const [month, each] of this.months.entries()) {
        const length = (leapYear && each.leapDays) || each.days;
        if (days < length) return { year, month, dayOfMonth: days, leapYear };
        days -= length;
      }
    }
  }
}

class Browser {
  notifications = [];
  /** The words of each dialog that was opened. */
  asked = [];
  /** For each dialog to come: a button's first word, values by label, or a function giving one. Else it is closed. */
  answers = [];
  /** The browser dies when it would write once more than this. */
  writesLeft = Infinity;
  online = true;
  /** For each request to come, anything that happens while its answer is on the way. */
  meanwhile = [];
  /** For each write of items to come, what others do after it is sent and before it is stored. */
  overtakers = [];
  requests = [];
  #hooks = [];
  #timers = [];
  #menus = new Map();

  constructor(foundry, gm, storage, owns) {
    Object.assign(this, { foundry, gm, storage, owns, id: foundry.newId() });
    // A user keeps their id from one session to the next.
    this.user = storage.user ??= { id: this.id };
    this.CONFIG = foundry.system.config?.(this) ?? {};
    foundry.browsers.push(this);
    start(this.#globals());
    this.call("ready");
    foundry.tell("userConnected");
  }

  get alive() {
    return this.foundry.browsers.includes(this);
  }

  close() {
    this.foundry.browsers = this.foundry.browsers.filter((other) => other !== this);
    this.foundry.tell("userConnected");
  }

  crash() {
    this.close();
    throw new Error("Foundry has crashed.");
  }

  call(hook, ...parameters) {
    return this.#hooks.filter(([name]) => name === hook).map(([, listener]) => listener(...parameters));
  }

  /** Lets every timer that is set go off, and then those that the writes set. */
  async wait() {
    let due = this.#timers.splice(0);
    for (let rounds = 0; due.length && this.alive; rounds++) {
      if (rounds > 10) throw new Error("The module never comes to rest.");
      for (const { work } of due) await running.run(this, work);
      due = this.#timers.filter(({ milliseconds }) => milliseconds < 1000);
      this.#timers = this.#timers.filter((timer) => !due.includes(timer));
    }
  }

  async write(change, hook) {
    await null;
    this.#spendWrite();
    change();
    if (hook) this.foundry.tell(hook);
  }

  #spendWrite() {
    if (this.alive && this.writesLeft-- <= 0) this.close();
    if (!this.alive) throw new Error("The browser is closed.");
  }

  actor(source) {
    return source && actorDocument(this, source);
  }

  async panel() {
    return new (this.#menus.get(this.gm ? "panel" : "character").type)().render({ force: true });
  }

  async panelWords() {
    return words((await this.panel()).content.innerHTML);
  }

  /** The messages that this browser's chat draws. */
  async chat() {
    const seen = [...this.foundry.messages.values()].filter(
      ({ whisper }) => !whisper?.length || whisper.includes(this.user.id),
    );
    const drawn = seen.map(async (message) => {
      const element = parsed(message.content);
      await running.run(this, () =>
        Promise.all(this.call("renderChatMessageHTML", { flags: {}, ...message }, element)),
      );
      return element;
    });
    return Promise.all(drawn);
  }

  /** Presses a button that the panel shows, by its label. */
  async press(label, ...answers) {
    this.answers.push(...answers);
    const panel = await this.panel();
    const button = [...panel.content.querySelectorAll("button")].find(
      (each) => (each.getAttribute("aria-label") ?? each.textContent) === label,
    );
    const action = panel.constructor.DEFAULT_OPTIONS.actions[button.dataset.action];
    await running.run(this, () => action.call(panel, null, button));
    await this.wait();
  }

  async #dialog({ content, buttons }) {
    this.asked.push(words(content));
    const next = this.answers.shift();
    const answer = typeof next === "function" ? next() : next;
    if (answer === undefined) return null;
    if (typeof answer === "string") return buttons.find(({ label }) => label.startsWith(answer)).action;
    const form = parsed(content);
    for (const [label, value] of Object.entries(answer)) {
      const field = [...form.querySelectorAll("[name]")].find(
        (each) => (each.getAttribute("aria-label") ?? each.parentElement.textContent.trim()) === label,
      );
      field[typeof value === "boolean" ? "checked" : "value"] = value;
    }
    return buttons[0].callback(null, { form });
  }

  /** A request that changes something counts as a write. What a closed browser would send is refused unsent. */
  async fetch(url, options = {}) {
    if ((options.method ?? "GET") !== "GET" && this.alive && this.writesLeft-- <= 0) this.close();
    if (!this.alive) return new Response("{}", { status: 401 });
    if (!this.online) throw new TypeError("Failed to fetch");
    this.requests.push({ url: String(url), ...options });
    const response = await network(url, seeded(url, options));
    await running.run(null, () => this.meanwhile.shift()?.());
    return response;
  }

  #settings() {
    const registered = new Map();
    const store = (key) => (registered.get(key).scope === "client" ? this.storage : this.foundry.settings);
    return {
      register: (_module, key, options) => {
        registered.set(key, options);
        this.#hooks.push([`changed ${key}`, () => options.onChange?.()]);
      },
      registerMenu: (_module, key, options) => this.#menus.set(key, options),
      get: (module, key) =>
        module === "waterskin"
          ? (store(key).get(key) ?? registered.get(key).default)
          : (this.foundry.settings.get(key) ?? this.foundry.system.defaults?.[key]),
      set: (_module, key, value) => this.write(() => store(key).set(key, value), `changed ${key}`),
    };
  }

  #globals() {
    const { foundry } = this;
    const browser = this;
    const on = (hook, listener) => this.#hooks.push([hook, listener]);
    const notify = (level) => (text) => this.notifications.push(`${level}: ${words(text)}`);
    const game = {
      world: { id: "salt-road", title: "Salt Road" },
      system: { id: foundry.systemId },
      modules: foundry.modules,
      user: { id: this.id, isGM: this.gm },
      i18n: { localize: (key) => foundry.system.words?.[key] ?? key.replace(/^CALENDAR\./, "") },
      users: {
        get activeGM() {
          const first = foundry.browsers.find((each) => each.gm);
          // Two tabs of one user share their storage, and both are the active game master.
          return first ? { isSelf: browser.gm && first.storage === browser.storage } : null;
        },
      },
      actors: {
        get: (id) => this.actor(foundry.actors.get(id)),
        get contents() {
          return [...foundry.actors.values()].map((source) => browser.actor(source));
        },
      },
      tables: {
        get contents() {
          return foundry.tables.map((each) => ({
            id: each._id,
            name: each.name,
            toObject: () => structuredClone(each),
          }));
        },
      },
      time: {
        get worldTime() {
          return foundry.time;
        },
        calendar: {
          days: foundry.days,
          years: { yearZero: 1490 },
          get months() {
            // Calendaria keeps its months by id, and not in a list.
            const byId = () => Object.fromEntries(foundry.months.map((month, index) => [`month${index}`, month]));
            return foundry.months && { values: foundry.calendaria ? byId() : foundry.months };
          },
          get seasons() {
            return foundry.seasons;
          },
          get daylight() {
            return foundry.daylight;
          },
          isLeapYear,
          timeToComponents(seconds) {
            const { leapYear, ...components } = foundry.components(seconds);
            return foundry.calendaria ? components : { ...components, leapYear };
          },
        },
        advance: (seconds) => this.write(() => foundry.pass(seconds)),
      },
      messages: foundry.messages,
      settings: this.#settings(),
      ...foundry.system.game,
    };
    return {
      game,
      CONFIG: this.CONFIG,
      Hooks: { on, once: on },
      ui: { notifications: { info: notify("info"), warn: notify("warn") } },
      ChatMessage: {
        getWhisperRecipients: (name) =>
          foundry.browsers.filter((each) => name === "GM" && each.gm).map(({ user }) => user),
        create: (data, { keepId }) => this.write(() => foundry.messages.set(keepId ? data._id : foundry.newId(), data)),
      },
      api: { ApplicationV2: Application, DialogV2: { wait: (options) => this.#dialog(options) } },
      location: new URL(foundry.address),
      calendaria: () => foundry.calendaria,
      later: (work, milliseconds) => this.#timers.push({ work, milliseconds }),
    };
  }
}

class Application {
  content = parsed("");

  async render() {
    this._replaceHTML(await this._renderHTML(), this.content);
    return this;
  }
}
