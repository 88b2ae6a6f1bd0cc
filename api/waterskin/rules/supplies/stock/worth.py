"""What a unit of something is worth, in rations and pints, and what it weighs, under a ruleset's diet."""

from fractions import Fraction
from functools import cache, lru_cache
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, exact, times
from waterskin.rules.input.words import hint
from waterskin.rules.model.diet import CALORIES_IN_A_RATION, Diet, Drink
from waterskin.rules.model.units import POUNDS_IN, SIZES
from waterskin.rules.supplies.stock.catalogue import (
    CATALOGUE,
    FODDER,
    GEAR,
    ITEM_WORDS,
    RATION,
    UNIT_WORDS,
    USUAL_NAMES,
    USUAL_WORDS,
    Item,
    Kind,
    item_hint,
)

Measure = Annotated[float, Meta(ge=0, le=1_000_000)]
# What gives more pints than this with each ration is a drink, as wine is. What gives fewer is moist food, like stew.
MOST_PINTS_IN_FOOD = 4


class Goods(Struct, frozen=True, cache_hash=True):
    """What a line holds: a catalogue item in some unit, or something described by what one unit gives."""

    item: str | None
    unit: str
    food_days: Measure | None = None
    pounds: Measure | None = None
    calories: Measure | None = None
    pints: Measure | None = None

    def __post_init__(self) -> None:
        if self.described or self.item == GEAR.id:
            return
        advice = (
            "Use the item `gear` for what is never eaten or drunk, or describe the nourishment in one unit with "
            "`food_days`, `pounds`, `calories` or `pints`."
        )
        if self.item is None:
            raise ValueError(f"name an `item`, such as `ration` or `water`. {advice}")
        if self.item not in CATALOGUE:
            raise ValueError(f"the `item` {self.item!r} isn't in the catalogue. {item_hint(self.item)} {advice}")
        if self.unit not in (units := _units_of(self.item)):
            raise ValueError(f"{self.item} can't be counted by the `unit` {self.unit!r}. {hint(self.unit, units)}")

    @property
    def described(self) -> bool:
        return self.describes_food or self.pints is not None

    @property
    def describes_food(self) -> bool:
        return (self.food_days, self.pounds, self.calories) != (None, None, None)

    @property
    def known(self) -> Item | None:
        return CATALOGUE.get(self.item or "")


@cache
def _units_of(item: str) -> list[str]:
    """Every line is checked against these each time that a party is opened."""
    return CATALOGUE[item].units()


def spell_item(typed: str | None) -> str | None:
    return typed and (ITEM_WORDS.find(typed) or typed)


@lru_cache(maxsize=4096)
def recognise(typed: str | None) -> tuple[str | None, str | None]:
    """The catalogue's item that goes by this name, if any, and the unit if the name gives one."""
    if not typed:
        return None, None
    if item := ITEM_WORDS.find(typed):
        return item, None
    return USUAL_NAMES.get(USUAL_WORDS.find(typed) or "", (None, None))


def spell_unit(typed: str | None, item: str | None) -> str:
    if typed:
        return UNIT_WORDS.find(typed) or typed
    return CATALOGUE[item].unit if item in CATALOGUE else "each"


class Worth(Struct, frozen=True):
    """Of one unit. A line may give its own figure in place of any of the last four."""

    kind: Kind
    food: Amount = 0
    pints: Amount = 0
    drink: Drink = "water"
    fodder: Amount = 0  # days of one animal's food
    weight_lb: Amount = 0
    burn_hours: Amount = 0
    catches: Amount = 0
    catches_at_most: Amount | None = None


@lru_cache(maxsize=4096)
def worth(goods: Goods, diet: Diet) -> Worth:
    """Rounded up, so that exactly enough is never a quantum short."""
    item = goods.known
    if item and (item.gear or (item is FODDER and not goods.described)):
        return _not_for_people(goods, item, diet)
    drink = (item and item.drink) or "water"
    if item and (item is FODDER or goods.unit not in item.units()):
        item = None
    food = ceil(_described_food(goods, diet) if goods.describes_food else _catalogue_food(item, goods.unit, diet))
    if goods.pints is not None:
        pints = exact(goods.pints)
    else:
        pints = ceil(ONE * SIZES[goods.unit]) if item and item.drink else 0
    kind: Kind = "drink" if pints > MOST_PINTS_IN_FOOD * food else "food" if food else "gear"
    return Worth(kind, food, pints, drink, weight_lb=_weight(goods, food, diet))


def _not_for_people(goods: Goods, item: Item, diet: Diet) -> Worth:
    sizes = item.sizes()
    size = sizes.get(goods.unit, sizes[item.unit]) / sizes[item.unit]

    def scaled(figure: float | None) -> Amount:
        return round(exact(figure or 0) * size)

    # Gear nourishes nobody, so its `pounds` can only have been meant as its weight.
    weight = exact(goods.pounds or goods.pints or 0) or scaled(item.weight_lb)
    return Worth(
        item.kind,
        fodder=ceil(ONE * size) if item is FODDER else 0,
        weight_lb=weight or round(ONE * POUNDS_IN.get(goods.unit, 0)),
        burn_hours=scaled(dict(diet.burn_hours).get(item.id, item.burn_hours)),
        catches=scaled(item.catches),
        catches_at_most=scaled(item.catches_at_most) or None,
    )


def _weight(goods: Goods, food: Amount, diet: Diet) -> Amount:
    if goods.unit not in POUNDS_IN and (goods.pounds or goods.pints):
        return exact(goods.pounds or 0) + exact(goods.pints or 0)
    if goods.unit in SIZES:
        return round(ONE * SIZES[goods.unit])
    return times(food, diet.packed_ration_lb if goods.known is RATION or goods.food_days else diet.ration_lb)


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
        return ONE * ONE * POUNDS_IN[unit] / diet.packed_ration_lb if unit in POUNDS_IN else Fraction(ONE)
    size = ONE * item.sizes()[unit] / item.sizes()[item.unit]
    if item.calories and (diet.food_unit == "calorie" or item.unit != "pound"):
        return size * item.calories / CALORIES_IN_A_RATION
    return size * ONE / diet.ration_lb
