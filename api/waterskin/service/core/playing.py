"""Applying an action to a draft, here or in the pool, and answering with the result."""

from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from typing import Annotated, Any, NamedTuple, TypeAlias

import msgspec
from cachetools import LRUCache
from msgspec import Meta, Raw, Struct

from waterskin.party import Action, Event, Party, PartyView, effort, show
from waterskin.party.engine import apply_in_place
from waterskin.party.secrets import type_for_players
from waterskin.party.world import Settings, may_change_world, play_in_world
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.attachments import Attachments
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.common.bodies import decode
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.record import Record, open_party

# A reader turns a body's JSON into an action under the party's rules. It must be picklable, to go to the pool.
Reader: TypeAlias = Callable[[Party, Any], Action]

MOST_TOLD_BYTES = 16 * 2**20
_VIEW_BYTES_KEPT = 16 * 2**20  # some 2,500 parties of six, whose keys take about as much again


class Change(Struct):
    """The party after a change, and what happened."""

    party: PartyView
    events: Annotated[list[Event], Meta(description="The first 1,000. Any more are in the journal.")]
    last_seq: Annotated[int, Meta(description="Of the newest event in the journal, or 0.")]


class MinimalChange(Struct):
    """What happened, without the party. It answers a change that was sent with `Prefer: return=minimal`."""

    events: Annotated[list[Event], Meta(description="The first 1,000. Any more are in the journal.")]
    last_seq: int
    version: int


class Told(NamedTuple):
    """The events that an action told, with their types as the game master and as players read them."""

    events: list[bytes]
    types: set[str]
    public_types: set[str]
    world_changes: Settings


def _played(party: Party, first_seq: int, by: str | None, action: Action, world: Settings | None) -> tuple[Party, Told]:
    events, changes = (apply_in_place(party, action), {}) if world is None else play_in_world(party, action, world)
    encoded = journal.numbered(events, first_seq, by)
    if (size := sum(map(len, encoded))) > MOST_TOLD_BYTES:
        raise TooMuch(
            f"That is too much at once: it would add {ceil(size / 2**20)} MiB to the journal, "
            f"and the limit is {MOST_TOLD_BYTES // 2**20} MiB. Take it in steps."
        )
    return party, Told(encoded, {event.type for event in events}, set(map(type_for_players, events)), changes)


def _read(party: Party, body: bytes, reader: Reader) -> Action:
    return reader(party, decode(body))


def _read_and_played(
    party: Party, first_seq: int, by: str | None, body: bytes, reader: Reader, world: Settings | None
) -> tuple[Party, Told]:
    action = _read(party, body, reader)
    effort(party, action)  # It refuses an action that is too much work.
    return _played(party, first_seq, by, action, world)


async def play(pool: Pool, draft: Draft, action: Action, world: Settings | None = None) -> Told:
    """Applies an action to the draft."""
    # `effort` refuses an action that is too much work, which then needn't wait for the pool.
    cost = Cost(party=draft.record.party, member_days=effort(draft.party, action))
    return await _change(pool, draft, cost, _played, action, world)


async def play_request(
    pool: Pool, draft: Draft, body: bytes, reader: Reader, load_world: Callable[[], Awaitable[Settings]] | None = None
) -> Told:
    """A large body is read and played in one go, since fetching its action back would hold up this process."""
    draft.body = body
    if (cost := Cost(body)).small:
        action = await pool.run(cost, _read, draft.party, body, reader)
        return await play(pool, draft, action, await load_world() if load_world and may_change_world(action) else None)
    return await _change(pool, draft, cost, _read_and_played, body, reader, await load_world() if load_world else None)


async def _change(pool: Pool, draft: Draft, cost: Cost, work: Callable[..., tuple[Party, Told]], *given: Any) -> Told:
    first_seq, by = draft.record.last_seq + 1, draft.caller.name
    told = await draft.change_party(lambda party: pool.run(cost, work, party, first_seq, by, *given))
    draft.add_numbered(told.events)
    return told


def _shown(party: Party, party_id: str, version: int, viewer: Viewer) -> bytes:
    """Every stored party passes through here on its way out, which keeps secrets from players."""
    return msgspec.json.encode(show(party, id=party_id, version=version, viewer=viewer))


def _opened_and_shown(attachments: Attachments, packed: bytes, party_id: str, version: int, viewer: Viewer) -> bytes:
    return _shown(open_party(packed, attachments), party_id, version, viewer)


# Parties are read far more often than they change. The key holds the stored bytes, so no view goes stale.
_views = LRUCache[tuple[bytes, str, int, Viewer], bytes](_VIEW_BYTES_KEPT, getsizeof=len)


async def stored_view(pool: Pool, party_id: str, record: Record, attachments: Attachments, viewer: Viewer) -> bytes:
    """A `PartyView`."""
    key = bytes(record.party), party_id, record.version, viewer
    if (view := _views.get(key)) is None:
        view = await pool.run(Cost(party=record.party), _opened_and_shown, attachments, *key)
        if len(view) <= _VIEW_BYTES_KEPT // 8:
            _views[key] = view
    return view


async def view_of(pool: Pool, draft: Draft) -> Raw:
    """The draft's party, as a `PartyView` for its caller."""
    record = draft.record
    return Raw(
        await pool.run(Cost(party=record.party), _shown, draft.party, draft.id, record.version, draft.caller.viewer)
    )


def events_of(draft: Draft) -> list[Raw]:
    """The first page of the draft's events, as its caller may see them."""
    return [journal.as_seen_by(draft.caller.viewer, event) for event in draft.events[: journal.PAGE]]


def change_body(party: PartyView | Raw, events: Sequence[bytes | Raw], last_seq: int, **more: Any) -> bytes:
    """A `Change`. Its events are encoded already."""
    told = [Raw(event) for event in events[: journal.PAGE]]
    return msgspec.json.encode({"party": party, "events": told, "last_seq": last_seq, **more})


async def changed(pool: Pool, draft: Draft, call: Call) -> Answer:
    """A `Change`, or a `MinimalChange` if the caller prefers one."""
    events, last_seq, version = events_of(draft), draft.record.last_seq, draft.record.version
    if call.minimal:
        body = msgspec.json.encode({"events": events, "last_seq": last_seq, "version": version})
        return Answer(body, version, minimal=True)
    return Answer(change_body(await view_of(pool, draft), events, last_seq), version)
