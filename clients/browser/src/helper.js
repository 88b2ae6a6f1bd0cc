/** A Web Worker that does long work for the engine, one call at a time. `waterskin.browser.workers` drives it. */
export class Helper {
  #worker = new Worker(new URL("helper-worker.js", import.meta.url), { type: "module" });

  /**
   * @param {Uint8Array} call Pickled, as the answer is.
   * @returns {Promise<Uint8Array>}
   */
  run(call) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = (event) => {
        // Otherwise the page would take it for the engine's own failure.
        event.preventDefault();
        reject(new Error(event.message));
      };
      this.#worker.postMessage(call);
    });
  }

  stop() {
    this.#worker.terminate();
  }
}
