// A journal is stored in pages, because IndexedDB's time goes by the number of rows far more than by their size.

import { result, under } from "./tables.js";

const PAGE = 100;

/**
 * @param {IDBObjectStore} table
 * @param {string} party
 * @param {number} after
 * @param {number} limit
 * @returns {Promise<[number, Uint8Array][]>}
 */
export async function readEvents(table, party, after, limit) {
  /** @type {[number, Uint8Array][]} */
  const found = [];
  // Asking for more pages each time keeps the trips few, whether the pages are full or nearly empty.
  for (let count = Math.ceil(limit / PAGE); found.length < limit; count *= 4) {
    const from = (found.at(-1)?.[0] ?? after) + 1;
    /** @type {Page[]} */
    const pages = await result(table.getAll(under(party, { from }), count));
    for (const { first, events } of pages) {
      for (const [index, event] of events.entries()) if (first + index >= from) found.push([first + index, event]);
    }
    if (pages.length < count) break;
  }
  return found.slice(0, limit);
}

/** @typedef {{ first: number, events: Uint8Array[] }} Page */

/**
 * @param {IDBObjectStore} table
 * @param {string} party
 * @param {Page} added They replace any from `first` on, which were never committed.
 * @param {number} keepFrom Those with a lower `seq` are dropped.
 */
export async function addEvents(table, party, added, keepFrom) {
  /** @param {Page} page @param {number} end */
  const put = ({ first, events }, end = first + events.length) => {
    for (let seq = Math.max(first, keepFrom); seq < end; seq += PAGE) {
      const part = events.slice(seq - first, Math.min(seq + PAGE, end) - first);
      table.put({ first: seq, events: part }, [party, seq + part.length - 1]);
    }
  };
  /** @type {(from: number) => Promise<Page | undefined>} */
  const pageAt = (from) => result(table.get(under(party, { from })));
  const [stray, oldest] = await Promise.all([pageAt(added.first), keepFrom > 1 ? pageAt(keepFrom) : undefined]);
  if (keepFrom > 1) table.delete(under(party, { to: keepFrom - 1 }));
  if (oldest && oldest.first < keepFrom) put(oldest);
  if (stray) {
    table.delete(under(party, { from: added.first }));
    put(stray, added.first);
  }
  put(added);
}
