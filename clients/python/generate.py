"""Writes `types.py` and `_version.py` from the OpenAPI document, and `_sync` from `_async`.

With a folder, it writes them there.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import unasync

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "clients/python/src/waterskin_client"
HEADER = "# Written by scripts/generate from {}. Don't edit it."

SYNC_NAMES = {
    "AsyncBaseTransport": "BaseTransport",
    "AsyncClient": "Client",
    "AsyncConnection": "Connection",
    "AsyncParty": "Party",
    "AsyncWaterskin": "Waterskin",
    "aclose": "close",
    "aclosing": "closing",
    "aiter_bytes": "iter_bytes",
    "aiter_sse": "iter_sse",
    "aread": "read",
    "asyncio": "time",  # for `sleep`
}
BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "pattern"}
# Lists longer than this, such as of time zones and event types, grow from one release to the next.
MOST_CHOICES = 30


def shape_only(schema: dict[str, Any]) -> dict[str, Any]:
    """Without what only the server can check. Left in, each such rule multiplies a class into numbered variants."""
    if "properties" in schema:
        fields = {name: field for name, field in schema["properties"].items() if not field.get("x-ignored")}
        return {"type": "object", "properties": fields} | {
            key: schema[key] for key in ("required", "description") if key in schema
        }
    if len(schema.get("enum", ())) > MOST_CHOICES:
        return {"type": "string"}
    return {key: value for key, value in schema.items() if key not in BOUNDS or isinstance(value, dict)}


def run(module: str, *arguments: str | Path, text: str = "") -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], input=text.encode(), cwd=ROOT, check=True)


def write_types(file: Path) -> None:
    document = json.loads((ROOT / "openapi/openapi.json").read_bytes(), object_hook=shape_only)
    run(
        "datamodel_code_generator",
        *("--input-file-type", "openapi", "--output", file, "--output-model-type", "typing.TypedDict"),
        *("--target-python-version", "3.11", "--custom-file-header", HEADER.format("openapi/openapi.json")),
        *("--no-use-closed-typed-dict", "--disable-future-imports", "--no-formatters"),
        text=json.dumps(document),
    )


def write_version(file: Path) -> None:
    version = json.loads((ROOT / "openapi/openapi.json").read_bytes())["info"]["version"]
    file.write_bytes(f'{HEADER.format("openapi/openapi.json")}\n__version__ = "{version}"\n'.encode())


def write_sync(folder: Path) -> None:
    sources = sorted((PACKAGE / "_async").glob("*.py"))
    unasync.unasync_files(map(str, sources), [unasync.Rule(str(PACKAGE / "_async"), str(folder), SYNC_NAMES)])
    for source in sources:
        twin = folder / source.name
        twin.write_bytes(f"{HEADER.format(f'_async/{source.name}')}\n".encode() + twin.read_bytes())


def main(package: Path) -> None:
    made = package / "types.py", package / "_sync", package / "_version.py"
    write_types(made[0])
    write_sync(made[1])
    write_version(made[2])
    settings = "--quiet", "--no-cache", "--config", ROOT / "pyproject.toml"
    run("ruff", "check", "--select", "I,F401,UP028,UP045", "--fix", "--unsafe-fixes", *settings, *made)
    run("ruff", "format", *settings, *made)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else PACKAGE)
