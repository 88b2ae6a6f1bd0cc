"""What a member needs in a day, and how much of that they draw from the supplies."""

from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct, structs

from waterskin.rules.amounts import HALF, ONE, Amount, divide_up, exact, times
from waterskin.rules.model.conditions import Activity, Terrain
from waterskin.rules.model.diet import Provision, Resource
from waterskin.rules.model.member import Member

# The share of its food that a grazing animal needs from the packs. Anywhere else it needs all of it.
FODDER_NEEDED: dict[Terrain, Amount] = {"lush": 0, "ordinary": 0, "settled": 0, "sparse": HALF}

# The conditions that govern drawing. Any other can change it only through the ruleset's `need`.
drawing_terms = attrgetter("food_ration", "water_ration", "food_at_hand", "water_at_hand", "terrain", "activity")


class DailyNeed(Struct, frozen=True, cache_hash=True, gc=False):
    """A day's need under some conditions, and the terms on which it is drawn."""

    food: Amount
    water: Amount
    food_ration: Amount
    water_ration: Amount
    food_at_hand: bool
    water_at_hand: bool
    activity: Activity
    grazed: Amount  # the part of `food` that an animal finds for itself
    # What a day like this would draw from the supplies.
    food_use: Amount
    water_use: Amount


# Every member's need under some conditions, by their id. It is shared, so nothing in it may be changed.
PartyNeed: TypeAlias = dict[str, DailyNeed]


class WholeDay(Struct):
    """What a day calls for, by the member's id. Each figure is that of the day's most demanding hour."""

    needs: dict[Resource, dict[str, Amount]]
    uses: dict[Provision, dict[str, Amount]]  # Only the living who draw on the supplies are listed.


def food_of(member: Member) -> Provision:
    """What sentences call it, so that a hungry mule isn't said to lack food beside a full larder."""
    return "fodder" if member.grazes else "food"


def whole_day(needs: list[PartyNeed], members: list[Member]) -> WholeDay:
    food, water = {}, {}
    uses: dict[Provision, dict[str, Amount]] = {"food": {}, "water": {}, "fodder": {}}
    first, *others = {id(need): need for need in needs}.values()
    for member in members:
        need = first[member.id]
        for other in others:
            need = _greater(need, other[member.id])
        food[member.id], water[member.id] = need.food, need.water
        if member.alive and need.food_use:
            uses["fodder" if member.grazes else "food"][member.id] = need.food_use
        if member.alive and need.water_use:
            uses["water"][member.id] = need.water_use
    return WholeDay({"food": food, "water": water}, uses)


@lru_cache(maxsize=1024)
def _greater(one: DailyNeed, other: DailyNeed) -> DailyNeed:
    amounts = ("food", "water", "food_use", "water_use")
    return structs.replace(one, **{name: max(getattr(one, name), getattr(other, name)) for name in amounts})


def covers(drawn: PartyNeed, later: PartyNeed) -> bool:
    """Whether those who have drawn for one need have nothing to draw for a later one on the same terms."""
    if later is not drawn:
        for member_id, now in later.items():
            was = drawn[member_id]
            if now.food > was.food or now.water > was.water or now.grazed != was.grazed:
                return False
    return True


# Most members, in most parties, need the same.
@lru_cache(maxsize=1024)
def work_out_need(
    usual: tuple[Amount, Amount], food_factor: float, water_factor: float, terms: tuple[Any, ...], can_graze: bool
) -> DailyNeed:
    """`usual` is the rations and pints that the ruleset gives, and the factors are the member's own."""
    food_share, water_share, food_at_hand, water_at_hand, terrain, activity = terms
    food, water = times(usual[0], exact(food_factor)), times(usual[1], exact(water_factor))
    food_ration, water_ration = exact(food_share), exact(water_share)
    grazed = food - times(food, FODDER_NEEDED.get(terrain, ONE)) if can_graze else 0
    food_use = 0 if food_at_hand else divide_up((food - grazed) * food_ration, ONE)
    water_use = 0 if water_at_hand else divide_up(water * water_ration, ONE)
    return DailyNeed(
        food, water, food_ration, water_ration, food_at_hand, water_at_hand, activity, grazed, food_use, water_use
    )
