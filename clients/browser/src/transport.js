// The page's side of the engine: a `fetch` whose requests go to a Web Worker.

import { TOKEN } from "./messages.js";

/** @import { EngineRequest, FromEngine, Reply } from "./messages.js" */

const SITE = new URL("../../../", import.meta.url).href;
const NO_BODY = [204, 304];
const NOT_STARTED = "Waterskin couldn't start. Check the connection and reload the page, or try a newer browser.";

/**
 * @typedef {object} Engine
 * @property {typeof fetch} fetch Takes the API's addresses under the site's own, as a server would. It awaits `ready`.
 * @property {Promise<void>} ready Rejects with an error whose message is fit to show.
 * @property {string} token The credential to send.
 */

/** @returns {Engine} At once, while Python is still loading. */
export function startEngine() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, Exchange>} */
  const exchanges = new Map();
  let lastId = 0;
  /** @type {Error | undefined} */
  let failure;

  /** @type {Promise<void>} */
  const ready = new Promise((resolve, reject) => {
    /** @param {string} message */
    const fail = (message) => {
      failure = new Error(message);
      worker.terminate();
      reject(failure);
      for (const exchange of exchanges.values()) exchange.fail(failure);
    };
    worker.onerror = ({ message }) => {
      console.error("The engine failed.", message);
      fail(NOT_STARTED);
    };
    /** @param {MessageEvent<FromEngine>} message */
    worker.onmessage = ({ data }) => {
      if ("ready" in data) resolve();
      else if ("failed" in data) fail(data.failed);
      else exchanges.get(data.id)?.take(data);
    };
  });

  /** @type {typeof fetch} */
  async function send(input, init) {
    const request = new Request(input, init);
    const id = ++lastId;
    // A request's own signal stops following the caller's once the request has been garbage collected.
    const signal = init?.signal ?? (input instanceof Request ? input : request).signal;
    const exchange = new Exchange(signal, (early) => {
      exchanges.delete(id);
      if (early) worker.postMessage({ hangUp: id });
    });
    exchanges.set(id, exchange);
    Promise.all([messageOf(request, id), ready])
      .then(([message]) => {
        if (failure) throw failure;
        if (exchanges.has(id)) worker.postMessage(message, [message.body]);
      })
      .catch((error) => exchange.fail(error));
    return exchange.response;
  }

  return { fetch: send, ready, token: TOKEN };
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

/** Makes one request's replies into a `Response`, whose body is a stream. */
class Exchange {
  /** @type {(response: Response) => void} */
  #resolve = () => {};
  /** @type {(reason: unknown) => void} */
  #reject = () => {};
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  #chunks;
  #body;
  #end;

  /**
   * @param {AbortSignal} signal
   * @param {(early: boolean) => void} onEnd Is told whether the engine may still be at work.
   */
  constructor(signal, onEnd) {
    signal.throwIfAborted();
    /** @type {Promise<Response>} */
    this.response = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const abort = () => this.fail(signal.reason);
    signal.addEventListener("abort", abort);
    /** @param {boolean} early */
    this.#end = (early) => {
      signal.removeEventListener("abort", abort);
      onEnd(early);
    };
    this.#body = new ReadableStream({
      start: (chunks) => {
        this.#chunks = chunks;
      },
      cancel: () => this.#end(true),
    });
  }

  /** @param {Reply} reply */
  take({ head, chunk, ended, broken }) {
    if (head) this.#resolve(new Response(NO_BODY.includes(head.status) ? null : this.#body, head));
    if (chunk?.length) this.#chunks?.enqueue(chunk);
    if (broken) this.fail(new TypeError("The answer was cut off."));
    if (ended) {
      this.#chunks?.close();
      this.#end(false);
    }
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#reject(reason);
    this.#chunks?.error(reason);
    this.#end(true);
  }
}
