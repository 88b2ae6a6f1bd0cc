/** A party, kept up to date, and the parts of the page that follow it. */

import { WaterskinError } from "../../js/src/index.js";
import { localEncountersReference } from "./encounters/local.js";
import { memberReference } from "./forms/fields.js";
import { host } from "./host.js";
import { fitted, rulesKey } from "./house/fitting.js";
import { announce } from "./news.js";
import { stockReferences } from "./packs/references.js";
import { tableRoller } from "./play/dice.js";
import { Regions, watched } from "./regions.js";
import { PartyRequests } from "./requests.js";
import { linesOf, rulesOf } from "./rules.js";
import { canRun, rememberParties } from "./session.js";

/** @import { Schemas } from "../../js/src/index.js" */
/** @import { Content } from "./dom.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Session } from "./session.js" */

const JOURNAL_PAGE = 100;
// A quiet hour or a new schedule tells no event, so the stream alone would miss it.
const CHECK_MS = 5000;

/**
 * Without a server, an imported party keeps its schedule for the way back, but nothing runs it.
 * @param {Schemas["EventPage"]} journal
 */
function isScheduled(journal) {
  return host.isServer && journal.scheduled;
}

/** A party as the page knows it. Every change is sent through `api`, and its answer is handed to `play`. */
export class LiveParty {
  /** @type {Schemas["Event"][]} The latest, oldest first. */
  events = [];
  /** @type {Schemas["ScheduleView"] | null} */
  schedule = null;
  /** @type {Schemas["EventPage"]["undo"] | undefined} Where an undo would go back to. Undefined until it is read. */
  nextUndo = null;
  /** @type {Schemas["WebhookView"][]} Only a game master has them. */
  webhooks = [];
  /** @type {Schemas["PartySummary"][]} This party, and those that are linked to it. */
  groups = [];
  /** @type {Schemas["OfferedActions"]["actions"]} With a member's link, the schemas of what it may do here. */
  ownActions = {};
  /** @type {Date | null} */
  outOfTouchSince = null;
  /** @type {WaterskinError | null} Why it can be followed no more. */
  lost = null;
  hasEarlier = false;
  /** Called in place of drawing when the party has come under other rules. */
  onNewRules = () => {};
  /** Called when it can be followed no more. */
  onLost = () => {};
  #rulesKey;
  #kept = JOURNAL_PAGE;
  #regions = new Regions();
  /** @type {(() => Promise<unknown> | false)[]} */
  #errands = [];
  #following = new AbortController();
  #checking = false;
  #checkAgain = false;
  #readsBegun = 0;
  #newestRead = 0;

  /**
   * @param {Session} session
   * @param {Schemas["PartyView"]} party
   * @param {Rules} rules
   */
  constructor(session, party, rules) {
    this.session = session;
    this.api = new PartyRequests(session.key, party.id, tableRoller(this));
    this.api.presses.caughtUp(party.version, performance.now());
    this.party = party;
    this.rules = fitted(rules, party);
    this.#rulesKey = rulesKey(party);
    this.canPlay = canRun(session.role);
    watched(this, ["party"]);
  }

  /**
   * @param {Session} session
   * @param {string} id
   */
  static async open(session, id) {
    const api = session.server.party(id);
    const [party, journal, groups] = await Promise.all([api.get(), api.listEvents({ limit: 1 }), api.listLinked()]);
    const live = new LiveParty(session, party, await rulesOf(session.server, party));
    await live.#readBefore(journal.last_seq + 1, journal.first_seq);
    if (isScheduled(journal)) live.schedule = await api.getSchedule();
    live.nextUndo = journal.undo;
    live.#showGroups(groups.data);
    live.ownActions = await live.#readOwnActions();
    return live;
  }

  /** What a form's fields can refer to. */
  get known() {
    return this.knownOf(this.party);
  }

  /** @param {Schemas["PartyView"]} party This one, or another under the same rules. */
  knownOf(party) {
    return {
      member: memberReference(party.members),
      "local-encounters": localEncountersReference(party),
      ...stockReferences(this.rules.items, linesOf(party), party),
    };
  }

