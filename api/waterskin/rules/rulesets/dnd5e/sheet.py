"""What both editions need to know of a member, and what they keep and show."""

import builtins
from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.input.fields import MOST_HOURS, SCORE, Input, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.input.protection import against_cold, against_heat
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.dnd5e.tables import DEADLY_LEVEL, EXTREME_COLD_F, EXTREME_HEAT_F, Size
from waterskin.rules.seam.ruleset import Options

LIKELY_A_MODIFIER = 4  # Hardly anybody has a Constitution score this low.

Score = Annotated[int, Meta(ge=1, le=30), SCORE]
Bonus = Annotated[int, Meta(ge=-50, le=50)]
Level = Annotated[int, Meta(ge=0, le=DEADLY_LEVEL)]
SizeName = Annotated[Size, aliases({"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"})]
Armor = Annotated[
    Literal["none", "light", "medium", "heavy"],
    aliases({f"{kind} {word}": kind for kind in ("light", "medium", "heavy") for word in ("armor", "armour")}),
]
HotFrom = Annotated[float, ours("From this many °F the need for water doubles.", ge=-238, le=302)]
_COLD = against_cold(EXTREME_COLD_F, option="extreme_weather")
_HEAT = against_heat(EXTREME_HEAT_F, option="extreme_weather")


def modifier(score: int) -> int:
    return (score - 10) // 2


class Dnd5eStats(Input, kw_only=True):
    """A fifth-edition character or creature."""

    con: Annotated[Score, Meta(description="Constitution.")]
    con_save: Annotated[
        Bonus | None, Meta(description="The bonus to Constitution saves, before exhaustion. Else the modifier.")
    ] = None
    wis: Annotated[Score, Meta(description="Wisdom.")] = 10
    str: Annotated[Score | None, Meta(description="Strength, which sets how much they can carry.")] = None
    size: SizeName = "medium"
    speed: Annotated[int, Meta(ge=5, le=1000, description="In feet. Under 2024, exhaustion takes from it.")] = 30
    armor: Armor = "none"
    cold_protected: Annotated[bool, Meta(description="Resists cold, or is dressed for it: no saves."), _COLD] = False
    heat_protected: Annotated[bool, Meta(description="Resists fire, or is used to heat: no saves."), _HEAT] = False
    other_exhaustion: Annotated[Level, Meta(description="Levels from causes that these rules don't track.")] = 0
    exhaustion_immune: Annotated[bool, Meta(description="Never gains a level, whatever the cause.")] = False
    survival: Annotated[
        Bonus | None, Meta(description="The bonus to Survival checks, before exhaustion. Else the Wisdom modifier.")
    ] = None
    survival_advantage: Annotated[bool, Meta(description="Has advantage to forage and to find the way.")] = False
    forage_factor: Annotated[
        float, Meta(ge=0, le=100, description="Multiplies the food that they forage: 2 for a Natural Explorer.")
    ] = 1
    feeds_others: Annotated[
        int, Meta(ge=0, le=100, description="Forages for this many others with no roll: 5 for an Outlander.")
    ] = 0

    example = {"con": 14, "wis": 12, "armor": "medium"}
    form = Form(
        labels={
            "con": "Constitution",
            "con_save": "Constitution save",
            "wis": "Wisdom",
            "str": "Strength",
            "speed": "Speed, ft",
            "exhaustion_immune": "Immune to exhaustion",
            "survival": "Survival bonus",
            "survival_advantage": "Advantage on Survival",
            "forage_factor": "Multiplier of foraged food",
        },
        notes={
            "con_save": "The modifier, if left empty.",
            "str": "It sets how much they can carry.",
            "survival": "The Wisdom modifier, if left empty.",
        },
        rare=(
            "speed",
            "cold_protected",
            "heat_protected",
            "other_exhaustion",
            "exhaustion_immune",
            "survival_advantage",
            "forage_factor",
            "feeds_others",
        ),
    )

    def warnings(self) -> list[builtins.str]:
        if self.con > LIKELY_A_MODIFIER:
            return []
        meant = f"For a modifier of +{self.con}, give the score {10 + 2 * self.con}."
        return [f"A Constitution of {self.con} is taken as a score, whose modifier is {modifier(self.con)}. {meant}"]


