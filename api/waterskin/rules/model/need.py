"""What a member needs in a day, and how much of that they draw from the supplies."""

from operator import attrgetter

from msgspec import Struct

from waterskin.rules.amounts import HALF, ONE, Amount, divide_up, exact, times
from waterskin.rules.model.conditions import Activity, Conditions, Terrain
from waterskin.rules.model.diet import Resource
from waterskin.rules.model.member import Member

# The share of its food that a grazing animal needs from the packs. Anywhere else it needs all of it.
FODDER_NEEDED: dict[Terrain, Amount] = {"lush": 0, "ordinary": 0, "settled": 0, "sparse": HALF}

# The conditions that govern drawing. Any other can change it only through the ruleset's `need`.
drawing_terms = attrgetter("food_ration", "water_ration", "food_at_hand", "water_at_hand", "terrain", "activity")


class DailyNeed(Struct, gc=False):
    """A day's need under some conditions, and the terms on which it is drawn."""

    food: Amount
    water: Amount
    food_ration: Amount
    water_ration: Amount
    food_at_hand: bool
    water_at_hand: bool
    activity: Activity
    use: dict[Resource, Amount]  # what a day like this would draw from the supplies
    grazed: Amount  # the part of `food` that an animal finds for itself


def work_out_need(member: Member, usual: tuple[Amount, Amount], conditions: Conditions, can_graze: bool) -> DailyNeed:
    """`usual` is the rations and pints that the ruleset gives, before the member's own multipliers."""
    food_share, water_share, food_at_hand, water_at_hand, terrain, activity = drawing_terms(conditions)
    food, water = times(usual[0], exact(member.needs.food)), times(usual[1], exact(member.needs.water))
    food_ration, water_ration = exact(food_share), exact(water_share)
    grazed = food - times(food, FODDER_NEEDED.get(terrain, ONE)) if can_graze else 0
    use: dict[Resource, Amount] = {
        "food": 0 if food_at_hand else divide_up((food - grazed) * food_ration, ONE),
        "water": 0 if water_at_hand else divide_up(water * water_ration, ONE),
    }
    return DailyNeed(food, water, food_ration, water_ration, food_at_hand, water_at_hand, activity, use, grazed)
