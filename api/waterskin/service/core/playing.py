"""Applying an action to a draft, here or in the pool, and answering with the result."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

import msgspec
from cachetools import LRUCache
from msgspec import Meta, Raw, Struct

from waterskin.party import Action, Event, Party, PartyView, apply, effort, show
from waterskin.service.common.bodies import decode
from waterskin.service.core import journal
from waterskin.service.core.calls import Answer
from waterskin.service.core.draft import Draft
from waterskin.service.core.pool import Cost, Pool
from waterskin.service.record import open_party

# A reader turns a body's JSON into an action under the party's rules. It must be picklable, to go to the pool.
Reader: TypeAlias = Callable[[Party, Any], Action]

_VIEW_BYTES_KEPT = 16 * 2**20  # some 2,500 parties of six, whose keys take about as much again


class Change(Struct):
    """The party after a change, and what happened."""

    party: PartyView
    events: Annotated[list[Event], Meta(description="The first 1,000. Any more are in the journal.")]
    last_seq: Annotated[int, Meta(description="Of the newest event in the journal, or 0.")]


class _Played(NamedTuple):
    party: Party
    events: list[bytes]
    types: set[str]


def _played(party: Party, action: Action, first_seq: int) -> _Played:
    party, events = apply(party, action)
    return _Played(party, journal.numbered(events, first_seq), {event.type for event in events})


def _read(party: Party, body: bytes, reader: Reader) -> Action:
    return reader(party, decode(body))


async def play(pool: Pool, draft: Draft, action: Action) -> set[str]:
    """Applies an action to the draft, and gives the types of event that it told."""
    # `effort` refuses an action that is too much work, which then needn't wait for the pool.
    cost = Cost(party=draft.record.party, member_days=effort(draft.party, action))
    played = await pool.run(cost, _played, draft.party, action, draft.record.last_seq + 1)
    draft.replace(played.party)
    draft.add_numbered(played.events)
    return played.types


async def play_request(pool: Pool, draft: Draft, body: bytes, reader: Reader) -> None:
    await play(pool, draft, await pool.run(Cost(body), _read, draft.party, body, reader))


def _view(party_id: str, version: int, packed: bytes, with_seed: bool) -> bytes:
    return msgspec.json.encode(show(open_party(packed), id=party_id, version=version, with_seed=with_seed))


# Parties are read far more often than they change. The key holds the stored bytes, so no view goes stale.
_views = LRUCache[tuple[str, int, bytes, bool], bytes](_VIEW_BYTES_KEPT, getsizeof=len)


async def stored_view(pool: Pool, party_id: str, version: int, packed: Raw, with_seed: bool) -> bytes:
    """A `PartyView`."""
    key = party_id, version, bytes(packed), with_seed
    if (view := _views.get(key)) is None:
        view = await pool.run(Cost(party=packed), _view, *key)
        if len(view) <= _VIEW_BYTES_KEPT // 8:
            _views[key] = view
    return view


def _shown(party: Party, party_id: str, version: int) -> bytes:
    return msgspec.json.encode(show(party, id=party_id, version=version))


async def view_of(pool: Pool, draft: Draft) -> Raw:
    """The draft's party, as a `PartyView`."""
    return Raw(await pool.run(Cost(party=draft.record.party), _shown, draft.party, draft.id, draft.record.version))


def change_body(party: PartyView | Raw, events: Sequence[bytes], last_seq: int, **more: Any) -> bytes:
    """A `Change`. Its events are encoded already."""
    told = [Raw(event) for event in events[: journal.PAGE]]
    return msgspec.json.encode({"party": party, "events": told, "last_seq": last_seq, **more})


async def changed(pool: Pool, draft: Draft) -> Answer:
    return Answer(change_body(await view_of(pool, draft), draft.events, draft.record.last_seq), draft.record.version)
