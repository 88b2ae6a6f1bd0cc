"""A route as users send it and read it."""

from itertools import combinations
from typing import Annotated

from msgspec import UNSET, Meta, Struct, field, structs

from waterskin.rules.amounts import Amount, exact, per, shown, times
from waterskin.rules.input.fields import Input, MemberRef, Name, ReadOnly, Share
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.measures import KM_IN_A_MILE
from waterskin.rules.model.travel import Land, Pace
from waterskin.rules.party_rules.climate import Climate
from waterskin.rules.party_rules.route.lands import HOURS_IN_A_MARCH, PLACES
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.taint import Taint

MOST_LEGS = 200
LENGTHS = ("miles", "km", "hexes", "days")

Length = Annotated[float, Meta(ge=0, le=100_000)]
Dc = Annotated[int, Meta(ge=0, le=100)]
Factor = Annotated[float, Meta(ge=0, le=100)]


class Leg(Input, kw_only=True):
    """A stretch of the journey. Give one of `miles`, `km`, `hexes` and `days`; with none it never ends."""

    name: Name | None = None
    land: Land = "plains"
    miles: Length | None = None
    km: Length | None = None
    hexes: Length | None = None
    days: Annotated[Length | None, Meta(description="A stay, or a passage by ship, with no marching.")] = None
    road: Annotated[bool, Meta(description="Full speed, and no getting lost.")] = False
    speed: Annotated[Factor | None, Meta(description="In place of the land's: 0.5 is half speed.")] = None
    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    tainted: Annotated[Taint | None, Meta(description="The water here is foul until a camp boils it.")] = None
    climate: Annotated[Climate | None, Meta(description="In place of the weather's, from the next midnight.")] = None
    forage_dc: Annotated[Dc | None, Meta(description="For rulesets that have one.")] = None
    navigation_dc: Annotated[Dc | None, Meta(description="In place of the land's.")] = None
    lost_chance: Annotated[Share | None, Meta(description="Of getting lost each day, in place of navigating.")] = None

    schema_rules = {
        "not": {
            "anyOf": [
                {"required": pair, "properties": {name: {"type": "number"} for name in pair}}
                for pair in map(list, [*combinations(LENGTHS, 2), ("navigation_dc", "lost_chance")])
            ]
        }
    }
    form = Form(
        labels={
            "km": "Kilometres",
            "forage_dc": "Foraging DC",
            "navigation_dc": "Navigation DC",
            "road": "On a road",
            "tainted": "Foul water",
        },
        rare=("speed", "conditions", "tainted", "climate", "forage_dc", "navigation_dc", "lost_chance"),
    )

    def __post_init__(self) -> None:
        if sum(getattr(self, name) is not None for name in LENGTHS) > 1:
            raise ValueError("give only one of `miles`, `km`, `hexes` and `days`")
        if self.navigation_dc is not None and self.lost_chance is not None:
            raise ValueError("give `navigation_dc` or `lost_chance`, not both")

    @property
    def is_stay(self) -> bool:
        return self.days is not None

    @property
    def is_foul(self) -> bool:
        """Calling a leg's water foul says that it has some, unless its conditions say otherwise."""
        return self.tainted is not None and self.conditions.water_at_hand is not False

    @property
    def label(self) -> str:
        return self.name or PLACES.get(self.land, f"the {self.land}")

    @property
    def label_with_land(self) -> str:
        return f"{self.name} ({self.land})" if self.name and self.land not in self.name.lower() else self.label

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

    def without_figures(self) -> "Leg":
        """What players may know of a secret route's leg once they are on it."""
        return Leg(
            name=self.name,
            land=self.land,
            road=self.road,
            conditions=self.conditions,
            climate=self.climate,
            tainted=self.tainted,
        )


class Navigator(Input, kw_only=True):
    """Who finds the way. Without one, the party gets lost only on a leg that has a `lost_chance`."""

    member: MemberRef
    bonus: Annotated[Annotated[int, Meta(ge=-100, le=100)] | None, Meta(description="Their Survival, if absent.")] = (
        None
    )


Legs = Annotated[list[Leg], Meta(min_length=1, max_length=MOST_LEGS)]


