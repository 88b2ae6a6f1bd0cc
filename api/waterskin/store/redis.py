"""Many tables' store, shared by any number of API processes and workers.

waterskin:format          the layout's version
waterskin:parties         every id, in a sorted set
waterskin:party:ID        a hash of `revision`, `record`, the snapshots by slot, and `attachment:HASH`;
                          a campaign's ID begins with ~
waterskin:party:ID:hold   the process that commits next; expires by itself
waterskin:journal:ID      a stream whose ids are `SEQ-0`
waterskin:staged:RANDOM   a journal that is being imported or repaired; expires by itself
waterskin:due:QUEUE       a sorted set of keys by time
waterskin:receipt:KEY     expires by itself
waterskin:receipts:ID     a party's receipts, scored by the bytes written up to each; expires by itself
waterskin:joint-commits   a stream of the latest commits that changed several records, for a backup that is running
waterskin:restoring       set while a restore is unfinished, to the file that holds what it replaces
"""

import asyncio
import math
import secrets
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from redis import RedisError, ResponseError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError

from waterskin.store import base, redis_checks, redis_scripts
from waterskin.store.base import Backlog, Receipt, Store, Stored, Unavailable, Unusable, Write
from waterskin.store.batching import Batcher
from waterskin.store.redis_scripts import Command

