"""A leg: a stretch of a journey. A route is a list of them, and an atlas keeps them by name."""

from itertools import combinations
from typing import Annotated, Any

from msgspec import UNSET, Meta, field, structs

from waterskin.rules.amounts import ONE, Amount, exact, per, shown, times
from waterskin.rules.input.fields import Input, Name, Share
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.measures import KM_IN_A_MILE
from waterskin.rules.model.travel import Land, LandName
from waterskin.rules.model.vehicles import By
from waterskin.rules.party_rules.climate import Climate
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.taint import Taint

MOST_LEGS = 200
_LONGEST = 100_000
LENGTHS = ("miles", "km", "hexes", "days")
_WORDS_FOR_ROADS = ("road", "way", "highway", "trail", "track", "path")
# Where a sentence says that the party is.
PLACES: dict[LandName, str] = {
    "water": "open water",
    "town": "a town",
    "underground": "the underground",
}

# The default of a field whose value depends on other fields. It is replaced before any rule reads it.
NOT_GIVEN: Any = UNSET

Length = Annotated[float, Meta(ge=0, le=_LONGEST)]
WayLabel = Annotated[str, Meta(min_length=1, max_length=700)]
Dc = Annotated[int, Meta(ge=0, le=100)]
Factor = Annotated[float, Meta(ge=0, le=100)]


class LocalEncounters(Input, kw_only=True, omit_defaults=True):
    """How the party's checks for encounters go here. Players never see it."""

    table: Annotated[Name | None, Meta(description="In place of each check's own.")] = None
    at_least: Annotated[
        Annotated[int, Meta(ge=-10_000, le=10_000)] | None, Meta(description="In place of each check's own.")
    ] = None

    form = Form(labels={"at_least": "An encounter on at least"})


