/** Where the API runs: on the server that sent this page, unless `runOn` is given another host before the page starts. */

/** @import { Content } from "./dom.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Host
 * @property {typeof fetch} fetch Reaches the API.
 * @property {Promise<unknown>} [ready] The page starts once this is fulfilled.
 * @property {boolean} isServer Whether others can reach it, and it works on with the page closed.
 * @property {string} [ownerKey] With this, nobody is asked to sign in.
 * @property {(session: Session) => Content} [footnote] Shown under every screen.
 */

/** @type {Host} */
export let host = { fetch: (...request) => fetch(...request), isServer: true };

/** @param {Host} other */
export function runOn(other) {
  host = other;
}
