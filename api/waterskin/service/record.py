"""All that is stored for a party beside its journal, snapshots and attachments.

These shapes are a stored format. A new field needs a default; any other change needs a new FORMAT and a migration.
"""

from typing import Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from waterskin.party import Party, unpack
from waterskin.party.storage import NEWER
from waterskin.party.world import Settings, World
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.attachments import Attachments, named_by
from waterskin.service.refusals import Damaged, NoSuchParty
from waterskin.store import base

# It rises with each release that adds a stored field, which an older reader would drop.
FORMAT = 3
# The most members and lines take far less. Only `for` lists, lots and passing conditions pile up so far.
MOST_PARTY_BYTES = 4 * 2**20
MOST_PLAYERS_EVENTS = 100_000  # A journal holds up to this many beside the `EVENTS_KEPT` others.
_BLOCK = 1000  # Players' events are counted by blocks of this many `seq`s, which keeps the record small.
_RING_SLOTS = 60  # Formats 1 and 2 kept their snapshots in a ring of this size.

# The store's queues of due work.
TICKS = "ticks"
DELIVERIES = "deliveries"
OWED = "owed"  # no work: when each tick is due, which no lease moves, for the metrics
DAMAGED = "damaged"  # no work: the parties whose ticks fail, for the metrics

Role = Literal["gm", "player", "member"]
Sees = Literal["all-groups", "own-group"]
WebhookFormat = Literal["json", "discord"]


class Maker(Struct):
    """The game master's token with which something was made, as it was named then."""

    token: str
    name: str | None


class Token(Struct):
    id: str
    role: Role
    digest: str
    created_at: float
    name: str | None = None
    made_by: Maker | None = None
    sees: Sees = "all-groups"
    party: str | None = None  # its own group: where its member is, until they leave, or the one that a player's sees
    # The rest is only for a member's token.
    member: str | None = None
    may: list[str] = []
    forwarded: bool = False  # It has followed its member out of the campaign that made it. See `auth/forwards.py`.

    @property
    def active(self) -> bool:
        return self.role != "member" or self.party is not None


class HaltedTick(Struct):
    """A tick that an encounter stopped part of the way."""

    at_hour: int
    to_hour: int
    next_at: float | None = None  # Once it is finished, the next tick is this one of the campaign's.


class Schedule(Struct, kw_only=True):
    every_seconds: int | None
    cron: str | None
    timezone: str | None
    days: int
    catch_up: int
    pause_on: list[str]
    next_at: float | None  # when the next tick is due, or None while paused
    paused_reason: str | None = None
    paused_secretly: bool = False  # The reason would tell players a secret.
    public_reason: str | None = None  # If so, this is as much of it as they may know.
    made_by: Maker | None = None
    play_through: bool = False
    halted: HaltedTick | None = None
    whole_campaign: bool = False  # Every group has a copy. See `schedules/copies.py`.
    paused_itself: bool = False  # It was paused by something that happened to this party.
    level_hour: int | None = None  # While it catches up, the other groups stand at this hour until its next tick.

    def rest_of_tick(self, hour: int) -> int | None:
        """The hour at which the halted tick ends, unless the game master has since gone past that, or undone it."""
        return self.halted.to_hour if self.halted and self.halted.at_hour <= hour < self.halted.to_hour else None


class Attempt(Struct):
    at: float
    status: int | None
    error: str | None


class Webhook(Struct, kw_only=True):
    id: str
    url: str
    types: list[str] | None
    format: WebhookFormat
    secret: str
    created_at: float
    cursor: int  # the `seq` up to which it is done
    failures: int = 0  # in a row
    retry_at: float | None = None
    disabled: bool = False
    last_attempt: Attempt | None = None
    last_failure: Attempt | None = None
    name: str | None = None
    secrets: bool = False  # It gets the game master's view of events.
    made_by: Maker | None = None
    not_before: float = 0  # The endpoint's rate limit allows no request until then.
    rejected: bool = False  # Discord refused the next report, so a stand-in is sent in its place.
    left_out: int = 0  # Stand-ins have replaced this many reports since the game master last dismissed the warning.
    whole_campaign: bool = False  # Every group has a copy, with the same id and secret.

    def copy(self, cursor: int) -> "Webhook":
        """For another group, in whose journal it starts at `cursor`."""
        settings = ("id", "url", "types", "format", "secret", "created_at", "name", "secrets", "made_by")
        return Webhook(**{name: getattr(self, name) for name in settings}, cursor=cursor, whole_campaign=True)


class Regrouped(Struct, omit_defaults=True):
    """One group's side of a split or merge that undo can take back."""

    kind: Literal["split", "merge", "hand-over"]
    id: str  # the same on both sides
    other: str  # the other group
    arrived: dict[str, str] = {}  # for each member who came, the id that they had there
    paused_reason: str | None = None  # It paused this group's schedule.


class Mark(Struct, array_like=True, omit_defaults=True):
    """A state that undo can go back to."""

    hour: int
    versions: list[int]  # at which the party stood like this
    last_seq: int | None = None  # of the journal, as the party left this state
    slot: int = -1  # Its snapshot is stored here. Formats 1 and 2 have `History.first_slot` instead.
    by_players: int = 0  # This many changes by players led on to the next mark. With 0 it was one other change.
    attachments: tuple[str, ...] = ()  # the hashes that its snapshot names
    regrouped: Regrouped | None = None  # The change that led on was a split or a merge.
    followed: int = 0  # Its snapshot has the world as of this revision.

    @property
    def changes(self) -> int:
        return self.by_players or 1