class Leg(Input, kw_only=True):
    """A stretch of the journey. Give one of `miles`, `km`, `hexes` and `days`; with none it never ends."""

    name: Name | None = None
    land: Annotated[Land, Meta(extra_json_schema={"default": "plains"})] = NOT_GIVEN
    miles: Length | None = None
    km: Length | None = None
    hexes: Length | None = None
    days: Annotated[Length | None, Meta(description="A stay, or a passage by ship, with no marching.")] = None
    road: Annotated[
        bool, Meta(description="Full speed, and no getting lost.", extra_json_schema={"default": False})
    ] = NOT_GIVEN
    by: Annotated[By, Meta(description="A vehicle, in place of the route's.")] = None
    speed: Annotated[Factor | None, Meta(description="In place of the land's: 0.5 is half speed.")] = None
    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    tainted: Annotated[Taint | None, Meta(description="The water here is foul until a camp boils it.")] = None
    climate: Annotated[Climate | None, Meta(description="In place of the weather's, from the next midnight.")] = None
    forage_dc: Annotated[Dc | None, Meta(description="For rulesets that have one.")] = None
    navigation_dc: Annotated[Dc | None, Meta(description="In place of the land's.")] = None
    lost_chance: Annotated[Share | None, Meta(description="Of getting lost each day, in place of navigating.")] = None
    encounters: LocalEncounters | None = None
    region: Annotated[Name | None, Meta(description="Of the atlas. It gives every field that the leg doesn't.")] = None
    place: Annotated[Name | None, Meta(description="Of the atlas. The party passes it, or stays there for `days`.")] = (
        None
    )
    way: Annotated[WayLabel | None, Meta(description="The way of the atlas that it lies on, as `go` sets it.")] = None

    schema_rules = {
        "not": {
            "anyOf": [
                {"required": pair, "properties": {name: {"type": "number"} for name in pair}}
                for pair in map(list, [*combinations(LENGTHS, 2), ("navigation_dc", "lost_chance")])
            ]
        },
        "if": {"required": ["place"], "properties": {"place": {"type": "string"}}},
        "then": {"properties": {name: {"maximum": 0} for name in ("miles", "km", "hexes")}},
    }
    form = Form(
        labels={
            "km": "Kilometres",
            "forage_dc": "Foraging DC",
            "navigation_dc": "Navigation DC",
            "road": "On a road",
            "by": "Going by",
            "tainted": "Foul water",
        },
        rare=(
            "speed",
            "conditions",
            "tainted",
            "climate",
            "forage_dc",
            "navigation_dc",
            "lost_chance",
            "encounters",
            "region",
            "place",
        ),
        hidden=("way",),
    )

    def __post_init__(self) -> None:
        if (self.miles, self.km, self.hexes, self.days).count(None) < len(LENGTHS) - 1:
            raise ValueError("give only one of `miles`, `km`, `hexes` and `days`")
        if self.navigation_dc is not None and self.lost_chance is not None:
            raise ValueError("give `navigation_dc` or `lost_chance`, not both")
        if self.place and (self.miles or self.km or self.hexes):
            raise ValueError("a `place` has no length. Give `days` to stay there, or put the distance in another leg")
        if self.place and not self.is_stay:
            self.miles, self.km, self.hexes = 0.0, None, None
        if not (self.region or self.place):
            self.land, self.road = self.land or "plains", self.road or False

    @property
    def is_stay(self) -> bool:
        return self.days is not None

    @property
    def is_foul(self) -> bool:
        """Calling a leg's water foul says that it has some, unless its conditions say otherwise."""
        return self.tainted is not None and self.conditions.water_at_hand is not False

    @property
    def is_afloat(self) -> bool:
        """Nobody walks on water, so a leg of it that names no vehicle is crossed in some boat."""
        return self.land == "water" and not (self.by or self.place)

    @property
    def is_at_sea(self) -> bool:
        """Water that can be drunk is a river or a lake, which has banks to camp and graze on."""
        return self.is_afloat and not (self.conditions.water_at_hand is True or self.tainted)

    @property
    def label(self) -> str:
        return self.name or PLACES.get(self.land, f"the {self.land}")

    @property
    def label_with_land(self) -> str:
        return (
            f"{self.name} ({self.land})"
            if self.name and not self.place and self.land not in self.name.lower()
            else self.label
        )

    @property
    def whereabouts(self) -> str:
        if self.place and self.land != "water":
            return f"{'in' if self.land == 'town' else 'at'} {self.label}"
        is_road = self.label.rpartition(" ")[2].lower() in _WORDS_FOR_ROADS
        return f"{'on' if self.land == 'water' or is_road else 'in'} {self.label}"

    def length(self, hex_miles: float) -> Amount | None:
        """In miles, or in hours for a stay. None if it never ends."""
        if self.days is not None:
            return HOURS_IN_A_DAY * exact(self.days)
        if self.km is not None:
            return per(exact(self.km), exact(KM_IN_A_MILE))
        if self.hexes is not None:
            return times(exact(self.hexes), exact(hex_miles))
        return None if self.miles is None else exact(self.miles)

    def shortened(self, share_left: Amount) -> "Leg":
        given = {name: length for name in LENGTHS if (length := getattr(self, name)) is not None}
        return structs.replace(self, **{name: shown(times(exact(each), share_left)) for name, each in given.items()})

    def with_length(self, length: Amount, hex_miles: float) -> "Leg":
        """Of so many miles, or hours for a stay, in the measure in which it was given."""
        measure = next((name for name in LENGTHS if getattr(self, name) is not None), "miles")
        unit = {"miles": 1, "km": 1 / KM_IN_A_MILE, "hexes": hex_miles, "days": HOURS_IN_A_DAY}[measure]
        # Twelve decimals are well within a crumb, so the way back takes just as long as the way out.
        return structs.replace(self, **{measure: min(round(length / ONE / unit, 12), _LONGEST)})

    def in_passing(self) -> "Leg":
        """With no length, so that the party is there only until it moves."""
        return structs.replace(self, miles=0.0, km=None, hexes=None, days=None)

    def is_like(self, other: "Leg") -> bool:
        """Whether they differ only in their lengths."""
        return self.in_passing() == other.in_passing()

    def over(self, ground: "Leg") -> "Leg":
        """With the fields that it doesn't give taken from a region or a place."""
        taken = {name: getattr(ground, name) for name in _INHERITED if getattr(self, name) in (None, UNSET)}
        if self.navigation_dc is not None or self.lost_chance is not None:
            taken |= {"navigation_dc": self.navigation_dc, "lost_chance": self.lost_chance}
        conditions = ConditionChanges(**ground.conditions.values() | self.conditions.values())
        return structs.replace(
            self, **taken | {"conditions": conditions, "region": ground.region, "place": ground.place}
        )

    def apart_from(self, ground: "Leg") -> "Leg":
        """The opposite of `over`: only the fields in which it overrules its region or place."""
        same = [name for name in _INHERITED if getattr(self, name) == getattr(ground, name)]
        own = {name: UNSET if name in ("land", "road") else None for name in same}
        given = ground.conditions.values().items()
        conditions = ConditionChanges(**dict(each for each in self.conditions.values().items() if each not in given))
        return structs.replace(self, **own | {"conditions": conditions})

    def without_encounters(self) -> "Leg":
        return structs.replace(self, encounters=None) if self.encounters else self

    def without_figures(self) -> "Leg":
        """What players may know of a secret route's leg once they are on it."""
        return Leg(
            name=self.name,
            land=self.land,
            road=self.road,
            by=self.by,
            conditions=self.conditions,
            climate=self.climate,
            tainted=self.tainted,
            region=self.region,
            place=self.place,
        )


# What the ground is like. A region and a place have all of these.
GROUND_FIELDS = tuple(
    name for name in Leg.__struct_fields__ if name not in ("name", *LENGTHS, "region", "place", "way")
)
_INHERITED = ("name", *GROUND_FIELDS)
