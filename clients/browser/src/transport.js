// The page's side of the engine: a `fetch` whose requests go to a Web Worker.

import { Exchange } from "./exchange.js";
import { hostHelper } from "./helper.js";
import { TOKEN } from "./messages.js";

/** @import { EngineRequest, FromEngine } from "./messages.js" */

const SITE = new URL("../../../", import.meta.url).href;
const NOT_STARTED = "Waterskin couldn't start. Check the connection and reload the page, or try a newer browser.";

/**
 * @typedef {object} Engine
 * @property {typeof fetch} fetch Takes the API's addresses under the site's own, as a server would. It awaits `ready`.
 * @property {Promise<void>} ready Rejects with an error whose message is fit to show.
 * @property {string} token The credential to send.
 */

/** @returns {Engine} At once, while Python is still loading. */
export function startEngine() {
  let worker = new EngineWorker();

  /** @type {typeof fetch} */
  async function send(input, init) {
    if (worker.crashed) worker = new EngineWorker();
    const request = new Request(input, init);
    // A request's own signal stops following the caller's once the request has been garbage collected.
    return worker.send(request, init?.signal ?? (input instanceof Request ? input : request).signal);
  }

  return { fetch: send, ready: worker.ready, token: TOKEN };
}

/** One life of the worker. If it crashes, its requests fail as they would if a server had been killed. */
class EngineWorker {
  #life = new AbortController();
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, Exchange>} */
  #exchanges = new Map();
  #lastId = 0;

  constructor() {
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      /** @param {string} message */
      const refuse = (message) => {
        this.#worker.terminate();
        reject(new Error(message));
      };
      this.#worker.onerror = ({ message }) => {
        console.error("The engine didn't start.", message);
        refuse(NOT_STARTED);
      };
      /** @param {MessageEvent<FromEngine>} message */
      this.#worker.onmessage = ({ data }) => {
        if ("id" in data) return this.#exchanges.get(data.id)?.take(data);
        if ("helper" in data) return hostHelper(data.helper, this.#life.signal);
        if ("failed" in data) return refuse(data.failed);
        this.#worker.onerror = ({ message }) => this.#crash(message);
        resolve();
      };
    });
  }

  get crashed() {
    return this.#life.signal.aborted;
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  send(request, signal) {
    const id = ++this.#lastId;
    const exchange = new Exchange(signal, (early) => {
      this.#exchanges.delete(id);
      if (early) this.#worker.postMessage({ hangUp: id });
    });
    this.#exchanges.set(id, exchange);
    Promise.all([messageOf(request, id), this.ready]).then(
      ([message]) => this.#exchanges.has(id) && this.#worker.postMessage(message, [message.body]),
      (error) => exchange.fail(error),
    );
    return exchange.response;
  }

  /** @param {string} cause */
  #crash(cause) {
    this.#life.abort();
    this.#worker.terminate();
    for (const exchange of this.#exchanges.values()) exchange.fail(new TypeError("The engine crashed.", { cause }));
  }
}

/**
 * @param {Request} request
 * @param {number} id
 * @returns {Promise<EngineRequest>}
 */
async function messageOf(request, id) {
  const url = new URL(request.url.startsWith(SITE) ? `/${request.url.slice(SITE.length)}` : request.url, SITE);
  const { method, headers } = request;
  const body = await request.arrayBuffer();
  return { id, method, path: url.pathname, query: url.search.slice(1), headers: [...headers], body };
}
