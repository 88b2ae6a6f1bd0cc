// A helper is a Web Worker that does long work for the engine. The page starts and ends it on the engine's behalf,
// since in Firefox a worker can freeze for good if it ends a worker of its own that is still loading.

/** @import { FromHelper, ToHelper } from "./messages.js" */

/** The engine's end, which takes one call at a time. `waterskin.browser.workers` drives it. */
export class Helper {
  #port;

  /** @param {(port: MessagePort) => void} host Takes the other end to the page's `hostHelper`. */
  constructor(host) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    host(port2);
  }

  /**
   * @param {Uint8Array} call Pickled, as the answer is.
   * @returns {Promise<Uint8Array>}
   */
  run(call) {
    return new Promise((resolve, reject) => {
      /** @param {MessageEvent<FromHelper>} message */
      this.#port.onmessage = ({ data }) => ("answer" in data ? resolve(data.answer) : reject(new Error(data.failed)));
      this.#port.postMessage({ call });
    });
  }

  stop() {
    this.#port.postMessage({ stop: true });
  }
}

/**
 * The page's end.
 * @param {MessagePort} port
 * @param {AbortSignal} engineEnded
 */
export function hostHelper(port, engineEnded) {
  const worker = new Worker(new URL("helper-worker.js", import.meta.url), { type: "module" });
  function stop() {
    worker.terminate();
    port.close();
    engineEnded.removeEventListener("abort", stop);
  }
  engineEnded.addEventListener("abort", stop);
  /** @param {MessageEvent<ToHelper>} message */
  port.onmessage = ({ data }) => ("call" in data ? worker.postMessage(data.call) : stop());
  worker.onmessage = ({ data }) => port.postMessage({ answer: data });
  worker.onerror = (event) => {
    // The engine answers the request with this failure, so it is no error of the page's.
    event.preventDefault();
    port.postMessage({ failed: event.message });
  };
}
