"""Keeping a route's legs in step with the atlas from which they take their fields."""

from collections import deque
from collections.abc import Iterator

from msgspec import structs

from waterskin.rules.party_rules.atlas.chart import Chart
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.legs import GROUND_FIELDS, LENGTHS, NOT_GIVEN, Leg
from waterskin.rules.party_rules.route import trail
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.scene import Scene


def filled_in(sent: list[Leg], present: list[Leg], scene: Scene) -> list[Leg]:
    """The legs that were sent, with the fields of their regions and places. `present` are those that they replace."""
    chart, legs = chart_for("gm", scene), []
    for index, leg in enumerate(sent):
        try:
            legs.append(chart.filled_in(_afresh(leg, present)))
        except NotAllowed as refusal:
            raise NotAllowed(f"`route.legs[{index}]`: {refusal}") from None
    return legs


def _afresh(sent: Leg, present: list[Leg]) -> Leg:
    """A leg that was read and sent back with another region or land keeps nothing of its old ground."""
    if not sent.region or sent.place or NOT_GIVEN in (sent.land, sent.road):
        return sent
    rest = [name for name in GROUND_FIELDS if name != "land"]
    alike = [leg for leg in present if all(getattr(leg, name) == getattr(sent, name) for name in rest)]
    changed = [leg for leg in alike if (leg.region == sent.region) != (leg.land == sent.land)]
    if not changed or any((leg.region, leg.land) == (sent.region, sent.land) for leg in alike):
        return sent
    was, kept = changed[0], {name: getattr(sent, name) for name in (*LENGTHS, "way")}
    name = None if sent.name == was.region else sent.name
    if was.region == sent.region:
        return Leg(name=name, land=sent.land, **kept)
    return Leg(name=name, region=sent.region, **kept)


def follow_atlas(route: RouteState, old: Chart, scene: Scene) -> None:
    """A leg takes on the changes to its region or place. If that is gone, it stays as it was."""
    new = chart_for("gm", scene)
    regions, places = _new_names(old, new, "region"), _new_names(old, new, "place")
    if not route.arrived and (goal := route.settings.legs[-1].place) and places.get(goal, goal) is None:
        text = f"{goal} is gone from the atlas, but the party is still heading there. Send it elsewhere, or turn back."
        scene.tell("route.changed", text, warnings=[text])
        scene.keep_secret()
    roads = trail.roads_out(route, old)
    if any(places[road[-1].place or ""] is None for road in roads):
        roads = trail.shortest((longer for road in roads for longer in _led_on(road, old, places)), route)
        _begin_here(route, roads)

    def renewed(legs: list[Leg]) -> list[Leg]:
        return [_renewed(leg, old, new, regions, places) for leg in legs]

    route.settings = structs.replace(route.settings, legs=renewed(route.settings.legs))
    route.behind = renewed(route.behind)
    route.roads_out = [road for road in map(renewed, route.roads_out) if road[-1].place]
    trail.note_secrets(route, scene)


def _new_names(old: Chart, new: Chart, kind: str) -> dict[str, str | None]:
    """What each region or place is called now, or None if it is gone. One that only has a new name isn't gone."""
    before, after = (getattr(chart.atlas, f"{kind}s") for chart in (old, new))
    find_old, find_new = (getattr(chart, f"find_{kind}") for chart in (old, new))
    names: dict[str, str | None] = {}
    for index, was in enumerate(before):
        if (found := find_new(was.name)) is None and index < len(after) and find_old(after[index].name) is None:
            same_ways = kind == "region" or len(old.leading_out[index]) == len(new.leading_out[index])
            found = index if same_ways and structs.replace(was, name=after[index].name) == after[index] else None
        names[was.name] = None if found is None else after[found].name
    return names


def _led_on(road: list[Leg], old: Chart, places: dict[str, str | None]) -> Iterator[list[Leg]]:
    """A road to a place that is gone goes on, by the old atlas's ways, to the nearest that are left."""
    waiting, seen = deque([road]), {road[-1].place}
    while waiting:
        road = waiting.popleft()
        if places[end := road[-1].place or ""]:
            yield road
            continue
        for way, to in old.leading_out[old.place(end)]:
            if old.place_names[to] not in seen:
                seen.add(old.place_names[to])
                waiting.append([*road, *old.road(way, to)])


def _begin_here(route: RouteState, roads: list[list[Leg]]) -> None:
    """Roads out are counted from where the plan begins, so it must begin here."""
    legs = trail.road_ahead(route) or [route.leg.in_passing()]
    route.behind, route.settings = trail.road_behind(route), structs.replace(route.settings, legs=legs)
    route.index, route.leg_done, route.roads_out = 0, 0, roads


def _renewed(leg: Leg, old: Chart, new: Chart, regions: dict[str, str | None], places: dict[str, str | None]) -> Leg:
    place, region = places.get(leg.place or ""), regions.get(leg.region or "")
    if not (place or (region and not leg.place)):
        return structs.replace(leg, place=None, region=None)
    ground = old.ground_of(leg)
    assert ground
    return new.filled_in(structs.replace(leg.apart_from(ground), place=place, region=region))
