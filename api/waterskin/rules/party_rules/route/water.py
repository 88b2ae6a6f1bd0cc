"""Water along the road: drinking in passing, and making do with water that is foul."""

from waterskin.rules.amounts import ONE, Amount, divide_up, shown, times
from waterskin.rules.model.companies import names_of
from waterskin.rules.model.diet import Meal
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route.going import FOUL_WATER, layers_of
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.phrases import listed
from waterskin.rules.seam.party_rule import ACTED, IDLE, Outcome
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import fill_containers
from waterskin.rules.seam.taint import save_against


def has_clean_water(leg: Leg, scene: Scene) -> bool:
    return scene.conditions_under(layers_of(leg, scene)).water_at_hand


def has_foul_water(leg: Leg, scene: Scene) -> bool:
    """Passing conditions may give clean water even there."""
    return leg.is_foul and not scene.conditions_under([FOUL_WATER]).water_at_hand


def drink_and_fill_up(scene: Scene) -> None:
    """Does what an hour beside clean water would have done."""
    for member in _present(scene):
        if (lack := member.today.water.need - member.today.water.taken) > 0:
            scene.serve(member, Meal(pints=lack))
    fill_containers(scene)
    Load.after_action(scene)


def water_the_animals(scene: Scene) -> Outcome:
    """Foul water does an animal no harm, so it leaves the clean water to the people."""
    outcome = IDLE
    for member in _present(scene):
        if member.animal and (lack := scene.need_today(member, "water") - member.today.water.taken) > 0:
            scene.serve(member, Meal(pints=lack))
            outcome = ACTED
    return outcome


def drink_foul(route: RouteState, leg: Leg, scene: Scene, *, day_is_over: bool) -> None:
    """It is the last chance to drink here today, and those who would end the day short take it."""
    assert leg.tainted
    days_in_the_packs = 0 if day_is_over else scene.supplies.days_left("water", scene) or 0
    thirsty: list[tuple[Member, Amount]] = []
    for member in _present(scene):
        water = member.today.water
        need = water.need if day_is_over else scene.whole_days_need(member, "water")
        allowed = water.allowed if day_is_over else divide_up(need * scene.daily_need(member).water_ration, ONE)
        if water.taken + times(days_in_the_packs, allowed) < min(allowed, times(need, scene.rules.enough)):
            thirsty.append((member, need - water.taken))
    if scene.narrates and (people := [member for member, _ in thirsty if not member.animal]):
        drink = "drinks" if len(people) == 1 else "drink"
        text = (
            f"For want of clean water, {listed(names_of(people, scene.members))} {drink} the foul water of {leg.label}."
        )
        pints = shown(sum(lack for _, lack in thirsty))
        scene.tell("route.drank-foul", text, members=[member.id for member, _ in thirsty], pints=pints)
    for member, lack in thirsty:
        scene.serve(member, Meal(pints=lack))
        if member.id not in route.saved_today:
            route.saved_today.append(member.id)
            save_against(leg.tainted, "foul water", member, scene)


def _present(scene: Scene) -> list[Member]:
    """A member whose own conditions deny them water at hand is somewhere else."""
    return [member for member in scene.living() if member.conditions.get("water_at_hand") is not False]
