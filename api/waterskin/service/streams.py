"""Following journals live. A process listens to the store once, and reads each change once for all its readers."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Literal, NamedTuple, TypeAlias

from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.auth.access import Credential, caller_among
from waterskin.service.auth.campaigns import CampaignDraft, key_of, tokens_of
from waterskin.service.core import journal
from waterskin.service.core.calls import Call
from waterskin.service.core.journal import Entry
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import Record, Token, existing_record
from waterskin.service.refusals import Busy, NoSuchParty
from waterskin.store.base import NOT_A_PARTY, Store, Unavailable

HEARTBEAT_SECONDS = 15.0
MOST_READERS = 5000
_PAGE = 200
_RECONNECT_SECONDS = 0.5

Ending: TypeAlias = Literal["deleted", "revoked"]


class _Loaded(NamedTuple):
    record: Record
    tokens: list[Token]


class _Channel:
    """What the readers of one party share. Each pulls at its own pace, so a slow one piles nothing up."""

    def __init__(self, store: Store, party_id: str) -> None:
        self._store, self._party_id = store, party_id
        self.readers = 0
        self.changed = asyncio.Event()
        self.campaign_key: str | None = None  # A linked party's tokens are revoked there.
        self._loaded: asyncio.Task[_Loaded] | None = None
        self._pages: dict[tuple[Viewer, int], asyncio.Task[list[Entry]]] = {}

    def wake(self) -> None:
        self.changed.set()
        self.changed, self._loaded, self._pages = asyncio.Event(), None, {}

    def join(self) -> None:
        self.readers += 1
        self._loaded = None  # The new reader's token may be newer than the cached record.

    async def loaded(self) -> _Loaded:
        self._loaded = self._loaded or asyncio.create_task(self._load())
        try:
            return await asyncio.shield(self._loaded)
        except Unavailable:
            self._loaded = None
            raise

    async def entries(self, record: Record, viewer: Viewer, after: int) -> list[Entry]:
        pages, key = self._pages, (viewer, after)
        if key not in pages:
            reading = journal.read_entries(self._store, self._party_id, record, viewer, after, _PAGE)
            pages[key] = asyncio.create_task(reading)
            pages[key].add_done_callback(lambda _: pages.pop(key))
        return await asyncio.shield(pages[key])

    async def _load(self) -> _Loaded:
        record = existing_record(await self._store.load(self._party_id))
        # This is set before the campaign is read, so that no change to it is missed.
        self.campaign_key = record.campaign and key_of(record.campaign)
        return _Loaded(record, tokens_of(record, await CampaignDraft.of(self._store, record)))


class Streams:
    """Hands each party's new events to whoever is following its journal."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository
        self._channels: dict[str, _Channel] = {}
        self._listener: asyncio.Task[None] | None = None
        self._closed = False
        self.readers = 0

    async def start_of(self, party_id: str, call: Call, after: int | None) -> int:
        """Checks the request while it can still be refused, and gives the `seq` after which its stream starts."""
        record, _ = await self._repository.read(party_id, call)
        if self._closed or self.readers >= MOST_READERS:
            raise Busy("This server can't take another stream now. Try again in a moment.")
        if after is None:
            return record.last_seq
        journal.check_kept(record, after)
        # A cursor past the end is from before a backup was restored. Waiting for it would skip events.
        return min(after, record.last_seq)

    async def follow(self, party_id: str, credential: Credential, after: int) -> AsyncGenerator[list[Entry] | Ending]:
        """Entries as they come, and an empty list as a heartbeat.

        It outlasts an outage of the store, and ends when the reader may read no more. It then says why, which
        tells the reader nothing of a party that they couldn't read a moment ago.
        """
        self._listener = self._listener or asyncio.create_task(self._listen())
        channel = self._channels.setdefault(party_id, _Channel(self._repository.store, party_id))
        channel.join()
        self.readers += 1
        clock = asyncio.get_running_loop().time
        beat_at = clock() + HEARTBEAT_SECONDS
        try:
            while not self._closed:
                changed = channel.changed  # This is taken before reading, so that no change is missed.
                try:
                    record, tokens = await channel.loaded()
                    if (caller := caller_among(tokens, credential)) is None:
                        yield "revoked"
                        return
                    if not caller.sees(party_id):
                        return  # Their member has moved to another group, as they are told when they reconnect.
                    if after < record.last_seq:
                        if not (entries := await channel.entries(record, caller.viewer, after)):
                            return
                        yield entries
                        after = entries[-1].seq
                        continue
                    look_at = beat_at
                except Unavailable:
                    look_at = clock() + _RECONNECT_SECONDS
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(look_at):
                        await changed.wait()
                if clock() >= beat_at:
                    yield []
                    beat_at = clock() + HEARTBEAT_SECONDS
        except NoSuchParty:
            yield "deleted"
        except Refusal:
            return  # The reader is told why when it reconnects.
        finally:
            self.readers -= 1
            channel.readers -= 1
            if not channel.readers:
                del self._channels[party_id]

    async def close(self) -> None:
        self._closed = True
        self._wake(None)
        if self._listener:
            self._listener.cancel()
            with suppress(asyncio.CancelledError):
                await self._listener

    async def _listen(self) -> None:
        while True:
            with suppress(Unavailable):
                async with aclosing(self._repository.store.changes()) as changes:
                    async for party_id in changes:
                        self._wake(party_id)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _wake(self, party_id: str | None) -> None:
        if party_id is None:
            for channel in self._channels.values():
                channel.wake()
        elif party_id.startswith(NOT_A_PARTY):
            for channel in self._channels.values():
                if channel.campaign_key == party_id:
                    channel.wake()
        elif party_id in self._channels:
            self._channels[party_id].wake()
