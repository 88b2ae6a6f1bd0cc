// What the page and the engine's worker post to each other.

/**
 * @typedef {object} EngineRequest
 * @property {number} id
 * @property {string} method
 * @property {string} path
 * @property {string} query Without its question mark.
 * @property {[string, string][]} headers
 * @property {ArrayBuffer} body
 */

/** @typedef {EngineRequest | { hangUp: number }} ToEngine */

/**
 * One of the replies to a request. The first has the head, and the last is either `ended` or `broken`.
 * @typedef {object} Reply
 * @property {number} id
 * @property {{ status: number, headers: [string, string][] }} [head]
 * @property {Uint8Array} [chunk]
 * @property {boolean} [ended]
 * @property {boolean} [broken]
 */

/** @typedef {Reply | { ready: true } | { failed: string } | { helper: MessagePort }} FromEngine */

/** @typedef {{ call: Uint8Array } | { stop: true }} ToHelper */

/** @typedef {{ answer: Uint8Array } | { failed: string }} FromHelper */

/** The admin key. Only this site's pages can reach the engine, so it needn't be secret. */
export const TOKEN = "the-game-master-at-this-browser";
