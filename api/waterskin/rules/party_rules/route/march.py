"""Moving along the route: finding the way, covering ground, and ending legs."""

from math import sqrt

from msgspec import structs

from waterskin.rules.amounts import CRUMB, ONE, Amount, divide_up, per, times
from waterskin.rules.model.diet import PROVISIONS
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route import trail, water
from waterskin.rules.party_rules.route.going import ground_of, is_stormy, speed_in_the_weather
from waterskin.rules.party_rules.route.lands import DAYS_BETWEEN_CHECKS, DC_IN_A_STORM, DIFFICULT_ABOVE_F
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.seam.party_rule import ACTED, IDLE, Outcome
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.supplies import relying_on_supplies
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
        dc += DC_IN_A_STORM * is_stormy(leg, scene)
        found, how = scene.rules.roll_survival(who, "navigation", dc, scene, bonus)
        route.lost = not found
    else:
        return
    veers = route.lost and route.hexcrawl
    route.lost &= not veers
    route.lost_today |= route.lost
    if not scene.narrates:
        return
    name = who.name if who else "The party"
    if veers:
        side = ("left", "right")[scene.dice.roll("veering", 1, 2, label="Veering left (1) or right (2)").total - 1]
        text = f"{name} loses the way {leg.whereabouts} ({how}), and the party veers to the {side}."
        scene.tell("route.lost", text, who, leg=route.index, veered=side)
    elif route.lost:
        scene.tell("route.lost", f"{name} loses the way {leg.whereabouts} ({how}).", who, leg=route.index)
    else:
        scene.tell_quietly("route.navigated", f"{name} keeps to the way ({how}).", who, leg=route.index)
    if route.is_secret or route.hexcrawl:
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
    if leg.is_stay or route.hexcrawl:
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
    leg = route.leg
    if leg.is_stay:
        return 0 if route.arrived or route.is_halted(hour) else ONE
    if route.lost or not route.marches_at(hour):
        return 0
    # Whoever can ride on from a place can get through it.
    if leg.place and (route.borne or route.vehicle_on(route.leg_onward())) and not route.leg_onward().is_stay:
        leg = route.leg_onward()
    return route.miles_this_hour(leg, scene)


def hours_on_this_leg(route: RouteState, scene: Scene) -> int:
    """Whole hours until the one in which the present leg ends, counting that one."""
    if (rate := _rate(route, scene.hour, scene)) and (left := route.left_of_leg()) is not None:
        return max(divide_up(left - CRUMB, rate), 1)
    return HOURS_IN_A_DAY


def step_off(route: RouteState, scene: Scene) -> Outcome:
    """A march that begins where the party has been waiting is on the road from its first moment."""
    outcome = IDLE
    while route.index + 1 < len(route.settings.legs) and route.marches_at(scene.hour) and route.left_of_leg() == 0:
        if route.leg.place and _is_stormbound(route, scene):
            break
        _leave_leg(route, scene, passing=True)
        outcome = ACTED
    return outcome


def _is_stormbound(route: RouteState, scene: Scene) -> bool:
    onward = route.leg_onward()
    return not onward.is_stay and not speed_in_the_weather(onward, scene, route.vehicle_on(onward))


def move(route: RouteState, time: Amount, scene: Scene) -> None:
    """Spends on the road the hours that have just passed. A leg ends only in the last, whose rest goes to the next."""
    began_on, last_hour = route.index, scene.hour - 1
    while rate := _rate(route, last_hour, scene):
        miles_before, time_left = route.miles_today, _spend(route, rate, time)
        if scene.narrates and (miles := route.miles_today - miles_before):
            where = route.leg.whereabouts
            route.marched_in[where] = route.marched_in.get(where, 0) + miles
        if time_left is None:
            return
        time = time_left
        # The clock has seen to the water of the leg on which the hour began.
        just_came = route.index != began_on
        _leave_leg(route, scene, passing=just_came, just_came=just_came)
        if route.arrived and route.hexcrawl:
            route.spare, route.spare_at = time, scene.hour
        if _stops_for_the_night(route, scene.hour):
            return
        # A stay has ended in the middle of a march, perhaps in the hour in which the last member died.
        if not route.navigated and route.marches_at(last_hour) and scene.has_survivors():
            find_the_way(route, scene)


def _stops_for_the_night(route: RouteState, hour: int) -> bool:
    """A party that comes to a place in the last hour of its march goes no further."""
    return route.leg.place is not None and not route.leg.is_stay and route.hour_of_march(hour) is None


def _leave_leg(route: RouteState, scene: Scene, *, passing: bool, just_came: bool = False) -> None:
    if passing and water.has_clean_water(route.leg, scene):
        water.drink_and_fill_up(scene)
    if water.has_foul_water(route.leg, scene):
        _leave_foul_water(route, scene)
    _end_leg(route, scene, just_came=just_came)
    if load := Load.of(scene):
        load.follow_vehicle(scene)


def _leave_foul_water(route: RouteState, scene: Scene) -> None:
    """The thirsty drink before they leave it, unless they know of more water that they will reach today."""
    if route.index + 1 == len(route.settings.legs):
        return
    water.water_the_animals(scene)
    onward = structs.replace(route, index=route.index + 1, leg_done=0)
    day_is_over = scene.hour % HOURS_IN_A_DAY == 0
    # Counting on a secret leg would tell players what lies ahead.
    ahead = [onward.leg, *([] if route.is_secret or day_is_over else legs_reached_today(onward, scene))]
    if not any(leg.is_foul or water.has_clean_water(leg, scene) for leg in ahead):
        scene.invalidate()  # The party may have come to this leg within the hour, and its day is not as it was.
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
            if _stops_for_the_night(ahead, hour + 1):
                break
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


