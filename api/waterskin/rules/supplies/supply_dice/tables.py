"""Levels, prices, difficulties and modifiers, and how they are looked up."""

from typing import Literal

Level = Literal["last-day", "lean", "ample", "bountiful"]
Encumbrance = Literal["none", "light", "heavy"]
Going = Literal["easy", "difficult"]
Modifier = Literal["create-water", "create-food-and-water", "water-find", "survival"]

SIDES = 6
USUAL_DICE = 3
MOST_DICE = 12

# By the number of dice.
LEVELS: tuple[Level, ...] = ("last-day", "lean", "ample", "bountiful")
BURDENS = (0, 0, 1, 2)  # steps of encumbrance
PRICES_SP = (0, 1, 5, 25)

ENCUMBRANCES: tuple[Encumbrance, ...] = ("none", "light", "heavy")
PRICE_FACTOR = 5

# A couple of days, a week, a month.
SHORT_JOURNEY_DAYS = 3
MEDIUM_JOURNEY_DAYS = 14
JOURNEY_DIFFICULTY: dict[Going, tuple[int, int, int]] = {"easy": (2, 3, 5), "difficult": (4, 5, 6)}
HAZARD_DIFFICULTY = 6
MISHAP_DIFFICULTY = 2  # ours
BEASTS_DIFFICULTY = 1

# How many different dice get +1. Survival rerolls one instead.
DICE_RAISED: dict[Modifier, int] = {"create-water": 1, "create-food-and-water": 2, "water-find": 1}
DICE_RAISED_BY_FOUND_FOOD = 1  # This is ours, after the bonus for finding water.


def level(dice: int) -> Level:
    return LEVELS[min(dice, USUAL_DICE)]


def encumbrance(dice: int, beasts: bool, relief: bool) -> Encumbrance:
    return ENCUMBRANCES[max(BURDENS[min(dice, USUAL_DICE)] - beasts - relief, 0)]


def price(held: int, wanted: int, factor: int) -> int:
    """Silver pieces a head to go from one number of dice to another. Going down refunds nothing."""
    prices = list(PRICES_SP)
    while len(prices) <= max(held, wanted):
        prices.append(prices[-1] * factor)
    return max(prices[wanted] - prices[held], 0)


PUBLISHED = {
    "levels": [
        {"dice": dice, "level": name, "encumbrance": ENCUMBRANCES[BURDENS[dice]], "sp": PRICES_SP[dice]}
        for dice, name in enumerate(LEVELS)
    ],
    "travel_difficulty": [
        {"up_to_days": days, **{going: row[index] for going, row in JOURNEY_DIFFICULTY.items()}}
        for index, days in enumerate((SHORT_JOURNEY_DAYS, MEDIUM_JOURNEY_DAYS, None))
    ],
    "hazard_difficulty": HAZARD_DIFFICULTY,
    "beasts_add_difficulty": BEASTS_DIFFICULTY,
    "dice_raised_by_one": DICE_RAISED,
    "dice_rerolled": {"survival": 1},
}
