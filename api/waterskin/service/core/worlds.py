"""Keeping linked groups in one world. A change is committed with every group, so reads and ticks never load it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from waterskin.party import Event, Party
from waterskin.party.event_types import new_event
from waterskin.party.storage import copy
from waterskin.party.world import Settings, World, difference, follow, is_sheltered, settings_of
from waterskin.rules.model.event import PublicPart
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.common.ids import new_id
from waterskin.service.core.calls import Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.groups import other_groups
from waterskin.service.core.playing import Reader, play_request
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.core.repository import PartyRepository
from waterskin.service.core.world_draft import WorldDraft, key_of
from waterskin.service.record import WorldChange
from waterskin.service.refusals import Damaged
from waterskin.store.base import Write

_KEPT = "The world stays as it is, because another group has changed it since."


def _followed(party: Party, world: World, revision: int, attachments: Attachments) -> tuple[Party, list[Event]]:
    party = copy(party)
    return party, follow(party, world, revision, attachments)


def found_world(drafts: Sequence[Draft], party: Party) -> WorldDraft:
    """Gives these groups a new world, with that party's settings. The caller commits it."""
    world = WorldDraft.new(new_id(drafts[0].now), party, 1 + max(draft.record.followed for draft in drafts))
    for draft in drafts:
        world.record.parties.append(draft.id)
        world.store(draft.attachments)
        draft.join_world(world.id, world.world.revision)
    return world


