"""Questions that need no party."""

from typing import Annotated

from msgspec import Meta, Struct, field

from waterskin.rules.amounts import ONE, exact
from waterskin.rules.input.fields import Quantity
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.rulesets.harn import checks, exposure, healing, privation, sheet, tables
from waterskin.rules.rulesets.harn.actions import InjuryName, Skill
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.tables import FULL_RATE, RATE_STEP, Grade, Location, Result
from waterskin.rules.seam.action import Calculator, RollingCalculator

Rate = Annotated[int, Meta(ge=0, le=FULL_RATE, description="The starvation or dehydration rate; 6 is a full day.")]
Impact = Annotated[int, Meta(ge=0, le=1000, description="The total of the impact dice.")]
Before = Annotated[sheet.PointsByPlace, Meta(description="Points before this watch, by location.")]
After = Annotated[dict[Location, int], Meta(description="Points after it, for hurt locations only.")]


class HarnNeeds(Struct):
    """A day's need, and the rates that what was had gives."""

    weather: tables.Weather
    calories_needed: int
    pints_needed: int
    starvation_rate: int
    dehydration_rate: int
    hunger_penalty: int
    thirst_penalty: int
    fatigue_factor: float


class HarnNeedsQuestion(Calculator, kw_only=True):
    """What a day calls for, and how bad a shortfall is. Any shortfall counts: `enough` is only for parties."""

    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    calories: Annotated[Quantity, Meta(description="Eaten.")] = 0
    pints: Annotated[Quantity, Meta(description="Drunk.")] = 0
    options: HarnOptions = field(default_factory=HarnOptions)

    calculator = "needs"
    example = {"conditions": {"temperature_f": 20, "activity": "extreme"}, "calories": 3600, "pints": 4}

    def calculate(self, dice: Dice) -> HarnNeeds:
        conditions, options = self.conditions.over(), self.options
        need, weather = privation.daily_need(conditions, options), options.weather(conditions.temperature_f)
        food = privation.rate(need.calories * ONE, exact(self.calories), RATE_STEP.calories * ONE)
        water = privation.rate(need.pints * ONE, exact(self.pints), RATE_STEP.pints * ONE)
        hunger, thirst = (FULL_RATE - food) * options.hunger_per_step, (FULL_RATE - water) * options.thirst_per_step
        return HarnNeeds(weather, *need, food, water, hunger, thirst, tables.FATIGUE_FACTOR.get(weather, 1))


class HarnDailyRoll(Struct):
    """What a day did."""

    result: Annotated[Result | None, Meta(description="Null when unhurt at rate 6, which needs no roll.")]
    injury: int
    obesity: int
    kill_dice: int
    dead: bool
    complication: str | None
    rolls: list[Roll]


class HarnDailyRollQuestion(RollingCalculator, kw_only=True):
    """Makes one day's roll. `rolls` holds the d100, the kill dice if there are any, and the complication's die."""

    kind: tables.Privation
    end: sheet.Endurance
    rate: Rate
    injury: Annotated[sheet.Points, Meta(description="Points before this day.")] = 0
    obesity: Annotated[sheet.Fat, Meta(description="Points of fat left.")] = 0
    options: HarnOptions = field(default_factory=HarnOptions)

    calculator = "daily-roll"
    example = {"kind": "starvation", "end": 12, "rate": 2, "injury": 9, "rolls": [24, 6]}

    def calculate(self, dice: Dice) -> HarnDailyRoll:
        if self.rate == FULL_RATE and not self.injury:
            return HarnDailyRoll(None, 0, self.obesity, 0, False, None, [])
        day = privation.daily_roll(self.kind, self.end, self.rate, self.injury, self.options, dice, fat=self.obesity)
        dead = day.kill_dice > 0 and checks.kill_roll(self.kind, day.kill_dice, self.end, dice)[0]
        complication = privation.complication(self.kind, self.options, dice) if day.complicated and not dead else None
        fat = self.obesity - day.on_fat
        return HarnDailyRoll(day.check.result, day.injury, fat, day.kill_dice, dead, complication, dice.report())


