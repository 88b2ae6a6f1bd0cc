"""One table's store: a single file, with nothing else to install."""

import asyncio
import logging
import math
import os
import secrets
import sqlite3
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from waterskin.store import base, sqlite_file
from waterskin.store.base import Backlog, Receipt, Store, Stored, Unavailable, Unusable, Write
from waterskin.store.batching import Batcher

log = logging.getLogger(__name__)

_Change: TypeAlias = Callable[[], Any]

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS parties (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS events (party TEXT, seq INTEGER, event BLOB NOT NULL, PRIMARY KEY (party, seq));
CREATE TABLE IF NOT EXISTS snapshots (party TEXT, slot INTEGER, snapshot BLOB NOT NULL, PRIMARY KEY (party, slot));
CREATE TABLE IF NOT EXISTS attachments (party TEXT, hash TEXT, content BLOB NOT NULL, PRIMARY KEY (party, hash));
CREATE TABLE IF NOT EXISTS receipts (key TEXT PRIMARY KEY, expires REAL NOT NULL, content BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS receipts_by_age ON receipts (expires);
CREATE TABLE IF NOT EXISTS party_receipts (
    key TEXT PRIMARY KEY, party TEXT NOT NULL, bytes_so_far INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS receipts_by_party ON party_receipts (party, bytes_so_far);
CREATE TRIGGER IF NOT EXISTS unlist_receipt AFTER DELETE ON receipts BEGIN
    DELETE FROM party_receipts WHERE key = old.key;
END;
CREATE TABLE IF NOT EXISTS due (queue TEXT, key TEXT, at REAL NOT NULL, PRIMARY KEY (queue, key)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS due_by_time ON due (queue, at);
CREATE TABLE IF NOT EXISTS holds (party TEXT PRIMARY KEY, holder TEXT NOT NULL, until REAL NOT NULL);
PRAGMA user_version = {base.FORMAT};
COMMIT;
"""
_LOCK_WAIT_SECONDS = 2
_POLL_SECONDS = 0.25
_RESTORE = "Stop the server, and run `waterskin restore` with a backup."


class SqliteStore(Store):
    """Reads take microseconds and never wait under WAL, so they run in place. Writes share a thread and a flush."""

    def __init__(self, path: Path) -> None:
        self.where, self._path = str(path), path
        self._damage: str | None = None
        connect = partial(
            sqlite3.connect, path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        opened = ExitStack()
        try:
            self._writer = opened.enter_context(closing(connect()))
            base.check_format(self._writer.execute("PRAGMA user_version").fetchone()[0], str(path))
            self._writer.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {SCHEMA}")
            self._reader = opened.enter_context(closing(connect()))
            if fault := sqlite_file.damage_in(self._writer):
                self._note_damage(fault)
            self._connections = opened.pop_all()
        except sqlite3.Error as error:
            damaged = sqlite_file.is_damage(error)
            advice = "Run `waterskin restore` with a backup." if damaged else "Choose another folder with --data."
            raise Unusable(f"Can't use {path}: {error}. {advice}") from error
        finally:
            opened.close()
        self._file = path.stat()
        self._name = secrets.token_hex(8)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._changes = Batcher[_Change](lambda changes: self._on_thread(partial(self._transact, changes)))
        self._listeners: set[asyncio.Queue[str | None]] = set()

    async def load(self, party: str, receipt: str | None = None) -> Stored:
        # This is one statement, so that the record and the receipt are of the same moment.
        (row,) = self._read(
            "SELECT coalesce(revision, 0), record, (SELECT content FROM receipts WHERE key = ? AND expires > ?)"
            " FROM (SELECT 1) LEFT JOIN parties ON id = ?",
            (receipt, time.time(), party),
        )
        return Stored(*row)

    async def commit(self, writes: Sequence[Write], receipt: Receipt | None = None) -> bool:
        if not await self._changes.submit(partial(self._commit, writes, receipt)):
            return False
        for listener in self._listeners:
            for write in writes:
                if not write.check_only:
                    listener.put_nowait(write.party)
        return True

    async def hold(self, party: str, seconds: float) -> bool:
        return bool(await self._changes.submit(partial(self._hold, party, seconds)))

    async def events(self, party: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        await asyncio.sleep(0)  # so that paging through a long journal lets others in
        query = "SELECT seq, event FROM events WHERE party = ? AND seq > ? ORDER BY seq LIMIT ?"
        return self._read(query, (party, after, limit))

    async def snapshot(self, party: str, slot: int) -> bytes | None:
        rows = self._read("SELECT snapshot FROM snapshots WHERE party = ? AND slot = ?", (party, slot))
        return rows[0][0] if rows else None

    async def attachment(self, party: str, key: str) -> bytes | None:
        rows = self._read("SELECT content FROM attachments WHERE party = ? AND hash = ?", (party, key))
        return rows[0][0] if rows else None

    async def parties(self, after: str, limit: int, before: str = base.NOT_A_PARTY) -> list[str]:
        query = "SELECT id FROM parties WHERE id > ? AND id < ? ORDER BY id LIMIT ?"
        return [id for (id,) in self._read(query, (after, before, limit))]

    async def lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        if not self._read("SELECT 1 FROM due WHERE queue = ? AND at <= ? LIMIT 1", (queue, now)):
            return []
        keys: list[str] = await self._changes.submit(partial(self._lease, queue, now, until, limit))
        return keys

    async def soonest(self, queue: str, limit: int) -> list[str]:
        return [key for (key,) in self._read("SELECT key FROM due WHERE queue = ? ORDER BY at LIMIT ?", (queue, limit))]

    async def backlog(self, queue: str, now: float) -> Backlog:
        return Backlog(*self._read("SELECT count(*), min(at) FROM due WHERE queue = ? AND at <= ?", (queue, now))[0])

    async def changes(self) -> AsyncGenerator[str | None]:
        listener: asyncio.Queue[str | None] = asyncio.Queue()
        self._listeners.add(listener)
        watcher = asyncio.create_task(self._watch_other_processes(listener))
        try:
            while True:
                yield await listener.get()
        finally:
            watcher.cancel()
            self._listeners.discard(listener)

    async def ping(self) -> None:
        self._check_file()
        self._read("SELECT 1 FROM parties LIMIT 1", ())
        if self._damage:
            raise Unavailable(self._damage)

    async def close(self) -> None:
        await self._changes.finish()
        self._thread.shutdown()
        self._connections.close()

    def _check_file(self) -> None:
        """SQLite answers from its cache and its log, and so would go on as if nothing had happened."""
        path = self._path
        if not (path.exists() and os.path.samestat(path.stat(), self._file)) or sqlite_file.is_lost(path):
            raise Unavailable(f"The data file has been emptied, removed or replaced. {_RESTORE}")

    def _note_damage(self, fault: str) -> None:
        """The server isn't ready from now on. It still serves what it can read, so that sound parties can be saved."""
        if not self._damage:
            self._damage = f"The data file is damaged ({fault}). Export the parties that still open. {_RESTORE}"
            log.error("%s", self._damage)

    def _failure(self, doing: str, error: sqlite3.Error) -> Unavailable:
        if sqlite_file.is_damage(error):
            self._note_damage(str(error))
        return Unavailable(f"The data file can't be {doing}: {error}.")

    def _read(self, query: str, values: tuple[Any, ...]) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure("read", error) from error

    async def _on_thread(self, work: _Change) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise self._failure("written", error) from error

    async def _watch_other_processes(self, listener: asyncio.Queue[str | None]) -> None:
        seen = None
        while True:
            try:
                # This number moves only when another connection has written.
                version = await self._on_thread(lambda: self._writer.execute("PRAGMA data_version").fetchone())
            except Unavailable:
                version = None
            if version != seen:
                seen = version
                listener.put_nowait(None)
            await asyncio.sleep(_POLL_SECONDS)

    # The rest runs on the writer's thread.

    def _transact(self, changes: list[_Change]) -> list[Any]:
        self._check_file()
        try:
            with self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                self._writer.execute("DELETE FROM receipts WHERE expires <= ?", (time.time(),))
                return [change() for change in changes]
        except sqlite3.OperationalError:
            raise  # The database is full or locked, which fails every write in the batch.
        except sqlite3.DatabaseError as error:
            # Damage to one party's rows mustn't fail those that happen to share its flush.
            if len(changes) > 1:
                return [self._transact([change])[0] for change in changes]
            return [self._failure("written", error)]

    def _commit(self, writes: Sequence[Write], receipt: Receipt | None) -> bool:
        run = self._writer.execute
        for write in writes:
            (revision,) = run("SELECT revision FROM parties WHERE id = ?", (write.party,)).fetchone() or (0,)
            if revision != write.revision:
                return False
        hold = writes and run("SELECT holder, until FROM holds WHERE party = ?", (writes[0].party,)).fetchone()
        if hold and hold[0] != self._name and hold[1] > time.time():
            return False
        if receipt:
            values = (receipt.key, time.time() + base.RECEIPT_SECONDS, receipt.content)
            if not run("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?)", values).rowcount:
                return False
            if receipt.party:
                self._list_receipt(receipt.party, receipt)
        if hold:
            run("DELETE FROM holds WHERE party = ?", (writes[0].party,))
        for write in writes:
            if not write.check_only:
                self._write(write)
        return True

    def _list_receipt(self, party: str, receipt: Receipt) -> None:
        run = self._writer.execute
        (before,) = run("SELECT max(bytes_so_far) FROM party_receipts WHERE party = ?", (party,)).fetchone()
        so_far = (before or 0) + receipt.size
        run("INSERT INTO party_receipts VALUES (?, ?, ?)", (receipt.key, party, so_far))
        self._drop_receipts(party, so_far - base.RECEIPT_BYTES)

    def _drop_receipts(self, party: str, up_to: float) -> None:
        listed = "SELECT key FROM party_receipts WHERE party = ? AND bytes_so_far <= ?"
        self._writer.execute(f"DELETE FROM receipts WHERE key IN ({listed})", (party, up_to))

    def _hold(self, party: str, seconds: float) -> int:
        run, now = self._writer.execute, time.time()
        run("DELETE FROM holds WHERE until <= ?", (now,))
        return run("INSERT OR IGNORE INTO holds VALUES (?, ?, ?)", (party, self._name, now + seconds)).rowcount

    def _write(self, write: Write) -> None:
        run, party = self._writer.execute, write.party
        if write.record is None:
            run("DELETE FROM parties WHERE id = ?", (party,))
            run("DELETE FROM events WHERE party = ?", (party,))
            run("DELETE FROM snapshots WHERE party = ?", (party,))
            run("DELETE FROM attachments WHERE party = ?", (party,))
            self._drop_receipts(party, math.inf)
        elif write.revision:
            run("UPDATE parties SET revision = revision + 1, record = ? WHERE id = ?", (write.record, party))
        else:
            run("INSERT INTO parties VALUES (?, 1, ?)", (party, write.record))
        if write.events:
            # Events that lie beyond the record were never committed. They can come in with a backup of Redis.
            run("DELETE FROM events WHERE party = ? AND seq >= ?", (party, write.first_seq))
            rows = ((party, seq, event) for seq, event in enumerate(write.events, write.first_seq))
            self._writer.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
            run("DELETE FROM events WHERE party = ? AND seq < ?", (party, write.keep_from))
        if write.snapshot:
            run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (party, *write.snapshot))
        for key, content in write.attachments.items():
            if content is None:
                run("DELETE FROM attachments WHERE party = ? AND hash = ?", (party, key))
            else:
                run("INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)", (party, key, content))
        for due in write.due:
            if due.at is None:
                run("DELETE FROM due WHERE queue = ? AND key = ?", (due.queue, due.key))
            else:
                run("INSERT OR REPLACE INTO due VALUES (?, ?, ?)", due)

    def _lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        query = "SELECT key FROM due WHERE queue = ? AND at <= ? ORDER BY at LIMIT ?"
        keys = [key for (key,) in self._writer.execute(query, (queue, now, limit))]
        self._writer.executemany("UPDATE due SET at = ? WHERE queue = ? AND key = ?", ((until, queue, k) for k in keys))
        return keys
