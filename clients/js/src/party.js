import { path } from "./connection.js";
import { follow } from "./stream.js";

/** @import { Connection } from "./connection.js" */
/** @import { AnyZone, CallOptions, Change, ChangeOptions, EventSearch, ForecastOptions } from "./shapes.js" */
/** @import { List, ListOptions, Schemas, StreamOptions, Viewing, WriteOptions } from "./shapes.js" */

/** The operations on one party. `Waterskin.party` makes it. */
export class Party {
  #connection;
  #path;

  /**
   * @param {Connection} connection
   * @param {string} id
   */
  constructor(connection, id) {
    this.#connection = connection;
    this.#path = path`/v1/parties/${id}`;
    /** @readonly */
    this.id = id;
  }

  /**
   * @param {CallOptions & Viewing} [options]
   * @returns {Promise<Schemas["PartyView"]>}
   */
  get({ viewer, ...options } = {}) {
    return this.#connection.get(this.#path, { ...options, query: { viewer } });
  }

  /**
   * Changes its name or options.
   * @param {Schemas["PartyChanges"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  update(body, options) {
    return this.#connection.write("PATCH", this.#path, body, options);
  }

  /**
   * Removes it, and all that belongs to it.
   * @param {WriteOptions} [options]
   * @returns {Promise<void>}
   */
  delete(options) {
    return this.#connection.write("DELETE", this.#path, undefined, options);
  }

  /**
   * @param {string} member Their id or name.
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["MemberView"]>}
   */
  async getMember(member, options) {
    return this.#connection.get(this.#path + path`/members/${member}`, options);
  }

  /**
   * Adds or replaces a member.
   * @param {string} member
   * @param {Schemas["NewMember"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  async putMember(member, body, options) {
    return this.#connection.write("PUT", this.#path + path`/members/${member}`, body, options);
  }

  /**
   * @param {string} member
   * @param {Schemas["MemberChanges"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  async updateMember(member, body, options) {
    return this.#connection.write("PATCH", this.#path + path`/members/${member}`, body, options);
  }

  /**
   * @param {string} member
   * @param {WriteOptions & { wholeCompany?: boolean }} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  async removeMember(member, { wholeCompany, ...options } = {}) {
    const query = { whole_company: wholeCompany };
    return this.#connection.write("DELETE", this.#path + path`/members/${member}`, undefined, { ...options, query });
  }

  /**
   * Lets time pass.
   * @template {boolean} [Minimal=false]
   * @param {Schemas["AdvanceBody"]} body
   * @param {ChangeOptions<Minimal>} [options]
   * @returns {Promise<Change<Minimal>>}
   */
  advance(body, options) {
    return this.#connection.write("POST", `${this.#path}/advance`, body, options);
  }

  /**
   * @template {boolean} [Minimal=false]
   * @param {Schemas["Action"] | Schemas["Batch"]} action
   * @param {ChangeOptions<Minimal>} [options]
   * @returns {Promise<Change<Minimal>>}
   */
  act(action, options) {
    return this.#connection.write("POST", `${this.#path}/actions`, action, options);
  }

  /**
   * The schemas of the actions that this token may take on this party.
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["OfferedActions"]>}
   */
  getActions(options) {
    return this.#connection.get(`${this.#path}/actions`, options);
  }

  /**
   * Takes back the latest change, or all since a version or an hour.
   * @param {Schemas["Undo"]} [body]
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  undo(body = {}, options) {
    return this.#connection.write("POST", `${this.#path}/undo`, body, options);
  }

  /**
   * @param {Schemas["Split"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["SplitParties"]>}
   */
  split(body, options) {
    return this.#connection.write("POST", `${this.#path}/split`, body, options);
  }

  /**
   * @param {Schemas["Merge"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  merge(body, options) {
    return this.#connection.write("POST", `${this.#path}/merge`, body, options);
  }

  /**
   * Both parties as the split would leave them. It changes nothing.
   * @param {Schemas["Split"]} body
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["RegroupingPreview"]>}
   */
  previewSplit(body, options) {
    return this.#connection.send("POST", `${this.#path}/split/preview`, body, options);
  }

  /**
   * Both parties as the merge would leave them. It changes nothing.
   * @param {Schemas["Merge"]} body
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["RegroupingPreview"]>}
   */
  previewMerge(body, options) {
    return this.#connection.send("POST", `${this.#path}/merge/preview`, body, options);
  }

  /**
   * Fails just as the merge would, and changes nothing.
   * @param {Schemas["Merge"]} body
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  checkMerge(body, options) {
    return this.#connection.send("POST", `${this.#path}/merge/check`, body, options);
  }

  /**
   * Gives every linked party this one's world, for good.
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["Change"]>}
   */
  shareWorld(options) {
    return this.#connection.write("POST", `${this.#path}/share-world`, undefined, options);
  }

  /**
   * This party, and all that are linked to it.
   * @param {ListOptions} [options]
   * @returns {List<Schemas["PartySummaryPage"]>}
   */
  listLinked(options) {
    return this.#connection.list(`${this.#path}/linked`, options);
  }

