"""The tools for the atlas, and for travel by hexes."""

from collections.abc import Mapping
from typing import Annotated, Any, cast

from pydantic import Field

from .. import AsyncParty
from . import sentences
from .answers import Answer, compared, public
from .table import Mistake
from .tool import Entries, PartyTool, merged, name_key, pass_time, tell


async def read_atlas(party: AsyncParty, name: str | None) -> Answer:
    def lines(atlas: Mapping[str, Any]) -> list[str]:
        return [
            sentences.entry(kind.removesuffix("s").capitalize(), each)
            for kind, entries in atlas.items()
            for each in entries
            if name is None or name_key(name) in _names_in(each)
        ]

    whole, for_players = lines(await party.get_atlas()), lines(await party.get_atlas(viewer="player"))
    return sentences.within(compared(whole, for_players)) or public(["The atlas has nothing like that."])


def _names_in(entry: Mapping[str, Any]) -> set[str]:
    """Its own name, and for a way those of its two ends."""
    return {name_key(entry[field]) for field in ("name", "from", "to") if entry.get(field)}


def _identity(entry: Mapping[str, Any]) -> object:
    ends = name_key(entry.get("from")), name_key(entry.get("to"))
    return name_key(entry.get("name")), ends if entry.get("one_way") else frozenset(ends)


class Travel(PartyTool):
    """A hexcrawl's move: time passes until the party has covered so much, camping on the way if it must.

    Give one of `hexes`, `miles` and `km`. It replaces the road ahead. An encounter or a death stops it early.
    """

    tool_name = "travel"
    hexes: float | None = None
    miles: float | None = None
    km: float | None = None
    region: Annotated[str | None, Field(description="Of the atlas.")] = None
    land: Annotated[str | None, Field(description="Such as forest. With neither, the ground stays the same.")] = None
    play_through: bool = False

    async def run_on(self, party: AsyncParty) -> Answer:
        return await pass_time(party, {"type": "travel"} | self.model_dump(exclude={"party"}, exclude_defaults=True))


class SetAtlas(PartyTool):
    """Adds to the party's map. An entry replaces its namesake, and the rest stay. Any may be `secret`.

    look_up set-atlas for their fields. To put the party at a place, take set-route with {"at": its name}.
    """

    tool_name = "set_atlas"
    regions: Annotated[Entries, Field(description='Such as {"name": "Mirkwood", "land": "forest"}.')] = []
    places: Annotated[Entries, Field(description='Such as {"name": "Port", "land": "town"}.')] = []
    ways: Annotated[
        Entries,
        Field(
            description='Such as {"from": "Port", "to": "Keep", "legs": [{"miles": 30, "region": "Mirkwood"}]}. '
            "A second way between two places needs a `name`."
        ),
    ] = []
    remove: Annotated[list[str], Field(description="Names of regions, ways, or places with their ways.")] = []

    async def run_on(self, party: AsyncParty) -> Answer:
        version = (await party.get())["version"]
        old = cast(dict[str, Entries], await party.get_atlas())
        gone = set(map(name_key, self.remove))
        if gone.difference(*(_names_in(each) for entries in old.values() for each in entries)):
            raise Mistake("`remove`: the atlas lacks one of those names. get_party lists what it has.")
        atlas = {
            kind: merged((each for each in old.get(kind, ()) if not gone & _names_in(each)), new, _identity)
            for kind, new in self.model_dump(include={"regions", "places", "ways"}).items()
        }
        return tell(await party.act(cast(Any, {"type": "set-atlas", "atlas": atlas}), if_match=version))
