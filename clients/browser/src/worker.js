// The engine's Web Worker, in which the API runs.

import { Database } from "./database.js";
import { Helper } from "./helper.js";
import { TOKEN } from "./messages.js";
import { loadPython } from "./python.js";

/** @import { FromEngine, ToEngine } from "./messages.js" */

/** @param {FromEngine} message */
const post = (message) => self.postMessage(message);

async function start() {
  const pyodide = await loadPython();
  const gateway = await pyodide.pyimport("waterskin.browser.engine").start(new Database(), () => new Helper(), TOKEN);
  if (typeof gateway === "string") return post({ failed: gateway });
  /** @param {MessageEvent<ToEngine>} message */
  self.onmessage = async ({ data }) => {
    if ("hangUp" in data) gateway.hang_up(data.hangUp);
    else await gateway.serve(data, post);
  };
  post({ ready: true });
}

// This reaches the page as the worker's `error` event, which a rejected promise wouldn't.
start().catch((error) => reportError(error));
