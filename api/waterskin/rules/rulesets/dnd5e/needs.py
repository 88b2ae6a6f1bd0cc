"""What a journey calls for, as both editions ask and answer it."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import shown
from waterskin.rules.rulesets.dnd5e.edition import need_of
from waterskin.rules.rulesets.dnd5e.sheet import SizeName
from waterskin.rules.seam.action import Calculator


class Dnd5eNeeds(Struct):
    """What must be carried. A ration meets a pound of need, and weighs two."""

    food_lb: float
    water_gallons: float
    weight_lb: Annotated[float, Meta(description="Of that food as rations, and that water.")]


class NeedsQuestion(Calculator, kw_only=True):
    size: SizeName = "medium"
    members: Annotated[int, Meta(ge=0, le=100_000, description="How many creatures of that size.")] = 1
    days: Annotated[int, Meta(ge=0, le=100_000)] = 1

    calculator = "needs"

    def needs(self, *, hot: bool) -> Dnd5eNeeds:
        rations, pints = (self.members * self.days * daily for daily in need_of(self.size, hot=hot))
        return Dnd5eNeeds(shown(rations), shown(pints // 8), shown(2 * rations + pints))
