import { clientError, WaterskinError } from "./error.js";
import { afterProgress, LINES } from "./progress.js";
import { backOff, Deadline } from "./waiting.js";

/** @import { CallOptions, ForecastOptions, List, ListOptions, WriteOptions } from "./shapes.js" */

/**
 * @typedef {object} Settings
 * @property {string | null} [token] The admin key, or a party's token.
 * @property {number} [timeoutMs] For each attempt: 60,000, or longer for forecasts and other heavy work.
 * @property {number} [retries] How often a failed request is sent again: 4.
 * @property {typeof fetch} [fetch] Sends each request, in place of the global one.
 */

/** @typedef {WriteOptions & ForecastOptions & { query?: object, text?: boolean, heavy?: boolean, minimal?: boolean }} Sending */

const TIMEOUT_MS = 60_000;
// The server gives up on its heaviest work after three minutes.
const HEAVY_TIMEOUT_MS = 240_000;
const LONGEST_RETRY_AFTER_MS = 60_000;
// 502 and 504 are how a proxy reports a connection error.
const PASSING = [429, 502, 503, 504];

/**
 * A template tag that keeps each value within its own segment of a path.
 * @param {TemplateStringsArray} parts
 * @param {string[]} ids
 */
export function path(parts, ...ids) {
  for (const id of ids) {
    // Even when escaped, these can name another address: removing the member ".." would delete the party.
    if (/^\.{0,2}$|\//.test(id ?? "")) throw clientError("invalid", 0, `"${id}" is not an id.`);
  }
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** @param {Response | undefined} response */
export function retryAfterMs(response) {
  return Number(response?.headers.get("retry-after")) * 1000 || 0;
}

/** Requests to one server, with one token. */
export class Connection {
  #base;
  #token;
  #timeoutMs;
  #fetch;

  /**
   * @param {string | URL} url
   * @param {Settings} settings
   */
  constructor(url, { token, timeoutMs, retries = 4, fetch }) {
    this.#base = baseOf(url);
    this.#token = headerText(token ?? "", "token");
    this.#timeoutMs = timeoutMs;
    this.#fetch = fetch;
    this.retries = retries;
  }

  /**
   * @param {string} path
   * @param {CallOptions & Sending} [options]
   */
  get(path, options) {
    return this.send("GET", path, undefined, options);
  }

  /**
   * A request that changes something, and so must apply once however often it is sent.
   * @param {string} method
   * @param {string} path
   * @param {unknown} body
   * @param {Sending} [options]
   */
  async write(method, path, body, options) {
    const idempotencyKey = headerText(options?.idempotencyKey ?? randomKey(), "idempotency key");
    try {
      return await this.send(method, path, body, { ...options, idempotencyKey });
    } catch (error) {
      if (error instanceof WaterskinError) error.idempotencyKey = idempotencyKey;
      throw error;
    }
  }

  /**
   * @param {string} path
   * @param {ListOptions<string | number> & { query?: object }} [options]
   * @param {string} [cursor] The field of an entry that the next page comes after.
   * @returns {List<any>}
   */
  list(path, { after, limit, query, ...options } = {}, cursor = "id") {
    /** @param {unknown} after */
    const pageAfter = (after) => this.get(path, { ...options, query: { ...query, after, limit } });
    const first = pageAfter(after);
    return Object.assign(first, {
      async *[Symbol.asyncIterator]() {
        for (let page = await first; ; page = await pageAfter(page.data.at(-1)[cursor])) {
          yield* page.data;
          if (!page.has_more) return;
        }
      },
    });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} body
   * @param {Sending} [options]
   * @returns {Promise<any>}
   */
  async send(method, path, body, options = {}) {
    const timeoutMs = options.timeoutMs ?? this.#timeoutMs ?? (options.heavy ? HEAVY_TIMEOUT_MS : TIMEOUT_MS);
    const request = this.request(method, path, body, options);
    for (let failures = 0; ; failures++) {
      const outcome = await this.#attempt(request, timeoutMs, options);
      options.signal?.throwIfAborted();
      const { response, text = "" } = outcome;
      if (response?.ok) return options.text ? text : this.#decode(response, text);
      const passing = !response || PASSING.includes(response.status);
      if (!passing || failures >= this.retries || retryAfterMs(response) > LONGEST_RETRY_AFTER_MS) {
        throw response ? this.refusal(response, text) : outcome.error;
      }
      await backOff(failures, retryAfterMs(response), options.signal);
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} body
   * @param {Sending} options
   * @returns {(signal: AbortSignal) => Promise<Response>} Sends the very same request each time.
   */
  request(method, path, body, { query = {}, ifMatch, idempotencyKey, minimal, onProgress }) {
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, value);
    }
    const headers = new Headers();
    if (this.#token) headers.set("authorization", `Bearer ${this.#token}`);
    if (body !== undefined) headers.set("content-type", "application/json");
    if (ifMatch !== undefined) headers.set("if-match", `"${ifMatch}"`);
    if (idempotencyKey !== undefined) headers.set("idempotency-key", idempotencyKey);
    if (minimal) headers.set("prefer", "return=minimal");
    if (onProgress) headers.set("accept", LINES);
    const json = JSON.stringify(body, refuseNaN);
    // Following a redirect would turn a POST into a GET, and report success for a write that never happened.
    return (signal) => (this.#fetch ?? fetch)(url, { method, headers, body: json, signal, redirect: "manual" });
  }

  /**
   * @param {Response} response
   * @param {string} text Its body.
   */
  refusal(response, text) {
    const problem = response.headers.get("content-type")?.includes("problem+json") ? parse(text) : undefined;
    if (problem?.detail) return new WaterskinError({ ...problem, status: response.status });
    const redirected = response.type === "opaqueredirect" || response.headers.has("location");
    const detail = redirected
      ? `${this.#base} redirects elsewhere. Use the address that it leads to.`
      : `${this.#base} answered with status ${response.status}, but not as Waterskin does. Check the address.`;
    return clientError("not-waterskin", response.status, detail);
  }

  /**
   * @param {unknown} cause
   * @param {Deadline} deadline
   * @param {number} timeoutMs
   */
  unanswered(cause, deadline, timeoutMs) {
    return deadline.signal.aborted
      ? clientError("timeout", 0, `${this.#base} didn't answer within ${timeoutMs / 1000} seconds.`)
      : clientError("unreachable", 0, `Can't reach ${this.#base}. Is Waterskin running there?`, { cause });
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Response>} request
   * @param {number} timeoutMs
   * @param {Sending} options
   * @returns {Promise<{ response?: Response, text?: string, error?: WaterskinError }>}
   */
  async #attempt(request, timeoutMs, { signal, onProgress }) {
    const deadline = new Deadline(signal);
    try {
      const whole = request(deadline.signal)
        .then((response) => (onProgress ? afterProgress(response, onProgress) : response))
        .then(async (response) => ({ response, text: await response.text() }));
      return await deadline.within(timeoutMs, whole);
    } catch (cause) {
      return { error: this.unanswered(cause, deadline, timeoutMs) };
    } finally {
      deadline.close();
    }
  }

  /**
   * @param {Response} response
   * @param {string} text
   */
  #decode(response, text) {
    const answer = parse(text);
    if (answer === undefined && response.status !== 204) throw this.refusal(response, text);
    return answer;
  }
}

/** @param {string | URL} url */
function baseOf(url) {
  const wrong = clientError("invalid", 0, `"${url}" is not a server's address, such as http://localhost:8640.`);
  let parsed;
  try {
    parsed = new URL(url);
  } catch {
    throw wrong;
  }
  if (!["http:", "https:"].includes(parsed.protocol)) throw wrong;
  return parsed.origin + parsed.pathname.replace(/\/+$/, "");
}

/**
 * @param {string} text
 * @param {string} name
 */
function headerText(text, name) {
  const trimmed = String(text).trim();
  if (/[^ -~]/.test(trimmed)) throw clientError("invalid", 0, `The ${name} may hold only printable ASCII characters.`);
  return trimmed;
}

/**
 * JSON would write NaN and Infinity as null, which clears a value.
 * @param {string} field
 * @param {unknown} value
 */
function refuseNaN(field, value) {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw clientError("invalid", 0, `\`${field}\` is ${value}, and must be a number.`);
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// A page served over plain HTTP has no `crypto.randomUUID`.
function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