TIMEOUT_SECONDS = 3
JOINT_COMMITS = "waterskin:joint-commits"
RESTORING = "waterskin:restoring"
ATTACHMENT = "attachment:"
_JOINT_COMMITS_KEPT = 10_000
_QUIET_SECONDS = 10
_STAGED_AT_ONCE, _STAGED_SECONDS = 2000, 600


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
        self._running_channel = f"waterskin:running:{settings.get('db', 0)}"
        self._name = secrets.token_hex(8)
        self._commands = Batcher[Command](self._send)

    @classmethod
    async def open(
        cls, url: str, purpose: Literal["serve", "back up", "restore"] = "serve", allow_unsafe: bool = False
    ) -> Self:
        try:
            _check_password_is_whole(url)
            store = cls(url)
        except (ValueError, TypeError):
            raise Unusable(
                "That isn't a Redis address. Write it as redis://HOST:PORT/DATABASE. "
                "In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
            ) from None
        try:
            await store._check(purpose, allow_unsafe)
        except BaseException as error:
            await store.close()
            if isinstance(error, RedisError | OSError):
                raise store._unusable(error) from error
            raise
        return store

    async def _check(self, purpose: str, allow_unsafe: bool) -> None:
        info = await self._redis.info()
        redis_checks.check_kind(info, self.where)
        if found := await self._redis.get("waterskin:format"):
            base.check_format(int(found), self.where)
        if purpose != "restore" and await self._redis.exists(RESTORING):
            raise Unusable(f"A restore into {self.where} is unfinished. Run `waterskin restore` again.")
        if purpose == "back up":
            return
        await redis_checks.check_keeps_writes(self._redis, info, self.where, allow_unsafe)
        if purpose == "restore":
            if (await self._redis.pubsub_numsub(self._running_channel))[0][1]:
                raise Unusable(f"Waterskin is running on {self.where}. Stop every server and worker, and then restore.")
            return
        await self._redis.eval(redis_scripts.READY, 0, self._channel)
        async with self._redis.pubsub() as listener:
            await listener.subscribe(self._channel, self._running_channel)
            await listener.get_message(timeout=TIMEOUT_SECONDS)
        if not found:
            await self._redis.set("waterskin:format", base.FORMAT, nx=True)

    def _unusable(self, error: Exception) -> Unusable:
        advice = "Start it, or mend --redis."
        if isinstance(error, NoPermissionError):
            advice = "Give the user its keys and channels: ACL SETUSER NAME ~waterskin:* ~rq:* &waterskin:* +@all"
        elif isinstance(error, ResponseError):
            advice = "Mend Redis's settings, or --redis."
        return Unusable(f"Can't use {self.where}: {reason_for(error)}. {advice}")

    @asynccontextmanager
    async def announced(self) -> AsyncGenerator[None]:
        """Shows a restore that this process is running, by a subscription that ends even if the process is killed."""
        subscribed = asyncio.Event()

        async def stay_subscribed() -> None:
            while True:
                with suppress(Unavailable):
                    async with aclosing(self._listen(self._running_channel)) as messages:
                        async for _ in messages:
                            subscribed.set()
                subscribed.set()
                await asyncio.sleep(1)

        task = asyncio.create_task(stay_subscribed())
        try:
            await subscribed.wait()
            yield
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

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
        commands = [command for write in writes for command in await self._journal_commands(write)]
        changing = [write for write in writes if not write.check_only]
        commands += [command for write in changing for command in self._commands_for(write)]
        if len(changing) > 1:
            ids = " ".join(write.party for write in changing)
            commands.append(("XADD", JOINT_COMMITS, "MAXLEN", "~", _JOINT_COMMITS_KEPT, "*", "ids", ids))
        while isinstance(outcome := await self._run(commands, writes, receipt), bytes):
            ahead = next(write for write in writes if outcome.decode() == f"waterskin:journal:{write.party}")
            commands = await self._without_uncommitted_events(ahead) + commands
        return bool(outcome)

    async def _run(
        self, commands: list[Command], writes: Sequence[Write] = (), receipt: Receipt | None = None
    ) -> int | bytes:
        commands = list(commands)
        parties = [f"waterskin:party:{write.party}" for write in writes]
        key = f"waterskin:receipt:{receipt.key}" if receipt else "waterskin:receipt:"
        if receipt:
            commands.append(("SET", key, receipt.content, "EX", base.RECEIPT_SECONDS))
            if receipt.party:
                index = f"waterskin:receipts:{receipt.party}"
                commands.append(("LIST_RECEIPT", index, key, receipt.size, base.RECEIPT_BYTES))
                commands.append(("EXPIRE", index, base.RECEIPT_SECONDS))
        # Removing a party is how room is made in a full Redis.
        script = redis_scripts.COMMIT_EVEN_IF_FULL if writes and writes[0].record is None else redis_scripts.COMMIT
        checks = *parties, *(write.revision for write in writes), key, self._name, self._channel
        outcome: int | bytes = await self._commands.submit(
            ("EVAL", script, len(writes), *checks, *redis_scripts.packed(commands))
        )
        return outcome

    async def _journal_commands(self, write: Write) -> list[Command]:
        journal = f"waterskin:journal:{write.party}"
        if write.revision or len(write.events) <= _STAGED_AT_ONCE:
            return [_adding(journal, write.first_seq, write.events)] if write.events else []
        return await self._staged(journal, write.first_seq, write.events)

    async def _without_uncommitted_events(self, write: Write) -> list[Command]:
        """Release 0.1.0 could store a commit's events and then fail. A stream can't go back, so it is built anew."""
        journal, kept = f"waterskin:journal:{write.party}", list[tuple[int, bytes]]()
        while page := await self.events(write.party, kept[-1][0] if kept else 0, _STAGED_AT_ONCE):
            kept += page
        events = [event for seq, event in kept if seq < write.first_seq]
        return await self._staged(journal, kept[0][0], events) if events else [("UNLINK", journal)]

    async def _staged(self, journal: str, first_seq: int, events: Sequence[bytes]) -> list[Command]:
        """A long journal would stop Redis for seconds, so it is built aside in parts. The commands move it in place."""
        staged = f"waterskin:staged:{secrets.token_hex(8)}"
        for start in range(0, len(events), _STAGED_AT_ONCE):
            part = _adding(staged, first_seq + start, events[start : start + _STAGED_AT_ONCE])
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
        for key, content in write.attachments.items():
            field = ATTACHMENT + key
            commands.append(("HDEL", party, field) if content is None else ("HSET", party, field, content))
        if write.events and write.keep_from > 1:
            commands.append(("XTRIM", journal, "MINID", f"{write.keep_from}-0"))
        for queue, key, at in write.due:
            index = f"waterskin:due:{queue}"
            commands.append(("ZREM", index, key) if at is None else ("ZADD", index, repr(at), key))
        return commands

    async def events(self, party: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        entries = await self._commands.submit(("XRANGE", f"waterskin:journal:{party}", after + 1, "+", "COUNT", limit))
        return [(int(id[:-2]), fields[b"e"]) for id, fields in entries]

    async def snapshot(self, party: str, slot: int) -> bytes | None:
        snapshot: bytes | None = await self._commands.submit(("HGET", f"waterskin:party:{party}", slot))
        return snapshot

    async def attachment(self, party: str, key: str) -> bytes | None:
        content: bytes | None = await self._commands.submit(("HGET", f"waterskin:party:{party}", ATTACHMENT + key))
        return content

    async def parties(self, after: str, limit: int, before: str = base.NOT_A_PARTY) -> list[str]:
        between = f"({after}", f"({before}"
        ids = await self._commands.submit(("ZRANGEBYLEX", "waterskin:parties", *between, "LIMIT", 0, limit))
        return [id.decode() for id in ids]

    async def lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        keys = await self._commands.submit(
            ("EVAL", redis_scripts.LEASE, 1, f"waterskin:due:{queue}", now, until, limit)
        )
        return [key.decode() for key in keys]

    async def soonest(self, queue: str, limit: int) -> list[str]:
        return [key.decode() for key in await self._commands.submit(("ZRANGE", f"waterskin:due:{queue}", 0, limit - 1))]

    async def backlog(self, queue: str, now: float) -> Backlog:
        waiting, oldest = await self._commands.submit(("EVAL", redis_scripts.BACKLOG, 1, f"waterskin:due:{queue}", now))
        return Backlog(waiting, float(oldest[1]) if waiting else None)

    def changes(self) -> AsyncGenerator[str | None]:
        return self._listen(self._channel)

    async def _listen(self, channel: str) -> AsyncGenerator[str | None]:
        try:
            async with self._redis.pubsub() as listener:
                await listener.subscribe(channel)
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
        await self._commands.submit(("EVAL", redis_scripts.READY, 0, self._channel))

    async def close(self) -> None:
        await self._commands.finish()
        await self._redis.aclose()

    async def _send(self, commands: list[Command]) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            answers = await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError) as error:
            raise _unavailable(error) from error
        return [_unavailable(answer) if isinstance(answer, Exception) else answer for answer in answers]


def _adding(journal: str, first_seq: int, events: Sequence[bytes]) -> Command:
    return "EVENTS", journal, first_seq, b"".join(part for event in events for part in (len(event).to_bytes(4), event))


def _unavailable(error: Exception) -> Unavailable:
    return Unavailable(f"Redis isn't taking requests: {reason_for(error)}.")


def reason_for(error: Exception) -> str:
    """Without the place in the script, which Redis adds to a script's error."""
    return str(error).partition(" script: ")[0][:200].rstrip(".")
