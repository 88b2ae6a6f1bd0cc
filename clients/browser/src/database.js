// The JavaScript half of `waterskin.store.indexeddb`. Each method is one transaction, and does what `Store`'s does.

import { commit } from "./commit.js";
import { readEvents } from "./stored-events.js";
import { createTables, result, under } from "./tables.js";

/** @import { Receipt, Write } from "./commit.js" */
/** @import { TableName, Tables } from "./tables.js" */

/** @type {TableName[]} */
const EVERY_TABLE = ["parties", "events", "snapshots", "attachments", "receipts", "due", "holds"];

const now = () => Date.now() / 1000;

/**
 * Pyodide knows an error by its stack or by the class `DOMException`, and Chromium's error for a full disk has neither.
 * @param {Error} error
 * @returns {never}
 */
function throwForPython({ name, message }) {
  throw Object.assign(new Error(message), { name });
}

export class Database {
  /** @type {(party: string) => void} Hears of each party that this tab or another commits. */
  onChange = () => {};
  #name;
  #format = 1;
  #holder = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {BroadcastChannel | undefined} */
  #tabs;
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  constructor(name = "waterskin") {
    this.#name = name;
  }

  /**
   * @param {number} format It is kept as the database's version.
   * @returns {Promise<number>} The format that was found. A newer database is left as it is.
   */
  async open(format) {
    this.#format = format;
    this.#tabs = new BroadcastChannel(`${this.#name}-changes`);
    this.#tabs.onmessage = ({ data }) => this.onChange(data);
    try {
      return (await this.#connect()).version;
    } catch (error) {
      if (!(error instanceof Error && error.name === "VersionError")) throw error;
      const newer = await result(indexedDB.open(this.#name));
      newer.close();
      return newer.version;
    }
  }

  /**
   * @param {string} party
   * @param {string} [receiptKey]
   */
  load(party, receiptKey) {
    return this.#transact("readonly", ["parties", "receipts"], async ({ parties, receipts }) => {
      const [stored, receipt] = await Promise.all([
        result(parties.get(party)),
        receiptKey && result(receipts.get(receiptKey)),
      ]);
      return [stored?.revision ?? 0, stored?.record, receipt?.expires > now() ? receipt.content : undefined];
    });
  }

  /**
   * @param {Write[]} writes
   * @param {Receipt} [receipt]
   */
  async commit(writes, receipt) {
    const won = await this.#transact("readwrite", EVERY_TABLE, (tables) =>
      commit(tables, writes, receipt, this.#holder, now()),
    );
    for (const { party } of writes.filter((write) => won && !write.check_only)) {
      this.#tabs?.postMessage(party);
      this.onChange(party);
    }
    return won;
  }

  /**
   * @param {string} party
   * @param {number} seconds
   */
  hold(party, seconds) {
    return this.#transact("readwrite", ["holds"], async ({ holds }) => {
      if ((await result(holds.get(party)))?.until > now()) return false;
      holds.put({ holder: this.#holder, until: now() + seconds }, party);
      return true;
    });
  }

  /**
   * @param {string} party
   * @param {number} after
   * @param {number} limit
   */
  events(party, after, limit) {
    return this.#transact("readonly", ["events"], ({ events }) => readEvents(events, party, after, limit));
  }

  /**
   * @param {string} party
   * @param {number} slot
   */
  snapshot(party, slot) {
    return this.#transact("readonly", ["snapshots"], ({ snapshots }) => result(snapshots.get([party, slot])));
  }

  /**
   * @param {string} party
   * @param {string} hash
   */
  attachment(party, hash) {
    return this.#transact("readonly", ["attachments"], ({ attachments }) => result(attachments.get([party, hash])));
  }

  /**
   * @param {string} after
   * @param {string} before
   * @param {number} limit
   */
  async parties(after, before, limit) {
    if (after >= before) return [];
    const ids = IDBKeyRange.bound(after, before, true, true);
    return this.#transact("readonly", ["parties"], ({ parties }) => result(parties.getAllKeys(ids, limit)));
  }

  /**
   * @param {string} queue
   * @param {number} now
   * @param {number} until
   * @param {number} limit
   */
  lease(queue, now, until, limit) {
    return this.#transact("readwrite", ["due"], async ({ due }) => {
      const taken = await result(due.index("byTime").getAll(under(queue, { to: now }), limit));
      for (const entry of taken) due.put({ ...entry, at: until });
      return taken.map(({ key }) => key);
    });
  }

  /**
   * @param {string} queue
   * @param {number} limit
   */
  soonest(queue, limit) {
    return this.#transact("readonly", ["due"], async ({ due }) =>
      (await result(due.index("byTime").getAll(under(queue), limit))).map(({ key }) => key),
    );
  }

  /**
   * @param {string} queue
   * @param {number} now
   */
  backlog(queue, now) {
    return this.#transact("readonly", ["due"], async ({ due }) => {
      const [byTime, range] = [due.index("byTime"), under(queue, { to: now })];
      const [waiting, oldest] = await Promise.all([result(byTime.count(range)), result(byTime.get(range))]);
      return [waiting, oldest?.at];
    });
  }

  async close() {
    this.#tabs?.close();
    (await this.#connection)?.close();
  }

  /** The browser closes a connection when the site's data is cleared, so the next transaction opens another. */
  #connect() {
    const forget = () => {
      this.#connection = undefined;
    };
    if (!this.#connection) {
      const request = indexedDB.open(this.#name, this.#format);
      request.onupgradeneeded = () => createTables(request.result);
      this.#connection = result(request).catch(throwForPython);
      this.#connection.then((connection) => {
        connection.onclose = forget;
        // An open connection would keep a newer release, in another tab, from upgrading the database.
        connection.onversionchange = () => this.#disconnect(connection);
      }, forget);
    }
    return this.#connection;
  }

  /** @param {IDBDatabase} connection Its transactions are finished first. */
  #disconnect(connection) {
    connection.close();
    this.#connection = undefined;
  }

  /**
   * Resolves once all that `work` wrote is on the disk. If it fails, nothing is written.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {TableName[]} names
   * @param {(tables: Tables) => Promise<T>} work It may await only its own requests, or the transaction ends early.
   */
  async #transact(mode, names, work) {
    const transaction = (await this.#connect()).transaction(names, mode, { durability: "strict" });
    const tables = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
    const working = work(/** @type {Tables} */ (tables));
    if (mode === "readonly") return working.catch(throwForPython);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => {
        // Firefox would refuse this connection's next write, even if there were room by then.
        if (transaction.error?.name === "QuotaExceededError") this.#disconnect(transaction.db);
        reject(transaction.error ?? new DOMException("It was stopped.", "AbortError"));
      };
      working.catch((error) => {
        reject(transaction.error ?? error);
        if (!transaction.error) transaction.abort();
      });
    }).catch(throwForPython);
    return working;
  }
}
