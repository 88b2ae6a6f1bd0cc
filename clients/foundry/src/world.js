/** @import { Character, Globals, RollTable, Saved, Whispered, WorldDate } from "./types.js" */

import { html } from "./html.js";
import { systemFor } from "./systems/index.js";
import { worldDate } from "./world-date.js";

/** @type {Saved} */
const UNSAVED = {
  link: null,
  anchor: null,
  mappings: [],
  readings: [],
  told: 0,
  whispered: 0,
  diets: [],
  leftOut: [],
  overrides: [],
  group: null,
  bulletin: null,
};

/** What the module asks of Foundry: its settings, actors, clock and chat. */
export class World {
  #globals;

  /** Called in every browser when something that is saved changes. @type {(() => unknown) | null} */
  watcher = null;

  /** @param {Globals} globals */
  constructor(globals) {
    this.#globals = globals;
  }

  register() {
    const { settings } = this.#globals.game;
    for (const key of /** @type {(keyof Saved)[]} */ (Object.keys(UNSAVED))) {
      const initial = JSON.stringify(UNSAVED[key]);
      settings.register("waterskin", key, {
        scope: "world",
        config: false,
        type: String,
        default: initial,
        onChange: () => this.watcher?.(),
      });
    }
    // Players can read every setting of the world. Only `client` scope stays in this browser.
    settings.register("waterskin", "tokens", { scope: "client", config: false, type: String, default: "{}" });
  }

  /**
   * @template {keyof Saved} Key
   * @param {Key} key
   * @returns {Saved[Key]}
   */
  read(key) {
    return JSON.parse(this.#globals.game.settings.get("waterskin", /** @type {keyof Saved} */ (key)));
  }

  /**
   * @template {keyof Saved} Key
   * @param {Key} key
   * @param {Saved[Key]} value
   */
  async save(key, value) {
    const text = JSON.stringify(value);
    if (text === JSON.stringify(this.read(key))) return;
    await this.#globals.game.settings.set("waterskin", /** @type {keyof Saved} */ (key), text);
  }

  /** @returns {Record<string, string | undefined>} */
  get #tokens() {
    return JSON.parse(this.#globals.game.settings.get("waterskin", "tokens"));
  }

  /**
   * Worlds share a browser's settings. The server is in the key so that changing the link can't send a token elsewhere.
   * @param {{server: string, party: string}} link
   */
  #tokenKey({ server, party }) {
    return `${this.#globals.game.world.id} ${server} ${party}`;
  }

  /** @param {{server: string, party: string}} link */
  token(link) {
    return this.#tokens[this.#tokenKey(link)];
  }

