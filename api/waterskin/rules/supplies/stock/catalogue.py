"""The food, drink and gear that a stock knows by name. Calories are from J. Patrick McDonald's "Survival"."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from waterskin.rules.input.words import Vocabulary, hint
from waterskin.rules.model.diet import Drink
from waterskin.rules.model.units import OTHER_NAMES, PINTS_IN, POUNDS_IN, SIZES

FRESH = 3  # days
FIREWOOD_LB = 20
FODDER_LB = 10

Kind = Literal["food", "drink", "fodder", "gear"]


class Item(Struct, frozen=True):
    """Something that a party may carry. Its figures are for one `unit`, which is also a line's default unit."""

    id: str
    name: str
    unit: str
    calories: int | None = None
    keeps_days: int | None = None
    drink: Drink | None = None
    gear: bool = False
    weight_lb: float | None = None  # where it follows from neither the unit nor the nourishment
    burn_hours: float | None = None
    catches: float | None = None  # gallons for an inch of rain
    catches_at_most: float | None = None  # gallons in a day

    @property
    def kind(self) -> Kind:
        return "gear" if self.gear else "fodder" if self is FODDER else "drink" if self.drink else "food"

    def sizes(self) -> dict[str, Fraction]:
        """The units that it can be counted in, by their relative size."""
        if self.drink:
            return SIZES
        if self.weight_lb:
            one = Fraction(str(self.weight_lb))
            return {self.unit: one, "each": one} | (SIZES if self.unit in PINTS_IN else POUNDS_IN)
        if self.unit in PINTS_IN:
            return PINTS_IN
        return POUNDS_IN if self.unit in POUNDS_IN else {self.unit: Fraction(1), "each": Fraction(1)}

    def units(self) -> list[str]:
        """A ration can be weighed too, but what it weighs is for the ruleset to say."""
        return [*self.sizes(), *(POUNDS_IN if self is RATION else ())]


RATION = Item("ration", "Rations", "ration")
FODDER = Item("fodder", "Fodder", "ration", weight_lb=FODDER_LB)
OIL = Item("lamp-oil", "Lamp oil", "flask", gear=True, weight_lb=1, burn_hours=6)
LANTERNS = ("lantern", "lamp")  # They burn the oil, and not themselves.
# The rules look for these by their item, so a line of plain `gear` that is called one of them is taken for it.
CAMP_GEAR = ("tent", "bedroll", "winter-clothes", *LANTERNS)
GEAR = Item("gear", "Gear", "each", gear=True)
_ITEMS = (
    RATION,
    Item("food", "Food", "pound"),
    Item("water", "Water", "quart", drink="water"),
    Item("salt-water", "Salt water", "quart", drink="salt-water"),
    Item("snow", "Snow", "quart", drink="snow"),
    Item("ale", "Ale", "pint", 200, drink="water"),
    Item("bacon", "Bacon", "pound", 2500),
    Item("beans", "Beans", "pound", 460),
    Item("beef", "Beef", "pound", 1000, FRESH),
    Item("beer", "Beer", "pint", 250, drink="water"),
    Item("brandy", "Brandy", "pint", 420, drink="spirits"),
    Item("bread-rye", "Rye bread", "loaf", 1200, FRESH),
    Item("bread-wheat", "Wheat bread", "loaf", 2400, FRESH),
    Item("buns", "Buns", "each", 140, FRESH),
    Item("butter", "Butter", "dram", 12),
    Item("cheese", "Cheese", "pound", 1840),
    Item("chicken", "Chicken", "pound", 1100, FRESH),
    Item("cider", "Cider", "pint", 245, drink="water"),
    Item("crab", "Crab", "pound", 135, FRESH),
    Item("cream", "Cream", "pint", 1200, FRESH),
    Item("dried-meat", "Dried meat", "pound"),
    Item("duck", "Duck", "pound", 1540, FRESH),
    Item("eggs", "Eggs", "each", 70, FRESH),  # the source misprints 970
    Item("fish", "Fish", "pound", 420, FRESH),
    Item("fruit-apples", "Apples", "pound", 240, FRESH),
    Item("fruit-berries", "Berries", "pound", 160, FRESH),
    Item("fruit-pears", "Pears", "pound", 300, FRESH),
    Item("fruit-plums", "Plums", "pound", 140, FRESH),
    Item("goat", "Goat", "pound", 950, FRESH),
    Item("goose", "Goose", "pound", 685, FRESH),
    Item("ham", "Ham", "pound", 1330),
    Item("hardtack", "Hardtack", "pound"),
    Item("honey", "Honey", "pint", 1320),
    Item("horsemeat", "Horsemeat", "pound", 1000, FRESH),
    Item("lamb", "Lamb", "pound", 1100, FRESH),
    Item("lard", "Lard", "pound", 3700),
    Item("mead", "Mead", "pint", 300, drink="water"),
    Item("milk-cow", "Cow milk", "pint", 300, FRESH, "water"),
    Item("milk-goat", "Goat milk", "pint", 250, FRESH, "water"),
    Item("milk-sheep", "Sheep milk", "pint", 250, FRESH, "water"),
    Item("mutton", "Mutton", "pound", 800, FRESH),
    Item("oatcake", "Oatcakes", "each", 65, FRESH),
    Item("oatmeal", "Oatmeal", "pound", 290),
    Item("olives", "Olives", "pound", 240),
    Item("pheasant", "Pheasant", "pound", 970, FRESH),
    Item("pies-fruit", "Fruit pies", "each", 400, FRESH),
    Item("pies-meat", "Meat pies", "each", 500, FRESH),
    Item("pork", "Pork", "pound", 1420, FRESH),
    Item("rabbit", "Rabbit", "pound", 990, FRESH),
    Item("scones", "Scones", "each", 50, FRESH),
    Item("sugar", "Sugar", "pound", 1540),
    Item("swan", "Swan", "pound", 900, FRESH),
    Item("veal", "Veal", "pound", 1280, FRESH),
    Item("veg-cabbage", "Cabbage", "pound", 100, FRESH),
    Item("veg-lentils", "Lentils", "pound", 450),
    Item("veg-peas", "Peas", "pound", 240, FRESH),
    Item("venison", "Venison", "pound", 717, FRESH),
    Item("vetches", "Vetches", "pound", 100),
    Item("wine", "Wine", "pint", 350, drink="water"),
    FODDER,
    GEAR,
    Item("torch", "Torches", "each", gear=True, weight_lb=1, burn_hours=1),
    Item("candle", "Candles", "each", gear=True, weight_lb=0.1, burn_hours=1),
    OIL,
    Item("lantern", "Lanterns", "each", gear=True, weight_lb=2, burn_hours=OIL.burn_hours),
    Item("lamp", "Lamps", "each", gear=True, weight_lb=1, burn_hours=OIL.burn_hours),
    Item("firewood", "Firewood", "bundle", gear=True, weight_lb=FIREWOOD_LB),
    Item("tent", "Tents", "each", gear=True, weight_lb=20),
    Item("bedroll", "Bedrolls", "each", gear=True, weight_lb=7),
    Item("winter-clothes", "Winter clothes", "set", gear=True, weight_lb=7),
    Item("rain-catcher", "Rain catchers", "each", gear=True, weight_lb=5, catches=2, catches_at_most=8),
)
CATALOGUE = {item.id: item for item in _ITEMS}

