/**
 * A journal's events as they happen, across any number of lost connections.
 * A browser's `EventSource` would do, but it can't send a token.
 * @param {Connection} connection
 * @param {string} path
 * @param {StreamOptions} options
 * @returns {AsyncGenerator<Schemas["Event"], void, void>}
 */
export function follow(connection: Connection, path: string, { after, signal, onConnection, silenceMs }: StreamOptions): AsyncGenerator<Schemas["Event"], void, void>;
import type { Connection } from "./connection.js";
import type { StreamOptions } from "./shapes.js";
import type { Schemas } from "./shapes.js";
