"""What a house rule needs to know of a member, and what it keeps and shows."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from waterskin.rules.input.fields import MOST_HOURS, Hour, Input
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import Fahrenheit
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.custom.formula import LARGEST
from waterskin.rules.rulesets.custom.presets import PresetId, preset
from waterskin.rules.rulesets.custom.shapes import MOST_STATS, MOST_TRACKS, HouseRule, Key, Stat, key_of
from waterskin.rules.seam.ruleset import Options

Stats = Annotated[dict[Key, Stat], Meta(max_length=MOST_STATS)]
Level = Annotated[int, Meta(ge=0, le=LARGEST)]


class HouseStats(Input):
    """The numbers that the party's rule names in its `stats`. Those left out take the rule's defaults."""

    example = {}
    schema_rules = {"additionalProperties": {"type": "number", "minimum": -LARGEST, "maximum": LARGEST}}


class HouseOptions(Options, kw_only=True):
    """Options of the `custom` ruleset."""

    rule: Annotated[HouseRule, Meta(description="The preset `starter` if absent.")] = field(
        default_factory=lambda: preset("starter").rule
    )
    preset: Annotated[PresetId | None, Meta(description="In place of `rule`: copies a shipped one in.")] | UnsetType = (
        UNSET
    )

    form = Form(hidden=("rule", "preset"))

    def __post_init__(self) -> None:
        if self.preset:
            self.rule = preset(self.preset).rule
        self.preset = UNSET


class Spell(Struct, gc=False):
    """An unbroken time for which one rule has held."""

    length: Hour = 0  # in the rule's own days or hours
    count: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # how often the rule has come up


class Doom(Struct, gc=False):
    """A death that is on its way."""

    hours: Annotated[int, Meta(ge=1, le=MOST_HOURS)]
    cause: str


class HouseBody(Struct):
    tracks: dict[str, Level] = {}  # those above 0
    spells: dict[str, Spell] = {}  # by the clause's key
    dooms: dict[str, Doom] = {}  # by track
    days_without_food: Hour = 0
    days_without_water: Hour = 0
    hottest_f: Fahrenheit | None = None  # of today's exposed hours, if a daily rule asks


class HouseStatus(Input, kw_only=True):
    """What hardship has done under a house rule."""

    # A patch may spell a track otherwise than the status that it is merged into, so each may be here twice.
    tracks: Annotated[dict[Key, Level], Meta(max_length=2 * MOST_TRACKS, description="Each track's level.")] = {}

    def __post_init__(self) -> None:
        self.tracks = {key_of(name): level for name, level in self.tracks.items()}


class HouseEffects(Struct):
    """What a house rule says of a member as they are now.

    A member's `severity` is `mild` with any track above 0, `serious` from half of its `fatal_at`, and `critical` from
    four fifths. A track that never kills goes by its `most`. Each track is a running total in `applied`.
    """

    sentences: Annotated[list[str], Meta(description="The `effects` of each track, up to its level.")]
    speed: Annotated[float, Meta(description="The share of the usual speed.")]
    blocks_healing: Annotated[bool, Meta(description="A rule that blocks healing held when it was last judged.")]
    dies_in_hours: Annotated[int | None, Meta(description="Null unless a track's `fatal_after_hours` is running.")]

    form = Form(penalties={"speed": "Speed {%}", "blocks_healing": "Can't heal"}, usual={"speed": 1})


Wanderer = Member[Stats, HouseBody]