  /**
   * An element that is drawn again whenever anything that `draw` read from this object has changed.
   * @param {() => Content} draw
   * @param {HTMLElement} [element]
   */
  region(draw, element) {
    return this.#regions.add(draw, element);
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
    const before = { party: this.party, lastSeq: this.#lastSeq };
    const change = await request.catch((error) => {
      // It may have been applied even so.
      this.#check(this.#following.signal);
      throw error;
    });
    if (change.party.version > this.party.version) [this.party, this.nextUndo] = [change.party, undefined];
    this.#add(change.events);
    this.redraw();
    this.#check(this.#following.signal);
    await announce(this, before, change);
    return change;
  }

  /** Reads everything again, after a change that tells no event. */
  refresh() {
    return this.#read({ signal: this.#following.signal, timeoutMs: CHECK_MS }).catch((error) =>
      this.#fail(error, this.#following.signal),
    );
  }

  /** @param {Schemas["ScheduleView"] | null} schedule */
  showSchedule(schedule) {
    this.schedule = schedule;
    this.redraw();
  }

  async showEarlier() {
    this.#kept += JOURNAL_PAGE;
    const { first_seq } = await this.api.listEvents({ limit: 1 });
    await this.#readBefore(this.events[0].seq, first_seq);
    this.redraw();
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
      if (this.lost && !signal.aborted) this.stop();
    }
  }

  stop() {
    this.#following.abort();
  }

  /** Whether the page has left this party. */
  get stopped() {
    return this.#following.signal.aborted;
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
    if (from < seq) {
      const { data } = await this.api.listEvents({ after: from - 1, limit: seq - from });
      this.events = [...data, ...this.events];
    }
    this.hasEarlier = from > firstSeq;
  }

  /** @param {Schemas["Event"][]} events */
  #add(events) {
    const all = [...this.events];
    for (const event of events) {
      if (event.seq === (all.at(-1)?.seq ?? 0) + 1) all.push(event);
    }
    if (all.length > this.#kept) this.hasEarlier = true;
    if (all.length > this.events.length) this.events = all.slice(-this.#kept);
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
    const [thisRead, begunAt] = [++this.#readsBegun, performance.now()];
    const [party, journal, ownActions, webhooks] = await Promise.all([
      this.api.get(options),
      this.api.listEvents({ ...options, after: this.#lastSeq }),
      this.#readOwnActions(options),
      this.canPlay ? this.api.listWebhooks(options) : { data: [] },
    ]);
    const schedule = isScheduled(journal) ? await this.api.getSchedule(options).catch(() => this.schedule) : null;
    const linked =
      this.groups.length > 1 || [...this.events, ...journal.data].some(({ type }) => type === "party.split");
    const groups = linked ? (await this.api.listLinked(options)).data : this.groups;
    // A later read may have been answered first.
    if (thisRead < this.#newestRead) return;
    this.#newestRead = thisRead;
    // The answer to a change may have overtaken these.
    if (this.party === before.party || party.version > this.party.version) this.party = party;
    if (this.schedule === before.schedule) this.schedule = schedule;
    if (this.party.version === party.version) this.nextUndo = journal.undo;
    this.ownActions = ownActions;
    this.webhooks = webhooks.data;
    this.#showGroups(groups);
    this.#add(journal.data);
    this.outOfTouchSince = null;
    this.api.presses.caughtUp(this.party.version, begunAt);
    this.redraw();
    await Promise.all(this.#errands.map((errand) => errand()));
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #fail(error, signal) {
    if (signal.aborted) return;
    if (!(error instanceof WaterskinError)) throw error;
    // Only the stream is told whether the party was deleted or the link withdrawn, so it is left to end by itself.
    if ([401, 403, 404, 410].includes(error.status) && !this.lost?.ended) {
      const wasLost = this.lost;
      this.lost = error;
      if (!wasLost) this.onLost();
    }
    this.#loseTouch();
  }

  /** @param {{ signal: AbortSignal, timeoutMs: number }} [options] */
  async #readOwnActions(options) {
    return this.session.role === "member" ? (await this.api.getActions(options)).actions : {};
  }

  /** @param {Schemas["PartySummary"][]} groups */
  #showGroups(groups) {
    if (groups.some(({ id }) => !this.groups.some((known) => known.id === id))) {
      rememberParties(
        this.session.key,
        groups.map(({ id }) => id),
      );
    }
    this.groups = groups;
  }

  #loseTouch() {
    this.outOfTouchSince ??= new Date();
    this.redraw();
  }

  /** Draws again each region that would now show something else. */
  redraw() {
    if (rulesKey(this.party) !== this.#rulesKey) return this.onNewRules();
    this.#regions.update();
  }
}
