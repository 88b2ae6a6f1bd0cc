/** A party, kept up to date, and the parts of the page that follow it. */

import { WaterskinError } from "../../js/src/index.js";
import { h, redraw } from "./dom.js";
import { memberReference } from "./forms/fields.js";
import { stockReferences } from "./packs/references.js";
import { notify } from "./parts.js";
import { linesOf, rulesOf } from "./rules.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @import { Content } from "./dom.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Session } from "./session.js" */

const JOURNAL_PAGE = 100;
// A quiet hour or a new schedule tells no event, so the stream alone would miss it.
const CHECK_MS = 5000;
const MOST_NOTICED = 3;

export class LiveParty {
  /** @type {Schemas["Event"][]} The latest, oldest first. */
  events = [];
  /** @type {Schemas["ScheduleView"] | null} */
  schedule = null;
  /** @type {Date | null} */
  outOfTouchSince = null;
  /** @type {WaterskinError | null} Why it can be followed no more. */
  lost = null;
  hasEarlier = false;
  #kept = JOURNAL_PAGE;
  /** @type {Set<WeakRef<HTMLElement>>} Held weakly, or every closed sheet and old forecast would be kept. */
  #regions = new Set();
  /** @type {WeakMap<HTMLElement, () => void>} */
  #updates = new WeakMap();
  /** @type {(() => Promise<unknown> | false)[]} */
  #errands = [];
  #following = new AbortController();
  #checking = false;
  #checkAgain = false;

  /**
   * @param {Session} session
   * @param {Schemas["PartyView"]} party
   * @param {Rules} rules
   */
  constructor(session, party, rules) {
    this.session = session;
    this.api = session.server.party(party.id);
    this.party = party;
    this.rules = rules;
    this.canPlay = session.role !== "player";
  }

  /**
   * @param {Session} session
   * @param {string} id
   */
  static async open(session, id) {
    const api = session.server.party(id);
    const [party, journal] = await Promise.all([api.get(), api.listEvents({ limit: 1 })]);
    const live = new LiveParty(session, party, await rulesOf(session.server, party));
    await live.#readBefore(journal.last_seq + 1, journal.first_seq);
    if (journal.scheduled) live.schedule = await api.getSchedule();
    return live;
  }

  /** What a form's fields can refer to. */
  get known() {
    return { member: memberReference(this.party.members), ...stockReferences(this.rules.items, linesOf(this.party)) };
  }

  /**
   * An element that is drawn again whenever what it shows has changed.
   * @template Shown
   * @param {() => Shown} pick
   * @param {(shown: Shown) => Content} draw
   * @param {HTMLElement} [element]
   */
  region(pick, draw, element = h("div", { class: "region" })) {
    /** @type {string | undefined} */
    let drawn;
    const update = () => {
      const shown = pick();
      const now = JSON.stringify([shown]);
      if (now !== drawn) redraw(element, draw(shown));
      drawn = now;
    };
    this.#regions.add(new WeakRef(element));
    this.#updates.set(element, update);
    update();
    return element;
  }

  /** @param {() => Promise<unknown> | false} errand More to read, whenever the party is read again. */
  alsoCheck(errand) {
    this.#errands.push(errand);
  }

  /**
   * Shows a change to play as soon as it is answered, and says what happened.
   * @template {Schemas["Change"]} Change
   * @param {Promise<Change>} request
   */
  async play(request) {
    const { version } = this.party;
    const change = await request;
    if (change.party.version > this.party.version) this.party = change.party;
    this.#add(change.events);
    this.#tell();
    const { events } = change;
    // Of a long stretch, only the deaths and the last word.
    const gist = events.filter((event) => event.type === "member.died" || event === events.at(-1));
    const news = (events.length > MOST_NOTICED ? gist.slice(-MOST_NOTICED) : events).map((event) => event.text);
    notify(change.party.version === version ? ["That changed nothing."] : news);
    return change;
  }

  /** @param {Schemas["ScheduleView"] | null} schedule */
  showSchedule(schedule) {
    this.schedule = schedule;
    this.#tell();
  }

  async showEarlier() {
    this.#kept += JOURNAL_PAGE;
    const { first_seq } = await this.api.listEvents({ limit: 1 });
    await this.#readBefore(this.events[0].seq, first_seq);
    this.#tell();
  }

  async follow() {
    this.stop();
    this.#following = new AbortController();
    const { signal } = this.#following;
    const timer = setInterval(() => this.#check(signal), CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    /** @param {boolean} connected */
    const onConnection = (connected) => (connected ? this.#check(signal) : this.#loseTouch());
    try {
      for await (const event of this.api.stream({ after: this.#lastSeq, signal, onConnection })) {
        if (event.seq <= this.#lastSeq) continue;
        this.#add([event]);
        this.#check(signal);
      }
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  stop() {
    this.#following.abort();
  }

  get #lastSeq() {
    return this.events.at(-1)?.seq ?? 0;
  }

  /**
   * @param {number} seq
   * @param {number} firstSeq
   */
  async #readBefore(seq, firstSeq) {
    const from = Math.max(seq - JOURNAL_PAGE, firstSeq);
    if (from < seq) this.events.unshift(...(await this.api.listEvents({ after: from - 1, limit: seq - from })).data);
    this.hasEarlier = from > firstSeq;
  }

  /** @param {Schemas["Event"][]} events */
  #add(events) {
    for (const event of events) {
      if (event.seq === this.#lastSeq + 1) this.events.push(event);
    }
    if (this.events.splice(0, this.events.length - this.#kept).length > 0) this.hasEarlier = true;
  }

  /**
   * Reads the party again. A burst of events makes two such reads, and not one each.
   * @param {AbortSignal} signal
   */
  async #check(signal) {
    this.#checkAgain = true;
    if (this.#checking) return;
    this.#checking = true;
    try {
      while (this.#checkAgain) {
        this.#checkAgain = false;
        await this.#read({ signal, timeoutMs: CHECK_MS });
      }
    } catch (error) {
      this.#fail(error, signal);
    } finally {
      this.#checking = false;
    }
  }

  /** @param {{ signal: AbortSignal, timeoutMs: number }} options */
  async #read(options) {
    const before = { party: this.party, schedule: this.schedule };
    const [party, journal] = await Promise.all([
      this.api.get(options),
      this.api.listEvents({ ...options, after: this.#lastSeq }),
    ]);
    const schedule = journal.scheduled ? await this.api.getSchedule(options).catch(() => this.schedule) : null;
    // The answer to a change may have overtaken these.
    if (this.party === before.party || party.version > this.party.version) this.party = party;
    if (this.schedule === before.schedule) this.schedule = schedule;
    this.#add(journal.data);
    this.outOfTouchSince = null;
    this.#tell();
    await Promise.all(this.#errands.map((errand) => errand()));
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #fail(error, signal) {
    if (signal.aborted) return;
    if (!(error instanceof WaterskinError)) throw error;
    if ([401, 404, 410].includes(error.status)) {
      this.lost = error;
      this.stop();
    }
    this.#loseTouch();
  }

  #loseTouch() {
    this.outOfTouchSince ??= new Date();
    this.#tell();
  }

  #tell() {
    for (const region of this.#regions) {
      const element = region.deref();
      if (element) this.#updates.get(element)?.();
      else this.#regions.delete(region);
    }
  }
}
