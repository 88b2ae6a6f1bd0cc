"""The numbers that the source leaves out. A game master with the book can replace each."""

from typing import Annotated, Literal

from msgspec import Meta, field

from waterskin.rules.input.fields import Input, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.rulesets.harn.tables import FULL_RATE, Outcome, Result, Weather
from waterskin.rules.rulesets.short_days import ShortDayOptions
from waterskin.rules.seam.ruleset import RationPounds

D6s = Annotated[int, Meta(ge=0, le=20)]
ComplicationName = Annotated[str, Meta(min_length=1, max_length=60)]
Watch = Annotated[int, Meta(ge=1, le=6)]
Mishap = Annotated[Literal["Inf", "BL", "none"], aliases({"infection": "Inf", "blood-loss": "BL"})]


class HarnFrostDice(Input, kw_only=True):
    """The d6s of frost impact in freezing weather, by wind. Only the gale's are the source's."""

    calm: D6s = 2
    breeze: D6s = 2
    windy: D6s = 3
    gale: D6s = 5
    storm: D6s = 6


class HarnSunDice(Input, kw_only=True):
    """The d6s of sunburn impact, by the strength of the sun."""

    mild: D6s = 2
    strong: D6s = 3
    fierce: D6s = 4


class HarnShockDice(Input, kw_only=True):
    """The d6s of a shock roll, by how bad the frost is."""

    minor: D6s = 1
    serious: D6s = 2
    grievous: D6s = 3


class HarnKillDice(Input, kw_only=True):
    """The d6s of the kill roll for a location with 30 points of frost."""

    skull: D6s = 4
    neck: D6s = 3
    thorax: D6s = 3


class HarnAmputation(Input, kw_only=True):
    """What each result of an amputation brings: an infection, blood loss, or neither."""

    critical_failure: Mishap = "Inf"
    marginal_failure: Mishap = "BL"
    marginal_success: Mishap = "none"
    critical_success: Mishap = "none"

    form = Form(words={"Inf": "Infection", "BL": "Blood loss", "none": "Neither"})

    def outcome(self, result: Result) -> Outcome:
        outcomes: dict[Result, Outcome] = {
            "CF": self.critical_failure,
            "MF": self.marginal_failure,
            "MS": self.marginal_success,
            "CS": self.critical_success,
        }
        return outcomes[result]


class HarnOptions(ShortDayOptions, kw_only=True):
    """Options of the `harn` ruleset."""

    ration_lb: RationPounds = 2
    freezing_f: Annotated[float, ours("It is freezing at or below this many °F.", ge=-238, le=302)] = 32
    cold_f: Annotated[float, ours("It is cold at or below this many °F.", ge=-238, le=302)] = 50
    hot_f: Annotated[float, ours("It is hot from this many °F.", ge=-238, le=302)] = 80
    very_hot_f: Annotated[float, ours("It is very hot above this many °F.", ge=-238, le=302)] = 100

    lowest_target: Annotated[int, ours("No d100 is rolled against less.", ge=0, le=50)] = 5
    highest_target: Annotated[int, ours("No d100 is rolled against more.", ge=50, le=100)] = 95

    hunger_per_step: Annotated[int, ours("Hunger penalty for each step of rate below 6.", ge=0, le=100)] = 5
    thirst_per_step: Annotated[int, ours("Thirst penalty for each step of rate below 6.", ge=0, le=100)] = 5
    complications: Annotated[
        tuple[ComplicationName, ...], Meta(min_length=1, max_length=100), ours("One to each face of a die.")
    ] = ("ulcers", "diarrhoea", "infection", "night-blindness")
    complication_points: Annotated[int, ours("Injury points in a complication.", ge=1, le=30)] = 1
    complication_rate: Annotated[int, ours("The healing rate of a complication.", ge=1, le=FULL_RATE)] = 4

    frost_dice: Annotated[HarnFrostDice, ours("Frost impact when freezing.")] = field(default_factory=HarnFrostDice)
    cold_fewer_dice: Annotated[int, ours("Frost impact is this many dice fewer when only cold.", ge=0, le=20)] = 3
    frost_step_f: Annotated[
        Annotated[float, Meta(ge=5, le=300)] | None, ours("A die more of frost for each so many °F below freezing.")
    ] = 25
    shelter_warms: Annotated[bool, ours("A watch out of the cold clears frost that was never worse than minor.")] = True
    shock_dice: Annotated[HarnShockDice, ours("Shock rolls for frost.")] = field(default_factory=HarnShockDice)
    kill_dice: Annotated[HarnKillDice, ours("Kill rolls for frost.")] = field(default_factory=HarnKillDice)

    sun_dice: Annotated[HarnSunDice, ours("Sunburn impact.")] = field(default_factory=HarnSunDice)
    sun_off_each_die: Annotated[int, ours("Taken off each die of sunburn impact.", ge=0, le=5)] = 2
    sunny_watches: Annotated[
        tuple[Watch, ...], Meta(max_length=6), ours("Which of the day's six watches can burn; 1 is hours 0 to 4.")
    ] = (3, 4)
    tanning: Annotated[bool, Meta(description="A healed minor sunburn darkens the complexion for a time.")] = False
    tan_points: Annotated[int, ours("Complexion gained from one healed minor sunburn.", ge=1, le=10)] = 1
    tan_days: Annotated[int, ours("Days that a tan lasts.", ge=1, le=1000)] = 30

    healing_days: Annotated[int, ours("Days between healing rolls.", ge=1, le=100)] = 5
    critical_healing: Annotated[int, ours("Points healed by a critical success.", ge=1, le=30)] = 2
    marginal_healing: Annotated[int, ours("Points healed by a marginal success.", ge=0, le=30)] = 1
    treated_healing: Annotated[
        int, ours("Treated starvation or dehydration heals this many times the points.", ge=1, le=10)
    ] = 2
    ee_days: Annotated[
        int, ours("Days in which the treatment table's best result, EE, heals an injury.", ge=1, le=100)
    ] = 1
    amputation: Annotated[HarnAmputation, ours("What follows an amputation.")] = field(default_factory=HarnAmputation)

    form = Form(
        labels={
            "freezing_f": "Where freezing begins, °F",
            "cold_f": "Where cold begins, °F",
            "hot_f": "Where heat begins, °F",
            "very_hot_f": "Where great heat begins, °F",
            "treated_healing": "How many times faster treated privation heals",
            "cold_fewer_dice": "Fewer dice of frost when only cold",
            "sun_off_each_die": "Taken off each die of sunburn",
            "healing_days": "Days between healing rolls",
            "tan_days": "Days that a tan lasts",
            "frost_step_f": "Degrees for a die of frost, °F",
            "ee_days": "Days for the best treatment to heal",
        }
    )

    def weather(self, temperature_f: float) -> Weather:
        if temperature_f <= self.freezing_f:
            return "freezing"
        if temperature_f <= self.cold_f:
            return "cold"
        if temperature_f > self.very_hot_f:
            return "very-hot"
        return "hot" if temperature_f >= self.hot_f else "temperate"
