"""The folder that holds one table's parties, its admin key and its backups."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from waterskin.store import sqlite_file
from waterskin.store.base import Unusable

DATABASE = "waterskin.db"
ADMIN_KEY = "admin-key"
BACKUPS = "backups"
REDIS_NOTE = "parties-are-in-redis"


def prepare(folder: Path) -> Path:
    """The path of the database, which holds seeds and webhook secrets and so is for its owner alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = folder / DATABASE
    if sqlite_file.is_lost(database):
        raise Unusable(
            f"{database} has lost its content. Run `waterskin restore` with a backup. "
            f"Or, to start again with no parties, delete every file there whose name begins with {DATABASE}."
        )
    if not database.exists():
        sqlite_file.create(database)
    (folder / REDIS_NOTE).unlink(missing_ok=True)
    return database


def note_redis(folder: Path, where: str) -> None:
    """So that `backup` and `restore` know that the database here isn't the server's."""
    # A server on Redis needs no folder, and may have none that it can write.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / REDIS_NOTE).write_text(where, "utf-8")


def redis_in_use(folder: Path) -> str | None:
    note = folder / REDIS_NOTE
    return note.read_text("utf-8", "replace") if note.exists() else None


def backups(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / BACKUPS).mkdir(mode=0o700, exist_ok=True)
    return folder / BACKUPS


def admin_key(folder: Path) -> str:
    """Made at the first start. Deleting its file makes another."""
    with open(folder / ADMIN_KEY, "a+", encoding="utf-8-sig", opener=_for_owner_alone) as file:
        file.seek(0)
        if not (key := file.read().strip()):
            key = secrets.token_hex(24)
            file.buffer.write(f"{key}\n".encode())
    return key


def _for_owner_alone(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
