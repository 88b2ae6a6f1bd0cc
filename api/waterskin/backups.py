"""Backing up and restoring a data folder's database."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from waterskin import data_folder
from waterskin.data_folder import DATABASE
from waterskin.party import state
from waterskin.service import record
from waterskin.service.restoring import Renewal, renew
from waterskin.store import sqlite_file
from waterskin.store.base import Unusable
from waterskin.store.sqlite import SqliteStore


class Restored(NamedTuple):
    renewal: Renewal
    set_aside: Path | None  # where the data that it replaced is now


def back_up(folder: Path, target: Path | None = None) -> Path:
    """It is safe while the server runs. An earlier backup at `target` is replaced only once the new one is whole."""
    database = folder / DATABASE
    if not database.exists():
        raise Unusable(f"There is no {DATABASE} in {folder}. Name the server's folder with --data.")
    if target is None or target.is_dir():
        target = _unused(target or data_folder.backups(folder), "waterskin")
    elif target.resolve().parent == folder.resolve() and target.name.startswith((DATABASE, data_folder.ADMIN_KEY)):
        raise Unusable(f"{target} is one of the server's own files. Give the backup another name.")
    with sqlite_file.written_whole(target) as new:
        sqlite_file.copy(database, new)
    return target


def back_up_before_upgrade(folder: Path) -> Path | None:
    """Each party is upgraded when it is next written, after which the earlier release refuses it."""
    if not sqlite_file.is_all_older(folder / DATABASE, record.FORMAT, state.FORMAT):
        return None
    # It is named by the day, so that a server that keeps restarting doesn't fill the disk.
    return back_up(folder, data_folder.backups(folder) / time.strftime("before-upgrade-%Y-%m-%d.db"))


def restore(folder: Path, backup: Path) -> Restored:
    """The present data is untouched until the backup has been checked and made ready, and is then kept."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    database, set_aside = folder / DATABASE, None
    if sqlite_file.is_in_use(database):
        raise Unusable(f"Waterskin is running on {folder}. Stop it, and then restore.")
    with sqlite_file.written_whole(database) as new:
        sqlite_file.copy(backup, new)
        has_data = database.exists() and not sqlite_file.is_lost(database)
        renewal = asyncio.run(_renewed(new, database if has_data else None))
        if database.exists() or sqlite_file.is_lost(database):
            set_aside = _unused(data_folder.backups(folder), "before-restore")
            sqlite_file.move(database, set_aside)
    return Restored(renewal, set_aside)


async def _renewed(restored: Path, present: Path | None) -> Renewal:
    async with AsyncExitStack() as stack:
        store, replaced = SqliteStore(restored), None
        stack.push_async_callback(store.close)
        if present:
            with suppress(Unusable):
                replaced = SqliteStore(present)
                stack.push_async_callback(replaced.close)
        return await renew(store, time.time(), replaced)


def _unused(folder: Path, name: str) -> Path:
    stem = time.strftime(f"{name}-%Y-%m-%d-%H%M%S")
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.db" for number in count(1))
    return next(path for path in paths if not path.exists())