  /**
   * @param {{server: string, party: string}} link
   * @param {string | undefined} token
   */
  async keepToken(link, token) {
    const tokens = { ...this.#tokens, [this.#tokenKey(link)]: token };
    await this.#globals.game.settings.set("waterskin", "tokens", JSON.stringify(tokens));
  }

  /** The server that the module was installed from. */
  get home() {
    return this.#globals.game.modules.get("waterskin")?.manifest?.replace(/\/foundry\/module\.json$/, "") ?? "";
  }

  /** Where this browser has Foundry open. */
  get address() {
    return this.#globals.location.href;
  }

  get title() {
    return this.#globals.game.world.title;
  }

  /** One game master's browser does all the writing. */
  get inCharge() {
    return this.#globals.game.users.activeGM?.isSelf ?? false;
  }

  get systemId() {
    return this.#globals.game.system.id;
  }

  get usualRulesets() {
    return systemFor(this.systemId, {}).rulesets(this.#globals.game);
  }

  get actors() {
    return /** @type {Character[]} */ (/** @type {unknown} */ (this.#globals.game.actors.contents));
  }

  get rollTables() {
    return /** @type {RollTable[]} */ (/** @type {unknown} */ (this.#globals.game.tables.contents));
  }

  /** @param {string} id */
  actor(id) {
    return /** @type {Character | undefined} */ (/** @type {unknown} */ (this.#globals.game.actors.get(id)));
  }

  /**
   * A camel that is renamed Humphrey is still a camel in its compendium, or by its token or its picture.
   * @param {Character} actor
   */
  namesOf({ name, img, prototypeToken: token, flags, _stats }) {
    const [, pack, id] = /^Compendium\.([^.]+\.[^.]+)\..*?([^.]+)$/.exec(_stats.compendiumSource ?? "") ?? [];
    const original = pack && this.#globals.game.packs.get(pack)?.index.get(id)?.name;
    const pictures = [img, token?.texture?.src].map((path) => path?.replace(/.*\//, "").replaceAll("_", " "));
    return [name, original, flags.babele?.originalName, token?.name, ...pictures].flatMap((each) => each || []);
  }

  /** @param {Character[]} actors */
  groupOf(actors) {
    return systemFor(this.systemId, {}).groupOf?.(actors, this.#globals.game, (actor) => this.namesOf(actor));
  }

  /** @param {Character} actor */
  async restock(actor) {
    await systemFor(this.systemId, {}).inventory.restock?.(actor, this.#globals.game);
  }

  /** A party's hour is a 24th of a day, however the calendar divides one. */
  get #secondsPerHour() {
    const { hoursPerDay, minutesPerHour, secondsPerMinute } = this.#globals.game.time.calendar.days;
    return ((hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60)) / 24;
  }

  /** The world's clock in whole hours. Midnights are multiples of 24. */
  get hour() {
    const { game } = this.#globals;
    const epoch = systemFor(this.systemId, {}).epoch?.(game) ?? 0;
    return Math.floor((game.time.worldTime + epoch) / this.#secondsPerHour);
  }

  /**
   * The date at one of the world's hours, or null if its calendar has no months.
   * @param {number} hour
   * @returns {WorldDate | null}
   */
  dateAt(hour) {
    const { game, CONFIG } = this.#globals;
    const { epoch, date } = systemFor(this.systemId, {});
    const time = hour * this.#secondsPerHour - (epoch?.(game) ?? 0);
    if (date) return date(game, time, CONFIG);
    return worldDate(game.time.calendar, time, (key) => game.i18n.localize(key));
  }

  /** Calendaria's API, if that module is active. */
  get calendaria() {
    return this.#globals.calendaria();
  }

  /** How the system weighs things, if the module knows. */
  get scales() {
    return systemFor(this.systemId, {}).scales?.(this.#globals.game);
  }

  /** @param {number} hours */
  async moveClock(hours) {
    await this.#globals.game.time.advance(Math.round(hours * this.#secondsPerHour));
  }

  /**
   * Posts to the chat, unless a message with this id is there.
   * @param {string} id
   * @param {string} content
   * @param {Whispered} [card] With it, the message is a whisper to the game masters.
   */
  async post(id, content, card) {
    const { game, ChatMessage } = this.#globals;
    if (game.messages.has(id)) return;
    const whisper = card && {
      whisper: ChatMessage.getWhisperRecipients("GM").map((user) => user.id),
      flags: { waterskin: { card } },
    };
    await ChatMessage.create({ _id: id, content, speaker: { alias: "Waterskin" }, ...whisper }, { keepId: true });
  }

  /**
   * @param {"info" | "warn"} level
   * @param {string} text
   */
  notify(level, text) {
    this.#globals.ui.notifications[level](String(html`Waterskin: ${text}`));
  }

  /**
   * @param {string} question
   * @param {Record<string, string>} answers Labels by their actions. The first is the default.
   * @returns {Promise<unknown>} The chosen action, or null if the dialog was closed.
   */
  ask(question, answers) {
    return this.#globals.api.DialogV2.wait({
      window: { title: "Waterskin" },
      position: { width: 440 },
      content: String(html`<p>${question}</p>`),
      buttons: Object.entries(answers).map(([action, label], index) => ({ action, label, default: index === 0 })),
      rejectClose: false,
    });
  }

  /**
   * @param {string} title
   * @param {unknown} fields
   * @returns {Promise<Record<string, string> | null>} The fields by name, or null if the dialog was closed.
   */
  async fillIn(title, fields) {
    const answer = await this.#globals.api.DialogV2.wait({
      window: { title },
      position: { width: 560 },
      content: String(html`<div class="waterskin-form">${fields}</div>`),
      buttons: [
        {
          action: "save",
          label: "Save",
          default: true,
          callback: (_event, button) => entered(/** @type {HTMLFormElement} */ (button.form)),
        },
      ],
      rejectClose: false,
    });
    return /** @type {Record<string, string> | null} */ (answer);
  }
}

/**
 * A box that isn't ticked is left out.
 * @param {HTMLFormElement} form
 */
function entered(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const given = fields.filter((field) => field.checked || !["checkbox", "radio"].includes(field.type));
  return Object.fromEntries(given.map((field) => [field.name, field.value.trim()]));
}
