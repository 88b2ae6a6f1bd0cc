// Runs compiling.py under Pyodide.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, sources, archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
// A fixed hash seed makes the same sources give the same bytes. Tracebacks do without columns, which take much room.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", sources);
pyodide.mountNodeFS("/archives", archives);
try {
  pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
