"""The road in words. They are made from the route as its viewer reads it, and so can tell no secret."""

from math import ceil

from waterskin.rules.amounts import exact
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route.shapes import RouteView, RouteWords
from waterskin.rules.party_rules.route.state import say_distance
from waterskin.rules.phrases import capitalised, counted
from waterskin.rules.seam.scene import Scene, say_hour


def route_words(route: RouteView, scene: Scene) -> RouteWords:
    here, *later = route.legs[route.leg :]
    place, states, progress = capitalised(_place(here)), _states(route, scene), _progress(route, scene)
    sentences = [place, *(states or [f"At a {route.pace} pace"]), progress]
    if later and not route.arrived:
        sentences.append(f"Next: {_place(later[0])}")
    return RouteWords(place, states, progress, " ".join(f"{each}." for each in sentences if each))


def _place(leg: Leg) -> str:
    ground = f"{leg.land}, by road" if leg.road else leg.land
    return f"{leg.name} ({ground})" if leg.name else ground


def _states(route: RouteView, scene: Scene) -> list[str]:
    if route.arrived:
        return ["Arrived" if route.miles_done != 0 or not route.place else "Not yet set out"]
    states = ["Lost"] if route.lost else []
    if route.halted:
        states.append("Halted")
    elif route.halted_until:
        states.append(f"Halted until {say_hour(route.halted_until)}")
    if (load := Load.of(scene)) and load.over and route.overloaded_speed < 1:
        states.append(f"Overloaded: speed at {route.overloaded_speed:.0%}")
    return states


def _progress(route: RouteView, scene: Scene) -> str:
    if route.miles_done is None:
        return ""
    hex_miles = route.hex_miles if route.in_hexes else None
    behind = f"{say_distance(exact(route.miles_done), hex_miles, scene)} behind"
    # Rounded up, so that nobody packs for too few days.
    days = f"about {counted(ceil(route.days_left), 'day')}" if route.days_left else ""
    left = say_distance(exact(route.miles_left), hex_miles, scene) if route.miles_left else ""
    if route.arrived or not (left or days):
        return behind
    return f"{behind} and {left or days} to go{f', {days}' if left and days else ''}"
