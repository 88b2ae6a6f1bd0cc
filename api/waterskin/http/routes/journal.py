"""The journal, read or followed."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from waterskin.http import event_stream
from waterskin.http.event_stream import EventStream
from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY, AsPlayer
from waterskin.party.event_types import EventType
from waterskin.rules.input.fields import Input, MemberRef
from waterskin.rules.input.reading import read
from waterskin.service.common.pagination import Limit
from waterskin.service.core.calls import Answer
from waterskin.service.core.journal import PAGE, EventPage, Search

routes = Routes("Journal", "Everything that has happened to a party, in order, each with a sentence and its rolls.")

_Seq = Annotated[int, Meta(ge=0, le=2**53 - 1)]


class Cursor(Input, kw_only=True):
    after: Annotated[_Seq, Meta(description="The `seq` of the last event that you have.")] | UnsetType = UNSET

    def seq(self) -> int | None:
        return None if self.after is UNSET else self.after


class EventPaging(Cursor, kw_only=True):
    viewer: AsPlayer = UNSET
    limit: Limit = PAGE
    type: Annotated[EventType, Meta(description="Only events of this type.")] | UnsetType = UNSET
    member: Annotated[MemberRef, Meta(description="Only the events that concern this member.")] | UnsetType = UNSET
    order: Annotated[
        Literal["oldest", "newest"], Meta(description="Which come first. With `newest`, `after` leads to older events.")
    ] = "oldest"

    def search(self) -> Search:
        return Search(self.seq(), self.limit, self.order == "newest", self.type or None, self.member or None)


@routes.add("GET", f"{PARTY}/events", needs="player", query=EventPaging, answer=EventPage, refusals=(410,))
async def list_events(context: RequestContext) -> Answer:
    """Read the journal.

    Oldest first, from `after` or from the oldest that is kept. Nothing is ever taken out of it, even by undo, except
    that only the newest 100,000 events are kept. A player gets a secret event without its text or data.
    """
    context.call.as_player = context.query.viewer is not UNSET
    return await context.service.parties.events(context.party, context.call, context.query.search())


@routes.add(
    "GET",
    f"{PARTY}/stream",
    needs="player",
    query=Cursor,
    headers={"Last-Event-ID": "The `seq` of the last event that you have. It overrides `after`."},
    media_type=event_stream.MEDIA_TYPE,
    answer_example={"id": "7", "data": '{"seq":7,"hour":24,"type":"day.ended","text":"Day 1 ends.","data":{}}'},
    refusals=(410,),
)
async def stream_events(context: RequestContext) -> EventStream:
    """Follow the journal live.

    Server-sent events: each one's `data` is an event as JSON, and its `id` is that event's `seq`. Without a cursor it
    starts from now, and the `Waterskin-After` header says which `seq` that is. A comment comes every 15 seconds.
    When the server stops it ends; come back with the last `id`. When it ends for good, its last message has no data,
    and is `event: revoked`, or `event: deleted` if the party is gone.
    """
    streams, last_id = context.service.streams, context.request.headers.get("last-event-id")
    after = read(last_id, _Seq, "Last-Event-ID") if last_id else context.query.seq()
    after = await streams.start_of(context.party, context.call, after)
    return EventStream(streams.follow(context.party, context.call.credential, after), after)
