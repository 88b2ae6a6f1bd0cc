// Types alone. Those of the API are generated from its OpenAPI document.

/** @import { components, paths } from "../types/api.js" */

/** @typedef {components["schemas"]} Schemas */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs] For each attempt, in place of the client's.
 */

/**
 * @typedef {object} WriteOnlyOptions
 * @property {number} [ifMatch] The party's `version`. If it has moved on, the write is refused with 412.
 * @property {string} [idempotencyKey] In place of a random one, to repeat a write safely.
 */

/** @typedef {CallOptions & WriteOnlyOptions} WriteOptions */

/**
 * With `minimal`, the answer leaves the party out.
 * @template {boolean} Minimal
 * @typedef {WriteOptions & { minimal?: Minimal }} ChangeOptions
 */

/**
 * @template {boolean} Minimal
 * @typedef {Minimal extends true ? Schemas["MinimalChange"] : Schemas["Change"]} Change
 */

/**
 * `onProgress` hears how far a forecast has come. One call has the `odds`, before the shortfall and the advice are known.
 * @typedef {CallOptions & { onProgress?: (progress: Schemas["ForecastProgress"]) => void }} ForecastOptions
 */

/** @typedef {{ viewer?: "player" }} Viewing With it, any token reads only what players may. */

/**
 * @typedef {object} EventSearch
 * @property {string} [type] Only events of this type.
 * @property {string} [member] Only the events that concern this member.
 * @property {"oldest" | "newest"} [order] Which come first. With "newest", `after` leads to older events.
 */

/**
 * @template [Cursor=string]
 * @typedef {CallOptions & { after?: Cursor, limit?: number }} ListOptions
 */

/**
 * `await` gives the first page. `for await` gives each entry of every page.
 * @template {{ data: unknown[] }} Page
 * @typedef {Promise<Page> & AsyncIterable<Page["data"][number]>} List
 */

/**
 * @typedef {object} StreamOptions
 * @property {number} [after] The `seq` of the last event that you have. Without it, the stream starts from now.
 * @property {AbortSignal} [signal] Ends the stream, with no error.
 * @property {(connected: boolean) => void} [onConnection] Called when the server comes into touch or goes out of it.
 *   With it, even the first connection is tried without end.
 * @property {number} [silenceMs] How long a connection may be silent before it counts as lost.
 */

/**
 * The server's list of time zones grows, and a program gets its zone as a plain string.
 * @template Schedule
 * @typedef {{ [Field in keyof Schedule]: Field extends "timezone" ? string | null : Schedule[Field] }} AnyZone
 */

/** @typedef {{ [P in keyof paths as P extends `/v1/rules/${infer Name}` ? Name : never]: paths[P] }} Calculators */

/**
 * @template Calculator
 * @typedef {Calculator extends { post: { requestBody?: { content: { "application/json": infer Body } } } }
 *   ? Body : never} Question
 */

/**
 * @template Calculator
 * @typedef {Calculator extends { post: { responses: { 200: { content: { "application/json": infer Body } } } } }
 *   ? Body : never} Answer
 */

export {};
