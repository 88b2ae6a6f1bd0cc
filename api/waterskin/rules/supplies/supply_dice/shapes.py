"""Supply dice as users send them and read them."""

from typing import Annotated, Any, Protocol

from msgspec import UNSET, Meta, UnsetType

from waterskin.rules.input.fields import Input, ReadOnly, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.seam.supplies import SuppliesSetup, SuppliesView
from waterskin.rules.supplies.supply_dice import tables
from waterskin.rules.supplies.supply_dice.tables import MOST_DICE, USUAL_DICE, Encumbrance, Going, Level, Modifier

DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Difficulty = Annotated[int, Meta(ge=1, le=7, description="What each die must meet, before beasts add 1.")]
Modifiers = Annotated[list[Modifier], Meta(max_length=100, description="Naming one twice adds nothing.")]
Hazard = Annotated[bool, Meta(description="In place of `difficulty`: supplies are destroyed by a hazard or malice.")]
Beasts = Annotated[bool, Meta(description="Beasts of burden: a step less encumbrance, and +1 to every difficulty.")]
MaxDice = Annotated[int, Meta(ge=USUAL_DICE, le=MOST_DICE, description="The most dice that the party can carry.")]
Relief = Annotated[bool, Meta(description="Carriers that don't eat: a step less encumbrance, at no added difficulty.")]
Ignored = Annotated[bool, Meta(description="Supplies never run out, and weigh nothing.")]
FoundFood = Annotated[bool, Meta(description="Foraged or hunted food gives one die +1 in the next check.")]
PriceFactor = Annotated[int, ours("Each die beyond the third multiplies the price by this.", ge=1, le=10)]
ShortJourney = Annotated[int, ours("The longest journey that counts as a couple of days.", ge=0, le=1000)]
MediumJourney = Annotated[int, ours("The longest journey that counts as a week, and not a month.", ge=0, le=1000)]
EveryDays = Annotated[int, Meta(ge=1, le=1000, description="Days lived on the supplies between checks.")]
AutoDifficulty = Annotated[Difficulty | None, Meta(description="That of so many days' easy travel, if absent.")]

OPTION_LABELS = {"beasts": "Beasts of burden", "max_dice": "Most dice", "ignored": "Never run out"}
RARE_OPTIONS = (
    "max_dice",
    "encumbrance_relief",
    "ignored",
    "price_factor",
    "short_journey_days",
    "medium_journey_days",
)


class Journeys(Protocol):
    """Whatever says where a couple of days become a week, and a week a month."""

    short_journey_days: int
    medium_journey_days: int


class SupplyDiceTravel(Input, kw_only=True):
    """A journey, in place of `difficulty`."""

    days: Annotated[float, Meta(ge=0, le=100_000)]
    going: Annotated[Going, aliases({"hard": "difficult"})] = "easy"

    def difficulty(self, journeys: Journeys) -> int:
        short, medium, long = tables.JOURNEY_DIFFICULTY[self.going]
        if self.days <= journeys.short_journey_days:
            return short
        return medium if self.days <= journeys.medium_journey_days else long


ONE_DIFFICULTY: dict[str, Any] = {
    "oneOf": [
        {"required": ["difficulty"]},
        {"required": ["travel"]},
        {"required": ["hazard"], "properties": {"hazard": {"const": True}}},
    ]
}


class Strain(Protocol):
    """Whatever says how hard a check is."""

    difficulty: int | UnsetType
    travel: SupplyDiceTravel | UnsetType
    hazard: bool


def require_one_difficulty(strain: Strain) -> None:
    if (strain.difficulty is not UNSET) + (strain.travel is not UNSET) + strain.hazard != 1:
        raise ValueError("give exactly one of `difficulty`, `travel` and `hazard`")


def difficulty_of(strain: Strain, journeys: Journeys) -> int:
    if strain.travel is not UNSET:
        return strain.travel.difficulty(journeys)
    return tables.HAZARD_DIFFICULTY if strain.difficulty is UNSET else strain.difficulty


class SupplyDiceAutoCheck(Input, kw_only=True):
    """Supply checks that the clock rolls, so that a scheduled party needs no game master."""

    every_days: EveryDays
    difficulty: AutoDifficulty = None
    modifiers: Modifiers = []

    form = Form(labels={"every_days": "Days between checks"}, notes={"every_days": "", "modifiers": ""})

    def base_difficulty(self, journeys: Journeys) -> int:
        return self.difficulty or SupplyDiceTravel(days=self.every_days).difficulty(journeys)


class SupplyDiceSetup(SuppliesSetup, tag="supply-dice", kw_only=True):
    """Food and water as a few six-sided dice."""

    dice: Annotated[DiceCount, Meta(description="1 is lean, 2 ample and 3 bountiful.")] = USUAL_DICE
    beasts: Beasts = False
    max_dice: MaxDice = USUAL_DICE
    encumbrance_relief: Relief = False
    ignored: Ignored = False
    price_factor: PriceFactor = tables.PRICE_FACTOR
    short_journey_days: ShortJourney = tables.SHORT_JOURNEY_DAYS
    medium_journey_days: MediumJourney = tables.MEDIUM_JOURNEY_DAYS
    auto_check: SupplyDiceAutoCheck | None = None
    level: ReadOnly = None
    encumbrance: ReadOnly = None
    last_day_spent: ReadOnly = None
    found_food: FoundFood = False

    example = {"dice": 2, "beasts": False}
    form = Form(
        labels=OPTION_LABELS | {"auto_check": "Automatic checks"},
        rare=(*RARE_OPTIONS, "auto_check"),
        hidden=("found_food",),
    )


class SupplyDiceView(SuppliesView, tag="supply-dice", kw_only=True):
    """Food and water as a few six-sided dice."""

    dice: int
    level: Level
    encumbrance: Annotated[Encumbrance, Meta(description="The least that everybody is encumbered.")]
    last_day_spent: Annotated[bool, Meta(description="The last day is over, and nothing more is provided.")]
    found_food: FoundFood
    beasts: Beasts
    max_dice: MaxDice
    encumbrance_relief: Relief
    ignored: Ignored
    price_factor: PriceFactor
    short_journey_days: ShortJourney
    medium_journey_days: MediumJourney
    auto_check: SupplyDiceAutoCheck | None

    form = Form(labels=OPTION_LABELS | {"auto_check": "Automatic checks"}, rare=RARE_OPTIONS)


class SupplyDiceShare(Input, kw_only=True):
    """The supply dice that those who leave take with them."""

    dice: Annotated[DiceCount, Meta(description="With 0, they have only their last day.")] = 0

    example = {"dice": 1}
