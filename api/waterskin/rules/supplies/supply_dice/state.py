"""The dice that a party holds, and who carries them."""

from typing import Any

from waterskin.rules.input.fields import Id
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies import Supplies
from waterskin.rules.supplies.supply_dice import shapes, tables
from waterskin.rules.supplies.supply_dice.check import Check
from waterskin.rules.supplies.supply_dice.tables import Encumbrance, Level, Modifier

SETTINGS = ("beasts", *shapes.RARE_OPTIONS)


class SupplyDiceState(Supplies):
    """What is stored of supply dice. It stands apart from `SupplyDice` so that their actions can import it."""

    dice: shapes.DiceCount = 0
    beasts: bool = False
    max_dice: shapes.MaxDice = tables.USUAL_DICE
    encumbrance_relief: bool = False
    ignored: bool = False
    price_factor: shapes.PriceFactor = tables.PRICE_FACTOR
    short_journey_days: shapes.ShortJourney = tables.SHORT_JOURNEY_DAYS
    medium_journey_days: shapes.MediumJourney = tables.MEDIUM_JOURNEY_DAYS
    auto_check: shapes.SupplyDiceAutoCheck | None = None
    days_unchecked: int = 0  # toward the next automatic check
    used_today: bool = False
    held_dice_today: bool = False  # If so, today isn't the last day, which would then be less than a whole one.
    found_food: bool = False
    last_day_spent: bool = False
    # Members who spent their last day before a merge, and so have no part in that of the others.
    past_last_day: list[Id] = []

    @property
    def lasting(self) -> bool:
        return self.ignored or self.dice > 0

    @property
    def level(self) -> Level:
        return tables.level(max(self.dice, 1) if self.ignored else self.dice)

    @property
    def encumbrance(self) -> Encumbrance:
        return "none" if self.ignored else tables.encumbrance(self.dice, self.beasts, self.encumbrance_relief)

    def check_carries(self, dice: int) -> None:
        if dice > self.max_dice:
            raise NotAllowed(
                f"The party can carry at most {self.max_dice} dice, not {dice}. Raise that limit, or hold fewer."
            )

    def hold(self, dice: int) -> None:
        self.dice = dice
        if self.lasting:
            self.last_day_spent, self.past_last_day = False, []

    def roll_check(
        self, difficulty: int, modifiers: list[Modifier], scene: Scene, why: str = "", *, routine: bool = False
    ) -> None:
        """Nobody asked for a `routine` check, so one that loses nothing is told quietly."""
        check = Check(difficulty, self.beasts, modifiers, self.found_food)
        self.found_food = False
        outcome = check.roll(self.dice, scene.dice)
        lost, self.dice = self.dice - outcome.kept, outcome.kept
        target = f"{check.target} or more{', counting the beasts' if self.beasts else ''}"
        faces = listed([str(face) for face in outcome.rolled], most=12)
        text = f"Supply check{why}: each die must show {target}, and the party rolls {faces}."
        if outcome.reroll:
            text += f" Survival rerolls the {min(outcome.rolled)}, for a {outcome.reroll}."
        if outcome.saved:
            text += f" Bonuses save {listed([f'a {face}' for face in outcome.saved])}."
        text += f" It loses {counted(lost, 'die') if lost else 'nothing'}."
        data: dict[str, Any] = {"difficulty": check.target, "kept": outcome.kept, "lost": lost}
        self.tell("supplies.checked", text, scene, quietly=routine and not lost, **data)

    def tell(self, type: str, text: str, scene: Scene, *, quietly: bool = False, **data: Any) -> None:
        """Tells what happened, and how the supplies now stand."""
        now = {"dice": self.dice, "level": self.level, "encumbrance": self.encumbrance}
        tell = scene.tell_quietly if quietly else scene.tell
        tell(type, f"{text} {self._standing()}", **data, **now)

    def _standing(self) -> str:
        if self.ignored:
            return "Supplies are ignored, and never run out."
        if not self.dice:
            return "The supplies are gone." if self.last_day_spent else "The party is on its last day of supplies."
        burden = "no" if self.encumbrance == "none" else self.encumbrance
        return f"Supplies are {self.level} ({counted(self.dice, 'die')}), with {burden} encumbrance."
