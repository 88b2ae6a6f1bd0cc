"""Export and import: a party or a whole campaign in one file, with journals and schedules but, without credentials."""

import asyncio
from contextlib import ExitStack
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw

from waterskin.party import export_party
from waterskin.party.world import settings_of
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.common.ids import new_id
from waterskin.service.common.locks import acquire_all
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.core.worlds import found_world
from waterskin.service.parties.export_file import (
    CAMPAIGN_FORMAT,
    FORMAT,
    MOST_EVENTS,
    MOST_IMPORT_BYTES,
    Imported,
    read_export,
)
from waterskin.service.parties.parties import created
from waterskin.service.record import Record, open_party
from waterskin.service.refusals import Busy, Damaged, NoSuchParty
from waterskin.service.schedules.schedules import show_schedule

# So that every export can be imported, its oldest events are left out past this.
_MOST_BYTES = MOST_IMPORT_BYTES - 2**20
# An export is held in memory until it has been sent, so they take turns.
LARGE_EXPORTS_AT_ONCE = 4
PATIENCE_SECONDS = 30.0
_MOST_READINGS = 20


class Exported(NamedTuple):
    body: bytes
    turn: ExitStack  # Close it when the body has been sent, to let the next export begin.


class _Group(NamedTuple):
    id: str
    record: Record
    attachments: Attachments


def _exported(packed: bytes, attachments: Attachments, written: set[str]) -> bytes:
    """An attachment that an earlier group in the file has is left out."""
    party = open_party(packed, attachments)
    party.attachments = {key: text for key, text in attachments.items() if key not in written}
    return msgspec.json.encode(export_party(party))


def _events_in(group: _Group) -> int:
    return group.record.last_seq - group.record.first_kept() + 1


def _cut_short(left_out: int) -> str:
    return (
        f"The file is full, so it leaves out {counted(left_out, 'old line')} of the journal. "
        "Everything else is in it, and the party itself still has those lines."
    )


def _drafts_of(groups: list[Imported], party_id: str, now: float) -> list[Draft]:
    drafts: list[Draft] = []
    for index, found in enumerate(groups):
        # Ids sort by age, so this keeps the groups in the file's order.
        draft = Draft.new(new_id(now + index / 500) if index else party_id, found.party, now)
        draft.record.first_seq, draft.record.last_seq = found.first_seq, found.first_seq - 1
        draft.add_numbered(found.events)
        draft.set_schedule(found.schedule)
        if drafts:
            drafts[0].link(draft)
            drafts[0].others.append(draft)
            draft.record.origin = party_id
        drafts.append(draft)
    return drafts


def _share_worlds(groups: list[Imported], drafts: list[Draft]) -> None:
    """Each group holds its world's settings, so the world is made anew from the group that has the most of them."""
    for name in dict.fromkeys(found.world for found in groups if found.world):
        sharing = [draft for draft, found in zip(drafts, groups, strict=True) if found.world == name]
        fullest = max((draft.party for draft in sharing), key=lambda party: len(settings_of(party)))
        drafts[0].other_writes.append(found_world(sharing, fullest).write())


class Transfer:
    """Exports a party to a file, and imports one."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool
        self._tenants: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._large = asyncio.Semaphore(LARGE_EXPORTS_AT_ONCE)

    async def export(self, party_id: str, call: Call, *, campaign: bool = False) -> Exported:
        try:
            turn = await acquire_all(PATIENCE_SECONDS, *await self._locks_for(party_id, call, campaign))
        except TimeoutError:
            raise Busy("Other exports are still being sent. Try again in a moment.") from None
        with turn:
            groups = await self._campaign(party_id, call) if campaign else [await self._group(party_id, call)]
            return Exported(await self._file(groups), turn.pop_all())

    async def _locks_for(self, party_id: str, call: Call, campaign: bool) -> list[asyncio.Lock | asyncio.Semaphore]:
        """A tenant has one export at a time, so it can never take every place for a large one."""
        record, _ = await self._repository.read(party_id, call)
        tenant = self._tenants.setdefault(record.tenant(party_id), asyncio.Lock())
        small = record.last_seq - record.first_kept() < journal.PAGE and Cost(party=record.party).small
        return [tenant] if small and not (campaign and record.campaign) else [tenant, self._large]

    async def _group(self, party_id: str, call: Call) -> _Group:
        record, attachments, _ = await self._repository.read_whole(party_id, call)
        return _Group(party_id, record, attachments)

    async def _other_group(self, party_id: str, call: Call) -> _Group | None:
        """None if it has been deleted. A file that left a damaged group out would pass for the whole campaign."""
        try:
            return await self._group(party_id, call)
        except (Damaged, NoSuchParty):
            if (await self._repository.store.load(party_id)).record is None:
                return None
            raise NotAllowed("Another group is damaged. Delete it, or export each group without `campaign`.") from None

    async def _campaign(self, party_id: str, call: Call) -> list[_Group]:
        """This group and then the others, as they stood at one moment, so that nobody is in two of them or in none."""
        seen = None
        for _ in range(_MOST_READINGS):
            campaign = (await self._repository.admit(party_id, call)).campaign
            others = [id for id in campaign.record.parties if id != party_id] if campaign else []
            found = await asyncio.gather(self._group(party_id, call), *(self._other_group(id, call) for id in others))
            groups = [each for each in found if each]
            versions = [(each.id, each.record.version) for each in groups]
            if versions == seen:
                return groups
            seen = versions
        raise Busy("The campaign kept changing while it was being exported. Try again in a moment.")

    async def _file(self, groups: list[_Group]) -> bytes:
        parties, written = [], set[str]()
        for _, record, attachments in groups:
            cost = Cost(party=record.party)
            parties.append(await self._pool.run(cost, _exported, bytes(record.party), attachments, written))
            written = written | attachments.keys()
        if (room := _MOST_BYTES - sum(map(len, parties))) < 0:
            raise TooMuch(f"An export may take {MOST_IMPORT_BYTES // 2**20} MiB. Export the groups one at a time.")
        journals, left_out = await self._journals(groups, room)
        parts: list[dict[str, Any]] = []
        for (party_id, record, _), party in zip(groups, parties, strict=True):
            schedule = record.schedule and show_schedule(record.schedule)
            world = {"world": record.world} if len(groups) > 1 else {}
            parts.append({"party": Raw(party), "schedule": schedule, "events": journals[party_id]} | world)
        first, *linked = parts
        file = {"format": CAMPAIGN_FORMAT, **first, "linked": linked} if linked else {"format": FORMAT, **first}
        return msgspec.json.encode(file | ({"warnings": [_cut_short(left_out)]} if left_out else {}))

    async def _journals(self, groups: list[_Group], room: int) -> tuple[dict[str, list[Raw]], int]:
        """By group, and how many events didn't fit. The shortest go first, and leave their spare room to the rest."""
        journals: dict[str, list[Raw]] = {}
        for party_id, record, _ in sorted(groups, key=_events_in):
            journals[party_id] = events = await self._journal(party_id, record, room // (len(groups) - len(journals)))
            room -= sum(map(len, events)) + len(events)
        return journals, sum(map(_events_in, groups)) - sum(map(len, journals.values()))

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
            groups = await self._pool.run(Cost(call.body), read_export, call.body, now)
            drafts = _drafts_of(groups, party_id, now)
            _share_worlds(groups, drafts)
            return drafts[0], await created(self._pool, drafts[0])

        return await self._repository.create(party_id, call, make)