def _end_leg(route: RouteState, scene: Scene, *, just_came: bool) -> None:
    ended, last = route.leg, len(route.settings.legs) - 1
    if ended.is_stay and (scene.hour - 1) % HOURS_IN_A_DAY >= HOURS_IN_A_DAY // 2 and route.leg_done >= ONE:
        route.stayed_in = ended.whereabouts
    if route.index == last:
        _arrive(route, scene)
        return
    route.index, route.leg_done = route.index + 1, 0
    if route.index <= route.last_secret_leg:
        trail.note_secrets(route, scene)
    leg = route.leg
    if route.index == last and leg.place and not leg.is_stay:
        _arrive(route, scene)
        return
    reached = leg.label_with_land if leg.label_with_land != ended.label_with_land else "the next stretch"
    came_by = next((each for each in reversed(route.settings.legs[: route.index]) if not each.place), ended)
    if just_came and ended.place and not ended.is_stay and not route.hexcrawl:
        if not route.settings.legs[route.index - 2].place:
            _fold_the_last_leg(scene)
        same_ground = leg.label_with_land == came_by.label_with_land
        onward = f"goes on {leg.whereabouts}" if same_ground else f"comes to {reached}"
        text = f"The party passes {ended.label}, and {onward}."
    else:
        text = f"The party leaves {ended.label} behind, and comes to {reached}."
    if not leg.place and (vehicle := route.ride_on(leg, scene)) != route.ride_on(came_by, scene):
        text += f" From here it goes {vehicle.phrase if vehicle else 'on foot'}."
    # A hexcrawl's plan begins with the hex in which the party waited, and leaving that is no news.
    tell = scene.tell_quietly if route.hexcrawl else scene.tell
    tell("route.leg-ended", text, leg=route.index - 1, name=ended.name)
    if leg.land == "town":
        check_supplies(route, scene, route.settings.legs[route.index - 1])


def _fold_the_last_leg(scene: Scene) -> None:
    """The line that tells of passing a place stands for the one that told of coming to it."""
    if came := next((each for each in reversed(scene.events) if each.type == "route.leg-ended"), None):
        came.quiet = True


def _arrive(route: RouteState, scene: Scene) -> None:
    route.arrived, leg = True, route.leg
    passing = leg.place is not None and not leg.is_stay and route.index > 0
    index = route.index - passing
    ended = route.settings.legs[index]
    if route.hexcrawl:
        text = f"The party has covered {route.distance(route.leg_done, scene)} of {leg.label}."
    else:
        over = (
            f"The party's time at {ended.label} is over." if ended.is_stay else f"The party is through {ended.label}."
        )
        scene.tell_quietly("route.leg-ended", over, leg=index, name=ended.name)
        place = f"at {leg.label}" if leg.place or leg.land == "town" else f"at the end of {leg.label}"
        text = f"The party has arrived {place}."
    scene.tell("route.arrived", text, leg=route.index)
    if route.hexcrawl and route.is_secret:
        scene.keep_secret(f"The party has made its way through {leg.label}.")
    if trail.trip_is_over(route):
        check_supplies(route, scene, ended)


def is_difficult(route: RouteState, scene: Scene) -> bool:
    leg = route.leg
    if leg.speed is None:
        ground = ground_of(leg, scene)
        slow = (ground.speed < 1 and not leg.road) or ground.top_pace == "slow"
    else:
        slow = leg.speed < 1
    slow = slow and not ((vehicle := route.vehicle_on(leg)) and vehicle.keeps_own_speed)
    return (slow and not leg.is_stay) or scene.conditions.temperature_f > DIFFICULT_ABOVE_F


def count_day(route: RouteState, scene: Scene) -> Outcome:
    """At midnight. Days in a town, or after arriving, are no part of a journey."""
    outcome = IDLE
    if not (trail.trip_is_over(route) or route.leg.land == "town"):
        _count_today(route, scene)
        if route.days_unchecked >= DAYS_BETWEEN_CHECKS:
            check_supplies(route, scene, route.leg)
            outcome = ACTED
    route.difficult_today = route.checked_today = False
    return outcome


def _count_today(route: RouteState, scene: Scene) -> None:
    """A day on which everybody has food and water at hand, as at an inn, puts nothing to the test."""
    if isinstance(scene.supplies, CheckedByJourney) and not any(
        relying_on_supplies(each, scene) for each in PROVISIONS
    ):
        return
    if not route.checked_today:
        route.checked_today = True
        route.days_unchecked += 1
        route.difficult_days += route.difficult_today


def check_supplies(route: RouteState, scene: Scene, came_from: Leg) -> None:
    """Tells the supplies of the days since they were last told, today among them."""
    if route.days_unchecked or came_from.land != "town":
        _count_today(route, scene)
    days, difficult = route.days_unchecked, 2 * route.difficult_days > route.days_unchecked
    route.days_unchecked = route.difficult_days = 0
    if days and isinstance(scene.supplies, CheckedByJourney):
        scene.supplies.end_journey(days, difficult=difficult, scene=scene)
