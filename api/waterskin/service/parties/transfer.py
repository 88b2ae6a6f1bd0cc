"""Export and import: a party, its journal and its schedule in one file, without credentials."""

import msgspec
from msgspec import Raw

from waterskin.party import export_party
from waterskin.service.common.ids import new_id
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call, answer
from waterskin.service.core.draft import Draft
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.export_file import FORMAT, MOST_IMPORT_BYTES, read_export
from waterskin.service.parties.parties import created
from waterskin.service.record import Record, open_party
from waterskin.service.schedules.schedules import show_schedule

# So that every export can be imported, its oldest events are left out past this.
_MOST_BYTES = MOST_IMPORT_BYTES - 2**20


def _exported(packed: bytes) -> bytes:
    return msgspec.json.encode(export_party(open_party(packed)))


class Transfer:
    """Exports a party to a file, and imports one."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def export(self, party_id: str, call: Call) -> Answer:
        record, _ = await self._repository.read(party_id, call)
        schedule = record.schedule and show_schedule(record.schedule)
        party = await self._pool.run(Cost(party=record.party), _exported, bytes(record.party))
        events = await self._journal(party_id, record, _MOST_BYTES - len(party))
        return answer({"format": FORMAT, "party": Raw(party), "schedule": schedule, "events": events})

    async def _journal(self, party_id: str, record: Record, room: int) -> list[Raw]:
        newest_first: list[Raw] = []
        async for entries in journal.newest_first(self._repository.store, party_id, record, "gm"):
            for entry in entries:
                if (room := room - len(entry.event) - 1) < 0:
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
