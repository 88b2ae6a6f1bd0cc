"""The starters: whole campaigns that a new party can begin from."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.http.operation import RequestContext, Routes
from waterskin.party.starters import STARTER_IDS, StarterId, starter
from waterskin.service.common.pagination import Page, Paging, page_of

routes = Routes("Starters", "Whole campaigns that a new party can begin from.")


class StarterView(Struct):
    """A ready-made campaign."""

    id: StarterId
    name: str
    description: str
    title: Annotated[str, Meta(description="A name for the party.")]
    journey: Annotated[str, Meta(description="Where its route leads, and how long that usually takes, as a sentence.")]


def _view(starter_id: StarterId) -> StarterView:
    own = starter(starter_id)
    journey = f"From {own.party['route']['at']} to {own.trip['to']}, in about {own.days} days."
    return StarterView(starter_id, own.name, own.description, own.title, journey)


@cache
def _starters() -> list[StarterView]:
    return list(map(_view, STARTER_IDS))


@routes.add(
    "GET", "/v1/starters", query=Paging, answer=Page[StarterView], answer_example=lambda: Page(_starters()[:1], True)
)
async def list_starters(context: RequestContext) -> Page[StarterView]:
    """List starters.

    Give an `id` as a new party's `starter`. The party gets from it whatever it leaves out, with supplies and animals
    that are sized to its members and rules. It keeps no tie to the starter.

    A part that you give replaces the starter's, and null leaves it out. Your `options` lie over the starter's,
    and your `members` come before its crew or animals. A `route` with neither `legs` nor `at` keeps the starter's road,
    with your settings. With your own `atlas` there is no route unless you give one.

    `supplies` with only a `kind` or settings are packed by the starter, and those with contents are taken as they are.
    A party with no people is packed for four. A slower party or a longer route gets up to three times as much.
    """
    return page_of(_starters(), context.query)
