"""A party's atlas, and the ways through it."""

from typing import Annotated

from msgspec import UNSET, Meta

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.routes.parties import PARTY, Viewing
from waterskin.party import read_party
from waterskin.party.building import NewParty
from waterskin.party.scene import PartyScene
from waterskin.rules.input.fields import Name
from waterskin.rules.party_rules.atlas.shapes import AtlasSetup, WholeAtlas
from waterskin.rules.party_rules.route.ways import WayChoices, ways_to
from waterskin.service.core.calls import Answer

routes = Routes("Atlas", "The regions, places and ways of the table's map. The action `set-atlas` changes them.")


class Destination(Viewing, kw_only=True):
    to: Annotated[Name, Meta(description="A place of the atlas.", examples=["The well"])]


def _example_ways() -> WayChoices:
    party = read_party(NewParty.example | {"atlas": AtlasSetup.example, "route": {"at": "Port"}}, seed=0)
    return ways_to("The well", PartyScene(party))


@routes.add(
    "GET", f"{PARTY}/atlas", needs="player", query=Viewing, answer=WholeAtlas, answer_example=AtlasSetup.example
)
async def get_atlas(context: RequestContext) -> Answer:
    """Read the whole atlas.

    Its lists are empty if the party has none. A player gets what isn't secret, and what the party has since reached.
    """
    context.call.as_player = context.query.viewer is not UNSET
    return await context.service.atlases.whole(context.party, context.call)


@routes.add("GET", f"{PARTY}/ways", needs="player", query=Destination, answer=WayChoices, answer_example=_example_ways)
async def list_ways(context: RequestContext) -> Answer:
    """Compare the ways to a place.

    The quickest from where the party is, and up to two more that share under half their miles with those before.
    Forecast each one's `steps` with `until`, to learn its odds. A player gets only the ways that players know.
    """
    context.call.as_player = context.query.viewer is not UNSET
    return await context.service.atlases.ways(context.party, context.query.to, context.call)
