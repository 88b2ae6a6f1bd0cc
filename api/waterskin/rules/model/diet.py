"""The terms in which rulesets and supplies talk to each other: food in rations, water in pints."""

from typing import Literal

from msgspec import Struct

from waterskin.rules.amounts import ONE, Amount, divide_up, per, times
from waterskin.rules.model.units import SIZES

CALORIES_IN_A_RATION = 3600

Resource = Literal["food", "water"]
Drink = Literal["water", "snow", "unmelted-snow", "salt-water", "spirits"]
RESOURCES: tuple[Resource, ...] = ("food", "water")
# What runs out. Fodder is the food of those who graze, and is counted apart from everybody else's.
Provision = Literal["food", "water", "fodder"]
PROVISIONS: tuple[Provision, ...] = ("food", "water", "fodder")


class Diet(Struct, frozen=True, cache_hash=True):
    """How a ruleset counts food, drink and light."""

    ration_lb: Amount  # pounds of plain food that feed as much as a ration
    ration_weight_lb: Amount | None = None  # what a packed ration weighs, where that differs
    food_unit: Literal["ration", "pound", "calorie"] = "ration"  # under "calorie", food counts by its calories
    water_unit: Literal["pint", "quart", "gallon", "pound"] = "quart"
    salt_share: Amount = 0  # the part of a drink that may be salt water without harm
    burn_hours: tuple[tuple[str, float], ...] = ()  # the game's own figures for lights, by the catalogue's ids

    @property
    def packed_ration_lb(self) -> Amount:
        return self.ration_weight_lb or self.ration_lb

    def rations_in(self, pounds: Amount) -> Amount:
        return per(pounds, self.ration_lb)

    def in_units(self, resource: Resource, amount: Amount) -> tuple[Amount, str]:
        """Rations or pints, in the measure that this ruleset's players know."""
        if resource == "water":
            return amount // SIZES[self.water_unit].numerator, self.water_unit
        size = {"ration": ONE, "pound": self.ration_lb, "calorie": CALORIES_IN_A_RATION * ONE}[self.food_unit]
        return times(amount, size), self.food_unit

    def whole_water(self, pints: Amount) -> tuple[int, str]:
        """Rounded up, as one would pack it."""
        return divide_up(pints, ONE * SIZES[self.water_unit].numerator), self.water_unit


class Lack(Struct, frozen=True):
    """What supplies failed to provide on a journey, and on how many days."""

    food: Amount = 0
    water: Amount = 0
    days: int = 0
    fodder: Amount = 0  # what those who graze lacked, in days of one animal's food; it is no part of `food`
    firewood: Amount = 0  # in bundles

    def plus(self, other: "Lack", times: int = 1) -> "Lack":
        return Lack(
            self.food + times * other.food,
            self.water + times * other.water,
            self.days + times * other.days,
            self.fodder + times * other.fodder,
            self.firewood + times * other.firewood,
        )

    def in_whole_units(self, diet: Diet) -> "Lack":
        water, unit = diet.whole_water(self.water)
        food, fodder = divide_up(self.food, ONE) * ONE, divide_up(self.fodder, ONE) * ONE
        return Lack(food, water * SIZES[unit].numerator * ONE, self.days, fodder, self.firewood)


class Meal(Struct, frozen=True):
    """What a member has outside the clock's own drawing. `pints` of salt water or spirits are no water."""

    food: Amount = 0
    pints: Amount = 0
    drink: Drink = "water"

    @property
    def water(self) -> Amount:
        return 0 if self.drink in ("salt-water", "spirits") else self.pints


class Gain(Struct, frozen=True):
    """Food or water that was foraged, hunted or conjured."""

    name: str
    item: Literal["ration", "food", "water"]
    quantity: Amount  # rations, pounds of food, or `unit`s of water
    unit: str = "gallon"
    keeps_days: int | None = None
    fades: bool = False  # Goodberries: frost doesn't preserve them, and each feeds any creature for a day.
    conjured: bool = False  # A spell made it, so it never becomes a ration point or a die.