class RouteSettings(Input, kw_only=True):
    legs: Annotated[Legs, Meta(description="Setting them replaces the road ahead.")]
    miles_per_day: Annotated[
        Annotated[float, Meta(ge=0, le=10_000)] | None,
        Meta(description="In eight hours on open ground. If absent, the ruleset's figure, or else 24."),
    ] = None
    pace: Annotated[Pace, Meta(description="Slow is three quarters of that, and fast five quarters.")] = "normal"
    sets_out_at: Annotated[int, Meta(ge=0, le=23, description="The hour at which each day's march begins.")] = 8
    hours: Annotated[
        int, Meta(ge=0, le=HOURS_IN_A_DAY, description="Of each day's march. Those past the eighth are a forced march.")
    ] = HOURS_IN_A_MARCH
    marching: Annotated[ConditionChanges, Meta(description="The conditions in those hours.")] = field(
        default_factory=lambda: ConditionChanges(exposed=True)
    )
    halted: Annotated[bool, Meta(description="The party stays where it is.")] = False
    hex_miles: Annotated[float, Meta(gt=0, le=10_000)] = 6
    navigator: Navigator | None = None
    overloaded_speed: Annotated[Share, Meta(description="The party's speed while it carries too much.")] = 0.5
    secret: Annotated[bool, Meta(description="Players see no legs ahead, miles or rolls for getting lost.")] = False

    form = Form(
        labels={
            "miles_per_day": "Miles a day",
            "hours": "Hours of marching",
            "marching": "While marching",
            "hex_miles": "Miles in a hex",
            "secret": "Keep it from the players",
        },
        rare=("miles_per_day", "sets_out_at", "hours", "marching", "hex_miles", "overloaded_speed", "secret"),
    )


class RouteSetup(RouteSettings, kw_only=True):
    """Where the party is going, and how it marches."""

    leg: ReadOnly = UNSET
    leg_done: ReadOnly = UNSET
    ahead: ReadOnly = UNSET
    miles_done: ReadOnly = UNSET
    miles_today: ReadOnly = UNSET
    miles_left: ReadOnly = UNSET
    days_left: ReadOnly = UNSET
    arrived: ReadOnly = UNSET
    lost: ReadOnly = UNSET
    halted_until: ReadOnly = UNSET
    words: ReadOnly = UNSET

    example = {"legs": [{"name": "The salt flats", "miles": 60, "land": "desert"}, {"land": "town", "days": 1}]}

    def settings(self) -> RouteSettings:
        return RouteSettings(**{name: getattr(self, name) for name in RouteSettings.__struct_fields__})


_HIDDEN = "Null to players if the route is secret."


class RouteWords(Struct):
    """The road in the party's units. All of it is plain text."""

    place: Annotated[str, Meta(description="Such as `Mirkwood (forest, by road)`.")]
    states: Annotated[list[str], Meta(description="Such as `Lost` or `Halted until day 3`. Empty if all goes to plan.")]
    progress: Annotated[
        str, Meta(description="How far is behind and ahead. Empty for players, if the route is secret.")
    ]
    text: Annotated[str, Meta(description="All of that as sentences, with the pace and the next leg.")]


class RouteView(Struct, kw_only=True):
    """Where the party is going, and how far it has come."""

    legs: list[Leg]
    miles_per_day: float
    pace: Pace
    sets_out_at: int
    hours: int
    marching: ConditionChanges
    halted: bool
    hex_miles: float
    navigator: Navigator | None
    overloaded_speed: float
    secret: bool
    leg: Annotated[int, Meta(description="The index of the leg that the party is on.")]
    leg_done: Annotated[float | None, Meta(description="The share of that leg which is behind it, if the leg ends.")]
    ahead: Annotated[list[Leg], Meta(description="The rest of the road. Edit it, and send it as `legs`.")]
    miles_done: Annotated[float | None, Meta(description=f"In all, through changes of legs. {_HIDDEN}")]
    miles_today: Annotated[float | None, Meta(description=f"Since midnight. {_HIDDEN}")]
    miles_left: Annotated[float | None, Meta(description=f"Null if the road has no end. {_HIDDEN}")]
    days_left: Annotated[float | None, Meta(description=f"At the present speed, without getting lost. {_HIDDEN}")]
    arrived: bool
    lost: Annotated[bool | None, Meta(description=f"This march's miles don't count. {_HIDDEN}")]
    halted_until: Annotated[int | None, Meta(description="The hour at which a passing halt ends.")]
    words: RouteWords
