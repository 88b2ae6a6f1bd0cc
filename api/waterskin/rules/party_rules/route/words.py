"""The road in words. They are made from the route as its viewer reads it, and so can tell no secret."""

from math import ceil

from waterskin.rules.amounts import exact
from waterskin.rules.model.vehicles import Vehicle
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route.going import speed_in_the_weather
from waterskin.rules.party_rules.route.shapes import RouteView, RouteWords
from waterskin.rules.party_rules.route.state import RouteState, say_distance
from waterskin.rules.party_rules.route.trail import trip_is_over
from waterskin.rules.phrases import capitalised, counted
from waterskin.rules.seam.scene import Scene, say_hour


def route_words(route: RouteView, state: RouteState, scene: Scene) -> RouteWords:
    """`state` is asked only about the legs and figures that the viewer can see."""
    here, *later = route.legs[route.leg :]
    place = capitalised(_place(here, route.vehicle))
    states, progress = _states(route, state, scene), _progress(route, state, scene)
    onward = next((leg for leg in (here, *later) if not leg.place), here)
    vehicle = state.ride_on(onward, scene)
    pace = "" if vehicle and vehicle.keeps_own_speed else f"At a {route.pace} pace"
    sentences = [place, *(states or [pace]), progress]
    if later and not route.arrived:
        sentences.append(f"Next: {_place(later[0], state.ride_on(later[0], scene))}")
    return RouteWords(place, states, pace, progress, " ".join(f"{each}." for each in sentences if each))


def _place(leg: Leg, vehicle: Vehicle | None) -> str:
    ground = f"{leg.land}, by road" if leg.road else leg.land
    if vehicle:
        ground = f"{leg.land}, {vehicle.phrase}{' on a road' if leg.road else ''}"
    return f"{leg.name} ({ground})" if leg.name else ground


def _states(route: RouteView, state: RouteState, scene: Scene) -> list[str]:
    if route.arrived:
        if not trip_is_over(state):
            return []
        return ["Arrived" if route.leg or route.behind or not route.place else "Not yet set out"]
    states = ["Lost"] if route.lost else []
    if route.halted:
        states.append("Halted")
    elif route.halted_until:
        states.append(f"Halted until {say_hour(route.halted_until)}")
    elif not state.leg.is_stay and not state.leg.place:
        states += _hindrances(state, scene)
    if (load := Load.of(scene)) and load.over and route.overloaded_speed < 1:
        states.append(f"Overloaded: speed at {route.overloaded_speed:.0%}")
    return states


def _hindrances(route: RouteState, scene: Scene) -> list[str]:
    meant, states = route.vehicle_on(route.leg), []
    if meant and not route.ride_on(route.leg, scene):
        states.append("On foot, for want of an animal")
    if (speed := speed_in_the_weather(route.leg, scene, meant)) < 1:
        states.append(f"Slowed by the weather: speed at {speed:.0%}" if speed else "Riding out a storm")
    return states


def _progress(route: RouteView, state: RouteState, scene: Scene) -> str:
    if route.miles_done is None:
        return ""
    hex_miles = route.hex_miles if route.in_hexes else None
    behind = f"{say_distance(max(state.miles_done - state.earlier_miles, 0), hex_miles, scene)} behind"
    # Rounded up, so that nobody packs for too few days.
    days = f"about {counted(ceil(route.days_left), 'day')}" if route.days_left else ""
    left = say_distance(exact(route.miles_left), hex_miles, scene) if route.miles_left else ""
    if route.arrived or not (left or days):
        return behind
    return f"{behind} and {left or days} to go{f', {days}' if left and days else ''}"
