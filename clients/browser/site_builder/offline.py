"""The list of files that `site/service-worker.js` keeps for use offline."""

import base64
import hashlib
import json
from pathlib import Path

_LIST = "build.js"
# The browser keeps the worker's own two files, and the page loads no licence.
_LEFT_OUT = (_LIST, "service-worker.js", "licences/")


def add_to(site: Path) -> None:
    """Call this last. The worker refuses a file that has changed since."""
    paths = {path.relative_to(site).as_posix(): path for path in sorted(site.rglob("*")) if path.is_file()}
    files = {name: _described(path.read_bytes()) for name, path in paths.items() if not name.startswith(_LEFT_OUT)}
    build = {"id": hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16], "files": files}
    (site / _LIST).write_text(f"self.BUILD = {json.dumps(build)};\n", "utf-8")


def _described(content: bytes) -> dict[str, str | int]:
    return {"integrity": f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}", "bytes": len(content)}
