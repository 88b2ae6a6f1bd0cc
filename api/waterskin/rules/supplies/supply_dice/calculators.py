"""Questions about supply dice that need no party."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from waterskin.rules.input.fields import MOST_MEMBERS, Share
from waterskin.rules.model.dice import Dice, Roll
from waterskin.rules.seam.action import Calculator, RollingCalculator
from waterskin.rules.supplies.supply_dice import shapes, tables
from waterskin.rules.supplies.supply_dice.check import Check
from waterskin.rules.supplies.supply_dice.shapes import DiceCount, SupplyDiceTravel, difficulty_of

Target = Annotated[int, Meta(description="What each die must meet, counting the beasts.")]


class SupplyDiceChecked(Struct):
    """The supplies after a check."""

    kept: int
    level: tables.Level
    encumbrance: tables.Encumbrance
    difficulty: Target
    rolls: list[Roll]


class SupplyDiceCheckQuestion(RollingCalculator, kw_only=True):
    """Rolls a supply check. `rolls` holds the supply dice, then the reroll."""

    dice_held: DiceCount = field(name="dice", default=tables.USUAL_DICE)
    difficulty: shapes.Difficulty | UnsetType = UNSET
    travel: SupplyDiceTravel | UnsetType = UNSET
    hazard: shapes.Hazard = False
    beasts: shapes.Beasts = False
    encumbrance_relief: shapes.Relief = False
    modifiers: shapes.Modifiers = []
    short_journey_days: shapes.ShortJourney = tables.SHORT_JOURNEY_DAYS
    medium_journey_days: shapes.MediumJourney = tables.MEDIUM_JOURNEY_DAYS

    calculator = "check"
    example = {"dice": 3, "difficulty": 3, "rolls": [2, 4, 6]}
    schema_rules = shapes.ONE_DIFFICULTY

    def __post_init__(self) -> None:
        shapes.require_one_difficulty(self)

    def calculate(self, dice: Dice) -> SupplyDiceChecked:
        check = Check(difficulty_of(self, journeys=self), self.beasts, self.modifiers)
        kept = check.roll(self.dice_held, dice).kept
        encumbrance = tables.encumbrance(kept, self.beasts, self.encumbrance_relief)
        return SupplyDiceChecked(kept, tables.level(kept), encumbrance, check.target, dice.report())


class SupplyDiceOdds(Struct):
    """How a supply check may end."""

    kept: Annotated[list[Share], Meta(description="The chance of keeping 0, 1, 2... dice.")]
    difficulty: Target


class SupplyDiceOddsQuestion(Calculator, kw_only=True):
    """The exact odds of a supply check."""

    dice_held: DiceCount = field(name="dice", default=tables.USUAL_DICE)
    difficulty: shapes.Difficulty | UnsetType = UNSET
    travel: SupplyDiceTravel | UnsetType = UNSET
    hazard: shapes.Hazard = False
    beasts: shapes.Beasts = False
    modifiers: shapes.Modifiers = []
    short_journey_days: shapes.ShortJourney = tables.SHORT_JOURNEY_DAYS
    medium_journey_days: shapes.MediumJourney = tables.MEDIUM_JOURNEY_DAYS

    calculator = "odds"
    example = {"dice": 3, "travel": {"days": 7, "going": "difficult"}, "modifiers": ["survival"]}
    schema_rules = shapes.ONE_DIFFICULTY

    def __post_init__(self) -> None:
        shapes.require_one_difficulty(self)

    def calculate(self, dice: Dice) -> SupplyDiceOdds:
        check = Check(difficulty_of(self, journeys=self), self.beasts, self.modifiers)
        return SupplyDiceOdds([float(chance) for chance in check.odds(self.dice_held)], check.target)


class SupplyDiceCost(Struct):
    """The price of supplies."""

    sp: Annotated[int, Meta(description="Silver pieces for the whole party.")]


class SupplyDiceCostQuestion(Calculator, kw_only=True):
    """What it costs to go from one number of dice to another. Going down refunds nothing."""

    members: Annotated[int, Meta(ge=0, le=MOST_MEMBERS, description="How many there are to feed.")] = 1
    held: Annotated[DiceCount, Meta(description="Dice held now.")] = field(name="from", default=0)
    wanted: Annotated[DiceCount, Meta(description="Dice wanted.")] = field(name="to")
    price_factor: shapes.PriceFactor = tables.PRICE_FACTOR

    calculator = "cost"
    example = {"members": 4, "from": 1, "to": 3}

    def calculate(self, dice: Dice) -> SupplyDiceCost:
        return SupplyDiceCost(self.members * tables.price(self.held, self.wanted, self.price_factor))