class Worlds:
    """Plays, undoes and splits the groups that share a world."""

    def __init__(self, repository: PartyRepository, pool: Pool) -> None:
        self._repository = repository
        self._pool = pool

    async def play(self, draft: Draft, call: Call, reader: Reader) -> None:
        """Plays a game master's request, and makes any change to the world hold for every group."""
        world, version = None, draft.record.version

        async def settings() -> Settings:
            nonlocal world
            world = await self._load(draft)
            return world.world.settings

        told = await play_request(self._pool, draft, call.body, reader, settings if draft.record.world else None)
        if world and told.world_changes:
            await self._change(world, told.world_changes, draft, call, undoable=draft.record.version != version)

    async def after_split(self, draft: Draft, new: Draft) -> None:
        """Puts the new, linked group in the world of the one that it left, which begins now if there is none."""
        if draft.record.world:
            world = await self._load(draft)
            world.record.parties.append(new.id)
            new.join_world(world.id, draft.record.followed)
        else:
            world = await self._found([draft, new], draft.party)
            world.record.changes.append(WorldChange(world.world.revision, draft.id))
        for mark in new.record.history.marks:
            mark.followed = new.record.followed
        draft.other_writes.append(world.write())

    async def after_merge(self, draft: Draft, was: Party, other: Draft, call: Call) -> None:
        """Newcomers from another world add what this one lacked, such as an atlas, and replace nothing in it."""
        if draft.record.world in (None, other.record.world):
            return
        changes = difference(settings_of(was), settings_of(draft.party))
        if brought := {key: value for key, value in changes.items() if value is not None}:
            world = await self._load(draft)
            if added := world.world.lacks(brought):
                await self._change(world, added, draft, call, undoable=True)
            if added != brought:
                await self._follow(draft, world, 0, draft.attachments, silently=True)

    async def after_undo(self, draft: Draft, call: Call) -> None:
        """Takes back the group's own latest changes to the world, and brings the restored groups up to date."""
        restored = [each for each in (draft, *draft.others) if each.record.world]
        for world_id in dict.fromkeys(each.record.world for each in restored):
            groups = [each for each in restored if each.record.world == world_id]
            world = await self._load(groups[0])
            revision = world.world.revision
            if all(each.record.followed == revision for each in groups):
                continue
            for each in groups:
                if not world.undo(each.id, each.party, each.record.followed):
                    kept = new_event(each.party.hour, "world.kept", _KEPT)
                    kept.public = PublicPart()  # The change may have been a secret one.
                    each.add_events([kept])
            await self._spread(world, draft, call, groups, everybody=world.world.revision != revision)

    async def choose(self, draft: Draft, call: Call) -> None:
        """Makes this group's world that of the whole campaign, unless they all share one already."""
        groups = [draft, *await other_groups(self._repository, draft, call)]
        old = {each.record.world for each in groups}
        if len(groups) == 1 or (len(old) == 1 and await self._is_sound(draft)):
            return
        revisions, party = [each.record.followed for each in groups], draft.party
        world = await self._found(groups, party)
        for each, revision in zip(groups, revisions, strict=True):
            each.tell("world.shared", f"The groups now share the world of {party.name}.")
            if each is not draft:
                each.follow_world(structs.replace(each.party, sheltered=is_sheltered(each.party, party)), revision)
                await self._follow(each, world, revision, party.attachments)
        for key in (key_of(world_id) for world_id in old if world_id):
            draft.other_writes.append(Write(key, (await self._repository.store.load(key)).revision, None))
        draft.other_writes.append(world.write())

    async def _load(self, draft: Draft) -> WorldDraft:
        assert draft.record.world
        try:
            return await WorldDraft.load(self._repository.store, draft.record.world)
        except Damaged:
            await self._repository.check_unchanged(draft)
            raise NotAllowed(
                "The world that these groups share is damaged. `POST …/share-world` gives them this group's."
            ) from None

    async def _is_sound(self, draft: Draft) -> bool:
        with suppress(Damaged):
            return bool(draft.record.world and await WorldDraft.load(self._repository.store, draft.record.world))
        return False

    async def _found(self, drafts: Sequence[Draft], party: Party) -> WorldDraft:
        """The attachments that only their snapshots name move into the world too."""
        older: Attachments = {}
        for each in drafts:
            older |= await self._repository.attachments.load(each.id, each.record, each.record.attachments_kept())
        world = found_world(drafts, party)
        world.store(older)
        return world

    async def _change(self, world: WorldDraft, changes: Settings, draft: Draft, call: Call, *, undoable: bool) -> None:
        world.change(changes, draft.attachments, draft.id if undoable else None)
        draft.record.followed = world.world.revision
        await self._spread(world, draft, call, [], everybody=True)

    async def _spread(
        self, world: WorldDraft, draft: Draft, call: Call, restored: list[Draft], *, everybody: bool
    ) -> None:
        others = await other_groups(self._repository, draft, call, world.record.parties) if everybody else restored
        groups = [each for each in dict.fromkeys([draft, *others]) if each.record.world == world.id]
        attachments = draft.attachments
        if restored:
            attachments = await self._repository.attachments.load(draft.id, groups[0].record, world.record.attachments)
            if len(attachments) < len(world.record.attachments):
                await self._repository.check_unchanged(draft)
                raise Damaged
        for each in groups:
            # A damaged group holds up nobody. It follows when an undo has rescued it.
            with suppress(Damaged):
                await self._follow(each, world, each.record.followed, attachments, silently=each in restored)
        if len(groups) == len(world.record.parties):
            world.drop_attachments_but({key for each in groups for key in each.record.attachments_kept()})
        draft.other_writes.append(world.write())

    async def _follow(
        self, draft: Draft, world: WorldDraft, revision: int, attachments: Attachments, *, silently: bool = False
    ) -> None:
        if revision == world.world.revision:
            return
        was, new = draft.party, [text for key, text in attachments.items() if key not in draft.attachments]
        cost = Cost(body=max(new, key=len, default=""), party=draft.record.party)
        try:
            party, events = await self._pool.run(cost, _followed, was, world.world, revision, attachments)
            draft.follow_world(party, world.world.revision)
        except (NotAllowed, TooMuch) as refusal:
            raise NotAllowed(f"{was.name} shares this world, and can't take that change. {refusal}") from None
        draft.add_events(() if silently else events)
