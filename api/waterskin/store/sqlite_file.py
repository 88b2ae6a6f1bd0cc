"""The SQLite store as a whole file: making, checking and copying it.

Only SQLite may open the file. On POSIX, closing any other handle to it drops all of this process's locks.
"""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from waterskin.store import base
from waterskin.store.base import Unusable

_SMALLEST_BYTES = 512  # one page, of the smallest size that SQLite has
_COMPANIONS = ("-wal", "-shm")


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, and that is deleted afterwards."""
    handle, name = tempfile.mkstemp(".unfinished", f"{beside.name}.", beside.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *_COMPANIONS):
            Path(name + suffix).unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` if all goes well."""
    with scratch(path) as new:
        yield new
        new.replace(path)


def create(path: Path) -> None:
    """A new database is never empty, even for a moment, so that an empty file always means lost data."""
    with written_whole(path) as new, closing(sqlite3.connect(new)) as database:
        database.execute(f"PRAGMA user_version = {base.FORMAT}")


def is_lost(path: Path) -> bool:
    """Whether a database was here and its content is gone. SQLite would take it for a new one."""
    return path.stat().st_size < _SMALLEST_BYTES if path.exists() else Path(f"{path}-wal").exists()


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damage_in(database: sqlite3.Connection) -> str | None:
    """Reads every page, and gives the first fault."""
    try:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        verdict = str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def copy(source: Path, empty: Path) -> None:
    """Copies one moment of a sound database, which may be in use, into an empty file."""
    if not source.is_file() or is_lost(source):
        raise Unusable(f"{source} is {'empty' if source.is_file() else 'missing'}, so there is nothing to copy.")
    try:
        with closing(sqlite3.connect(source)) as database, closing(sqlite3.connect(empty)) as copied:
            database.backup(copied)
            copied.execute("PRAGMA journal_mode = DELETE")  # The copy is then one file, with no companions.
            base.check_format(copied.execute("PRAGMA user_version").fetchone()[0], str(source))
            if fault := damage_in(copied):
                raise Unusable(f"{source} is damaged ({fault}), so it wasn't copied.")
            if not copied.execute("SELECT 1 FROM sqlite_master WHERE name = 'parties'").fetchone():
                raise Unusable(f"{source} isn't a Waterskin database.")
    except sqlite3.Error as error:
        raise Unusable(f"Can't copy {source}: {error}.") from error


def is_in_use(path: Path) -> bool:
    """Whether a server has it open."""
    if not path.exists() or is_lost(path):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def move(source: Path, target: Path) -> None:
    """The companions go too, since they hold the latest writes and would spoil any other database of that name."""
    for suffix in ("", *_COMPANIONS):
        if (file := Path(f"{source}{suffix}")).exists():
            file.replace(f"{target}{suffix}")


def is_all_older(path: Path, record_format: int, party_format: int) -> bool:
    """Whether it holds parties, and none of them has been written in these formats yet."""
    current = (
        "SELECT 1 FROM (SELECT CAST(record AS TEXT) AS text FROM parties) WHERE CASE WHEN json_valid(text) THEN"
        " json_extract(text, '$.format') >= ? AND json_extract(text, '$.party.format') >= ? END"
    )
    query = f"SELECT EXISTS (SELECT 1 FROM parties WHERE id < '{base.NOT_A_PARTY}') AND NOT EXISTS ({current})"
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute(query, (record_format, party_format)).fetchone()[0])
    except sqlite3.Error:
        return False  # It is new or damaged, and opening the store deals with both.


def fingerprint(path: Path) -> str | None:
    """The same for databases that hold the same records. None if they can't be read."""
    digest = hashlib.sha256()
    try:
        with closing(sqlite3.connect(path)) as database:
            for row in database.execute("SELECT id, revision, record FROM parties ORDER BY id"):
                digest.update(repr(row).encode())
    except sqlite3.Error:
        return None
    return digest.hexdigest()


def count_parties(path: Path) -> int:
    with closing(sqlite3.connect(path)) as database:
        return int(database.execute("SELECT count(*) FROM parties WHERE id < ?", (base.NOT_A_PARTY,)).fetchone()[0])


def _code(error: sqlite3.Error) -> int:
    """The primary code, which is the low byte of an extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
