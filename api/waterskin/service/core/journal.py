"""A party's events, as stored and as read back."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from waterskin.party import Event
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


class EventPage(Struct):
    """Part of the journal, oldest first."""

    data: list[Event]
    has_more: bool
    first_seq: Annotated[int, Meta(description="Of the oldest event that is still kept.")]
    last_seq: Annotated[int, Meta(description="Of the newest event in the whole journal, or 0.")]
    scheduled: Annotated[bool, Meta(description="Whether the party has a schedule, running or paused.")]


_encode = msgspec.json.Encoder().encode
_entry_decoder = msgspec.json.Decoder(Entry)
_event_decoder = msgspec.json.Decoder(Event)


def numbered(events: Sequence[Event], first_seq: int) -> list[bytes]:
    for seq, event in enumerate(events, first_seq):
        event.seq = seq
    return [_encode(event) for event in events]


def entries(events: Sequence[bytes], last_seq: int, now: float) -> list[bytes]:
    seqs = range(last_seq - len(events) + 1, last_seq + 1)
    return [_encode(Entry(seq, last_seq, now, Raw(event))) for seq, event in zip(seqs, events, strict=True)]


def check_kept(record: Record, after: int) -> None:
    if after < record.first_kept() - 1:
        raise Gone(record.first_kept())


async def read_entries(store: Store, party_id: str, record: Record, after: int, limit: int = PAGE) -> list[Entry]:
    """Those after a cursor, and no later than the record, so that both are of one moment."""
    check_kept(record, after)
    if after >= record.last_seq:
        return []
    found = await store.events(party_id, after, min(limit, record.last_seq - after))
    if found and found[0][0] != after + 1:
        raise Gone(found[0][0])  # trimmed since the record was loaded
    try:
        return [_entry_decoder.decode(entry) for _, entry in found]
    except ValueError:
        raise Damaged from None


async def read_page(store: Store, party_id: str, record: Record, after: int | None, limit: int) -> bytes:
    """An `EventPage`."""
    first = record.first_kept()
    found = await read_entries(store, party_id, record, first - 1 if after is None else after, limit)
    more = bool(found) and found[-1].seq < record.last_seq
    extent = {"has_more": more, "first_seq": first, "last_seq": record.last_seq}
    return _encode({"data": [entry.event for entry in found], **extent, "scheduled": record.schedule is not None})