def _after(before: exposure.ByLocation, worsened: exposure.ByLocation) -> dict[Location, int]:
    points = {**before, **worsened}
    return {location: points[location] for location in tables.BODY if points.get(location)}


def _grades(kind: tables.Burn, injuries: exposure.ByLocation) -> dict[Location, Grade]:
    return {location: tables.grade(kind, points) for location, points in injuries.items()}


class HarnFrost(Struct):
    """What a watch of frost did, and the rolls that it calls for."""

    injuries: After
    grades: dict[Location, Grade]
    index: int
    body_heat: Annotated[int, Meta(description="For the next watch.")]
    shock_rolls: Annotated[list[int], Meta(description="The d6s of each, to which the index is added.")]
    kill_rolls: Annotated[dict[Location, int], Meta(description="The d6s of each.")]


class HarnFrostQuestion(Calculator, kw_only=True):
    """Spreads one watch's frost impact over the body."""

    end: sheet.Endurance
    impact: Impact
    protection: sheet.Protection = sheet.ORDINARY_CLOTHES
    injuries: Before = {}
    options: HarnOptions = field(default_factory=HarnOptions)

    calculator = "frost"
    example = {"end": 15, "protection": 12, "impact": 21, "injuries": {"hand": 5, "foot": 5}}

    def calculate(self, dice: Dice) -> HarnFrost:
        blows = exposure.frost_blows(self.impact, self.protection, exposure.body_heat(self.end, self.injuries))
        newly_hurt = exposure.worsened(self.injuries, blows)
        frost = _after(self.injuries, newly_hurt)
        return HarnFrost(
            frost,
            _grades("frost", frost),
            exposure.frost_index(frost),
            exposure.body_heat(self.end, frost),
            exposure.shock_rolls(newly_hurt, self.options),
            exposure.kill_rolls(frost, self.options),
        )


class HarnSunburn(Struct):
    """What a watch in the sun did."""

    injuries: After
    grades: dict[Location, Grade]


class HarnSunburnQuestion(Calculator, kw_only=True):
    """Applies one watch's sunburn impact to the uncovered locations."""

    impact: Impact
    uncovered: sheet.Places
    complexion: sheet.Complexion = tables.COMPLEXIONS["average"]
    injuries: Before = {}

    calculator = "sunburn"
    example = {"impact": 14, "complexion": 8, "uncovered": ["face", "neck"], "injuries": {"face": 6}}

    def calculate(self, dice: Dice) -> HarnSunburn:
        blows = exposure.sun_blows(self.impact, self.complexion, self.uncovered)
        sunburn = _after(self.injuries, exposure.worsened(self.injuries, blows))
        return HarnSunburn(sunburn, _grades("sunburn", sunburn))


class HarnTreatment(Struct):
    """What the treatment table says."""

    treatment: str
    bonus: int
    result: Annotated[Result | None, Meta(description="Null if untreated.")]
    outcome: tables.Outcome
    healing_rate: Annotated[int | None, Meta(description="Null for EE, or if it never heals.")]
    rolls: list[Roll]

    form = Form(words=tables.OUTCOMES | {code: name.capitalize() for code, name in tables.RESULTS.items()})


class HarnTreatmentQuestion(RollingCalculator, kw_only=True):
    """Rolls on the treatment table. Without a `skill`, gives the column for no treatment."""

    injury: InjuryName
    points: Annotated[int, Meta(ge=1, le=sheet.MOST_POINTS, description="Of the injury; they pick the row.")] = 1
    skill: Skill | None = None
    options: HarnOptions = field(default_factory=HarnOptions)

    calculator = "treatment"
    example = {"injury": "frost", "points": 14, "skill": 30, "rolls": [42]}

    def calculate(self, dice: Dice) -> HarnTreatment:
        row, options = tables.row(self.injury, self.points), self.options
        result = None
        if self.skill is not None:
            result = checks.check("treatment", "Physician roll", self.skill + row.bonus, options, dice).result
        outcome = healing.outcome_of(row, result, options) if result else row.NT
        rate = healing.healing_rate(self.injury, self.points, outcome)
        return HarnTreatment(row.treatment, row.bonus, result, outcome, rate, dice.report())
