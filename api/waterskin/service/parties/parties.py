"""Making, reading, playing and removing parties."""

import asyncio

from msgspec import Struct

from waterskin.party import Party, read_party
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_id, new_seed
from waterskin.service.common.pagination import Page, Paging
from waterskin.service.core import journal, undo
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import Change, Reader, change_body, changed, play_request, stored_view, view_of
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.parties.tokens import FirstTokens, with_first_tokens
from waterskin.service.record import open_party, open_record
from waterskin.service.refusals import Busy, Damaged


class CreatedParty(Change):
    """A new party, and its tokens."""

    tokens: FirstTokens


class PartySummary(Struct):
    """A party in a list. If it can't be opened, `problem` says why and the other fields are null."""

    id: str
    name: str | None = None
    ruleset: str | None = None
    version: int | None = None
    hour: int | None = None
    day: int | None = None
    member_count: int | None = None
    problem: str | None = None


async def created(pool: Pool, draft: Draft) -> Answer:
    view = await view_of(pool, draft)
    return with_first_tokens(draft, 1, lambda tokens: change_body(view, [], draft.record.last_seq, tokens=tokens))


def _read_new(body: bytes) -> Party:
    return read_party(decode(body), new_seed())


class Parties:
    """Creates, reads, plays, undoes and removes stored parties."""

    def __init__(self, repository: PartyRepository, pool: Pool, for_reading: Pool) -> None:
        self._repository = repository
        self._pool = pool
        self._for_reading = for_reading

    async def create(self, call: Call) -> Answer:
        now = self._repository.clock()
        party_id = new_id(now)

        async def make() -> tuple[Draft, Answer]:
            draft = Draft.new(party_id, await self._pool.run(Cost(call.body), _read_new, call.body), now)
            return draft, await created(self._pool, draft)

        return await self._repository.create(party_id, call, make)

    async def list(self, paging: Paging) -> Page[PartySummary]:
        ids, found = await self._repository.store.parties(paging.after, paging.limit + 1), []
        for id in ids[: paging.limit]:
            await asyncio.sleep(0)  # so that a page of large parties lets others in
            if stored := (await self._repository.store.load(id)).record:
                found.append(_summary(id, stored))
        return Page(found, len(ids) > paging.limit)

    async def get(self, party_id: str, call: Call) -> Answer:
        record, role = await self._repository.read(party_id, call)
        call.check_version(record.version)
        view = await stored_view(self._for_reading, party_id, record.version, record.party, role != "player")
        return Answer(view, record.version)

    async def events(self, party_id: str, call: Call, after: int | None, limit: int) -> Answer:
        record, _ = await self._repository.read(party_id, call)
        return Answer(await journal.read_page(self._repository.store, party_id, record, after, limit))

    async def play(self, party_id: str, call: Call, reader: Reader) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await play_request(self._pool, draft, call.body, reader)
            return await changed(self._pool, draft)

        return await self._repository.change(party_id, call, edit)

    async def undo(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            past, from_hour = draft.record.history, _hour_unless_damaged(draft)
            index = undo.find(past, read(call.json(), undo.Undo), from_hour)
            if index is not None:
                count, to_version = len(past.marks) - index, past.marks[index].versions[-1]
                # If another writer has reused the snapshot's slot since, the commit fails and this runs again.
                snapshot = await self._repository.store.snapshot(party_id, undo.slot_of(past, index))
                if snapshot is None:
                    raise Busy("The party changed while it was being undone. Try again.")
                draft.restore(index, snapshot)
                day, hour = divmod(draft.party.hour, HOURS_IN_A_DAY)
                what = "the latest change" if count == 1 else f"{count} changes"
                text = f"The game master takes back {what}. It is hour {hour} of day {day + 1}."
                draft.tell("party.undone", text, changes=count, to_version=to_version, from_hour=from_hour)
            return await changed(self._pool, draft)

        return await self._repository.change(party_id, call, edit)

    async def remove(self, party_id: str, call: Call) -> Answer:
        return await self._repository.remove(party_id, call)


def _hour_unless_damaged(draft: Draft) -> int | None:
    """Undo doesn't need the present party, so it can rescue one that can't be opened."""
    try:
        return draft.party.hour
    except Damaged:
        return None


def _summary(party_id: str, stored: bytes) -> PartySummary:
    try:
        record = open_record(stored)
        party = open_party(record.party)
    except NotAllowed as refusal:
        return PartySummary(party_id, problem=str(refusal))
    day = party.hour // HOURS_IN_A_DAY
    return PartySummary(party_id, party.name, party.ruleset, record.version, party.hour, day, len(party.members))
