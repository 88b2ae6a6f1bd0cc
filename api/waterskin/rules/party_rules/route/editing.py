"""Setting a route by hand."""

from typing import Any

from msgspec import UNSET, UnsetType, structs

from waterskin.rules.amounts import ONE
from waterskin.rules.input.reading import merged_or_new, tidy
from waterskin.rules.model.vehicles import vehicle_of
from waterskin.rules.party_rules.atlas.chart import counts_in_hexes
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.legs import NOT_GIVEN, Leg
from waterskin.rules.party_rules.route import following, trail, view
from waterskin.rules.party_rules.route.lands import HEX_MILES
from waterskin.rules.party_rules.route.shapes import RouteSettings, RouteSetup
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.seam.ruleset_protocols import Hexploration
from waterskin.rules.seam.scene import Scene


def checked(setup: RouteSetup, scene: Scene) -> RouteSettings:
    """Its legs are left as they were sent."""
    settings = setup.settings()
    if navigator := settings.navigator:
        member = scene.member(navigator.member)
        if member.animal:
            raise NotAllowed(f"`navigator`: {member.name} is an animal, and can't navigate. Choose one of the people.")
        settings.navigator = structs.replace(navigator, member=member.id)
    if setup.hex_miles is NOT_GIVEN:
        settings.hex_miles = scene.rules.hex_miles if isinstance(scene.rules, Hexploration) else HEX_MILES
    return settings


def place_anew(route: RouteState, at: str | UnsetType, sent: list[Leg], scene: Scene) -> None:
    """Begins a route at a place, or on its first leg. Where the party was before no longer counts."""
    legs = following.filled_in(sent, [], scene)
    if at is not UNSET:
        chart = chart_for("gm", scene)
        try:
            legs = _from(chart.place_leg(chart.place(at)), legs)
        except NotAllowed as refusal:
            raise NotAllowed(f"`route.at`: {refusal}") from None
    if not legs:
        raise Invalid("this is required, unless the route begins `at` a place.", "route.legs")
    trail.forget_trip(route)
    trail.begin(route, legs, [], scene)
    route.arrived = not sent
    route.in_hexes = bool(counts_in_hexes(legs) if sent else chart_for("gm", scene).in_hexes)


def change(route: RouteState, patch: Any, scene: Scene) -> None:
    was = route.settings
    given, present = tidy(patch, RouteSetup, "route"), RouteSetup(**structs.asdict(was))
    if isinstance(given, dict) and "by" in given:
        present.by = None  # A new vehicle keeps nothing of the old one.
    setup = merged_or_new(present, patch, RouteSetup, "route")
    if setup.legs is NOT_GIVEN and setup.at is UNSET:
        raise NotAllowed("`route.legs`: a route can't do without them. To turn it off, set `route` to null.")
    # Only a route that was read and sent back says which leg it is on, and that means no new road.
    sent_back = setup.leg is not UNSET and setup.legs == was.legs
    if sent_back and given.get("miles_per_day") == view.show_route(route, scene, "gm").miles_per_day:
        setup.miles_per_day = was.miles_per_day
    if setup.leg is not UNSET and setup.hours == route.hours_on(route.leg):
        setup.hours = was.hours
    if "halted" in given and not sent_back:
        route.halted_until = None
    if setup.halted and not was.halted:
        route.own_halt = False
    if (setup.sets_out_at, setup.hours) != (was.sets_out_at, was.hours):
        route.late_until = None
    sent = setup.legs if given.get("legs") and not sent_back else []
    route.settings = structs.replace(checked(setup, scene), legs=was.legs)
    if setup.at is not UNSET:
        place_anew(route, setup.at, sent, scene)
    elif sent:
        legs = following.filled_in(sent, was.legs, scene)
        if route.leg.place and not legs[0].place:
            legs = _from(route.leg.in_passing(), legs)
        trail.replan(route, legs, scene)
        route.in_hexes = route.in_hexes if (in_hexes := counts_in_hexes(legs)) is None else in_hexes
    if sent and {leg.climate for leg in route.settings.legs} - {None, *(leg.climate for leg in was.legs)}:
        route.without_weather = False


def take_as_read(route: RouteState, setup: RouteSetup) -> None:
    """A new route that was read from another party leaves to the rules what that one did."""
    if setup.leg is UNSET:
        return
    route.without_weather = True
    usual = structs.replace(route, settings=structs.replace(route.settings, hours=None))
    if setup.usual_hours is True and setup.hours in {usual.hours_on(leg) for leg in route.settings.legs}:
        route.settings = usual.settings


def _from(place: Leg, legs: list[Leg]) -> list[Leg]:
    """A party is at its place until it first moves."""
    return legs if legs and legs[0].place == place.place else [place, *legs]


def _what_holds(route: RouteState, scene: Scene) -> str:
    if (vehicle := route.ride_on(route.leg, scene)) and vehicle.keeps_own_speed:
        return "its vessel"
    fit = structs.replace(route, speed=ONE)
    return "this land" if fit.pace_on(route.leg, scene) == route.pace_on(route.leg, scene) else "exhaustion"


def tell_change(was: RouteState | None, scene: Scene) -> None:
    route = scene.find(RouteState)
    assert route
    now, public = route.settings, []
    if was and was.is_halted(scene.hour) != route.is_halted(scene.hour):
        public.append("The party halts." if now.halted else "The party marches on.")
    if was and was.settings.pace != now.pace:
        pace = route.pace_on(route.leg, scene)
        held = "" if pace == now.pace else f", but {_what_holds(route, scene)} holds the party to a {pace} one"
        public.append(f"The pace is now {now.pace}{held}.")
    if now.navigator and (not was or was.settings.navigator != now.navigator):
        public.append(f"{scene.member(now.navigator.member).name} finds the way.")
    if was and was.settings.by != now.by:
        public.append(f"The party now goes {vehicle.phrase if (vehicle := vehicle_of(now.by)) else 'on foot'}.")
    road = []
    if not was or (was.settings.legs, was.index, was.leg_done) != (now.legs, route.index, route.leg_done):
        miles = route.miles_left()
        through = listed(list(dict.fromkeys(leg.label_with_land for leg in now.legs)), most=6)
        if route.arrived and route.leg.place:
            road.append(f"The party is at {route.leg.place}.")
        else:
            road.append(f"The way ahead leads through {through}{f': {route.distance(miles, scene)}' if miles else ''}.")
    otherwise = "The way that the party marches is changed."
    scene.tell("route.changed", " ".join(road + public) or otherwise)
    if road:
        scene.withhold(" ".join(public) or "The game master sets the way ahead.", secret=route.is_secret)
