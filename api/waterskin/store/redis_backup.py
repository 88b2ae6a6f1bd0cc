"""Copying all of Redis's parties to a SQLite file and back, so that both stores have one kind of backup."""

import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from redis import Redis, RedisError, ResponseError

from waterskin.store import base
from waterskin.store.base import Unusable
from waterskin.store.redis import ATTACHMENT, JOINT_COMMITS, RESTORING, reason_for
from waterskin.store.sqlite import SCHEMA

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 60  # A party's whole journal comes in one answer.
_AT_ONCE = 2000
# A full Redis refuses a plain SET, and a restore may be what makes room in it.
_SET_EVEN_IF_FULL = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], ARGV[1])"


class _Party(msgspec.Struct):
    format: int


class _Record(msgspec.Struct):
    format: int
    party: _Party


class RedisBackup:
    """Use it on a Redis that `RedisStore.open` has accepted."""

    def __init__(self, url: str) -> None:
        self._redis: Any = Redis.from_url(url, protocol=2, socket_timeout=_TIMEOUT_SECONDS)

    def has_been_used(self) -> bool:
        return bool(self._redis.exists("waterskin:format"))

    def is_all_older(self, record_format: int, party_format: int) -> bool:
        """Whether it holds parties, and none of them has been written in these formats yet."""
        found = False
        for id, _ in self._redis.zscan_iter("waterskin:parties"):
            # Damaged parties are passed over, as are the records that aren't parties.
            with suppress(ResponseError, msgspec.DecodeError):
                record = msgspec.json.decode(self._redis.hget(b"waterskin:party:" + id, "record") or b"", type=_Record)
                if record.format >= record_format and record.party.format >= party_format:
                    return False
                found = True
        return found

    def unfinished_restore(self) -> str | None:
        """The note that a restore left, if it was cut short."""
        note: bytes | None = self._redis.get(RESTORING)
        return None if note is None else note.decode()

    def copy_to(self, empty: Path) -> None:
        """It is safe while servers run. Due times are left out, since a restore works them out from the records.

        Each party is read at one moment. Those that were split, merged or otherwise committed together meanwhile are
        read again, so that the copy has both sides of such a commit or neither.
        """
        with closing(sqlite3.connect(empty)) as file:
            file.executescript(SCHEMA)
            seen = next((id for id, _ in self._redis.xrevrange(JOINT_COMMITS, count=1)), b"0")
            waiting = {id.decode() for id, _ in self._redis.zscan_iter("waterskin:parties", count=_AT_ONCE)}
            while waiting:
                self._copy_party(waiting.pop(), file)
                for id, commit in self._redis.xrange(JOINT_COMMITS, b"(" + seen):
                    seen = id
                    waiting.update(commit[b"ids"].decode().split())
            file.commit()

    def _read_party(self, party: str) -> tuple[Any, Any, Any]:
        """A full Redis refuses MULTI, so the revision shows whether the three parts are of one moment."""
        key = f"waterskin:party:{party}"
        while True:
            reading = self._redis.pipeline(transaction=False).hgetall(key).xrange(f"waterskin:journal:{party}")
            reading.zrange(f"waterskin:receipts:{party}", 0, -1, withscores=True).hget(key, "revision")
            answers = reading.execute(raise_on_error=False)
            fields, events, receipts, revision = (_unless_damaged(each, party) for each in answers)
            if fields.get(b"revision") == (revision or None):
                return fields, events, receipts

    def _copy_party(self, party: str, file: sqlite3.Connection) -> None:
        fields, events, receipts = self._read_party(party)
        file.execute("DELETE FROM receipts WHERE key IN (SELECT key FROM party_receipts WHERE party = ?)", (party,))
        for table, column in (("parties", "id"), ("events", "party"), ("snapshots", "party"), ("attachments", "party")):
            file.execute(f"DELETE FROM {table} WHERE {column} = ?", (party,))
        if b"record" not in fields:
            return
        revision, record = int(fields.pop(b"revision")), fields.pop(b"record")
        file.execute("INSERT INTO parties VALUES (?, ?, ?)", (party, revision, record))
        for field in [field for field in fields if field.startswith(ATTACHMENT.encode())]:
            row = party, field.decode().removeprefix(ATTACHMENT), fields.pop(field)
            file.execute("INSERT INTO attachments VALUES (?, ?, ?)", row)
        file.executemany("INSERT INTO snapshots VALUES (?, ?, ?)", ((party, int(n), s) for n, s in fields.items()))
        file.executemany("INSERT INTO events VALUES (?, ?, ?)", ((party, int(id[:-2]), e[b"e"]) for id, e in events))

        reading = self._redis.pipeline(transaction=False)
        for key, _ in receipts:
            reading.get(key).ttl(key)
        found = reading.execute()
        for (key, so_far), content, seconds in zip(receipts, found[::2], found[1::2], strict=True):
            if content is not None:
                name = key.decode().removeprefix("waterskin:receipt:")
                file.execute("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?)", (name, time.time() + seconds, content))
                file.execute("INSERT OR REPLACE INTO party_receipts VALUES (?, ?, ?)", (name, party, int(so_far)))

    def replace_with(self, backup: Path, note: str) -> None:
        """Until it is done, no server starts or commits, and `unfinished_restore` gives the note."""
        self._redis.eval(_SET_EVEN_IF_FULL, 1, RESTORING, note)
        deleting = self._redis.pipeline(transaction=False)
        for key in self._redis.scan_iter("waterskin:*", count=_AT_ONCE):
            if key != RESTORING.encode() and len(deleting.delete(key)) >= _AT_ONCE:
                deleting.execute()
        deleting.execute()
        writing = self._redis.pipeline(transaction=False)
        with closing(sqlite3.connect(backup)) as file:
            for command in _commands_to_load(file):
                if len(writing.execute_command(*command)) >= _AT_ONCE:
                    writing.execute()
        writing.execute()
        self._redis.delete(RESTORING)

    def close(self) -> None:
        self._redis.close()


