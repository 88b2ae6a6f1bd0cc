/**
 * A template tag that keeps each value within its own segment of a path.
 * @param {TemplateStringsArray} parts
 * @param {string[]} ids
 */
export function path(parts: TemplateStringsArray, ...ids: string[]): string;
/** @param {Response | undefined} response */
export function retryAfterMs(response: Response | undefined): number;
/** Requests to one server, with one token. */
export class Connection {
    /**
     * @param {string | URL} url
     * @param {Settings} settings
     */
    constructor(url: string | URL, { token, timeoutMs, retries, fetch }: Settings);
    retries: number;
    /**
     * @param {string} path
     * @param {CallOptions & Sending} [options]
     */
    get(path: string, options?: CallOptions & Sending): Promise<any>;
    /**
     * A request that changes something, and so must apply once however often it is sent.
     * @param {string} method
     * @param {string} path
     * @param {unknown} body
     * @param {Sending} [options]
     */
    write(method: string, path: string, body: unknown, options?: Sending): Promise<any>;
    /**
     * @param {string} path
     * @param {ListOptions<string | number> & { query?: object }} [options]
     * @param {string} [cursor] The field of an entry that the next page comes after.
     * @returns {List<any>}
     */
    list(path: string, { after, limit, query, ...options }?: ListOptions<string | number> & {
        query?: object;
    }, cursor?: string): List<any>;
    /**
     * @param {string} method
     * @param {string} path
     * @param {unknown} body
     * @param {Sending} [options]
     * @returns {Promise<any>}
     */
    send(method: string, path: string, body: unknown, options?: Sending): Promise<any>;
    /**
     * @param {string} method
     * @param {string} path
     * @param {unknown} body
     * @param {Sending} options
     * @returns {(signal: AbortSignal) => Promise<Response>} Sends the very same request each time.
     */
    request(method: string, path: string, body: unknown, { query, ifMatch, idempotencyKey, minimal, onProgress }: Sending): (signal: AbortSignal) => Promise<Response>;
    /**
     * @param {Response} response
     * @param {string} text Its body.
     */
    refusal(response: Response, text: string): WaterskinError;
    /**
     * @param {unknown} cause
     * @param {Deadline} deadline
     * @param {number} timeoutMs
     */
    unanswered(cause: unknown, deadline: Deadline, timeoutMs: number): WaterskinError;
    #private;
}
export type Settings = {
    /**
     * The admin key, or a party's token.
     */
    token?: string | null | undefined;
    /**
     * For each attempt: 60,000, or longer for forecasts and other heavy work.
     */
    timeoutMs?: number | undefined;
    /**
     * How often a failed request is sent again: 4.
     */
    retries?: number | undefined;
    /**
     * Sends each request, in place of the global one.
     */
    fetch?: typeof fetch | undefined;
};
export type Sending = WriteOptions & ForecastOptions & {
    query?: object;
    text?: boolean;
    heavy?: boolean;
    minimal?: boolean;
};
import type { CallOptions } from "./shapes.js";
import type { ListOptions } from "./shapes.js";
import type { List } from "./shapes.js";
import { WaterskinError } from "./error.js";
import { Deadline } from "./waiting.js";
import type { WriteOptions } from "./shapes.js";
import type { ForecastOptions } from "./shapes.js";
