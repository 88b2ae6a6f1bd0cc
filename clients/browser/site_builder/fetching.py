"""Fetches Pyodide with npm and the wheels with pip, each of which checks the pinned hashes."""

import shutil
import subprocess
import sys
from pathlib import Path

from site_builder.cache import cached
from site_builder.places import BROWSER

NPM_PINS = BROWSER / "package-lock.json"
WHEEL_PINS = BROWSER / "requirements.txt"
# These are Pyodide's Python and platform, and then the platform of PyYAML's wheel.
_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64")


def node_modules() -> Path:
    def install(folder: Path) -> None:
        shutil.copy(NPM_PINS, folder)
        shutil.copy(BROWSER / "package.json", folder)
        options = ("--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        subprocess.run([shutil.which("npm") or "npm", "ci", *options], cwd=folder, check=True)

    return cached("npm", [NPM_PINS], install) / "node_modules"


def wheels() -> list[Path]:
    def download(folder: Path) -> None:
        pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check")
        options = ("--no-deps", "--only-binary=:all:", "--require-hashes", *_TARGET)
        subprocess.run([*pip, *options, "--requirement", WHEEL_PINS, "--dest", folder], check=True)

    return sorted(cached("wheels", [WHEEL_PINS], download).iterdir())
