"""Sizing a starter's supplies and animals to a party's members and rules."""

from math import ceil

from msgspec import structs

from waterskin.party.starters import Packing, Starter
from waterskin.rules.amounts import Amount, divide_up, exact, times
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.kit import Kit
from waterskin.rules.model.member import Member
from waterskin.rules.seam.party_rule_protocols import Travel
from waterskin.rules.seam.ruleset_protocols import CarryingCapacity
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import carried

_MOST_TIMES_LONGER = 3
_OWN_PACK_LB = 50  # of the supplies, for each person: they have their arms and armour to carry too


def lengthened(starter: Starter, scene: Scene) -> Packing | None:
    """The packing for a party whose rules, members or own route make the journey longer than usual."""
    travel = scene.find(Travel)
    days = travel.days_to_go(scene) if travel else None
    if not days or days <= starter.days:
        return None
    usual, factor = starter.packing, min(days / starter.days, _MOST_TIMES_LONGER)
    return structs.replace(
        usual,
        food_days=round(usual.food_days * factor),
        water_days=round(usual.water_days * factor),
        fodder_days=round(usual.fodder_days * factor),
        gear={item: round(count * factor) for item, count in usual.gear.items()},
    )


def kit_for(packing: Packing, scene: Scene) -> Kit:
    hard_days = [Conditions(**each) for each in packing.hard_days]
    rations = pints = grazers = 0
    for member in scene.living():
        needs = [scene.rules.need(member.stats, day) for day in hard_days]
        food = times(max(food for food, _ in needs), exact(member.needs.food))
        pints += times(max(water for _, water in needs), exact(member.needs.water))
        if not member.grazes:
            rations += food
        elif food:
            grazers += 1
    people = len(scene.people())
    return Kit(
        days=packing.food_days,
        rations=packing.food_days * rations,
        pints=packing.water_days * pints,
        container=packing.container,
        fodder=packing.fodder_days * grazers,
        gear=packing.gear | {item: ceil(each * people) for item, each in packing.gear_each.items()},
    )


def animals_lacking(kind: str, scene: Scene) -> int:
    """How many more animals of this kind the load calls for, leaving out what they would eat and drink."""
    room = 0
    for member in scene.living():
        limit = limit_of(member, scene)
        if member.animal:
            room += limit or 0
        else:
            free = exact(_OWN_PACK_LB) if limit is None else limit - exact(member.other_load_lb)
            room += min(free, exact(_OWN_PACK_LB))
    excess = sum(carried(scene).pounds.values()) - room
    return divide_up(max(excess, 0), exact(KINDS[kind].carries_lb))


def limit_of(member: Member, scene: Scene) -> Amount | None:
    if member.carries_lb is not None:
        return exact(member.carries_lb)
    return scene.rules.carrying_limit(member.stats) if isinstance(scene.rules, CarryingCapacity) else None
