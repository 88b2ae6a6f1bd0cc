/** @import { Reply } from "./messages.js" */

const NO_BODY = [204, 304];

/** Makes one request's replies into a `Response`, whose body is a stream. */
export class Exchange {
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
