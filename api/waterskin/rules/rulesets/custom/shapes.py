"""A house rule as it is written and stored. Each part may stand alone, as in a patch. `checking.py` reads it all."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from waterskin.rules.input.fields import Input, Name, aliases
from waterskin.rules.model.conditions import Activity, Fahrenheit, Terrain
from waterskin.rules.rulesets.custom.formula import LARGEST, MOST_CHARACTERS

MOST_STATS = 20
MOST_TRACKS = 10
MOST_RULES = 40
MOST_LEVELS = 20

T = TypeVar("T")

Key = Annotated[str, Meta(min_length=1, max_length=40)]
Stat = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] | Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
FormulaText = Annotated[str, Meta(min_length=1, max_length=MOST_CHARACTERS)]
Written = Stat | FormulaText
Factor = Annotated[float, Meta(ge=0, le=100)]

# The states that a member can be in. `forced-march` isn't one: it is each hour of a march past the eighth.
StateName = Literal[
    "hungry", "thirsty", "deprived", "fed", "watered", "provided",
    "sleepless", "rested", "cold", "hot", "exposed", "active",
]  # fmt: skip
WhenName = Literal[StateName, "always", "forced-march"]
_OTHER_NAMES = aliases({"hunger": "hungry", "starving": "hungry", "thirst": "thirsty", "heat": "hot"})
States = Annotated[list[Annotated[StateName, _OTHER_NAMES]], Meta(max_length=12)]


def key_of(typed: str) -> str:
    """`Con save` is the name `con_save`."""
    return "_".join(typed.lower().replace("-", " ").split()) or typed


def _by_key(named: dict[str, T], what: str) -> dict[str, T]:
    keyed = {key_of(name): value for name, value in named.items()}
    if len(keyed) < len(named):
        raise ValueError(f"one of the `{what}` is given twice, in different spellings")
    return keyed


class NeedFactors(Input, kw_only=True):
    """How many times the usual food and water a member needs."""

    food: Factor = 1
    water: Factor = 1


class HeatNeed(NeedFactors, kw_only=True):
    """Factors on the need above a temperature."""

    above_f: Fahrenheit


class ColdNeed(NeedFactors, kw_only=True):
    """Factors on the need below a temperature."""

    below_f: Fahrenheit


class HouseNeed(Input, kw_only=True):
    """What a member needs a day. The most extreme of `heat` and of `cold` that apply, and `activity`, all multiply."""

    rations: Factor = 1
    gallons: Annotated[
        Factor | None, Meta(description="If absent, 1, or none where the rule says nothing of water.")
    ] = None
    ration_lb: Annotated[float, Meta(ge=0.1, le=100, description="Pounds of plain food that make one ration.")] = 2
    heat: Annotated[list[HeatNeed], Meta(max_length=10)] = []
    cold: Annotated[list[ColdNeed], Meta(max_length=10)] = []
    activity: dict[Activity, NeedFactors] = {}


class HouseSave(Input, kw_only=True, omit_defaults=True):
    """A `roll`, and one of `at_least` and `at_most`: what it must come to for a success."""

    roll: Written | None = None
    at_least: Written | None = None
    at_most: Written | None = None


class HouseTrack(Input, kw_only=True, omit_defaults=True):
    """A whole number, from 0 up, that measures some harm."""

    fatal_at: Annotated[Written | None, Meta(description="The member dies at this level.")] = None
    fatal_save: Annotated[
        HouseSave | None, Meta(description="Rolled when the track rises to `fatal_at` or past it. A success lives.")
    ] = None
    fatal_after_hours: Annotated[
        Written | None, Meta(description="Death waits this long, and is off if the track falls. It may have dice.")
    ] = None
    most: Annotated[Written | None, Meta(description="The track stops here.")] = None
    effects: Annotated[
        dict[FormulaText, Name], Meta(max_length=MOST_LEVELS, description="Sentences, each from a level up.")
    ] = {}
    speed: Annotated[
        dict[FormulaText, Annotated[float, Meta(ge=0, le=1)]],
        Meta(max_length=MOST_LEVELS, description="Shares of the usual speed, each from a level up."),
    ] = {}


Change = Written | Annotated[list[Written], Meta(min_length=1, max_length=MOST_LEVELS)]


class HouseClause(Input, kw_only=True, omit_defaults=True):
    """One of the `rules`: when it comes up, the save against it, and what it changes."""

    when: Annotated[WhenName, _OTHER_NAMES]
    or_when: Annotated[States, Meta(description="It holds in any of these states too, as one spell.")] = []
    unless: Annotated[States, Meta(description="It doesn't hold in any of these states.")] = []
    only_if: Annotated[FormulaText | None, Meta(description="Such as `damage >= hp and level < 3`.")] = None
    below: Annotated[
        Annotated[float, Meta(gt=0, le=1)] | None,
        Meta(description="Hungry or thirsty means under this share of the need. Else under the party's `enough`."),
    ] = None
    below_f: Annotated[Fahrenheit | None, Meta(description="`cold` means exposed below this.")] = None
    above_f: Annotated[Fahrenheit | None, Meta(description="`hot` means exposed above this.")] = None
    after_days: Annotated[Written | None, Meta(description="So many days in a row are free.")] = None
    every_days: Annotated[int, Meta(ge=1, le=366)] | None = None
    after_hours: Annotated[Written | None, Meta(description="So many hours in a row are free.")] = None
    every_hours: Annotated[Annotated[int, Meta(ge=1, le=8784)] | None, Meta(description="Makes it hourly.")] = None
    times: Annotated[int, Meta(ge=1, le=60, description="It comes up so often at once: 6 is each ten minutes.")] = 1
    save: Annotated[HouseSave | None, Meta(description="On a success nothing changes.")] = None
    change: Annotated[
        dict[Key, Change],
        Meta(max_length=MOST_TRACKS, description="By track: a formula, `clear`, or a list of them taken by `count`."),
    ] = {}
    blocks_healing: Annotated[bool, Meta(description="An effect for the tabletop to show, while it holds.")] = False
    cause: Annotated[Key | None, Meta(description="What the journal calls it, if not hunger, cold and so on.")] = None

    def __post_init__(self) -> None:
        self.change = _by_key(self.change, "change")


class HouseForage(Input, kw_only=True, omit_defaults=True):
    """What the `forage` action does. Without a `roll` it always finds something."""

    roll: Written | None = None
    at_least: Annotated[
        Written | dict[Terrain, Written] | None,
        Meta(description="One target, or one for each terrain. A terrain that is left out has nothing to find."),
    ] = None
    rations: Annotated[Written, Meta(description="What a success finds. `margin` is by how much it succeeded.")] = 0
    gallons: Written = 0
    least: Annotated[int, Meta(ge=0, le=LARGEST, description="Of each, on a success.")] = 0
    most: Annotated[int, Meta(ge=0, le=LARGEST, description="Of each.")] = LARGEST
    one_or_other: Annotated[bool, Meta(description="A forager seeks food or water, and never finds both.")] = False
    keeps_days: Annotated[Annotated[int, Meta(ge=1, le=3660)] | None, Meta(description="Then the food spoils.")] = None


class HouseRule(Input, kw_only=True):
    """A table's own rule for hunger, thirst and weather. A formula is a number, or text such as `1d20 + 2 * count`."""

    name: Name = "House rule"
    credit: Annotated[str, Meta(max_length=1000, description="Whose rule it is, and under what licence.")] = ""
    stats: Annotated[
        dict[Key, Stat], Meta(max_length=MOST_STATS, description="The numbers that a member has, with their defaults.")
    ] = {}
    need: HouseNeed = field(default_factory=HouseNeed)
    tracks: Annotated[dict[Key, HouseTrack], Meta(max_length=MOST_TRACKS)] = {}
    rules: Annotated[list[HouseClause], Meta(max_length=MOST_RULES, description="Run in order.")] = []
    forage: HouseForage | None = None
    labels: Annotated[
        dict[Key, Key],
        Meta(max_length=MOST_STATS + MOST_TRACKS, description="What sentences and forms call a stat or a track."),
    ] = {}

    def __post_init__(self) -> None:
        self.stats, self.tracks = _by_key(self.stats, "stats"), _by_key(self.tracks, "tracks")
        self.labels = _by_key(self.labels, "labels")