  /**
   * The whole atlas. Read it again when the party's `atlas.hash` changes.
   * @param {CallOptions & Viewing} [options]
   * @returns {Promise<Schemas["WholeAtlas"]>}
   */
  getAtlas({ viewer, ...options } = {}) {
    return this.#connection.get(`${this.#path}/atlas`, { ...options, query: { viewer } });
  }

  /**
   * The quickest way `to` a place, and up to two others.
   * @param {{ to: string } & CallOptions & Viewing} options
   * @returns {Promise<Schemas["WayChoices"]>}
   */
  listWays({ to, viewer, ...options }) {
    return this.#connection.get(`${this.#path}/ways`, { ...options, query: { to, viewer } });
  }

  /**
   * The checks, and the tables in full. Only a game master may read them.
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["WholeEncounters"]>}
   */
  getEncounters(options) {
    return this.#connection.get(`${this.#path}/encounters`, options);
  }

  /**
   * @param {Schemas["Plan"]} plan
   * @param {ForecastOptions} [options]
   * @returns {Promise<Schemas["Forecast"]>}
   */
  forecast(plan, options) {
    return this.#connection.send("POST", `${this.#path}/forecast`, plan, { ...options, heavy: true });
  }

  /**
   * With `campaign`, the file holds every linked party too.
   * @param {CallOptions & { campaign?: boolean }} [options]
   * @returns {Promise<Schemas["Export"]>}
   */
  export({ campaign, ...options } = {}) {
    return this.#connection.get(`${this.#path}/export`, { ...options, query: { campaign }, heavy: true });
  }

  /**
   * The journal so far, oldest first unless `order` says otherwise.
   * @param {ListOptions<number> & EventSearch & Viewing} [options]
   * @returns {List<Schemas["EventPage"]>}
   */
  listEvents({ type, member, order, viewer, ...options } = {}) {
    const query = { type, member, order, viewer };
    return this.#connection.list(`${this.#path}/events`, { ...options, query }, "seq");
  }

  /**
   * Events as they happen, with no gap and no repeat. Once open, it reconnects until the server refuses it.
   * @param {StreamOptions} [options]
   * @returns {AsyncGenerator<Schemas["Event"], void, void>}
   */
  stream(options) {
    return follow(this.#connection, `${this.#path}/stream`, options ?? {});
  }

  /**
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["ScheduleView"]>}
   */
  getSchedule(options) {
    return this.#connection.get(`${this.#path}/schedule`, options);
  }

  /**
   * @param {AnyZone<Schemas["NewSchedule"]>} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["ScheduleView"]>}
   */
  setSchedule(body, options) {
    return this.#connection.write("PUT", `${this.#path}/schedule`, body, options);
  }

  /**
   * @param {WriteOptions} [options]
   * @returns {Promise<void>}
   */
  deleteSchedule(options) {
    return this.#connection.write("DELETE", `${this.#path}/schedule`, undefined, options);
  }

  /**
   * @param {Schemas["NewToken"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["CreatedToken"]>}
   */
  createToken(body, options) {
    return this.#connection.write("POST", `${this.#path}/tokens`, body, options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["TokenViewPage"]>}
   */
  listTokens(options) {
    return this.#connection.list(`${this.#path}/tokens`, options);
  }

  /**
   * @param {string} id
   * @param {Schemas["TokenChanges"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["TokenView"]>}
   */
  async updateToken(id, body, options) {
    return this.#connection.write("PATCH", this.#path + path`/tokens/${id}`, body, options);
  }

  /**
   * @param {string} id
   * @param {WriteOptions} [options]
   * @returns {Promise<void>}
   */
  async revokeToken(id, options) {
    return this.#connection.write("DELETE", this.#path + path`/tokens/${id}`, undefined, options);
  }

  /**
   * The tokens, webhooks and schedules that revoked tokens made.
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["LeftoverList"]>}
   */
  listLeftovers(options) {
    return this.#connection.get(`${this.#path}/leftovers`, options);
  }

  /**
   * They count as made by the caller from now on.
   * @param {WriteOptions} [options]
   * @returns {Promise<void>}
   */
  keepLeftovers(options) {
    return this.#connection.write("POST", `${this.#path}/leftovers/keep`, undefined, options);
  }

  /**
   * @param {Schemas["NewWebhook"]} body
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["CreatedWebhook"]>}
   */
  createWebhook(body, options) {
    return this.#connection.write("POST", `${this.#path}/webhooks`, body, options);
  }

  /**
   * @param {ListOptions} [options]
   * @returns {List<Schemas["WebhookViewPage"]>}
   */
  listWebhooks(options) {
    return this.#connection.list(`${this.#path}/webhooks`, options);
  }

  /**
   * @param {string} id
   * @param {WriteOptions} [options]
   * @returns {Promise<Schemas["WebhookView"]>}
   */
  async retryWebhook(id, options) {
    return this.#connection.write("POST", this.#path + path`/webhooks/${id}/retry`, undefined, options);
  }

  /**
   * @param {string} id
   * @param {WriteOptions} [options]
   * @returns {Promise<void>}
   */
  async deleteWebhook(id, options) {
    return this.#connection.write("DELETE", this.#path + path`/webhooks/${id}`, undefined, options);
  }
}
