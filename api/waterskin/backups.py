"""Backing up and restoring the parties in a data folder or in Redis. Either way, a backup is one SQLite file."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from waterskin import data_folder
from waterskin.data_folder import DATABASE
from waterskin.party import state
from waterskin.service import record
from waterskin.service.restoring.renewing import Renewal, renew
from waterskin.store import redis_backup, sqlite_file
from waterskin.store.base import Unusable
from waterskin.store.redis import RedisStore
from waterskin.store.redis_backup import RedisBackup
from waterskin.store.sqlite import SqliteStore

_FORMATS = record.FORMAT, state.FORMAT
_UPGRADE = "before-upgrade"


class Backup(NamedTuple):
    file: Path
    source: str  # for people


class Restored(NamedTuple):
    renewal: Renewal
    into: str  # for people
    set_aside: Path | None  # where the data that it replaced is now


def back_up(folder: Path, target: Path | None = None) -> Backup:
    """It is safe while the server runs. An earlier backup at `target` is replaced only once the new one is whole."""
    database = folder / DATABASE
    _check_server_uses_folder(folder)
    if not database.exists():
        raise Unusable(
            f"There is no {DATABASE} in {folder}. Name the server's folder with --data, or its Redis with --redis."
        )
    return Backup(_write(partial(sqlite_file.copy, database), _chosen(folder, target)), str(folder))


def back_up_redis(url: str, folder: Path, target: Path | None = None) -> Backup:
    with _redis_at(url, "back up") as (redis, where):
        if not redis.has_been_used():
            raise Unusable(f"Waterskin has never used this database of {where}. Give the server's own --redis.")
        return Backup(_write(redis.copy_to, _chosen(folder, target)), where)


def back_up_before_upgrade(folder: Path) -> Path | None:
    """Each party is upgraded when it is next written, after which the earlier release refuses it."""
    database = folder / DATABASE
    if not sqlite_file.is_all_older(database, *_FORMATS):
        return None
    backups = data_folder.backups(folder)
    return _earlier_copy(database, backups) or _write(partial(sqlite_file.copy, database), _unused(backups, _UPGRADE))


def back_up_redis_before_upgrade(url: str, folder: Path) -> Path | None:
    """Every server and worker does this before it writes, so the first to finish has the parties as they were."""
    with _redis_at(url, "back up") as (redis, _):
        if not redis.is_all_older(*_FORMATS):
            return None
        backups = data_folder.backups(folder)
        with sqlite_file.scratch(backups / _UPGRADE) as new:
            redis.copy_to(new)
            if not sqlite_file.is_all_older(new, *_FORMATS):
                return None  # Another process finished first, and has begun to upgrade them.
            return _earlier_copy(new, backups) or new.replace(_unused(backups, _UPGRADE))


def _earlier_copy(database: Path, backups: Path) -> Path | None:
    """A server that keeps restarting mustn't fill the disk with copies of the same parties."""
    present = sqlite_file.fingerprint(database)
    earlier = backups.glob(f"{_UPGRADE}-*.db")
    return next((file for file in earlier if present and sqlite_file.fingerprint(file) == present), None)


def restore(folder: Path, backup: Path) -> Restored:
    """The present data is untouched until the backup has been checked and made ready, and is then kept."""
    _check_server_uses_folder(folder)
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
    return Restored(renewal, str(folder), set_aside)


def restore_redis(url: str, folder: Path, backup: Path, allow_unsafe: bool) -> Restored:
    """As `restore`. If it is cut short, running it again finishes it."""
    backups = data_folder.backups(folder)
    with _redis_at(url, "restore", allow_unsafe) as (redis, where), sqlite_file.scratch(backups / "restore") as new:
        sqlite_file.copy(backup, new)
        set_aside = None
        if (name := redis.unfinished_restore()) is not None:
            # Redis has only a part of its data now. The whole is in the file that the first try made.
            set_aside = next((file for file in backups.iterdir() if file.name == name), None)
        elif redis.has_been_used():
            set_aside = _write(redis.copy_to, _unused(backups, "before-restore"))
        renewal = asyncio.run(_renewed(new, set_aside))
        redis.replace_with(new, set_aside.name if set_aside else "")
    return Restored(renewal, where, set_aside)


def _check_server_uses_folder(folder: Path) -> None:
    """Otherwise somebody who keeps parties in Redis could back up an old file, and believe them safe."""
    if (where := data_folder.redis_in_use(folder)) and not sqlite_file.is_in_use(folder / DATABASE):
        raise Unusable(
            f"The server last kept its parties in {where}, so give the same --redis. "
            f"If you do mean the data folder, delete {folder / data_folder.REDIS_NOTE} first."
        )


@contextmanager
def _redis_at(
    url: str, purpose: Literal["back up", "restore"], allow_unsafe: bool = False
) -> Iterator[tuple[RedisBackup, str]]:
    async def check() -> str:
        store = await RedisStore.open(url, purpose, allow_unsafe)
        await store.close()
        return store.where

    where = asyncio.run(check())
    with redis_backup.connected(url, where) as redis:
        yield redis, where


def _chosen(folder: Path, target: Path | None) -> Path:
    if target is None or target.is_dir():
        return _unused(target or data_folder.backups(folder), "waterskin")
    own_names = DATABASE, data_folder.ADMIN_KEY, data_folder.REDIS_NOTE
    if target.resolve().parent == folder.resolve() and target.name.startswith(own_names):
        raise Unusable(f"{target} is one of the server's own files. Give the backup another name.")
    if target.exists() and target.stat().st_size and not sqlite_file.fingerprint(target):
        raise Unusable(f"{target} exists, and isn't a backup that can be read. Give the backup another name.")
    return target


def _write(fill: Callable[[Path], None], target: Path) -> Path:
    with sqlite_file.written_whole(target) as new:
        fill(new)
    return target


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
