"""Lists of parties: all of a server's, and a campaign's."""

import asyncio
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Name
from waterskin.rules.model.companies import roll_call
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.service.common.ids import time_of
from waterskin.service.common.moments import moment
from waterskin.service.common.pagination import Page, Paging
from waterskin.service.core import characters
from waterskin.service.core.calls import Call
from waterskin.service.core.repository import PartyRepository
from waterskin.service.record import open_record, open_without_attachments


class PartySearch(Paging, kw_only=True):
    external_id: Annotated[Name | None, Meta(description="Only the parties with a member who has this.")] = None


class MemberSummary(Struct):
    """A member in a list."""

    id: str
    name: str
    external_id: str | None
    alive: bool


class PartySummary(Struct):
    """A party in a list. If it can't be opened, `problem` says why and the other fields are null."""

    id: str
    name: str | None = None
    ruleset: str | None = None
    version: int | None = None
    hour: int | None = None
    day: int | None = None
    member_count: int | None = None
    roll_call: Annotated[str | None, Meta(description="Who is in it, such as `Ayla, Bren and 40 sailors`.")] = None
    problem: str | None = None
    created_at: datetime | None = None
    campaign: Annotated[str | None, Meta(description="The same for parties that are linked, and else null.")] = None
    world: Annotated[str | None, Meta(description="The same for parties that share a world, and else null.")] = None
    members: Annotated[
        list[MemberSummary] | None,
        Meta(description="All of a linked party's, or those that `external_id` found. Null in the plain list."),
    ] = None


class Listing:
    """Lists and searches parties."""

    def __init__(self, repository: PartyRepository) -> None:
        self._repository = repository
        self._store = repository.store

    async def all(self, paging: Paging) -> Page[PartySummary]:
        ids = await self._store.parties(paging.after, paging.limit + 1)
        found = await self._summaries(ids[: paging.limit])
        for each in found:
            each.members = None
        return Page(found, len(ids) > paging.limit)

    async def search(self, search: PartySearch) -> Page[PartySummary]:
        if search.external_id is None:
            return await self.all(search)
        found: list[PartySummary] = []
        for id in await characters.parties_with(self._store, search.external_id):
            for each in await self._summaries([id] if id > search.after and len(found) <= search.limit else []):
                each.members = [member for member in each.members or () if member.external_id == search.external_id]
                found += [each] if each.members else []
        return Page(found[: search.limit], len(found) > search.limit)

    async def linked(self, party_id: str, call: Call, paging: Paging) -> Page[PartySummary]:
        _, campaign, caller = await self._repository.admit(party_id, call)
        linked = filter(caller.sees, campaign.record.parties) if campaign else [party_id]
        ids = [id for id in sorted(linked) if id > paging.after]
        return Page(await self._summaries(ids[: paging.limit]), len(ids) > paging.limit)

    async def _summaries(self, ids: list[str]) -> list[PartySummary]:
        found = []
        for id in ids:
            await asyncio.sleep(0)  # so that a page of large parties lets others in
            if stored := (await self._store.load(id)).record:
                found.append(_summary(id, stored))
        return found


def _summary(party_id: str, stored: bytes) -> PartySummary:
    try:
        record = open_record(stored)
        party = open_without_attachments(record.party)
    except NotAllowed as refusal:
        return PartySummary(party_id, problem=str(refusal))
    return PartySummary(
        id=party_id,
        name=party.name,
        ruleset=party.ruleset,
        version=record.version,
        hour=party.hour,
        day=party.hour // HOURS_IN_A_DAY,
        member_count=len(party.members),
        roll_call=roll_call(party.members),
        created_at=moment(time_of(party_id)),
        campaign=record.campaign,
        world=record.world,
        members=[MemberSummary(each.id, each.name, each.external_id, each.alive) for each in party.members],
    )
