"""A party's events, as stored and as each viewer reads them back."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from waterskin.party import Event
from waterskin.party.older_events import completed, days_of, needs_later_events
from waterskin.party.secrets import event_for_players
from waterskin.rules.model.event import PublicPart
from waterskin.rules.seam.party_rule import Viewer
from waterskin.service.record import Record
from waterskin.service.refusals import Damaged, Gone
from waterskin.store.base import Store

PAGE = 1000


class Entry(Struct, array_like=True, gc=False):
    """An event, with what webhooks need to know of it. The event itself is the same on any server at any time."""

    seq: int
    last_seq: int  # of the change that told it
    at: float
    event: Raw

    def opened(self) -> Event:
        return _event_decoder.decode(self.event)


class NextUndo(Struct):
    """What an undo with an empty body would go back to."""

    after_seq: Annotated[int | None, Meta(description="The change's events come after this. Null if it isn't known.")]
    hour: int
    changes: Annotated[int, Meta(description="Above 1 for a run of older changes by players, which is one step.")] = 1
    refusal: Annotated[
        str | UnsetType, Meta(description="Why this split or merge can't be taken back now. Only for a game master.")
    ] = UNSET


class EventPage(Struct):
    """Part of the journal, oldest first unless `order` says otherwise."""

    data: list[Event]
    has_more: bool
    first_seq: Annotated[int, Meta(description="Of the oldest event that is still kept.")]
    last_seq: Annotated[int, Meta(description="Of the newest event in the whole journal, or 0.")]
    scheduled: Annotated[bool, Meta(description="Whether the party has a schedule, running or paused.")]
    undo: Annotated[NextUndo | None, Meta(description="Null when there is nothing to undo.")] = None


class Search(NamedTuple):
    """Which events to read. `after` is the last that the reader has, in the order that they asked for."""

    after: int | None = None
    limit: int = PAGE
    newest_first: bool = False
    type: str | None = None
    member: str | None = None

    def wants(self, entry: Entry) -> bool:
        if not (self.type or self.member):
            return True
        head = _head_decoder.decode(entry.event)
        return self.type in (None, head.type) and self.member in (None, head.member)


class _Head(Struct, gc=False):
    """The little of an event that decides who gets it, and in what form."""

    hour: int
    type: str
    member: str | None = None
    day: int | UnsetType = UNSET
    public: PublicPart | UnsetType = UNSET


_encode = msgspec.json.Encoder().encode
_entry_decoder = msgspec.json.Decoder(Entry)
_event_decoder = msgspec.json.Decoder(Event)
_head_decoder = msgspec.json.Decoder(_Head)


def as_seen_by(viewer: Viewer, event: bytes | Raw) -> Raw:
    """Every stored event passes through here on its way out, which keeps secrets from players."""
    if viewer == "gm" or _head_decoder.decode(event).public is UNSET:
        return Raw(event)
    return Raw(_encode(event_for_players(_event_decoder.decode(event))))


def numbered(events: Sequence[Event], first_seq: int, by: str | None = None) -> list[bytes]:
    for seq, event in enumerate(events, first_seq):
        event.seq, event.by = seq, by
    return [_encode(event) for event in events]


def entries(events: Sequence[bytes], last_seq: int, now: float) -> list[bytes]:
    seqs = range(last_seq - len(events) + 1, last_seq + 1)
    return [_encode(Entry(seq, last_seq, now, Raw(event))) for seq, event in zip(seqs, events, strict=True)]


def check_kept(record: Record, after: int) -> None:
    if after < record.first_kept() - 1:
        raise Gone(record.first_kept())


async def read_entries(
    store: Store, party_id: str, record: Record, viewer: Viewer, after: int, limit: int = PAGE
) -> list[Entry]:
    """Those after a cursor, and no later than the record, so that both are of one moment."""
    check_kept(record, after)
    if after >= record.last_seq:
        return []
    found = await store.events(party_id, after, min(limit, record.last_seq - after))
    if found and found[0][0] != after + 1:
        raise Gone(found[0][0])  # trimmed since the record was loaded
    try:
        read = [_entry_decoder.decode(entry) for _, entry in found]
        await _complete_older(read, store, party_id)
        for entry in read:
            entry.event = as_seen_by(viewer, entry.event)
    except ValueError:
        raise Damaged from None
    return read


async def _complete_older(read: list[Entry], store: Store, party_id: str) -> None:
    """Gives the events of formats 1 and 2 the fields that they lack."""
    heads = [_head_decoder.decode(entry.event) for entry in read]
    if all(head.day is not UNSET for head in heads):
        return
    last = read[-1]
    if last.seq < last.last_seq and needs_later_events(heads[-1]):
        later = await store.events(party_id, last.seq, min(last.last_seq - last.seq, PAGE))
        heads += [_head_decoder.decode(_entry_decoder.decode(entry).event) for _, entry in later]
    for entry, head, day in zip(read, heads, days_of(heads), strict=False):
        if head.day is UNSET:
            entry.event = Raw(_encode(completed(msgspec.json.decode(entry.event), day)))


async def oldest_first(
    store: Store, party_id: str, record: Record, viewer: Viewer, after: int | None = None, step: int = PAGE
) -> AsyncIterator[list[Entry]]:
    after = record.first_kept() - 1 if after is None else after
    while found := await read_entries(store, party_id, record, viewer, after, step):
        yield found
        after = found[-1].seq


async def newest_first(
    store: Store, party_id: str, record: Record, viewer: Viewer, before: int | None = None, step: int = PAGE
) -> AsyncIterator[list[Entry]]:
    start = record.first_kept() - 1
    for end in range(record.last_seq if before is None else min(before - 1, record.last_seq), start, -step):
        after = max(end - step, start)
        try:
            found = await read_entries(store, party_id, record, viewer, after, end - after)
        except Gone:
            return
        yield found[::-1]


async def read_page(
    store: Store, party_id: str, record: Record, viewer: Viewer, search: Search, undo_refusal: str | None
) -> bytes:
    """An `EventPage`. It is searched as the viewer sees it, so that no search tells of a secret."""
    walk = newest_first if search.newest_first else oldest_first
    step = PAGE if search.type or search.member else search.limit + 1
    found: list[Raw] = []
    async for some in walk(store, party_id, record, viewer, search.after, step):
        found += [entry.event for entry in some if search.wants(entry)]
        if len(found) > search.limit:
            break
    mark = record.history.marks[-1] if record.history.marks else None
    return _encode(
        {
            "data": found[: search.limit],
            "has_more": len(found) > search.limit,
            "first_seq": record.first_kept(),
            "last_seq": record.last_seq,
            "scheduled": record.schedule is not None,
            "undo": NextUndo(mark.last_seq, mark.hour, mark.changes, undo_refusal or UNSET) if mark else None,
        }
    )
