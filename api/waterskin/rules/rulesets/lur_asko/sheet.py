"""What these rules need to know of a member, and what they keep."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, divide_up, exact
from waterskin.rules.input.fields import SCORE, Input, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import FREEZING_F, Fahrenheit
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.short_days import Remainder, ShortDayOptions

MOST_DEGREES = 100
# Counting stops here, long after every roll has become hopeless, so that the dice stay few.
MOST_DAYS_WITHOUT = 400
MOST_DRY_HOURS = 1200
MOST_MISSED_NIGHTS = 10_000

Score = Annotated[int, Meta(ge=0, le=100), SCORE]
Wgt = Annotated[int, Meta(ge=1, le=10_000, description="Weight, in units of 25 lb, rounded up.")]
Degrees = Annotated[int, Meta(ge=0, le=MOST_DEGREES)]
MissedNights = Annotated[int, Meta(ge=0, le=MOST_MISSED_NIGHTS, description="Nights without sleep not yet made up.")]
Change = Annotated[int, Meta(le=0, description="The change to the stat, such as -4.")]
Exhaustion = Annotated[int, Meta(ge=0, description="Both kinds of degree, times the fatigue factor.")]

_DICE = [f"{number if number > 1 else ''}d{sides}" for number in range(1, 7) for sides in (4, 6, 8, 10, 12, 20, 100)]
_NAMED_DICE = list(dict.fromkeys(tables.DICE.values()))
if TYPE_CHECKING:
    Rung = str
else:
    Rung = Annotated[Literal[tuple(_DICE)], aliases({f"1{die}": die for die in _DICE if die.startswith("d")})]


class LurAskoStats(Input, kw_only=True):
    """A Legends of Lur-Asko character."""

    con: Annotated[Score, Meta(description="CON, for rolls against hunger and thirst.")]
    int: Annotated[Score, ours("INT, for foraging and hunting.")] = 8
    will: Annotated[Score, ours("WILL, for staying awake.")] = 8
    dex: Annotated[Score, ours("DEX.")] = 8
    wgt: Wgt = tables.USUAL_WGT
    fatigue_factor: Annotated[Score, ours("The exhaustion in one degree.")] = 4
    dwarf: Annotated[bool, Meta(description="Needs half the food.")] = False
    organic: Annotated[bool, Meta(description="Only the organic eat and drink.")] = True
    sleeps: Annotated[bool, Meta(description="Needs sleep, as vampires, liches and revenants also do.")] = True
    outdoorsmanship: bool = False
    tracking: bool = False
    difficult_cooking: bool = False
    armor_noise: Annotated[tables.Noise, Meta(description="Medium hinders a hunt; high rules it out.")] = "low"

    example = {"con": 8, "int": 10, "outdoorsmanship": True}
    form = Form(
        labels={"con": "CON", "int": "INT", "will": "WILL", "dex": "DEX", "wgt": "WGT"},
        rare=("fatigue_factor", "dwarf", "organic", "sleeps", "difficult_cooking", "armor_noise"),
    )


class LurAskoOptions(ShortDayOptions, kw_only=True):
    """Options of the `lur-asko` ruleset."""

    fatal_degrees: Annotated[int, ours("Degrees of hunger and thirst together that kill.", ge=1, le=MOST_DEGREES)] = 5
    dice_ladder: Annotated[
        tuple[Rung, ...],
        Meta(max_length=30),
        ours("Hindrance moves a roll up this list, and Easing down. Past its end, each step adds a die."),
    ] = ("d4", "d6", "d8", "d10", "d12", "d20", "2d12", "2d20", "3d20")
    lean_share: Annotated[
        float, ours("With whole short days, the least share of the food for a lean day.", ge=0.01, le=1)
    ] = 0.5
    lean_days: Annotated[int, ours("Lean days that count as one without food.", ge=1, le=100)] = 2
    forage_bonus: Annotated[int, ours("+TN to forage with Outdoorsmanship.", ge=0, le=100)] = 4
    hunt_bonus: Annotated[int, ours("+TN to hunt with both Outdoorsmanship and Tracking.", ge=0, le=100)] = 4
    lush_easing: Annotated[int, ours("Easing to forage or hunt in lush terrain.", ge=0, le=20)] = 1
    sparse_hindrance: Annotated[int, ours("Hindrance to forage or hunt in sparse terrain.", ge=0, le=20)] = 1
    barren_hindrance: Annotated[int, ours("Hindrance to forage or hunt in barren terrain.", ge=0, le=20)] = 2
    cold_f: Annotated[float, ours("At or below this many °F a carcass keeps 72 hours.", ge=-238, le=302)] = FREEZING_F
    settled_provides: Annotated[bool, ours("Food and water are at hand in settled terrain.")] = True
    half_sleep_cold_f: Annotated[Fahrenheit | None, ours("At or below this, the exposed get half a night.")] = 32
    no_sleep_cold_f: Annotated[Fahrenheit | None, ours("At or below this, the exposed get no sleep.")] = 0
    half_sleep_heat_f: Annotated[Fahrenheit | None, ours("At or above this, the exposed get half a night.")] = 95
    no_sleep_heat_f: Annotated[Fahrenheit | None, ours("At or above this, the exposed get no sleep.")] = 110

    schema_rules = {"allOf": [{"properties": {"dice_ladder": {"contains": {"const": die}}}} for die in _NAMED_DICE]}
    form = Form(
        labels={
            "fatal_degrees": "Degrees that kill",
            "lean_share": "Least food on a lean day",
            "lean_days": "Lean days that count as one without",
            "lush_easing": "Easing in lush land",
            "sparse_hindrance": "Hindrance in sparse land",
            "barren_hindrance": "Hindrance in barren land",
            "cold_f": "Cold that keeps a carcass, °F",
            "settled_provides": "Settled land provides",
            "half_sleep_cold_f": "Cold that halves sleep, °F",
            "no_sleep_cold_f": "Cold that prevents sleep, °F",
            "half_sleep_heat_f": "Heat that halves sleep, °F",
            "no_sleep_heat_f": "Heat that prevents sleep, °F",
        },
        ordered=("dice_ladder",),
    )

    def __post_init__(self) -> None:
        if missing := [die for die in _NAMED_DICE if die not in self.dice_ladder]:
            raise ValueError(f"`dice_ladder` must include {missing[0]}, which the rules roll")


class LurAskoStatus(Input, kw_only=True):
    """How far hunger, thirst and lack of sleep have gone."""

    hunger_degrees: Annotated[Degrees, Meta(description="Degrees of exhaustion from hunger.")] = 0
    thirst_degrees: Annotated[Degrees, Meta(description="Degrees of exhaustion from thirst.")] = 0
    missed_nights: MissedNights = 0


class LurAskoEffects(Struct):
    """What to change on the character's sheet.

    A member's `severity` is `mild` with one degree or one missed night, `serious` with two or more of either, and
    `critical` when one more degree would kill.
    """

    min_exhaustion: Exhaustion
    int: Change
    dex: Change
    sleep_irresistible: Annotated[bool, Meta(description="Falls asleep, whatever the task and whoever is near.")]

    form = Form(
        labels={
            "min_exhaustion": "Minimum exhaustion",
            "int": "INT",
            "dex": "DEX",
            "sleep_irresistible": "Can't stay awake",
        },
        penalties={},
    )


class Body(Struct, gc=False):
    hunger_degrees: Degrees = 0
    days_without: Annotated[int, Meta(ge=0, le=MOST_DAYS_WITHOUT)] = 0  # since the last full day's food
    lean_days: Annotated[int, Meta(ge=0)] = 0  # that don't yet add up to a day without
    part_day: Remainder = 0

    thirst_degrees: Degrees = 0
    dry_hours: Annotated[int, Meta(ge=0, le=MOST_DRY_HOURS)] = 0  # in a row
    part_hour: Remainder = 0

    missed_nights: MissedNights = 0
    half_night: bool = False  # one that waits for a second

    @property
    def degrees(self) -> int:
        return self.hunger_degrees + self.thirst_degrees


Adventurer = Member[LurAskoStats, Body]


def wgt_of(pounds: float) -> int:
    return divide_up(exact(pounds), tables.POUNDS_IN_A_WGT * ONE)


def daily_pounds(wgt: int, dwarf: bool, organic: bool) -> tuple[Amount, Amount]:
    """Of food, and of water."""
    if not organic:
        return 0, 0
    return wgt * ONE // tables.WGT_FED_BY_A_POUND // (2 if dwarf else 1), wgt * ONE