ITEM_WORDS = Vocabulary(
    CATALOGUE,
    {item.name: item.id for item in _ITEMS}
    | dict.fromkeys(("sea water", "seawater", "saltwater"), "salt-water")
    | {f"{beast}'s milk": f"milk-{beast}" for beast in ("cow", "goat", "sheep")}
    | {"milk": "milk-cow", "bread": "bread-wheat"},
)
UNIT_WORDS = Vocabulary(
    [*SIZES, "each", "loaf", "ration", "bundle", "set"], OTHER_NAMES | {"ea": "each", "lf": "loaf", "day": "ration"}
)

# What character sheets and shops call things: each name's item, and its unit where the name gives one.
USUAL_NAMES: dict[str, tuple[str, str | None]] = {
    **dict.fromkeys(("Trail rations", "Iron rations", "Dry rations", "Standard rations"), ("ration", None)),
    **dict.fromkeys(("Rations (1 day)", "Rations (per day)", "Trail rations (per day)"), ("ration", None)),
    **dict.fromkeys(("Provisions", "Travel rations", "Days of food"), ("ration", None)),
    **dict.fromkeys(("Waterskin", "Water skin", "Waterskin (full)", "Wineskin/Waterskin"), ("water", "waterskin")),
    **dict.fromkeys(("Water barrel", "Barrel of water"), ("water", "barrel")),
    **dict.fromkeys(("Fresh water", "Drinking water"), ("water", None)),
    **dict.fromkeys(("Jerky", "Salt meat", "Salted meat", "Smoked meat"), ("dried-meat", None)),
    **dict.fromkeys(("Hard tack", "Ship's biscuit"), ("hardtack", None)),
    **dict.fromkeys(("Feed", "Feed (per day)", "Animal feed", "Horse feed", "Hay", "Oats"), ("fodder", None)),
    **dict.fromkeys(("Oil (flask)", "Flask of oil", "Lantern oil", "Oil", "Oil can"), ("lamp-oil", None)),
    **dict.fromkeys(("Wood", "Fire wood"), ("firewood", None)),
    **dict.fromkeys(("Hooded lantern", "Bullseye lantern"), ("lantern", None)),
    "Oil lamp": ("lamp", None),
    "Sleeping bag": ("bedroll", None),
    **dict.fromkeys(("Winter clothing", "Cold weather gear", "Cold weather outfit"), ("winter-clothes", None)),
    **dict.fromkeys(("Cold weather clothes", "Cold weather clothing"), ("winter-clothes", None)),
    **dict.fromkeys(("Winter gear", "Winter outfit", "Warm clothes", "Warm clothing"), ("winter-clothes", None)),
    "Water (pint)": ("water", "pint"),
    "Raincatcher": ("rain-catcher", None),
    "Equipment": ("gear", None),
}
USUAL_WORDS = Vocabulary(USUAL_NAMES)
# Words that could mean several items, which keep for different times.
_TOO_BROAD = {
    "meat": "`beef`, `venison` or `dried-meat`",
    "fruit": "`fruit-apples` or `fruit-berries`",
    "vegetables": "`veg-cabbage` or `veg-peas`",
    "pie": "`pies-fruit` or `pies-meat`",
}
_BROAD_WORDS = Vocabulary(_TOO_BROAD)


def item_hint(typed: str) -> str:
    if word := _BROAD_WORDS.find(typed):
        return f"Say which kind, such as {_TOO_BROAD[word]}."
    return hint(typed, CATALOGUE)
