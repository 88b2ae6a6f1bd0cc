"""What a game master can do with supply dice."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from waterskin.rules.input.form import Form
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, RollingAction
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.supply_dice import shapes, tables
from waterskin.rules.supplies.supply_dice.shapes import (
    OPTION_LABELS,
    RARE_OPTIONS,
    SupplyDiceAutoCheck,
    SupplyDiceTravel,
    difficulty_of,
)
from waterskin.rules.supplies.supply_dice.state import SETTINGS, SupplyDiceState

DiceAfter = Annotated[shapes.DiceCount, Meta(description="How many dice the party has afterwards.")]


class SupplyCheck(RollingAction, tag="supply-check", kw_only=True):
    """Rolls the supply dice, and keeps each that meets the difficulty. `rolls` holds them, then the reroll."""

    difficulty: shapes.Difficulty | UnsetType = UNSET
    travel: SupplyDiceTravel | UnsetType = UNSET
    hazard: shapes.Hazard = False
    modifiers: shapes.Modifiers = []

    example = {"difficulty": 4, "modifiers": ["create-water"]}
    schema_rules = shapes.ONE_DIFFICULTY
    form = Form(
        intro="Rolls the supply dice, and keeps each that meets the difficulty.",
        notes={"hazard": "Supplies are destroyed by a hazard or malice.", "modifiers": ""},
    )

    def __post_init__(self) -> None:
        shapes.require_one_difficulty(self)

    def perform(self, scene: Scene) -> None:
        supplies = SupplyDiceState.of(scene)
        if supplies.ignored:
            supplies.tell("supplies.checked", "No check is needed.", scene, difficulty=None, kept=supplies.dice, lost=0)
        elif supplies.dice:
            supplies.roll_check(difficulty_of(self, supplies), self.modifiers, scene)
        else:
            raise NotAllowed("The party has no supply dice left to roll. Buy supplies to get more.")


class BuySupplies(Action, tag="buy-supplies", kw_only=True):
    """Raises the supplies to this many dice, and reports the difference in price."""

    dice: DiceAfter

    example = {"dice": 3}

    def perform(self, scene: Scene) -> None:
        supplies = SupplyDiceState.of(scene)
        if self.dice < supplies.dice:
            raise NotAllowed(f"`dice`: the party already has {supplies.dice}. Discard supplies to lower that.")
        if self.dice > supplies.dice:
            each = tables.price(supplies.dice, self.dice, supplies.price_factor)
            sp = each * len(scene.living())
            supplies.check_carries(self.dice)
            supplies.hold(self.dice)
            text = f"The party buys supplies for {each:,} sp a head, {sp:,} sp in all."
            supplies.tell("supplies.bought", text, scene, sp=sp, sp_each=each)


class DiscardSupplies(Action, tag="discard-supplies", kw_only=True):
    """Lowers the supplies to this many dice, with no refund."""

    dice: DiceAfter

    example = {"dice": 1}

    def perform(self, scene: Scene) -> None:
        supplies = SupplyDiceState.of(scene)
        if self.dice > supplies.dice:
            held = f"only {counted(supplies.dice, 'die')}" if supplies.dice else "no dice"
            raise NotAllowed(f"`dice`: the party has {held}. Buy supplies to get more.")
        if lost := supplies.dice - self.dice:
            supplies.hold(self.dice)
            supplies.tell("supplies.discarded", f"The party discards {counted(lost, 'die')}.", scene, lost=lost)


class SetCarriers(Action, tag="set-carriers", kw_only=True):
    """Changes what carries the supplies (beasts, a bag of holding), or another option. What is left out stays."""

    beasts: shapes.Beasts | UnsetType = UNSET
    max_dice: shapes.MaxDice | UnsetType = UNSET
    encumbrance_relief: shapes.Relief | UnsetType = UNSET
    ignored: shapes.Ignored | UnsetType = UNSET
    price_factor: shapes.PriceFactor | UnsetType = UNSET
    short_journey_days: shapes.ShortJourney | UnsetType = UNSET
    medium_journey_days: shapes.MediumJourney | UnsetType = UNSET

    example = {"beasts": True}
    form = Form(
        title="Carriers",
        intro="What carries the supplies: beasts, or a bag of holding.",
        labels=OPTION_LABELS,
        rare=RARE_OPTIONS,
    )

    def perform(self, scene: Scene) -> None:
        supplies = SupplyDiceState.of(scene)
        given = {name: getattr(self, name) for name in SETTINGS}
        if changes := {name: value for name, value in given.items() if value not in (UNSET, getattr(supplies, name))}:
            could_carry = supplies.max_dice
            for name, value in changes.items():
                setattr(supplies, name, value)
            if supplies.max_dice < could_carry:
                supplies.check_carries(supplies.dice)
            supplies.hold(supplies.dice)
            supplies.tell("supplies.changed", "The party changes how it carries its supplies.", scene, **changes)


class AutoCheck(Action, tag="auto-check", kw_only=True):
    """Has the clock roll a supply check every so many days, or stops it."""

    every_days: Annotated[shapes.EveryDays | None, Meta(description="Null stops the checks.")] = None
    difficulty: shapes.AutoDifficulty = None
    modifiers: shapes.Modifiers = []

    example = {"every_days": 2, "difficulty": 3}
    form = Form(
        title="Automatic checks",
        labels={"every_days": "Days between checks"},
        notes={"every_days": "Leave it empty to stop them.", "modifiers": ""},
    )

    def perform(self, scene: Scene) -> None:
        supplies, auto, text = (
            SupplyDiceState.of(scene),
            None,
            "Supply checks are rolled only when the game master asks.",
        )
        if self.every_days:
            auto = SupplyDiceAutoCheck(every_days=self.every_days, difficulty=self.difficulty, modifiers=self.modifiers)
            often = counted(self.every_days, "day")
            text = f"A supply check of difficulty {auto.base_difficulty(supplies)} is now rolled every {often}."
        elif self.difficulty or self.modifiers:
            raise NotAllowed("`every_days`: say how often to check. To stop the checks, send no other field.")
        if auto != supplies.auto_check:
            supplies.auto_check, supplies.days_unchecked = auto, 0
            supplies.tell("supplies.changed", text, scene, every_days=self.every_days)
