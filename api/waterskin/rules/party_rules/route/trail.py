"""Where the party is, apart from where it means to go: the road behind it, and the roads out to the atlas's places.

The legs of a route are only its present plan. When a plan is replaced, what was covered of it joins the road behind,
and the party remembers how it could get to the nearest places from that spot. So it can always find its way on, even
halfway along a way that has since been removed from the atlas.
"""

from collections.abc import Iterable, Iterator

from msgspec import structs

from waterskin.rules.party_rules.atlas.chart import Chart, keys_of
from waterskin.rules.party_rules.atlas.rule import Atlas, chart_for
from waterskin.rules.party_rules.legs import MOST_LEGS, Leg
from waterskin.rules.party_rules.route.state import MOST_ROADS_OUT, RouteState
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.scene import Scene


def replan(route: RouteState, legs: list[Leg], scene: Scene, *, new_trip: bool = False) -> None:
    """Replaces the road ahead, from just where the party stands."""
    roads = [] if legs[0].place else roads_out(route, chart_for("gm", scene))
    if new_trip or trip_is_over(route):
        forget_trip(route)
    else:
        route.behind = road_behind(route)
    begin(route, legs, roads, scene)


def forget_trip(route: RouteState) -> None:
    route.behind, route.earlier_miles, route.turned_back = [], route.miles_done, False


def begin(route: RouteState, legs: list[Leg], roads: list[list[Leg]], scene: Scene) -> None:
    if len(legs) > MOST_LEGS:
        places = [leg.place for leg in legs[1:MOST_LEGS] if leg.place]
        advice = f"Go to {places[-1]} first." if places else "Leave some out."
        raise TooMuch(f"That road has {len(legs):,} legs and places, and a route holds {MOST_LEGS}. {advice}")
    route.settings = structs.replace(route.settings, legs=legs)
    route.index, route.leg_done, route.arrived, route.hexcrawl, route.roads_out = 0, 0, False, False, roads
    note_secrets(route, scene)


def trip_is_over(route: RouteState) -> bool:
    """The end of a `travel` is only a pause, unless it is in a town."""
    return route.arrived and (not route.hexcrawl or route.leg.land == "town")


def final_stay(route: RouteState) -> int | None:
    """The index of the leg that begins the stay with which the road ends, if it leads to one."""
    legs = route.settings.legs
    last, first = legs[-1], len(legs)
    while first and (leg := legs[first - 1]).is_stay and not _is_passage(leg):
        if (leg.land, leg.place) != (last.land, last.place):
            break
        first -= 1
    return first if 0 < first < len(legs) else None


def standing(route: RouteState) -> list[Leg]:
    """The place or camp where the party is, if any. A new plan begins with it, so that the party waits there."""
    leg = route.leg
    stopped = not _is_passage(leg) if leg.is_stay else route.length_of(leg) == 0
    return [leg.in_passing()] if stopped else []


def road_behind(route: RouteState) -> list[Leg]:
    """All that the party has covered on this trip, or as much of the end of that as a route holds."""
    return _joined([*route.behind, *_covered(route)], route)[1 - MOST_LEGS :]


def backwards(legs: list[Leg]) -> list[Leg]:
    return _without_stays(reversed(legs))


def way_back(route: RouteState) -> list[Leg]:
    """The road to where this trip began. It is empty until the party has covered some ground."""
    back = backwards(road_behind(route))
    return back if any(map(route.length_of, back)) else []


def on_to_a_place(back: list[Leg], route: RouteState) -> list[Leg]:
    """A party that turns round a second time goes on past the spot where it first did, to the next place."""
    heading_for = next((leg.place for leg in route.settings.legs if leg.place), None)
    if back[-1].place or route.behind or route.secret_road_out or not heading_for:
        return back
    others = [road for road in route.roads_out if road[-1].place != heading_for]
    return _joined([*back, *others[0]], route) if len(others) == 1 and len(back + others[0]) < MOST_LEGS else back


def roads_out(route: RouteState, chart: Chart) -> list[list[Leg]]:
    """The shortest road that the party knows from here to each of the nearest places."""
    if not chart.place_names:
        return []
    roads = [road for road in _every_road_out(route, chart) if chart.find_place(road[-1].place or "") is not None]
    return shortest(roads, route)


