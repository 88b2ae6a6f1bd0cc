"""What a unit of something is worth, in rations and pints, under a ruleset's diet."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.words import hint
from waterskin.rules.model.diet import CALORIES_IN_A_RATION, Diet, Drink
from waterskin.rules.model.units import POUNDS_IN, SIZES
from waterskin.rules.supplies.stock.catalogue import CATALOGUE, ITEM_WORDS, RATION, UNIT_WORDS, Item

Measure = Annotated[float, Meta(ge=0, le=1_000_000)]


class Goods(Struct, frozen=True, cache_hash=True):
    """What a line holds: a catalogue item in some unit, or something described by what one unit gives."""

    item: str | None
    unit: str
    food_days: Measure | None = None
    pounds: Measure | None = None
    calories: Measure | None = None
    pints: Measure | None = None

    def __post_init__(self) -> None:
        if self.describes_food or self.pints is not None:
            return
        advice = "Or describe it with `food_days`, `pounds`, `calories` or `pints` per unit."
        if self.item is None:
            raise ValueError(f"name an `item`, such as `ration` or `water`. {advice}")
        if self.item not in CATALOGUE:
            raise ValueError(f"the `item` {self.item!r} isn't in the catalogue. {hint(self.item, CATALOGUE)} {advice}")
        if self.unit not in (units := CATALOGUE[self.item].units()):
            raise ValueError(f"{self.item} can't be counted by the `unit` {self.unit!r}. {hint(self.unit, units)}")

    @property
    def describes_food(self) -> bool:
        return (self.food_days, self.pounds, self.calories) != (None, None, None)

    @property
    def known(self) -> Item | None:
        return CATALOGUE.get(self.item or "")


def spell_item(typed: str | None) -> str | None:
    return typed and (ITEM_WORDS.find(typed) or typed)


def spell_unit(typed: str | None, item: str | None) -> str:
    if typed:
        return UNIT_WORDS.find(typed) or typed
    return CATALOGUE[item].unit if item in CATALOGUE else "each"


class Worth(Struct, frozen=True):
    """Of one unit."""

    food: Amount
    pints: Amount
    drink: Drink


@lru_cache(maxsize=4096)
def worth(goods: Goods, diet: Diet) -> Worth:
    """Rounded up, so that exactly enough is never a quantum short."""
    item = goods.known
    drink = (item and item.drink) or "water"
    if item and goods.unit not in item.units():
        item = None
    food = _described_food(goods, diet) if goods.describes_food else _catalogue_food(item, goods.unit, diet)
    if goods.pints is not None:
        return Worth(ceil(food), exact(goods.pints), drink)
    return Worth(ceil(food), ceil(ONE * SIZES[goods.unit]) if item and item.drink else 0, drink)


def _described_food(goods: Goods, diet: Diet) -> Fraction:
    if goods.calories is not None and (diet.food_unit == "calorie" or goods.food_days is goods.pounds is None):
        return Fraction(exact(goods.calories), CALORIES_IN_A_RATION)
    if goods.food_days is not None:
        return Fraction(exact(goods.food_days))
    return Fraction(exact(goods.pounds or 0) * ONE, diet.ration_lb)


def _catalogue_food(item: Item | None, unit: str, diet: Diet) -> Fraction:
    if item is None or (item.drink and not item.calories):
        return Fraction(0)
    if item is RATION:
        return (
            ONE * ONE * POUNDS_IN[unit] / (diet.ration_weight_lb or diet.ration_lb)
            if unit in POUNDS_IN
            else Fraction(ONE)
        )
    size = ONE * item.sizes()[unit] / item.sizes()[item.unit]
    if item.calories and (diet.food_unit == "calorie" or item.unit != "pound"):
        return size * item.calories / CALORIES_IN_A_RATION
    return size * ONE / diet.ration_lb
