"""A world's own record, `~world-ID`, beside which the attachments of all its groups are stored."""

from typing import Self

import msgspec

from waterskin.party import Party
from waterskin.party.world import Settings, World, difference, settings_of
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.core.undo import DEPTH
from waterskin.service.record import FORMAT, WorldChange, WorldRecord, open_world
from waterskin.service.refusals import Damaged
from waterskin.store.base import NOT_A_PARTY, Store, Write


def key_of(world_id: str) -> str:
    return f"{NOT_A_PARTY}world-{world_id}"


class WorldDraft:
    """A world's record as it was loaded, with any changes that a commit will store."""

    def __init__(self, world_id: str, revision: int, record: WorldRecord) -> None:
        self.id, self.record, self.world = world_id, record, record.world
        self._revision = revision
        self._attachments: dict[str, bytes | None] = {}

    @classmethod
    def new(cls, world_id: str, party: Party, begun: int) -> Self:
        """It has that party's settings, and no groups yet."""
        world = World(settings_of(party), begun, begun)
        draft = cls(world_id, 0, WorldRecord(format=FORMAT, world=world, attachments=sorted(party.attachments)))
        draft.store(party.attachments)
        return draft

    @classmethod
    async def load(cls, store: Store, world_id: str) -> Self:
        stored = await store.load(key_of(world_id))
        if stored.record is None:
            raise Damaged
        return cls(world_id, stored.revision, open_world(stored.record))

    def change(self, changes: Settings, attachments: Attachments, by: str | None) -> None:
        """Only the group `by` can take it back. `attachments` are those that the world names from now on."""
        record = self.record
        before = self.world.change(changes)
        record.changes = [
            *record.changes[1 - DEPTH :],
            WorldChange(self.world.revision, by, before, record.attachments),
        ]
        record.attachments = sorted(attachments)
        self.store(attachments)

    def undo(self, party_id: str, party: Party, revision: int) -> bool:
        """A group has gone back to how it stood at that revision. This takes back its later changes, while each is
        the world's latest, and returns whether that was all of them.
        """
        record = self.record

        def is_undone(change: WorldChange) -> bool:
            return change.by == party_id and change.revision > revision

        while record.changes and is_undone(latest := record.changes[-1]):
            record.changes.pop()
            if latest.before is not None:
                self.world.change(latest.before)
                record.attachments = latest.attachments
                continue
            # The group founded the world, and has gone back to before then, when its own settings were the world.
            if changes := difference(self.world.settings, settings_of(party)):
                self.world.change(changes)
            record.attachments = sorted(party.attachments)
            record.changes.append(WorldChange(self.world.revision, party_id))
            return True
        standing = [change for change in record.changes if is_undone(change)]
        for change in standing:
            change.by = None
        return all(change.before is None for change in standing)

    def store(self, attachments: Attachments) -> None:
        for key in attachments.keys() - self.record.stored:
            self.record.stored.append(key)
            self._attachments[key] = attachments[key].encode()

    def drop_attachments_but(self, named_by_groups: set[str]) -> None:
        record = self.record
        kept = named_by_groups.union(record.attachments, *(change.attachments for change in record.changes))
        self._attachments |= dict.fromkeys(set(record.stored) - kept)
        record.stored = [key for key in record.stored if key in kept]

    def write(self) -> Write:
        """The world ends with its last group."""
        record = msgspec.json.encode(self.record) if self.record.parties else None
        return Write(key_of(self.id), self._revision, record, attachments=self._attachments if record else {})


async def leave_world(store: Store, world_id: str, party_id: str) -> list[Write]:
    """The writes to commit with a group's deletion, which a damaged world mustn't prevent."""
    try:
        draft = await WorldDraft.load(store, world_id)
    except Damaged:
        return []
    draft.record.parties = [each for each in draft.record.parties if each != party_id]
    return [draft.write()]
