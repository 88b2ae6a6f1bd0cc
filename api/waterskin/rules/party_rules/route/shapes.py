"""A route as users send it and read it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from waterskin.rules.input.fields import Input, MemberRef, Name, ReadOnly, Share
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.travel import Pace
from waterskin.rules.model.vehicles import By, Vehicle
from waterskin.rules.party_rules.legs import MOST_LEGS, NOT_GIVEN, Leg
from waterskin.rules.party_rules.route.lands import HEX_MILES
from waterskin.rules.seam.scene import HOURS_IN_A_DAY


class Navigator(Input, kw_only=True):
    """Who finds the way. Without one, the party gets lost only on a leg that has a `lost_chance`."""

    member: MemberRef
    bonus: Annotated[Annotated[int, Meta(ge=-100, le=100)] | None, Meta(description="Their Survival, if absent.")] = (
        None
    )


Legs = Annotated[list[Leg], Meta(min_length=1, max_length=MOST_LEGS)]


class RouteSettings(Input, kw_only=True):
    legs: Annotated[Legs, Meta(description="Setting them replaces the road ahead.")]
    by: Annotated[By, Meta(description="A vehicle for the legs that name none. A boat is used only on water.")] = None
    miles_per_day: Annotated[
        Annotated[float, Meta(ge=0, le=10_000)] | None,
        Meta(description="In eight hours on open ground. If absent, the ruleset's figure, or else 24."),
    ] = None
    pace: Annotated[Pace, Meta(description="Slow is three quarters of that, and fast five quarters.")] = "normal"
    sets_out_at: Annotated[int, Meta(ge=0, le=23, description="The hour at which each day's march begins.")] = 8
    hours: Annotated[
        Annotated[int, Meta(ge=0, le=HOURS_IN_A_DAY)] | None,
        Meta(description="Of each day's march: if absent, the vehicle's, or else 8. More than that is a forced march."),
    ] = None
    marching: Annotated[ConditionChanges, Meta(description="The conditions in those hours.")] = field(
        default_factory=lambda: ConditionChanges(exposed=True)
    )
    halted: Annotated[bool, Meta(description="The party stays where it is.")] = False
    hex_miles: Annotated[float, Meta(gt=0, le=10_000)] = HEX_MILES
    navigator: Navigator | None = None
    overloaded_speed: Annotated[Share, Meta(description="The party's speed while it carries too much.")] = 0.5
    secret: Annotated[bool, Meta(description="Players see no legs ahead, miles or rolls for getting lost.")] = False

    form = Form(
        labels={
            "by": "Going by",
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

    legs: Annotated[Legs, Meta(description="Setting them replaces the road ahead.")] = NOT_GIVEN
    at: (
        Annotated[Name, Meta(description="Puts the party at a place of the atlas. It then needs no `legs`.")]
        | UnsetType
    ) = UNSET
    hex_miles: Annotated[float, Meta(gt=0, le=10_000, description="If absent, the ruleset's figure, or else 6.")] = (
        NOT_GIVEN
    )
    usual_hours: ReadOnly = UNSET
    vehicle: ReadOnly = UNSET
    place: ReadOnly = UNSET
    behind: ReadOnly = UNSET
    in_hexes: ReadOnly = UNSET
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
    held: ReadOnly = UNSET
    words: ReadOnly = UNSET

    example = {"legs": [{"name": "The salt flats", "miles": 60, "land": "desert"}, {"land": "town", "days": 1}]}
    schema_rules = {"if": {"not": {"required": ["at"]}}, "then": {"required": ["legs"]}}
    form = Form(labels={"at": "Starting at"}, rare=("at",))

    def settings(self) -> RouteSettings:
        return RouteSettings(**{name: getattr(self, name) for name in RouteSettings.__struct_fields__})


_HIDDEN = "Null to players if the route is secret."


class RouteWords(Struct):
    """The road in the party's units. All of it is plain text."""

    place: Annotated[str, Meta(description="Such as `Mirkwood (forest, by road)` or `Water, by canoe`.")]
    states: Annotated[list[str], Meta(description="Such as `Lost` or `Halted until day 3`. Empty if all goes to plan.")]
    pace: Annotated[str, Meta(description="Such as `At a fast pace`. Empty if a vessel leaves none to choose.")]
    progress: Annotated[
        str, Meta(description="How far is behind and ahead on this trip. Empty for players, if the route is secret.")
    ]
    text: Annotated[str, Meta(description="All of that as sentences, with the next leg.")]


class RouteView(Struct, kw_only=True):
    """Where the party is going, and how far it has come."""

    legs: list[Leg]
    by: By
    miles_per_day: float
    pace: Pace
    sets_out_at: int
    hours: Annotated[int, Meta(description="On the present leg.")]
    usual_hours: Annotated[bool, Meta(description="No `hours` are set, so each leg has its vehicle's, or 8.")]
    vehicle: Annotated[Vehicle | None, Meta(description="What the party is riding now.")]
    marching: ConditionChanges
    halted: bool
    hex_miles: float
    navigator: Navigator | None
    overloaded_speed: float
    secret: bool
    leg: Annotated[int, Meta(description="The index of the leg that the party is on.")]
    leg_done: Annotated[float | None, Meta(description="The share of that leg which is behind it, if the leg ends.")]
    place: Annotated[str | None, Meta(description="Of the atlas, where the party is. Null between places.")]
    behind: Annotated[list[Leg], Meta(description="What it covered on this trip before `legs` were last replaced.")]
    in_hexes: Annotated[bool, Meta(description="Its distances were given in hexes, and are told in them.")]
    ahead: Annotated[list[Leg], Meta(description="The rest of the road. Edit it, and send it as `legs`.")]
    miles_done: Annotated[float | None, Meta(description=f"In all, through changes of legs. {_HIDDEN}")]
    miles_today: Annotated[float | None, Meta(description=f"Since midnight. {_HIDDEN}")]
    miles_left: Annotated[float | None, Meta(description=f"Null if the road has no end. {_HIDDEN}")]
    days_left: Annotated[float | None, Meta(description=f"At the present speed, without getting lost. {_HIDDEN}")]
    arrived: bool
    lost: Annotated[bool | None, Meta(description=f"This march's miles don't count. {_HIDDEN}")]
    halted_until: Annotated[int | None, Meta(description="The hour at which a passing halt ends.")]
    held: Annotated[bool, Meta(description="The halt is the game master's, so a player who leads can't end it.")]
    words: RouteWords
