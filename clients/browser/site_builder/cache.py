"""Keeps what was fetched or compiled between builds. Deleting the cache's folder is always safe."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

_FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "waterskin-site"


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled, now or when the `inputs` last had the same content."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in inputs))
    folder = _FOLDER / f"{name}-{digest.hexdigest()[:16]}"
    if not folder.exists():
        _FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_FOLDER) as scratch:
            (unfinished := Path(scratch) / name).mkdir()
            make(unfinished)
            if not folder.exists():  # Another build may have finished first.
                unfinished.rename(folder)
    return folder