class Departure(Struct):
    """A member's removal, and the tokens that undoing it brings back."""

    version: int
    member: str
    tokens: list[str]


class History(Struct):
    """A stack of marks, oldest first."""

    versions: list[int]  # at which the party stood as it does now
    marks: list[Mark] = []
    first_slot: int = 0
    departures: list[Departure] = []

    def __post_init__(self) -> None:
        if self.marks and self.marks[0].slot < 0:
            for index, mark in enumerate(self.marks, self.first_slot):
                mark.slot = index % _RING_SLOTS


class Allowance(Struct, array_like=True):
    """How many events a member's tokens have caused in the real day that ends at `until`."""

    until: float
    used: int = 0


class Record(Struct, kw_only=True):
    """What is stored for one party: the party itself, and its tokens, schedule, webhooks and undo history."""

    format: int = FORMAT
    version: int
    first_seq: int = 1  # above 1 once the journal has lost its start
    last_seq: int = 0
    tokens: list[Token] = []
    campaign: str | None = None  # If the party is linked, its tokens are the campaign's.
    world: str | None = None  # If it shares a world, its attachments are stored with that.
    followed: int = 0  # The party has the world as of this revision.
    origin: str | None = None  # If splits led to the party, this is the one with which they began.
    schedule: Schedule | None = None
    webhooks: list[Webhook] = []
    allowances: dict[str, Allowance] = {}  # by the member's id
    players_events: dict[int, int] = {}  # how many in each block of the journal
    former_phrases: list[str] = []  # See `typed_phrases.remember_former`.
    history: History
    attachments: tuple[str, ...] = ()  # the hashes that the party names
    party: Raw  # without its attachments

    def attachments_kept(self) -> set[str]:
        return set(self.attachments).union(*[mark.attachments for mark in self.history.marks])

    def tenant(self, party_id: str) -> str:
        """A party and all that were split from it are one tenant, which goes by the first party's id."""
        return self.origin or party_id

    def first_kept(self) -> int:
        return max(self.first_seq, self.last_seq - self.players_events_kept() - base.EVENTS_KEPT + 1)

    def players_events_kept(self) -> int:
        """It may be a little high, since a block counts in full until the journal has dropped all of it."""
        return sum(self.players_events.values())

    def count_as_players(self, events: int) -> None:
        """The newest events were caused by a member's token."""
        block = self.last_seq // _BLOCK
        self.players_events[block] = self.players_events.get(block, 0) + events

    def trim_journal(self, events_kept: int) -> None:
        """Moves the journal's start so that it keeps that many events, not counting the players'."""
        while True:
            self.first_seq = max(self.first_kept(), self.last_seq - self.players_events_kept() - events_kept + 1)
            oldest_block = min(self.players_events, default=None)
            if oldest_block is None or oldest_block >= self.first_seq // _BLOCK:
                return
            del self.players_events[oldest_block]


class Campaign(Struct, kw_only=True):
    """What linked parties share."""

    format: int
    parties: list[str] = []
    tokens: list[Token] = []


class WorldChange(Struct):
    """A change to a world, which undo may take back."""

    revision: int
    by: str | None  # the group that made it, or None if it is final
    before: Settings | None = None  # These changes take it back. The world's founding has none.
    attachments: list[str] = []  # the hashes that the world named before


class WorldRecord(Struct, kw_only=True):
    """The world that some linked parties share."""

    format: int
    world: World
    parties: list[str] = []
    changes: list[WorldChange] = []  # a stack, oldest first
    attachments: list[str] = []  # the hashes that the world names
    stored: list[str] = []  # those, and any that its groups' snapshots name


class _Head(Struct):
    format: int


_Stored = TypeVar("_Stored", Record, Campaign, WorldRecord)

_record_decoder = msgspec.json.Decoder(Record)
_campaign_decoder = msgspec.json.Decoder(Campaign)
_world_decoder = msgspec.json.Decoder(WorldRecord)
_head_decoder = msgspec.json.Decoder(_Head)


def open_record(stored: bytes) -> Record:
    return _open(_record_decoder, stored)


def open_campaign(stored: bytes) -> Campaign:
    return _open(_campaign_decoder, stored)


def open_world(stored: bytes) -> WorldRecord:
    return _open(_world_decoder, stored)


def _open(decoder: msgspec.json.Decoder[_Stored], stored: bytes) -> _Stored:
    try:
        try:
            record = decoder.decode(stored)
        except msgspec.ValidationError:
            if _head_decoder.decode(stored).format <= FORMAT:
                raise
            raise NotAllowed(NEWER) from None
    except ValueError:
        raise Damaged from None
    if record.format > FORMAT:
        raise NotAllowed(NEWER)
    record.format = FORMAT  # Every field added since format 1 has a default, so this is the whole migration.
    return record


def existing_record(stored: base.Stored) -> Record:
    """For the service's own work, which has no caller to admit."""
    if stored.record is None:
        raise NoSuchParty
    return open_record(stored.record)


def open_party(packed: bytes | Raw, attachments: Attachments) -> Party:
    party = open_without_attachments(packed)
    if not named_by([*party.party_rules, *party.turned_off]) <= attachments.keys():
        raise Damaged
    party.attachments = attachments.copy()
    return party


def open_without_attachments(packed: bytes | Raw) -> Party:
    """Enough to read its name, rules and members, but not to show or play it."""
    try:
        return unpack(bytes(packed))
    except ValueError:
        # The decoder's complaint may quote the seed, so it goes no further.
        raise Damaged from None
