"""What both editions need to know of a member, and what they keep and show."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.input.fields import MOST_HOURS, Input, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.dnd5e.tables import DEADLY_LEVEL, Size
from waterskin.rules.seam.ruleset import Options

Score = Annotated[int, Meta(ge=1, le=30)]
Bonus = Annotated[int, Meta(ge=-50, le=50)]
Level = Annotated[int, Meta(ge=0, le=DEADLY_LEVEL)]
SizeName = Annotated[Size, aliases({"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"})]
HotFrom = Annotated[float, ours("From this many °F the need for water doubles.", ge=-238, le=302)]


def modifier(score: int) -> int:
    return (score - 10) // 2


class Dnd5eStats(Input, kw_only=True):
    """A fifth-edition character or creature."""

    con: Annotated[Score, Meta(description="Constitution.")]
    con_save: Annotated[
        Bonus | None, Meta(description="The bonus to Constitution saves, before exhaustion. Else the modifier.")
    ] = None
    wis: Annotated[Score, Meta(description="Wisdom.")] = 10
    size: SizeName = "medium"
    armor: Literal["none", "light", "medium", "heavy"] = "none"
    cold_protected: Annotated[bool, Meta(description="Passes every save against extreme cold.")] = False
    heat_protected: Annotated[bool, Meta(description="Passes every save against extreme heat.")] = False
    other_exhaustion: Annotated[Level, Meta(description="Levels from causes that these rules don't track.")] = 0

    example = {"con": 14, "wis": 12, "armor": "medium"}
    form = Form(
        labels={"con": "Constitution", "con_save": "Constitution save", "wis": "Wisdom"},
        notes={"con_save": "The modifier, if left empty."},
        rare=("cold_protected", "heat_protected", "other_exhaustion"),
    )


class Dnd5eOptions(Options, kw_only=True):
    """Options of the `dnd5e-2024` ruleset."""

    recovery: Annotated[
        Literal["server", "tabletop"],
        Meta(description="Who removes exhaustion: a day of full food, water and sleep, or the sheet's long rest."),
    ] = "server"
    forage_gallons_per_lb: Annotated[float, ours("Water that a forager finds with each pound.", ge=0, le=100)] = 1

    form = Form(words={"server": "Waterskin", "tabletop": "The sheet's long rest"})


class Dnd2014Options(Dnd5eOptions, kw_only=True):
    """Options of the `dnd5e-2014` ruleset."""

    hot_from_f: HotFrom = 90

    form = Form(labels={"hot_from_f": "Hot from, °F"})


class Dnd5eStatus(Input, kw_only=True):
    """What hardship has done to a fifth-edition character."""

    exhaustion: Annotated[Level, Meta(description="The levels that these rules caused.")] = 0
    days_without_food: Annotated[
        float, Meta(ge=0, le=MOST_HOURS, multiple_of=0.5, description="The count toward starving.")
    ] = 0


class Dnd5eBody(Struct, gc=False):
    exhaustion: Level = 0
    half_days_without_food: Annotated[int, Meta(ge=0)] = 0
    hours_in_heat: Annotated[int, Meta(ge=0)] = 0
    # As of the latest hour or meal: a new day starts unfed, which is not yet going short.
    malnourished: bool = False
    dehydrated: bool = False

    def fast(self, half_days: int) -> float:
        """Adds to the count of days without food, and returns it."""
        self.half_days_without_food = min(self.half_days_without_food + half_days, 2 * MOST_HOURS)
        return self.half_days_without_food / 2


class Dnd5eEffects(Struct, kw_only=True):
    exhaustion: Annotated[int, Meta(description="Levels from every cause; 6 is death.")]
    malnourished: Annotated[bool, Meta(description="Short of food, so a long rest removes no level.")] = False
    dehydrated: Annotated[bool, Meta(description="Short of water, so a long rest removes no level.")] = False


class Dnd2014Effects(Dnd5eEffects, kw_only=True):
    """What exhaustion does under the 2014 rules."""

    disadvantage_on_checks: bool
    disadvantage_on_attacks: bool
    disadvantage_on_saves: bool
    speed_multiplier: float
    max_hp_multiplier: float

    form = Form(
        labels={"max_hp_multiplier": "Hit point maximum, times", "speed_multiplier": "Speed, times"},
        penalties={
            "disadvantage_on_checks": "Disadvantage on checks",
            "speed_multiplier": "Speed at {%}",
            "disadvantage_on_attacks": "Disadvantage on attacks",
            "disadvantage_on_saves": "Disadvantage on saves",
            "max_hp_multiplier": "Hit point maximum at {%}",
        },
        usual={"speed_multiplier": 1, "max_hp_multiplier": 1},
    )


class Dnd2024Effects(Dnd5eEffects, kw_only=True):
    """What exhaustion does under the 2024 rules."""

    d20: Annotated[int, Meta(description="Added to every d20 test.")]
    speed_ft: Annotated[int, Meta(description="Added to speed.")]

    form = Form(
        labels={"d20": "D20 tests", "speed_ft": "Speed, ft"},
        penalties={"d20": "D20 tests {+}", "speed_ft": "Speed {+} ft"},
    )


Adventurer = Member[Dnd5eStats, Dnd5eBody]


def total_exhaustion(member: Adventurer) -> int:
    return min(member.body.exhaustion + member.stats.other_exhaustion, DEADLY_LEVEL)
