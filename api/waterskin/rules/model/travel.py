"""The terms in which a route and a ruleset talk to each other."""

from typing import Annotated, Literal

from msgspec import Struct

from waterskin.rules.amounts import Amount
from waterskin.rules.input.fields import aliases
from waterskin.rules.model.conditions import Terrain

Pace = Literal["slow", "normal", "fast"]
LandName = Literal[
    "plains", "water", "coast", "town", "hills", "forest", "desert", "tundra",
    "underground", "jungle", "swamp", "mountains",
]  # fmt: skip
Land = Annotated[
    LandName,
    aliases(
        dict.fromkeys(("grassland", "steppe", "savanna", "farmland", "prairie", "meadow", "field"), "plains")
        | dict.fromkeys(("river", "sea", "lake", "ocean", "waterborne", "aquatic"), "water")
        | dict.fromkeys(("moor", "moorland", "heath", "highlands", "foothills"), "hills")
        | dict.fromkeys(("badlands", "barrens", "wasteland", "dunes"), "desert")
        | dict.fromkeys(("city", "village", "urban"), "town")
        | dict.fromkeys(("cave", "underdark", "dungeon"), "underground")
        | dict.fromkeys(("marsh", "bog", "fen", "wetlands"), "swamp")
        | dict.fromkeys(("coastal", "beach", "shore"), "coast")
        | {"woods": "forest", "woodland": "forest", "glacier": "tundra", "arctic": "tundra", "rainforest": "jungle"}
    ),
]


class Ground(Struct, frozen=True):
    """What a kind of land is like to cross. A ruleset may give its own figures in place of ours."""

    speed: float
    terrain: Terrain
    navigation_dc: int | None  # Nobody gets lost where this is None.
    forage_dc: int | None = None  # With None, the ruleset goes by `terrain`.
    top_pace: Pace = "fast"


class Progress(Struct, frozen=True, gc=False):
    """How far a party on a route has yet to go."""

    arrived: bool
    miles_left: Amount | None  # A road without an end has None.
    at_destination: bool  # It has arrived, or all that is left of the route is a stay where it was going.
    final_stay: int | None  # the index of the leg with which that stay begins
