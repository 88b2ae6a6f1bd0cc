"""Export and import: a party, its journal and its schedule in one file, without credentials."""

import asyncio
from contextlib import ExitStack
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw

from waterskin.party import export_party
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.common.ids import new_id
from waterskin.service.common.locks import acquire_all
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.export_file import FORMAT, MOST_EVENTS, MOST_IMPORT_BYTES, read_export
from waterskin.service.parties.parties import created
from waterskin.service.record import Record, open_party
from waterskin.service.refusals import Busy
from waterskin.service.schedules.schedules import show_schedule

# So that every export can be imported, its oldest events are left out past this.
_MOST_BYTES = MOST_IMPORT_BYTES - 2**20
# An export is held in memory until it has been sent, so they take turns.
LARGE_EXPORTS_AT_ONCE = 4
PATIENCE_SECONDS = 30.0


class Exported(NamedTuple):
    body: bytes
    turn: ExitStack  # Close it when the body has been sent, to let the next export begin.


def _exported(packed: bytes, attachments: Attachments) -> bytes:
    return msgspec.json.encode(export_party(open_party(packed, attachments)))


class Transfer:
    """Exports a party to a file, and imports one."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool
        self._tenants: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._large = asyncio.Semaphore(LARGE_EXPORTS_AT_ONCE)

    async def export(self, party_id: str, call: Call) -> Exported:
        try:
            turn = await acquire_all(PATIENCE_SECONDS, *await self._locks_for(party_id, call))
        except TimeoutError:
            raise Busy("Other exports are still being sent. Try again in a moment.") from None
        with turn:
            return Exported(await self._file(party_id, call), turn.pop_all())

    async def _locks_for(self, party_id: str, call: Call) -> list[asyncio.Lock | asyncio.Semaphore]:
        """A tenant has one export at a time, so it can never take every place for a large one."""
        record, _ = await self._repository.read(party_id, call)
        tenant = self._tenants.setdefault(record.tenant(party_id), asyncio.Lock())
        small = record.last_seq - record.first_kept() < journal.PAGE and Cost(party=record.party).small
        return [tenant] if small else [tenant, self._large]

    async def _file(self, party_id: str, call: Call) -> bytes:
        record, attachments, _ = await self._repository.read_whole(party_id, call)
        schedule = record.schedule and show_schedule(record.schedule)
        party = await self._pool.run(Cost(party=record.party), _exported, bytes(record.party), attachments)
        events = await self._journal(party_id, record, _MOST_BYTES - len(party))
        return msgspec.json.encode({"format": FORMAT, "party": Raw(party), "schedule": schedule, "events": events})

    async def _journal(self, party_id: str, record: Record, room: int) -> list[Raw]:
        newest_first: list[Raw] = []
        async for entries in journal.newest_first(self._repository.store, party_id, record, "gm"):
            for entry in entries:
                if (room := room - len(entry.event) - 1) < 0 or len(newest_first) == MOST_EVENTS:
                    return newest_first[::-1]
                newest_first.append(entry.event)
        return newest_first[::-1]

    async def import_party(self, call: Call) -> Answer:
        now = self._repository.clock()
        party_id = new_id(now)

        async def make() -> tuple[Draft, Answer]:
            found = await self._pool.run(Cost(call.body), read_export, call.body, now)
            draft = Draft.new(party_id, found.party, now)
            draft.record.first_seq, draft.record.last_seq = found.first_seq, found.first_seq - 1
            draft.add_numbered(found.events)
            draft.set_schedule(found.schedule)
            return draft, await created(self._pool, draft)

        return await self._repository.create(party_id, call, make)
