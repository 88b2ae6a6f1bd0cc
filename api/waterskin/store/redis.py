"""Many tables' store, shared by any number of API processes and workers.

waterskin:format          the layout's version
waterskin:parties         every id, in a sorted set
waterskin:party:ID        a hash of `revision`, `record` and the snapshots by slot; a campaign's ID begins with ~
waterskin:party:ID:hold   the process that commits next; expires by itself
waterskin:journal:ID      a stream whose ids are `SEQ-0`
waterskin:staged:RANDOM   a journal that is being imported; expires by itself
waterskin:due:QUEUE       a sorted set of keys by time
waterskin:receipt:KEY     expires by itself
waterskin:receipts:ID     a party's receipts, scored by the bytes written up to each; expires by itself
"""

import logging
import math
import secrets
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

import msgspec
from redis import RedisError, ResponseError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from waterskin.store import base
from waterskin.store.base import Backlog, Receipt, Store, Stored, Unavailable, Unusable, Write
from waterskin.store.batching import Batcher
from waterskin.store.redis_trip import Command, round_trip

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3
_QUIET_SECONDS = 10
_STAGED_AT_ONCE, _STAGED_SECONDS = 2000, 600
_WANTED = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}

# KEYS are the parties. ARGV holds their revisions, the receipt's key, this process's name, the commands, and
# their binary values. Each argument has its cost, so the commands come as one MessagePack list, in which
# `true` stands for the next binary value. For the same reason, `EVENTS key first_seq events` is a command of our own.
# So are the two that keep a party's receipts in bounds.
# A `#!lua` line goes in front, so that a full Redis refuses the script before it starts, and not halfway.
_COMMIT = """
for i, key in ipairs(KEYS) do
    if (redis.call('HGET', key, 'revision') or '0') ~= ARGV[i] then return 0 end
end
if redis.call('EXISTS', ARGV[#KEYS + 1]) == 1 then return 0 end
local holder = KEYS[1] and redis.call('GET', KEYS[1] .. ':hold')
if holder then
    if holder ~= ARGV[#KEYS + 2] then return 0 end
    redis.call('DEL', KEYS[1] .. ':hold')
end
local function add_events(journal, seq, events)
    local at, event = 1
    while at <= #events do
        event, at = struct.unpack('>I4c0', events, at)
        redis.call('XADD', journal, string.format('%.0f-0', seq), 'e', event)
        seq = seq + 1
    end
end
local function drop_receipts(index, up_to)
    for _, key in ipairs(redis.call('ZRANGE', index, '-inf', up_to, 'BYSCORE')) do redis.call('UNLINK', key) end
    redis.call('ZREMRANGEBYSCORE', index, '-inf', up_to)
end
local function list_receipt(index, key, size, most)
    for _, oldest in ipairs(redis.call('ZRANGE', index, 0, 1)) do
        if redis.call('EXISTS', oldest) == 0 then redis.call('ZREM', index, oldest) end
    end
    local total = (redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2] or 0) + size
    redis.call('ZADD', index, string.format('%.0f', total), key)
    drop_receipts(index, string.format('%.0f', total - most))
end
local own = {EVENTS = add_events, DROP_RECEIPTS = drop_receipts, LIST_RECEIPT = list_receipt}
local at = #KEYS + 3
for _, command in ipairs(cmsgpack.unpack(ARGV[at])) do
    for i = 2, #command do
        if command[i] == true then
            at = at + 1
            command[i] = ARGV[at]
        end
    end
    if own[command[1]] then own[command[1]](unpack(command, 2)) else redis.call(unpack(command)) end
end
return 1
"""
_LEASE = """#!lua
local keys = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, key in ipairs(keys) do redis.call('ZADD', KEYS[1], ARGV[2], key) end
return keys
"""
_BACKLOG = """#!lua flags=no-writes
return {redis.call('ZCOUNT', KEYS[1], '-inf', ARGV[1]), redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')}
"""