@contextmanager
def connected(url: str, where: str) -> Iterator[RedisBackup]:
    try:
        with closing(RedisBackup(url)) as redis:
            yield redis
    except RedisError as error:
        raise Unusable(f"{where} failed: {reason_for(error)}. Mend that, and run this again.") from error
    except sqlite3.Error as error:
        raise Unusable(f"Can't copy the parties of {where}: {error}.") from error


def _unless_damaged(answer: Any, party: str) -> Any:
    """One damaged key mustn't keep every other party from being backed up."""
    if not isinstance(answer, ResponseError):
        return answer
    if "WRONGTYPE" not in str(answer):
        raise answer
    log.warning("A part of party %s is damaged, and is left out of the backup.", party)
    return {}


def _commands_to_load(file: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    yield "SET", "waterskin:format", base.FORMAT
    for party, revision, record in file.execute("SELECT id, revision, record FROM parties"):
        yield "HSET", f"waterskin:party:{party}", "revision", revision, "record", record
        yield "ZADD", "waterskin:parties", 0, party
    for party, slot, snapshot in file.execute("SELECT party, slot, snapshot FROM snapshots"):
        yield "HSET", f"waterskin:party:{party}", slot, snapshot
    for party, key, content in file.execute("SELECT party, hash, content FROM attachments"):
        yield "HSET", f"waterskin:party:{party}", ATTACHMENT + key, content
    for party, seq, event in file.execute("SELECT party, seq, event FROM events ORDER BY party, seq"):
        yield "XADD", f"waterskin:journal:{party}", f"{seq}-0", "e", event
    for queue, key, at in file.execute("SELECT queue, key, at FROM due"):
        yield "ZADD", f"waterskin:due:{queue}", repr(at), key
    now = time.time()
    receipts = "SELECT key, expires, content, party, bytes_so_far FROM receipts LEFT JOIN party_receipts USING (key)"
    for key, expires, content, party, so_far in file.execute(f"{receipts} WHERE expires > ?", (now,)):
        yield "SET", f"waterskin:receipt:{key}", content, "EX", math.ceil(expires - now)
        if party:
            yield "ZADD", f"waterskin:receipts:{party}", so_far, f"waterskin:receipt:{key}"
            yield "EXPIRE", f"waterskin:receipts:{party}", base.RECEIPT_SECONDS
