// The engine's Web Worker, in which the API runs.

import { Database } from "./database.js";
import { Helper } from "./helper.js";
import { TOKEN } from "./messages.js";
import { loadPython } from "./python.js";

/** @import { FromEngine, ToEngine } from "./messages.js" */

/** @param {FromEngine} message */
const post = (message) => self.postMessage(message);
const startHelper = () => new Helper((helper) => self.postMessage({ helper }, { transfer: [helper] }));

async function start() {
  const pyodide = await loadPython();
  const gateway = await pyodide.pyimport("waterskin.browser.engine").start(new Database(), startHelper, TOKEN);
  if (typeof gateway === "string") return post({ failed: gateway });
  /** @param {MessageEvent<ToEngine>} message */
  self.onmessage = ({ data }) => {
    if ("hangUp" in data) gateway.hang_up(data.hangUp);
    else gateway.serve(data, post);
  };
  post({ ready: true });
}

// Python may have crashed. The page hears only of errors, and not of rejected promises.
self.onunhandledrejection = ({ reason }) => reportError(reason);
start();