class Dnd5eOptions(Options, kw_only=True):
    """Options of the `dnd5e-2024` ruleset."""

    recovery: Annotated[
        Literal["server", "tabletop"],
        Meta(description="Who removes exhaustion: a night of full sleep, or the sheet's long rest."),
    ] = "server"
    forage_gallons_per_lb: Annotated[float, ours("Water that a forager finds with each pound.", ge=0, le=100)] = 1
    foraged_keeps_days: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None, ours("Days that foraged food keeps. Null is for ever.")
    ] = 3

    form = Form(
        labels={
            "recovery": "What removes exhaustion",
            "forage_gallons_per_lb": "Gallons of water foraged with each pound of food",
            "foraged_keeps_days": "Days that foraged food keeps",
        },
        notes={
            "foraged_keeps_days": "Leave it empty, and it never spoils.",
            "forage_gallons_per_lb": "",
            "recovery": "",
        },
        words={"server": "A night of full sleep", "tabletop": "The sheet's long rest"},
    )


class Dnd2014Options(Dnd5eOptions, kw_only=True):
    """Options of the `dnd5e-2014` ruleset."""

    hot_from_f: HotFrom = 90
    extreme_weather: Annotated[
        bool, ours("The exposed save each hour against extreme cold and heat, as under 2024.")
    ] = True

    form = Form(labels={"hot_from_f": "Heat that doubles thirst, °F", "extreme_weather": "Saves against cold and heat"})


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
    ate_nothing: bool = False
    drank_nothing: bool = False
    # At most this many of the levels came from each lack. A body that was stored without these counts may owe all of
    # its levels to either.
    hunger_levels: Level = DEADLY_LEVEL
    thirst_levels: Level = DEADLY_LEVEL
    # Each lack holds its levels from when it gives one until it is made good.
    hunger_holds: bool = True
    thirst_holds: bool = True
    # A sheet's report may change the stats before the levels, so the levels alone don't show what somebody died of.
    died_of_exhaustion: bool = False

    @property
    def held_levels(self) -> int:
        """The levels that no rest removes yet."""
        return min(self.hunger_levels * self.hunger_holds + self.thirst_levels * self.thirst_holds, self.exhaustion)

    def set_levels(self, levels: int) -> None:
        """Levels that this adds have some other cause. Those go first, and the ones that are held go last."""
        kept = min(self.exhaustion, levels)
        if excess := max(min(self.hunger_levels + self.thirst_levels, self.exhaustion) - kept, 0):
            if self.hunger_levels and not self.hunger_holds:
                self.hunger_levels = max(self.hunger_levels - excess, 0)
            elif not self.thirst_holds:
                self.thirst_levels = max(self.thirst_levels - excess, 0)
        self.hunger_levels, self.thirst_levels = min(self.hunger_levels, kept), min(self.thirst_levels, kept)
        self.exhaustion = levels

    def fast(self, half_days: int) -> float:
        """Adds to the count of days without food, and returns it."""
        self.half_days_without_food = min(self.half_days_without_food + half_days, 2 * MOST_HOURS)
        return self.half_days_without_food / 2


class Dnd5eEffects(Struct, frozen=True, kw_only=True):
    exhaustion: Annotated[int, Meta(description="Levels from every cause; 6 is death.")]
    malnourished: Annotated[bool, Meta(description="For lack of food, a long rest removes no level.")] = False
    dehydrated: Annotated[bool, Meta(description="For lack of water, a long rest removes no level.")] = False


class Dnd2014Effects(Dnd5eEffects, frozen=True, kw_only=True):
    """What exhaustion does under the 2014 rules.

    A member's `severity` is `mild` when going short or at 1 or 2 levels, `serious` at 3 or 4, and `critical` at 5.
    `malnourished` and `dehydrated` are false if the member has no level, or has one that can come off.
    """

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


class Dnd2024Effects(Dnd5eEffects, frozen=True, kw_only=True):
    """What exhaustion does under the 2024 rules.

    A member's `severity` is `mild` when going short or at 1 or 2 levels, `serious` at 3 or 4, and `critical` at 5.
    `malnourished` and `dehydrated` are false if the member has no level, or has one that can come off.
    """

    d20: Annotated[int, Meta(description="Added to every d20 test.")]
    speed_ft: Annotated[int, Meta(description="Added to speed.")]

    form = Form(
        labels={"d20": "Change to d20 tests", "speed_ft": "Change to speed, ft"},
        penalties={"d20": "D20 tests {+}", "speed_ft": "Speed {+} ft"},
    )


Adventurer = Member[Dnd5eStats, Dnd5eBody]


def total_exhaustion(member: Adventurer) -> int:
    if member.stats.exhaustion_immune:
        return 0
    level = member.body.exhaustion + member.stats.other_exhaustion
    return level if level < DEADLY_LEVEL else DEADLY_LEVEL
