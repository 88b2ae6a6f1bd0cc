"""Finding the quickest way through an atlas, and others that are really other ways."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import msgspec
from msgspec import structs

from waterskin.rules.amounts import ONE
from waterskin.rules.input.words import comparable, hint
from waterskin.rules.party_rules.atlas.chart import Chart
from waterskin.rules.party_rules.legs import LENGTHS, Leg
from waterskin.rules.refusal import NotAllowed

DaysAMile: TypeAlias = Callable[[Leg], float]  # It is infinite where the party can't move.

# To find another way, those already found are made to seem slower: at first a little, and at last all but closed.
_PENALTIES = (1.15, 1.5, 2.5, 5, 1000)
# Legs that differ only in these go at one speed.
_BESIDE_THE_POINT = dict.fromkeys(
    ("name", "region", "way", "tainted", "climate", "forage_dc", "navigation_dc", "lost_chance", *LENGTHS)
)
_MILES_IN_A_DAY_ABOARD = 24  # A passage that is given in days has no miles, and counts so when ways are compared.


class Path(NamedTuple):
    """One of the roads out from where the party is, and then some ways, each with the place to which it leads."""

    road_out: int
    steps: list[tuple[int, int]]
    miles: float
    days: float


class _Survey:
    """What doesn't depend on the party: each way's length, by the kind of going."""

    def __init__(self, chart: Chart) -> None:
        kinds: dict[bytes, int] = {}
        self.goings: list[Leg] = []  # one leg of each kind
        self.pieces: list[tuple[int, int, float, float]] = []  # the way, the going, its miles and its hexes
        self.days = [0.0] * len(chart.ends)  # of each way's stays and passages
        for way in range(len(chart.ends)):
            for leg in chart.legs_of(way):
                if leg.days is not None:
                    self.days[way] += leg.days
                elif length := (leg.length(1) or 0) / ONE:
                    going = kinds.setdefault(msgspec.json.encode(structs.replace(leg, **_BESIDE_THE_POINT)), len(kinds))
                    self.goings += [leg] * (going == len(self.goings))
                    self.pieces.append((way, going, 0, length) if leg.hexes else (way, going, length, 0))
        self.leading_in: list[list[tuple[int, int]]] = [[] for _ in chart.place_names]
        for place, ways in enumerate(chart.leading_out):
            for way, to in ways:
                self.leading_in[to].append((way, place))
        self.days_and_miles = lru_cache(maxsize=4)(self._days_and_miles)

    def _days_and_miles(self, rates: tuple[float, ...], hex_miles: float) -> tuple[list[float], list[float]]:
        """Of each way, for a party that takes these days for a mile of each going."""
        days, miles = self.days.copy(), [0.0] * len(self.days)
        for way, going, in_miles, in_hexes in self.pieces:
            miles[way] += (length := in_miles + in_hexes * hex_miles)
            days[way] += length * rates[going]
        return days, miles


_surveys = WeakKeyDictionary[Chart, _Survey]()


class Finder:
    """Searches for one party, from where it is to one place.

    Its roads out, each of which ends at a place, are numbered on from the atlas's ways, and searched as they are.
    """

    def __init__(
        self, chart: Chart, roads_out: Sequence[list[Leg]], to: int, days_a_mile: DaysAMile, hex_miles: float
    ) -> None:
        survey = _surveys.get(chart) or _surveys.setdefault(chart, _Survey(chart))
        self._chart, self._to, self._roads_out = chart, to, roads_out
        days, miles = map(list, survey.days_and_miles(tuple(map(days_a_mile, survey.goings)), hex_miles))
        self._starts = []
        for road in roads_out:
            self._starts.append((len(days), chart.place(road[-1].place or "")))
            marched = [(leg, whole / ONE) for leg in road if not leg.is_stay and (whole := leg.length(hex_miles))]
            days.append(sum(leg.days or 0 for leg in road) + sum(length * days_a_mile(leg) for leg, length in marched))
            miles.append(sum(length for _, length in marched))
        self._days, self._miles = days, miles
        self._days_to_go = self._quickest_from_everywhere(survey)

    def quickest(self, via: Sequence[str] = ()) -> Path | None:
        return self._search(self._days, [self._named(name) for name in via])

    def choices(self, most: int) -> list[Path]:
        """The quickest, and then others that share under half their miles with those before."""
        found = [first] if (first := self.quickest()) else []
        while 0 < len(found) < most and found[0].days and (other := self._another(found)):
            found.append(other)
        return found

    def _another(self, found: list[Path]) -> Path | None:
        used, days = {way for path in found for way in self._ways_in(path)}, self._days.copy()
        # Going back to a way's end only to come along it again is no other way.
        for road in self._roads_out:
            if (way := self._way_under(road)) is not None:
                days[way] = inf
        dearer = [way for way in used if days[way] < inf]
        for penalty in _PENALTIES:
            for way in dearer:
                days[way] = self._days[way] * penalty
            if path := self._search(days, []):
                lengths = {
                    way: self._miles[way] or self._days[way] * _MILES_IN_A_DAY_ABOARD for way in self._ways_in(path)
                }
                if 2 * sum(lengths[way] for way in used & lengths.keys()) < sum(lengths.values()):
                    return path
        return None

    def _ways_in(self, path: Path) -> list[int]:
        return [self._starts[path.road_out][0], *(way for way, _ in path.steps)]

    def _way_under(self, road: list[Leg]) -> int | None:
        """The way by which a road out comes to its place."""
        return self._chart.find_way(road[-2].way) if len(road) > 1 else None

    def _named(self, name: str) -> tuple[int | None, Container[int]]:
        """The place, or else the ways, that a `via` means: those of that name, or those through that region."""
        chart, word = self._chart, comparable(name)
        if (place := chart.find_place(name)) is not None:
            return place, ()
        begun = list(zip(self._starts, self._roads_out, strict=True))
        ways = {way} if (way := chart.find_way(name)) is not None else set()
        ways = ways or {number for (number, _), road in begun if label_of(road) == name}
        ways = ways or {
            index
            for index, way in enumerate(chart.atlas.ways)
            for each in (chart.labels[index], way.name, *(leg.region for leg in way.legs))
            if each and comparable(each) == word
        }
        if not ways and chart.find_region(name) is None:
            advice = hint(name, [*chart.place_names, *(way.name for way in chart.atlas.ways if way.name)])
            raise NotAllowed(f"`via`: the atlas has no place, way or region called {name.strip()}. {advice}")
        return None, ways | {number for (number, _), road in begun if self._way_under(road) in ways}

    def _quickest_from_everywhere(self, survey: _Survey) -> list[float]:
        """Dijkstra's search, backwards from the goal."""
        days, best, waiting = self._days, [inf] * len(survey.leading_in), [(0.0, self._to)]
        best[self._to] = 0
        while waiting:
            so_far, place = heappop(waiting)
            if so_far == best[place]:
                for way, before in survey.leading_in[place]:
                    if (total := so_far + days[way]) < best[before]:
                        best[before] = total
                        heappush(waiting, (total, before))
        return best

    def _search(self, days: list[float], via: list[tuple[int | None, Container[int]]]) -> Path | None:
        """A* search. A state is a place, plus the number of places for each `via` that has been passed."""
        to_go, leading_out = self._days_to_go, self._chart.leading_out
        count, waiting = len(to_go), list[tuple[float, float, int]]()
        best, came_by = [inf] * (count * (len(via) + 1)), dict[int, tuple[int, int]]()
        state, so_far, ways = -1, 0.0, self._starts
        while state != self._to + count * len(via):
            passed = max(state, 0) // count
            for way, place in ways:
                reached = place + count * _passed_after(way, place, passed, via) if via else place
                if (total := so_far + days[way]) < best[reached] and to_go[place] < inf:
                    best[reached], came_by[reached] = total, (state, way)
                    heappush(waiting, (total + to_go[place], total, reached))
            if not waiting:
                return None
            _, so_far, state = heappop(waiting)
            ways = leading_out[state % count] if so_far == best[state] else []
        steps = []
        while state >= 0:
            before, way = came_by[state]
            steps.append((way, state % count))
            state = before
        miles, whole = (sum(figures[way] for way, _ in steps) for figures in (self._miles, self._days))
        return Path(steps.pop()[0] - len(self._chart.ends), steps[::-1], miles, whole)


def label_of(road_out: list[Leg]) -> str:
    """What `via` calls it. Naming only its place would let the party get there by any road."""
    return f"here to {road_out[-1].place}"


def _passed_after(way: int, place: int, passed: int, via: list[tuple[int | None, Container[int]]]) -> int:
    while passed < len(via) and (via[passed][0] == place or way in via[passed][1]):
        passed += 1
    return passed