def _check_password_is_whole(url: str) -> None:
    """A bare /, ? or # cuts a password in two, and redis-py may then take its first part for the host or the port."""
    parts = urlsplit(url)
    if parts.scheme != "unix" and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment:
        raise ValueError("The password runs on past the host.")


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(
            url,
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            # A commit sent twice would lose its own race, and so be applied again.
            retry=Retry(NoBackoff(), 0),
        )
        settings = self._redis.connection_pool.connection_kwargs
        # Making a connection dials nothing, but it refuses an unknown option now and not at the first command.
        self._redis.connection_pool.connection_class(**settings)
        self.where = "Redis at " + (settings.get("path") or f"{settings.get('host')}:{settings.get('port', 6379)}")
        # Channels are shared by all of a server's databases.
        self._channel = f"waterskin:changes:{settings.get('db', 0)}"
        self._name = secrets.token_hex(8)
        self._commands = Batcher[Command](self._send)

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            _check_password_is_whole(url)
            store = cls(url)
        except (ValueError, TypeError):
            raise Unusable(
                "That isn't a Redis address. Write it as redis://HOST:PORT/DATABASE. "
                "In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
            ) from None
        try:
            await store._check()
        except BaseException:
            await store.close()
            raise
        return store

    async def _check(self) -> None:
        try:
            version = str((await self._redis.info("server"))["redis_version"])
            if int(version.partition(".")[0]) < 7:
                raise Unusable(f"{self.where} is version {version}. Waterskin needs 7.0 or later.")
            if found := await self._redis.get("waterskin:format"):
                base.check_format(int(found), self.where)
            else:
                await self._redis.set("waterskin:format", base.FORMAT, nx=True)
            # Hosted services often keep CONFIG to themselves.
            with suppress(ResponseError):
                for name, value in (await self._redis.config_get(*_WANTED)).items():
                    if value != (wanted := _WANTED[str(name)]):
                        log.warning(
                            "%s has `%s %s`, and can lose writes. Set it to `%s`.", self.where, name, value, wanted
                        )
        except (RedisError, OSError) as error:
            raise Unusable(f"Can't use {self.where}: {str(error).rstrip('.')}. Start it, or mend --redis.") from error

    async def load(self, party: str, receipt: str | None = None) -> Stored:
        reading = self._commands.submit(("HMGET", f"waterskin:party:{party}", "revision", "record"))
        if receipt is None:
            revision, record = await reading
            return Stored(int(revision or 0), record)
        # The receipt is read second: if the record shows a commit, that commit's receipt is found.
        finding = self._commands.submit(("GET", f"waterskin:receipt:{receipt}"))
        try:
            revision, record = await reading
        finally:
            content = await finding
        return Stored(int(revision or 0), record, content)

    async def commit(self, writes: Sequence[Write], receipt: Receipt | None = None) -> bool:
        # A script isn't rolled back, so what a damaged journal can refuse comes first.
        commands = [command for write in writes for command in await self._journal_commands(write)]
        commands += [command for write in writes if not write.check_only for command in self._commands_for(write)]
        return await self._run(commands, writes, receipt)

    async def _run(self, commands: list[Command], writes: Sequence[Write] = (), receipt: Receipt | None = None) -> bool:
        parties = [f"waterskin:party:{write.party}" for write in writes]
        key = f"waterskin:receipt:{receipt.key}" if receipt else "waterskin:receipt:"
        if receipt:
            commands.append(("SET", key, receipt.content, "EX", base.RECEIPT_SECONDS))
            if receipt.party:
                index = f"waterskin:receipts:{receipt.party}"
                commands.append(("LIST_RECEIPT", index, key, receipt.size, base.RECEIPT_BYTES))
                commands.append(("EXPIRE", index, base.RECEIPT_SECONDS))
        # Removing a party is how room is made in a full Redis.
        flags = " flags=allow-oom" if writes and writes[0].record is None else ""
        script = "EVAL", f"#!lua{flags}{_COMMIT}", len(writes), *parties, *(write.revision for write in writes)
        return bool(await self._commands.submit((*script, key, self._name, *_packed(commands))))

    async def _journal_commands(self, write: Write) -> list[Command]:
        journal = f"waterskin:journal:{write.party}"
        if write.revision or len(write.events) <= _STAGED_AT_ONCE:
            return [_adding(journal, write.first_seq, write.events)] if write.events else []
        # An imported journal would stop Redis for seconds, so it is built aside in parts, and then moved into place.
        staged = f"waterskin:staged:{secrets.token_hex(8)}"
        for start in range(0, len(write.events), _STAGED_AT_ONCE):
            part = _adding(staged, write.first_seq + start, write.events[start : start + _STAGED_AT_ONCE])
            await self._run([part, ("EXPIRE", staged, _STAGED_SECONDS)])
        return [("RENAME", staged, journal), ("PERSIST", journal)]

    async def hold(self, party: str, seconds: float) -> bool:
        command = ("SET", f"waterskin:party:{party}:hold", self._name, "NX", "PX", math.ceil(1000 * seconds))
        return bool(await self._commands.submit(command))

    def _commands_for(self, write: Write) -> list[Command]:
        party, journal = f"waterskin:party:{write.party}", f"waterskin:journal:{write.party}"
        commands: list[Command] = [("PUBLISH", self._channel, write.party)]
        if write.record is None:
            commands += [("UNLINK", party, journal), ("ZREM", "waterskin:parties", write.party)]
            commands.append(("DROP_RECEIPTS", f"waterskin:receipts:{write.party}", "+inf"))
        else:
            commands.append(("HSET", party, "revision", write.revision + 1, "record", write.record))
            if not write.revision:
                commands.append(("ZADD", "waterskin:parties", 0, write.party))
        if write.snapshot:
            commands.append(("HSET", party, *write.snapshot))
        if write.events and write.keep_from > 1:
            commands.append(("XTRIM", journal, "MINID", f"{write.keep_from}-0"))
        for queue, key, at in write.due:
            index = f"waterskin:due:{queue}"
            commands.append(("ZREM", index, key) if at is None else ("ZADD", index, repr(at), key))
        return commands

    async def events(self, party: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        entries = await self._commands.submit(("XRANGE", f"waterskin:journal:{party}", after + 1, "+", "COUNT", limit))
        return [(int(id[:-2]), event) for id, (_, event) in entries]

    async def snapshot(self, party: str, slot: int) -> bytes | None:
        snapshot: bytes | None = await self._commands.submit(("HGET", f"waterskin:party:{party}", slot))
        return snapshot

    async def parties(self, after: str, limit: int) -> list[str]:
        between = f"({after}", f"({base.NOT_A_PARTY}"
        ids = await self._commands.submit(("ZRANGEBYLEX", "waterskin:parties", *between, "LIMIT", 0, limit))
        return [id.decode() for id in ids]

    async def lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        keys = await self._commands.submit(("EVAL", _LEASE, 1, f"waterskin:due:{queue}", now, until, limit))
        return [key.decode() for key in keys]

    async def soonest(self, queue: str, limit: int) -> list[str]:
        return [key.decode() for key in await self._commands.submit(("ZRANGE", f"waterskin:due:{queue}", 0, limit - 1))]

    async def backlog(self, queue: str, now: float) -> Backlog:
        waiting, oldest = await self._commands.submit(("EVAL", _BACKLOG, 1, f"waterskin:due:{queue}", now))
        return Backlog(waiting, float(oldest[1]) if waiting else None)

    async def changes(self) -> AsyncGenerator[str | None]:
        try:
            async with self._redis.pubsub() as listener:
                await listener.subscribe(self._channel)
                pinged = False
                while True:
                    if message := await listener.get_message(timeout=_QUIET_SECONDS):
                        pinged = False
                        if message["type"] != "pong":
                            yield message["data"].decode() if message["type"] == "message" else None
                    elif pinged:
                        raise TimeoutError("no answer to a ping")
                    else:
                        # A connection that died without a word looks just like a quiet one.
                        await listener.ping()
                        pinged = True
        except (RedisError, OSError) as error:
            raise _unavailable(error) from error

    async def ping(self) -> None:
        await self._commands.submit(("PING",))

    async def close(self) -> None:
        await self._commands.finish()
        await self._redis.aclose()

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            answers = await round_trip(self._redis.connection_pool, commands, TIMEOUT_SECONDS)
        except (RedisError, OSError) as error:
            raise _unavailable(error) from error
        return [_unavailable(answer) if isinstance(answer, Exception) else answer for answer in answers]


def _packed(commands: list[Command]) -> list[bytes]:
    """The commands as the script reads them. Redis's MessagePack has no binary type, so those values follow."""
    binary = [value for command in commands for value in command if type(value) is bytes]
    plain = [[type(value) is bytes or value for value in command] for command in commands]
    return [msgspec.msgpack.encode(plain), *binary]


def _adding(journal: str, first_seq: int, events: Sequence[bytes]) -> Command:
    return "EVENTS", journal, first_seq, b"".join(part for event in events for part in (len(event).to_bytes(4), event))


def _unavailable(error: Exception) -> Unavailable:
    return Unavailable(f"Redis isn't taking requests: {str(error)[:200].rstrip('.')}.")
