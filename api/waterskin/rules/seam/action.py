"""What a ruleset or a kind of supplies lets users do: actions on a party, and stateless calculators."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta

from waterskin.rules.input.fields import Faces, Input, Seed
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.seam.scene import Scene


class Action(Input, tag_field="type", kw_only=True):
    """One change to a party. A subclass names itself with `tag=`, and its docstring is its documentation."""

    @classmethod
    def action_type(cls) -> str:
        return str(cls.__struct_config__.tag)

    def table_rolls(self) -> list[int]:
        return []

    def cost(self) -> float:
        """How much it can add to the supplies' own `weight`."""
        return 0

    def member_days(self, members: int) -> int:
        """What it counts toward the limit on work, if it rolls for the members again and again as days do."""
        return 0

    def perform(self, scene: Scene) -> None:
        """Changes the party and tells what happened, or raises a refusal; the caller then drops the changes."""
        raise NotImplementedError


class RollingAction(Action, kw_only=True):
    rolls: Faces = []

    form = Form(
        labels={"rolls": "Dice rolled at the table"},
        notes={"rolls": "Their faces in order, such as 14 3. Leave it empty, and Waterskin rolls."},
    )

    def table_rolls(self) -> list[int]:
        return self.rolls


class Calculator(Input, kw_only=True):
    """A question about the rules. The return annotation of `calculate` is the published shape of the answer."""

    calculator: ClassVar[str]

    def dice(self, seed: int) -> Dice:
        return Dice(seed)

    def calculate(self, dice: Dice) -> Any:
        raise NotImplementedError


class RollingCalculator(Calculator, kw_only=True):
    rolls: Faces = []
    seed: Annotated[Seed | None, Meta(description="The same seed gives the same dice. Random if absent.")] = None

    def dice(self, seed: int) -> Dice:
        dice = Dice(seed if self.seed is None else self.seed)
        dice.use(self.rolls)
        return dice
