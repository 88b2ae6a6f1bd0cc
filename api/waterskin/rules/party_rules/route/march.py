"""Moving along the route: finding the way, covering ground, and ending legs."""

from math import sqrt

from msgspec import structs

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, per, times
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.route import water
from waterskin.rules.party_rules.route.lands import DAYS_BETWEEN_CHECKS, DIFFICULT_ABOVE_F
from waterskin.rules.party_rules.route.shapes import Leg
from waterskin.rules.party_rules.route.state import RouteState, ground_of, speed_of
from waterskin.rules.seam.party_rule import ACTED, IDLE, Outcome
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies_protocols import CheckedByJourney


def find_the_way(route: RouteState, scene: Scene) -> None:
    """Once in each march, the party may get lost. A leg's own chance or DC holds even on a road."""
    route.navigated, leg = True, route.leg
    dc = _navigation_dc(leg, scene)
    if leg.lost_chance:
        percent = round(100 * leg.lost_chance)
        roll = scene.dice.roll("getting lost", 1, 100, target=percent, label="The chance of getting lost")
        route.lost, who, how = roll.total <= percent, None, f"{roll.total}, with a {percent}% chance of getting lost"
    elif leg.lost_chance is None and dc is not None and (navigator := _navigator(route, scene)):
        who, bonus = navigator
        found, how = scene.rules.roll_survival(who, "navigation", dc, scene, bonus)
        route.lost = not found
    else:
        return
    route.lost_today |= route.lost
    if not scene.narrates:
        return
    name = who.name if who else "The party"
    if route.lost:
        scene.tell("route.lost", f"{name} loses the way in {leg.label} ({how}).", who, leg=route.index)
    else:
        scene.tell_quietly("route.navigated", f"{name} keeps to the way ({how}).", who, leg=route.index)
    if route.settings.secret:
        scene.keep_secret()


def _navigation_dc(leg: Leg, scene: Scene) -> int | None:
    if leg.navigation_dc is None and not leg.road:
        return ground_of(leg, scene).navigation_dc
    return leg.navigation_dc


def days_to_lose(route: RouteState, days_by_leg: list[tuple[Leg, float]], scene: Scene) -> float:
    """Roughly how many days an unlucky party spends lost: their mean, and one standard deviation more."""
    mean = variance = 0.0
    for leg, days in days_by_leg:
        # No number of days would see the party through a leg on which it is always lost.
        if 0 < (lost := _rough_chance_of_getting_lost(route, leg, scene)) < 1:
            mean += days * lost / (1 - lost)
            variance += days * lost / (1 - lost) ** 2
    return mean + sqrt(variance)


def _rough_chance_of_getting_lost(route: RouteState, leg: Leg, scene: Scene) -> float:
    """This goes by a plain d20, with no bonus but the one that the route gives."""
    if leg.is_stay:
        return 0
    dc, navigator = _navigation_dc(leg, scene), route.settings.navigator
    if leg.lost_chance is not None or dc is None or navigator is None:
        return leg.lost_chance or 0
    return min((dc - (navigator.bonus or 0) - 1) / 20, 0.95)


def _navigator(route: RouteState, scene: Scene) -> tuple[Member, int | None] | None:
    """The one who finds the way, and their bonus. If the navigator is dead, the first living person stands in."""
    if (named := route.settings.navigator) is None:
        return None
    people = scene.people()
    for member in people:
        if member.id == named.member:
            return member, named.bonus
    return (people[0], None) if people else None


def _rate(route: RouteState, hour: int, scene: Scene) -> Amount:
    """What the hour that starts then takes off the present leg: miles, or an hour of a stay."""
    if route.leg.is_stay:
        return 0 if route.arrived or route.is_halted(hour) else ONE
    if route.lost or not route.marches_at(hour):
        return 0
    return route.miles_an_hour(route.leg, scene)


def hours_on_this_leg(route: RouteState, scene: Scene) -> int:
    """Whole hours until the one in which the present leg ends, counting that one."""
    if (rate := _rate(route, scene.hour, scene)) and (left := route.left_of_leg()) is not None:
        return max(divide_up(left - CRUMB, rate), 1)
    return HOURS_IN_A_DAY


def move(route: RouteState, start: int, hours: int, scene: Scene) -> None:
    """Spends these hours on the road. What is left of them when a leg ends is spent on the next."""
    time, began_on = hours * ONE, route.index
    while rate := _rate(route, start, scene):
        if (time_left := _spend(route, rate, time)) is None:
            return
        time, ended = time_left, route.index
        # The clock has seen to the water of the leg on which the hour began.
        if ended != began_on and water.has_clean_water(route.leg, scene):
            water.drink_and_fill_up(scene)
        if water.has_foul_water(route.leg, scene):
            _leave_foul_water(route, scene)
        _end_leg(route, scene)
        # A stay has ended in the middle of a march, perhaps in the hour in which the last member died.
        if not route.navigated and route.marches_at(start) and scene.living():
            find_the_way(route, scene)


