"""The site's `python` folder: Pyodide, and the archives that it imports from."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZipFile

from site_builder import fetching
from site_builder.cache import cached
from site_builder.places import BUILDER, PACKAGE

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def add_to(folder: Path) -> None:
    recipe = [BUILDER / name for name in ("python.py", "compile.js", "compiling.py")]
    runtime = cached("runtime", [fetching.NPM_PINS, fetching.WHEEL_PINS, *recipe], _make_runtime)
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch) / "sources"
        shutil.copytree(PACKAGE, sources / "waterskin" / "waterskin", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copytree(runtime, built := Path(scratch) / "built")
        _compile(sources, built)
        shutil.copytree(built, folder)


def _make_runtime(folder: Path) -> None:
    """All that stays the same from one release of Waterskin to the next."""
    pyodide = fetching.node_modules() / "pyodide"
    for name in _PYODIDE_FILES:
        shutil.copy(pyodide / name, folder)
    # Pyodide's list of its own packages is emptied, since the site has none of them.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch)
        shutil.unpack_archive(pyodide / "python_stdlib.zip", sources / "python_stdlib")
        for path in fetching.wheels():
            with ZipFile(path) as wheel:
                wheel.extractall(sources / ("native" if path.stem.endswith("wasm32") else "libraries"))
        _compile(sources, folder)


def _compile(sources: Path, archives: Path) -> None:
    """Only Pyodide's own Python writes bytecode that it can read, so `compiling.py` runs there."""
    pyodide = fetching.node_modules() / "pyodide"
    subprocess.run(["node", BUILDER / "compile.js", pyodide, sources, archives], check=True)
