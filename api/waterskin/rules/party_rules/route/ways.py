"""The ways to a place, side by side, for a table that must choose one."""

from collections import Counter
from math import ceil
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, rounded
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.party_rules.atlas.finder import Path, label_of
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.route.state import RouteState, say_distance
from waterskin.rules.party_rules.route.trips import Search
from waterskin.rules.phrases import counted, listed
from waterskin.rules.refusal import Refusal
from waterskin.rules.seam.scene import Scene

MOST_CHOICES = 3


class WayChoice(Struct, kw_only=True):
    """One way to a place."""

    name: Annotated[str, Meta(description="What sets it apart, such as `By the river` or `Through Cedar`.")]
    text: Annotated[str, Meta(description="Its name, length and time, as a sentence in the party's units.")]
    miles: float
    days: Annotated[float, Meta(description="At the party's present speed, without getting lost.")]
    places: Annotated[list[str], Meta(description="Those that it passes, in order, ending with the goal.")]
    steps: Annotated[list[dict[str, Any]], Meta(description="The actions that take it. A forecast takes them too.")]


class WayChoices(Struct):
    """The quickest way, and up to two more that share under half their miles with those before."""

    data: Annotated[list[WayChoice], Meta(description="Empty if there is no way.")]


def ways_to(to: str, scene: Scene) -> WayChoices:
    search = Search(to, scene)
    paths = search.finder.choices(MOST_CHOICES)
    marks = [_landmarks(search, path) for path in paths]
    seen = Counter(mark for each in marks for mark in each)
    names = [next((mark for mark in each if seen[mark] == 1), each[-1]) for each in marks]
    return WayChoices([_choice(search, path, name, scene) for path, name in zip(paths, names, strict=True)])


def ways_onward(route: RouteState, scene: Scene) -> list[Remedy]:
    """There are none for a route that ends in a stay, which another way would drop."""
    goal = route.settings.legs[-1]
    if route.arrived or goal.is_stay or not goal.place:
        return []
    try:
        choices = ways_to(goal.place, scene).data
    except Refusal:  # The party is off the atlas, or knows of no such place.
        return []
    ways = {"The direct way": "straight"}
    return [
        Remedy(f"go {ways.get(way.name, way.name[0].lower() + way.name[1:])} to {goal.place}", way.steps)
        for way in choices
        if way.steps
    ]


def _places(search: Search, path: Path) -> list[str]:
    first = search.roads_out[path.road_out]
    places = [first[-1].place or ""] if len(first) > 1 or not path.steps else []
    return places + [search.chart.place_names[place] for _, place in path.steps]


def _landmarks(search: Search, path: Path) -> list[str]:
    """What a way could be called, the most telling first."""
    named = [name for way, _ in path.steps if (name := search.chart.atlas.ways[way].name)]
    lengths, hex_miles = Counter[str](), search.route.settings.hex_miles
    for leg in search.legs_of(path):
        if not leg.place:
            lengths[_by(leg)] += leg.length(hex_miles) or 0
    through = _places(search, path)[:-1]
    marks = [f"By {name}" for name in named] + [f"Through {name}" for name in through]
    whole = f"Through {listed(through, most=4)}" if through else "The direct way"
    return list(dict.fromkeys([*marks, *(label for label, _ in lengths.most_common()), whole]))


def _by(leg: Leg) -> str:
    if leg.road and not leg.name:
        return "By road"
    return f"{'By' if leg.land == 'water' else 'Through'} {leg.label}"


def _choice(search: Search, path: Path, name: str, scene: Scene) -> WayChoice:
    places, first = _places(search, path), search.roads_out[path.road_out]
    via = [label_of(first)] * (len(first) > 1) + [search.chart.labels[way] for way, _ in path.steps]
    miles = say_distance(round(path.miles * ONE), search.route.settings.hex_miles if search.in_hexes else None, scene)
    days = round(path.days, 2)
    return WayChoice(
        name=name,
        text=f"{name}: {miles}, about {counted(ceil(days), 'day')}." if days else f"The party is at {search.to}.",
        miles=rounded(path.miles),
        days=rounded(days),
        places=places,
        steps=[{"type": "go", "to": search.to, "via": via}] if via else [],
    )