def _leave_foul_water(route: RouteState, scene: Scene) -> None:
    """The thirsty drink before they leave it, unless they know of more water that they will reach today."""
    if route.index + 1 == len(route.settings.legs):
        return
    water.water_the_animals(scene)
    onward = structs.replace(route, index=route.index + 1, leg_done=0)
    day_is_over = scene.hour % HOURS_IN_A_DAY == 0
    # Counting on a secret leg would tell players what lies ahead.
    ahead = [onward.leg, *([] if route.settings.secret or day_is_over else legs_reached_today(onward, scene))]
    if not any(leg.is_foul or water.has_clean_water(leg, scene) for leg in ahead):
        water.drink_foul(route, route.leg, scene, day_is_over=day_is_over)


def legs_reached_today(route: RouteState, scene: Scene) -> list[Leg]:
    """The later legs on which the party will set foot before midnight, if nothing holds it up."""
    ahead = structs.replace(route)
    for hour in range(scene.hour, scene.hour - scene.hour % HOURS_IN_A_DAY + HOURS_IN_A_DAY):
        time = ONE
        while ahead.index + 1 < len(route.settings.legs) and (rate := _rate(ahead, hour, scene)):
            if (time_left := _spend(ahead, rate, time)) is None:
                break
            ahead.index, ahead.leg_done, time = ahead.index + 1, 0, time_left
    return route.settings.legs[route.index + 1 : ahead.index + 1]


def _spend(route: RouteState, rate: Amount, time: Amount) -> Amount | None:
    """Spends some hours on the present leg. If that is the end of the leg, it returns the time that is left over."""
    left, covered = route.left_of_leg(), times(rate, time)
    if left is None or covered < left - CRUMB:
        _cover(route, covered)
        return None
    _cover(route, left)
    return max(time - per(left, rate), 0)


def _cover(route: RouteState, amount: Amount) -> None:
    route.leg_done += amount
    if not route.leg.is_stay:
        route.miles_done += amount
        route.miles_today += amount


def _end_leg(route: RouteState, scene: Scene) -> None:
    ended, legs = route.leg, route.settings.legs
    if route.index + 1 == len(legs):
        route.arrived = True
        text = (
            f"The party's time at {ended.label} is over." if ended.is_stay else f"The party is through {ended.label}."
        )
        scene.tell_quietly("route.leg-ended", text, leg=route.index, name=ended.name)
        place = f"at {ended.label}" if ended.land == "town" else f"at the end of {ended.label}"
        scene.tell("route.arrived", f"The party has arrived {place}, and the journey is over.", leg=route.index)
    else:
        route.index, route.leg_done = route.index + 1, 0
        reached = (
            route.leg.label_with_land if route.leg.label_with_land != ended.label_with_land else "the next stretch"
        )
        text = f"The party leaves {ended.label} behind, and comes to {reached}."
        scene.tell("route.leg-ended", text, leg=route.index - 1, name=ended.name)
    if route.arrived or route.leg.land == "town":
        check_supplies(route, scene)


def is_difficult(route: RouteState, scene: Scene) -> bool:
    leg = route.leg
    slow = speed_of(leg, scene) < 1 or (leg.speed is None and ground_of(leg, scene).top_pace == "slow")
    return (slow and not leg.is_stay) or scene.conditions.temperature_f > DIFFICULT_ABOVE_F


def count_day(route: RouteState, scene: Scene) -> Outcome:
    """At midnight. Days in a town, or after arriving, are no part of a journey."""
    outcome = IDLE
    if not (route.arrived or route.leg.land == "town"):
        _count_today(route)
        if route.days_unchecked >= DAYS_BETWEEN_CHECKS:
            check_supplies(route, scene)
            outcome = ACTED
    route.difficult_today = route.checked_today = False
    return outcome


def _count_today(route: RouteState) -> None:
    if not route.checked_today:
        route.checked_today = True
        route.days_unchecked += 1
        route.difficult_days += route.difficult_today


def check_supplies(route: RouteState, scene: Scene) -> None:
    """Tells the supplies of the days since they were last told, today among them."""
    came_from_town = route.settings.legs[route.index if route.arrived else max(route.index - 1, 0)].land == "town"
    if route.days_unchecked or not came_from_town:
        _count_today(route)
    days, difficult = route.days_unchecked, 2 * route.difficult_days > route.days_unchecked
    route.days_unchecked = route.difficult_days = 0
    if days and isinstance(scene.supplies, CheckedByJourney):
        scene.supplies.end_journey(days, difficult=difficult, scene=scene)
