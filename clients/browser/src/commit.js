// One commit, within a transaction. `waterskin.store.base` says what each field means.

import { addEvents } from "./stored-events.js";
import { result, under } from "./tables.js";

/** @import { Tables } from "./tables.js" */

/**
 * @typedef {object} Write
 * @property {string} party
 * @property {number} revision
 * @property {Uint8Array} [record]
 * @property {number} first_seq
 * @property {Uint8Array[]} events
 * @property {[number, Uint8Array]} [snapshot]
 * @property {[string, string, number | undefined][]} due
 * @property {number} keep_from
 * @property {boolean} check_only
 * @property {[string, Uint8Array | undefined][]} attachments
 */

/**
 * @typedef {object} Receipt
 * @property {string} key
 * @property {Uint8Array} content
 * @property {string} [party]
 * @property {number} size
 * @property {number} seconds How long it is kept.
 * @property {number} most_bytes For all of its party's receipts.
 */

/**
 * @param {Tables} tables
 * @param {Write[]} writes
 * @param {Receipt | undefined} receipt
 * @param {string} holder Whose holds don't stand in the way.
 * @param {number} now
 * @returns {Promise<boolean>} False if nothing was written.
 */
export async function commit(tables, writes, receipt, holder, now) {
  const [stored, hold, used] = await Promise.all([
    Promise.all(writes.map(({ party }) => result(tables.parties.get(party)))),
    writes[0] && result(tables.holds.get(writes[0].party)),
    receipt && result(tables.receipts.get(receipt.key)),
  ]);
  if (writes.some(({ revision }, index) => revision !== (stored[index]?.revision ?? 0))) return false;
  if ((hold?.until > now && hold.holder !== holder) || used?.expires > now) return false;
  if (hold) tables.holds.delete(writes[0].party);
  await Promise.all([
    receipt && addReceipt(tables.receipts, receipt, now),
    ...writes.filter((write) => !write.check_only).map((write) => apply(tables, write)),
  ]);
  return true;
}

/**
 * @param {IDBObjectStore} receipts
 * @param {Receipt} receipt
 * @param {number} now
 */
async function addReceipt(receipts, { key, content, party, size, seconds, most_bytes }, now) {
  const [newest] = await Promise.all([
    party ? result(receipts.index("byParty").openKeyCursor(under(party), "prev")) : null,
    removeFrom(receipts.index("byAge"), IDBKeyRange.upperBound(now)),
  ]);
  const bytesSoFar = (newest ? /** @type {[string, number]} */ (newest.key)[1] : 0) + size;
  receipts.put({ content, expires: now + seconds, party, bytesSoFar }, key);
  if (party && bytesSoFar > most_bytes) {
    await removeFrom(receipts.index("byParty"), under(party, { to: bytesSoFar - most_bytes }));
  }
}

/**
 * @param {Tables} tables
 * @param {Write} write
 */
async function apply(tables, { party, revision, record, first_seq, events, snapshot, due, keep_from, attachments }) {
  if (record) {
    tables.parties.put({ revision: revision + 1, record }, party);
  } else {
    tables.parties.delete(party);
    for (const table of [tables.events, tables.snapshots, tables.attachments]) table.delete(under(party));
    await removeFrom(tables.receipts.index("byParty"), under(party));
  }
  if (snapshot) tables.snapshots.put(snapshot[1], [party, snapshot[0]]);
  for (const [hash, content] of attachments) {
    if (content) tables.attachments.put(content, [party, hash]);
    else tables.attachments.delete([party, hash]);
  }
  for (const [queue, key, at] of due) {
    if (at === undefined) tables.due.delete([queue, key]);
    else tables.due.put({ queue, key, at });
  }
  if (events.length) await addEvents(tables.events, party, { first: first_seq, events }, keep_from);
}

/**
 * @param {IDBIndex} index
 * @param {IDBKeyRange} range
 */
async function removeFrom(index, range) {
  for (const key of await result(index.getAllKeys(range))) index.objectStore.delete(key);
}