def known_roads_out(route: RouteState, whole: Chart, known: Chart) -> list[list[Leg]]:
    """The roads out that players could choose. On a secret route those are the way underfoot and the road back."""
    came_from = [leg.place for leg in road_behind(route) if leg.place][-1:]

    def is_known(road: list[Leg]) -> bool:
        if known.find_place(end := road[-1].place or "") is None:
            return False
        along_this_way = all(leg.way and leg.way == route.leg.way for leg in road if route.length_of(leg) != 0)
        return not route.is_secret or along_this_way or end in came_from

    return shortest(filter(is_known, _every_road_out(route, whole)), route)


def shortest(roads: Iterable[list[Leg]], route: RouteState) -> list[list[Leg]]:
    by_place: dict[str | None, list[Leg]] = {}
    for road in sorted(roads, key=lambda road: sum(route.length_of(leg) or 0 for leg in road)):
        if len(road) < MOST_LEGS:
            by_place.setdefault(road[-1].place, road)
    return list(by_place.values())[:MOST_ROADS_OUT]


def _every_road_out(route: RouteState, chart: Chart) -> Iterator[list[Leg]]:
    if route.leg.place:
        yield [route.leg.in_passing()]
        return
    here, ahead = standing(route), _without_stays(road_ahead(route))
    if (road := _to_first_place(ahead)) and all(route.length_of(leg) is not None for leg in road):
        yield road
    back = backwards(_covered(route))
    road = _to_first_place(back)
    if not any(map(chart.is_one_way, road or back)):
        for each in [road] if road else [[*back, *earlier] for earlier in route.roads_out]:
            yield _joined([*here, *each], route)


def road_ahead(route: RouteState) -> list[Leg]:
    ahead = [leg for leg, _ in route.legs_ahead()]
    if ahead and route.leg_done and (left := route.left_of_leg()) is not None:
        ahead[0] = ahead[0].with_length(left, route.settings.hex_miles)
    return ahead


def _covered(route: RouteState) -> list[Leg]:
    """Of the present plan."""
    legs = route.settings.legs
    if route.arrived and not route.leg.place:
        return list(legs)
    part = [route.leg.with_length(route.leg_done, route.settings.hex_miles)] if route.leg_done else []
    return [*legs[: route.index], *part]


def _to_first_place(legs: list[Leg]) -> list[Leg]:
    return next((legs[: index + 1] for index, leg in enumerate(legs) if leg.place), [])


def _is_passage(stay: Leg) -> bool:
    """Some legs that are given in days still take the party somewhere."""
    return not stay.place and (stay.land == "water" or stay.way is not None or stay.by is not None)


def _without_stays(legs: Iterable[Leg]) -> list[Leg]:
    return [leg.in_passing() if leg.is_stay and not _is_passage(leg) else leg for leg in legs]


def _joined(legs: list[Leg], route: RouteState) -> list[Leg]:
    """Neighbours that differ only in their lengths become one leg."""
    joined: list[Leg] = []
    for leg in legs:
        if joined and (last := joined[-1]).is_like(leg):
            before, more = route.length_of(last) or 0, route.length_of(leg) or 0
            if not (before and more) or last.is_stay == leg.is_stay:
                joined[-1] = (last if before else leg).with_length(before + more, route.settings.hex_miles)
                continue
        joined.append(leg)
    return joined


def note_secrets(route: RouteState, scene: Scene) -> None:
    """Tells the atlas what the party has reached, and finds which of the roads ahead would give a secret away."""
    legs, atlas = route.settings.legs, Atlas.of(scene)
    hidden = atlas.reach([*route.behind, *legs[: route.index + 1]], scene) if atlas else frozenset()
    if not hidden:
        route.last_secret_leg, route.secret_road_out = 0, False
        return

    def is_secret(leg: Leg) -> bool:
        return not hidden.isdisjoint(keys_of(leg))

    route.last_secret_leg = max((index for index, leg in enumerate(legs) if is_secret(leg)), default=0)
    route.secret_road_out = any(is_secret(leg) for road in route.roads_out for leg in road)
