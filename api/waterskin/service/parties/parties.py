"""Making, reading, playing and removing parties."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from waterskin.party import Event, Party, read_action
from waterskin.party.building import build_party
from waterskin.party.edits import find_member
from waterskin.party.engine import actions_of
from waterskin.party.permissions import Actor, Forbidden
from waterskin.party.scene import PartyScene
from waterskin.party.secrets import seed_warnings
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import MemberRight
from waterskin.service.common.bodies import decode
from waterskin.service.common.ids import new_id, new_seed
from waterskin.service.core import allowances, journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.playing import (
    Change,
    Reader,
    change_body,
    changed,
    events_of,
    play_request,
    stored_view,
    view_of,
)
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.core.worlds import Worlds
from waterskin.service.parties.tokens import FirstTokens, with_first_tokens
from waterskin.service.parties.undoing import obstacle, take_back
from waterskin.service.record import open_without_attachments


class CreatedParty(Change):
    """A new party, and its tokens."""

    tokens: FirstTokens
    warnings: Annotated[list[str], Meta(description="For whoever made it. They aren't in the journal.")] = []


class Offer(NamedTuple):
    """The types of action that a caller may take on a party. A member's token is held to its member and rights."""

    ruleset: str
    supplies: str
    types: list[str]
    actor: Actor | None = None
    rights: dict[str, MemberRight] = {}


async def created(pool: Pool, draft: Draft, events: Sequence[Raw] = ()) -> Answer:
    view = await view_of(pool, draft)
    # These warnings stay out of the journal, where they would tell players that guessing is worth their while.
    warnings = seed_warnings(draft.party)
    return with_first_tokens(
        draft, 1, lambda tokens: change_body(view, events, draft.record.last_seq, tokens=tokens, warnings=warnings)
    )


def _read_new(body: bytes) -> tuple[Party, list[Event]]:
    return build_party(decode(body), new_seed())


class _Members(Struct):
    members: list[Raw]


def _member_in(view: bytes, packed: bytes, typed: str) -> bytes:
    """Cuts one member out of the party as its viewer reads it."""
    scene = PartyScene(open_without_attachments(packed))
    return bytes(msgspec.json.decode(view, type=_Members).members[scene.members.index(find_member(scene, typed))])


class Parties:
    """Creates, reads, plays, undoes and removes stored parties."""

    def __init__(self, repository: PartyRepository, pool: Pool, for_reading: Pool) -> None:
        self._repository = repository
        self._pool = pool
        self._for_reading = for_reading
        self._worlds = Worlds(repository, pool)

    async def create(self, call: Call) -> Answer:
        now = self._repository.clock()
        party_id = new_id(now)

        async def make() -> tuple[Draft, Answer]:
            party, warnings = await self._pool.run(Cost(call.body), _read_new, call.body)
            draft = Draft.new(party_id, party, now)
            draft.add_events(warnings)
            return draft, await created(self._pool, draft, events_of(draft))

        return await self._repository.create(party_id, call, make)

    async def get(self, party_id: str, call: Call) -> Answer:
        record, attachments, caller = await self._repository.read_whole(party_id, call)
        call.check_version(record.version)
        view = await stored_view(self._for_reading, party_id, record, attachments, caller.viewer)
        return Answer(view, record.version)

    async def member(self, party_id: str, typed: str, call: Call) -> Answer:
        record, attachments, caller = await self._repository.read_whole(party_id, call)
        view = await stored_view(self._for_reading, party_id, record, attachments, caller.viewer)
        return Answer(
            await self._for_reading.run(Cost(party=record.party), _member_in, view, bytes(record.party), typed)
        )

    async def events(self, party_id: str, call: Call, search: journal.Search) -> Answer:
        record, caller = await self._repository.read(party_id, call)
        if search.member:
            # Somebody who has left is still in the journal, and is found there by their id.
            with suppress(NotAllowed):
                search = search._replace(
                    member=PartyScene(open_without_attachments(record.party)).member(search.member).id
                )
        store = self._repository.store
        refusal = await obstacle(store, record) if caller.viewer == "gm" else None
        return Answer(await journal.read_page(store, party_id, record, caller.viewer, search, refusal))

    async def play(self, party_id: str, call: Call, reader: Reader) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await self._worlds.play(draft, call, reader)
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def act(self, party_id: str, call: Call) -> Answer:
        """Any action of the party's, or for a member's token those within its rights."""

        async def edit(draft: Draft) -> Answer:
            if draft.caller.viewer == "gm":
                await self._worlds.play(draft, call, read_action)
            elif actor := draft.caller.actor_in(party_id):
                allowances.check(draft.record, actor.member, draft.now)
                await play_request(self._pool, draft, call.body, actor.read_action)
                allowances.spend(draft.record, actor.member, len(draft.events), draft.now)
            else:
                raise Forbidden("This token's member is in another party now. `/v1/whoami` says which.")
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def offer(self, party_id: str, call: Call) -> Offer:
        record, caller = await self._repository.read(party_id, call)
        party = open_without_attachments(record.party)
        ruleset, kind = party.ruleset, party.supplies.info.id
        if actor := caller.actor_in(party_id):
            rights = actor.rights(party)
            return Offer(ruleset, kind, list(rights), actor, rights)
        return Offer(ruleset, kind, [*actions_of(ruleset, kind)] if caller.viewer == "gm" else [])

    async def undo(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await take_back(self._repository, draft, call)
            await self._worlds.after_undo(draft, call)
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def share_world(self, party_id: str, call: Call) -> Answer:
        async def edit(draft: Draft) -> Answer:
            await self._worlds.choose(draft, call)
            return await changed(self._pool, draft, call)

        return await self._repository.change(party_id, call, edit)

    async def remove(self, party_id: str, call: Call) -> Answer:
        return await self._repository.remove(party_id, call)
