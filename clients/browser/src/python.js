// Starts Pyodide, with Waterskin and its libraries ready to import.

const FOLDER = new URL("../../../python/", import.meta.url).href;
// Python imports from these without unpacking them.
const ARCHIVES = ["waterskin.zip", "libraries.zip"];

/** @returns {Promise<any>} Pyodide's interface. */
export async function loadPython() {
  const [pyodide, native, ...archives] = await Promise.all([
    import(`${FOLDER}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({ indexURL: FOLDER, env: { PYTHONPATH: ARCHIVES.map((name) => `/${name}`).join(":") } }),
    ),
    ...["native.zip", ...ARCHIVES].map(download),
  ]);
  for (const [index, name] of ARCHIVES.entries()) pyodide.FS.writeFile(`/${name}`, archives[index], { canOwn: true });
  // An extension module can't be loaded from within an archive.
  pyodide.unpackArchive(native, "zip", { extractDir: pyodide.pyimport("site").getsitepackages().get(0) });
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return pyodide;
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}
