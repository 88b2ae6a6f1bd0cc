// What runs inside a `Helper`.

import { loadPython } from "./python.js";

const loading = loadPython().then((pyodide) => pyodide.pyimport("waterskin.browser.workers"));

/** @param {MessageEvent<Uint8Array>} message */
self.onmessage = ({ data }) => {
  loading.then((workers) => self.postMessage(workers.do(data))).catch((error) => reportError(error));
};
