"""A change in the making. Nothing is stored until the repository commits it, all at once."""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Raw

from waterskin.party import Event, Party
from waterskin.party.event_types import new_event
from waterskin.party.storage import pack_apart, reopen_like
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.attachments import Attachments
from waterskin.service.auth.access import ADMIN, Admitted
from waterskin.service.auth.campaigns import CampaignDraft, tokens_of
from waterskin.service.common.compression import compress
from waterskin.service.core import characters, journal, member_tokens, typed_phrases, undo
from waterskin.service.record import (
    DELIVERIES,
    MOST_PARTY_BYTES,
    OWED,
    TICKS,
    History,
    Record,
    Regrouped,
    Schedule,
    Token,
    Webhook,
    open_party,
)
from waterskin.service.refusals import Damaged
from waterskin.store.base import Due, Stored, Write

T = TypeVar("T")

_encode = msgspec.json.Encoder().encode


class Draft:
    """One party's record as it was loaded, with the changes, events and due times that a commit will store."""

    def __init__(self, party_id: str, revision: int, stored: bytes | None, record: Record, now: float) -> None:
        self.id = party_id
        self.record = record
        self.now = now
        self.caller = ADMIN  # The service's own work has every right, and no name.
        self.body = b""  # This is the request's, if it holds an action.
        self.campaign: CampaignDraft | None = None
        self.attachments: Attachments = {}  # The party's, which the repository loads.
        self.events: list[bytes] = []
        self.others: list[Draft] = []  # parties that are committed with this one
        self.other_writes: list[Write] = []  # of records that are no party's, and are committed with it too
        self.revision, self._stored = revision, stored
        self._loaded_party, self._loaded_version = record.party, record.version
        # Once the party's attachments change, these are the hashes that the store has, and the texts that it had.
        self._stored_attachments: set[str] | None = None
        self._loaded_attachments: Attachments = {}
        self._joined_world = False
        self._party: Party | None = None
        self._snapshot: tuple[int, bytes] | None = None
        self._due: dict[tuple[str, str], float | None] = {}

    @classmethod
    def new(cls, party_id: str, party: Party, now: float) -> Self:
        draft = cls(party_id, 0, None, Record(version=1, history=History([1]), party=Raw(pack_apart(party))), now)
        reopen_like(party, draft.record.party)
        draft._party = party
        draft._take_attachments(party)
        return draft

    @classmethod
    def for_caller(cls, party_id: str, stored: Stored, admitted: Admitted, now: float) -> Self:
        draft = cls(party_id, stored.revision, stored.record, admitted.record, now)
        draft.campaign, draft.caller = admitted.campaign, admitted.caller
        return draft

    @property
    def tokens(self) -> list[Token]:
        """Change the list in place."""
        return tokens_of(self.record, self.campaign)

    @property
    def _by_player(self) -> bool:
        return self.caller.role == "member"

    @property
    def party(self) -> Party:
        if self._party is None:
            self._party = open_party(self.record.party, self.attachments)
        return self._party

    async def change_party(self, change: Callable[[Party], Awaitable[tuple[Party, T]]]) -> T:
        """A change to play, which undo can take back. `change` gives the new party, and a result to pass on.

        It may alter the party that it is given, which spares a copy. If the old one is wanted again, it is opened anew.
        """
        party, self._party = self.party, None
        before, hour, members = self.record.party, party.hour, _ids(party)
        party, result = await change(party)
        packed = self._packed(party)
        # Different bytes may be the same party, because a default of 1 is packed as 1.0 once it has been opened.
        if packed != before and (party.hour != hour or party != self.party):
            named = self.record.attachments
            self._become(party, packed)
            history, version = self.record.history, self.record.version
            slot = undo.remember(history, hour, self.record.last_seq, version, self._by_player, named)
            history.marks[-1].followed = self.record.followed
            self._snapshot = slot, compress(before)
            for member in members - _ids(party):
                member_tokens.remove(self.tokens, member, self.id, history, version)
        return result

    def regroup(self, party: Party, regrouped: Regrouped | None) -> None:
        """One side of a split or merge. Undoing it alone would make or lose something, so with None it is final."""
        record, hour = self.record, self.party.hour
        before, named = record.party, record.attachments
        self._become(party, self._packed(party))
        if regrouped is None:
            record.history = History([record.version])
            return
        slot = undo.remember(record.history, hour, record.last_seq, record.version, False, named)
        record.history.marks[-1].followed = record.followed
        record.history.marks[-1].regrouped, self._snapshot = regrouped, (slot, compress(before))

    def restore(self, index: int, snapshot: bytes, attachments: Attachments) -> None:
        try:
            packed = zlib.decompress(snapshot)
        except zlib.error:
            raise Damaged from None
        party = open_party(packed, attachments)
        self.record.followed = self.record.history.marks[index].followed
        if party.untold:
            # A snapshot from an earlier release is migrated anew, and the journal may have told of that already.
            with suppress(Damaged):
                party.untold = self.party.untold
            packed = pack_apart(party)
        if self.record.world and not self.record.followed:
            # An earlier release didn't note who is sheltered, which was worked out when the world was chosen.
            with suppress(Damaged):
                party.sheltered |= self.party.sheltered
            packed = pack_apart(party)
        self._become(party, Raw(packed))
        undo.go_back(self.record.history, index, self.record.version)
        member_tokens.go_back(self.tokens, _ids(self.party), self.id, self.record.history)

    def link(self, new: "Draft") -> None:
        """Puts a new party in this one's campaign, which begins now if there is none."""
        if self.campaign is None:
            self.campaign = CampaignDraft(self.id, 0, None)
            self.campaign.record.parties, self.campaign.record.tokens = [self.id], self.record.tokens
            self.record.campaign, self.record.tokens = self.id, []
        self.campaign.record.parties.append(new.id)
        new.campaign, new.record.campaign = self.campaign, self.campaign.id

    def join_world(self, world_id: str, revision: int) -> None:
        """The caller stores its attachments with that world."""
        self.record.world, self.record.followed, self._joined_world = world_id, revision, True

    def follow_world(self, party: Party, revision: int) -> None:
        """The party has taken over changes to the world."""
        record = self.record
        record.followed, version = revision, record.version
        if party == self.party:
            return
        self._become(party, self._packed(party))
        if version == self._loaded_version:
            undo.stand_still(record.history, record.version)
        else:
            record.version = version  # One commit makes one version.

    def _packed(self, party: Party) -> Raw:
        packed = Raw(pack_apart(party))
        if len(packed) > max(MOST_PARTY_BYTES, len(self.record.party)):
            raise TooMuch(
                f"A party may take {MOST_PARTY_BYTES // 2**20} MiB to store, and this would take more. "
                "Shorten its `for` lists, delete some lines, or split it."
            )
        return packed

    def _become(self, party: Party, packed: Raw) -> None:
        # Encoding checks no bounds, so only decoding shows that the party can be opened again.
        reopen_like(party, packed)
        self._party, self.record.party = party, packed
        self.record.version += 1
        self._take_attachments(party)

    def _take_attachments(self, party: Party) -> None:
        """Call it before the history changes, since it first notes what the store has."""
        if self._stored_attachments is None:
            self._stored_attachments, self._loaded_attachments = self.record.attachments_kept(), self.attachments
        self.attachments, self.record.attachments = party.attachments.copy(), tuple(sorted(party.attachments))

    def _attachment_writes(self) -> dict[str, bytes | None]:
        """Stores those that are new, and removes those that neither the party nor a snapshot names any more."""
        stored = self._stored_attachments
        if self.record.world:
            return dict.fromkeys(self.record.attachments_kept().union(stored or ())) if self._joined_world else {}
        if stored is None or not (stored or self.attachments):
            return {}
        new = {key: text.encode() for key, text in self.attachments.items() if key not in stored}
        return {**dict.fromkeys(stored - self.record.attachments_kept()), **new}

    def tell(self, type: str, text: str, **data: Any) -> None:
        self.add_events([new_event(self.party.hour, type, text, **data)])

    def add_events(self, events: Sequence[Event]) -> None:
        self.add_numbered(journal.numbered(events, self.record.last_seq + 1, self.caller.name))

    def add_numbered(self, events: Sequence[bytes]) -> None:
        for webhook in self.record.webhooks if events else ():
            # A webhook that is behind is already due, waiting or being delivered. Waking it would post twice.
            if webhook.cursor == self.record.last_seq and not webhook.disabled:
                self.deliver_at(webhook, self.now)
        self.events += events
        self.record.last_seq += len(events)
        if events and self._by_player:
            self.record.count_as_players(len(events))

    def set_schedule(self, schedule: Schedule | None) -> None:
        self.record.schedule = schedule
        for queue in (TICKS, OWED):
            self.set_due(queue, self.id, schedule.next_at if schedule else None)

    def deliver_at(self, webhook: Webhook, at: float | None) -> None:
        self.set_due(DELIVERIES, f"{self.id}/{webhook.id}", at)

    def set_due(self, queue: str, key: str, at: float | None) -> None:
        self._due[queue, key] = at

    def writes(self, events_kept: int) -> list[Write]:
        drafts = [self, *self.others]
        parties = [draft._write(events_kept) for draft in drafts]
        campaigns = [campaign.write() for campaign in dict.fromkeys(each.campaign for each in drafts) if campaign]
        unchanged = parties[0].record == self._stored and not self._due and not self.others
        return (
            []
            if unchanged and all(write.check_only for write in campaigns)
            else parties + campaigns + self.other_writes
        )

    def _write(self, events_kept: int) -> Write:
        last_seq = self.record.last_seq
        if self.events and not self._by_player:
            # The record says where its journal starts, so readers needn't know what the writer was set to keep.
            self.record.trim_journal(events_kept)
        cursors = [webhook.cursor for webhook in self.record.webhooks if webhook.format == "discord"]
        if self.events and cursors:
            caught_up = min(cursors) >= last_seq - len(self.events)
            removed = [text for key, text in self._loaded_attachments.items() if key not in self.attachments]
            typed_phrases.remember_former(
                self.record, self._loaded_party, self.body, caught_up, removed, self.attachments.values()
            )
        entries = journal.entries(self.events, last_seq, self.now)
        due = [Due(*work, at) for work, at in self._due.items()]
        if self.record.party is not self._loaded_party or self._stored is None:
            due += characters.entries(self.id, self._loaded_party if self._stored else b"", self.record.party)
        record, first_seq = _encode(self.record), last_seq - len(entries) + 1
        return Write(
            self.id,
            self.revision,
            record,
            first_seq,
            entries,
            self._snapshot,
            due,
            self.record.first_seq,
            attachments=self._attachment_writes(),
        )


def _ids(party: Party) -> set[str]:
    return {member.id for member in party.members}
