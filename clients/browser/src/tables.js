// The layout of the database, and IndexedDB's requests as promises.

/** @typedef {"parties" | "events" | "snapshots" | "attachments" | "receipts" | "due" | "holds"} TableName */

/** @typedef {Record<TableName, IDBObjectStore>} Tables */

/**
 * Makes format 1. Stored parties must open in every later release, so a change needs a new format and a step here.
 * @param {IDBDatabase} database
 */
export function createTables(database) {
  database.createObjectStore("parties"); // id: { revision, record }
  database.createObjectStore("events"); // [party, last seq]: { first, events }
  database.createObjectStore("snapshots"); // [party, slot]: bytes
  database.createObjectStore("attachments"); // [party, hash]: bytes
  database.createObjectStore("holds"); // party: { holder, until }
  const receipts = database.createObjectStore("receipts"); // key: { content, expires, party, bytesSoFar }
  receipts.createIndex("byAge", "expires");
  receipts.createIndex("byParty", ["party", "bytesSoFar"]);
  const due = database.createObjectStore("due", { keyPath: ["queue", "key"] }); // { queue, key, at }
  due.createIndex("byTime", ["queue", "at"]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The keys of two parts that begin with `first`. Without a bound, an empty array sorts after every number and string.
 * @param {string} first
 * @param {{ from?: number, to?: number }} [bounds] For the second part. Both are included.
 */
export function under(first, { from = -Infinity, to } = {}) {
  return IDBKeyRange.bound([first, from], [first, to ?? []]);
}
