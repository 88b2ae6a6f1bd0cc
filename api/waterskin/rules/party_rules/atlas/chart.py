"""An atlas that has been checked and indexed. It never changes, and every party with that atlas shares it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

import msgspec
from msgspec import structs

from waterskin.rules.input.words import comparable, hint
from waterskin.rules.party_rules.atlas.shapes import (
    MOST_LEGS_IN_ALL,
    AtlasView,
    Place,
    Region,
    Way,
    WayLeg,
    WholeAtlas,
)
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.seam.attachments import hash_of

T = TypeVar("T", Place, WayLeg)


class StoredAtlas(WholeAtlas, kw_only=True, dict=True):
    """The attachment, which carries its index into the cache with it."""

    @cached_property
    def chart(self) -> "Chart":
        return Chart(self)


class Chart:
    """Regions, places and ways go by their index in the atlas's lists."""

    def __init__(self, atlas: WholeAtlas, in_whole: Sequence[int] | None = None) -> None:
        """A chart of part of an atlas is told the index that each of its ways has `in_whole`."""
        if (legs := sum(len(way.legs) for way in atlas.ways)) > MOST_LEGS_IN_ALL:
            raise Invalid(f"these have {legs:,} legs in all, and the most is {MOST_LEGS_IN_ALL:,}.", "atlas.ways")
        self.atlas = atlas
        self.in_whole = range(len(atlas.ways)) if in_whole is None else in_whole
        self._regions, self._places = _by_name(atlas.regions, "regions"), _by_name(atlas.places, "places")
        self.region_names = tuple(region.name for region in atlas.regions)
        self.place_names = tuple(place.name for place in atlas.places)
        self.ends = [self._checked_ends(way, f"atlas.ways[{index}]") for index, way in enumerate(atlas.ways)]
        for index, place in enumerate(atlas.places):
            self._check_region(place.region, f"atlas.places[{index}].region")
        self.labels = self._label_ways()
        self._ways = {label: index for index, label in enumerate(self.labels)}
        self._legs: dict[int, list[Leg]] = {}
        self._place_legs: dict[int, Leg] = {}
        self.known = lru_cache(maxsize=4)(self._known)

    def _checked_ends(self, way: Way, at: str) -> tuple[int, int]:
        for index, leg in enumerate(way.legs):
            self._check_region(leg.region, f"{at}.legs[{index}].region")
        for field, name in (("from", way.start), ("to", way.to)):
            if self.find_place(name) is None:
                raise Invalid(_lacks("place", name, self.place_names), f"{at}.{field}")
        if (start := self.place(way.start)) == (end := self.place(way.to)):
            raise Invalid(f"a way must lead to another place than {way.start}.", f"{at}.to")
        return start, end

    def _check_region(self, name: str | None, at: str) -> None:
        if name and self.find_region(name) is None:
            raise Invalid(_lacks("region", name, self.region_names), at)

    def _label_ways(self) -> list[str]:
        """Ways that would have one label are numbered, the secret ones last, so that no number gives one away."""
        ways, labels, seen = self.atlas.ways, {}, Counter[str]()
        for index in sorted(range(len(ways)), key=lambda index: ways[index].secret):
            start, end = (self.place_names[place] for place in self.ends[index])
            label = f"{start} to {end}{f' by {name}' if (name := ways[index].name) else ''}"
            seen[label] += 1
            labels[index] = label if seen[label] == 1 else f"{label} ({seen[label]})"
        return [labels[index] for index in range(len(ways))]

    def find_region(self, name: str) -> int | None:
        return self._regions.get(comparable(name))

    def find_place(self, name: str) -> int | None:
        return self._places.get(comparable(name))

    def find_way(self, label: str | None) -> int | None:
        return self._ways.get(label or "")

    def place(self, name: str) -> int:
        if (index := self.find_place(name)) is None:
            raise NotAllowed(_lacks("place", name, self.place_names).replace("the", "The", 1))
        return index

    def ground_of(self, leg: Leg) -> Leg | None:
        """The place or region that a leg names, as a leg without a length."""
        if leg.place:
            place = self.atlas.places[self.place(leg.place)]
            return structs.replace(self.filled_in(place.as_leg()), place=place.name)
        if not leg.region:
            return None
        if (index := self.find_region(leg.region)) is None:
            raise NotAllowed(_lacks("region", leg.region, self.region_names).replace("the", "The", 1))
        return structs.replace(self.atlas.regions[index].as_leg(), region=self.region_names[index])

    def filled_in(self, leg: Leg) -> Leg:
        """The leg with every field that it takes from its region or place."""
        return leg.over(ground) if (ground := self.ground_of(leg)) else leg

    def place_leg(self, place: int) -> Leg:
        if place not in self._place_legs:
            self._place_legs[place] = self.filled_in(Leg(place=self.place_names[place]))
        return self._place_legs[place]

    def legs_of(self, way: int) -> list[Leg]:
        """From its start to its end. The list is shared, so leave it as it is."""
        if way not in self._legs:
            typed = (Leg(**structs.asdict(leg)) for leg in self.atlas.ways[way].legs)
            self._legs[way] = [self.filled_in(structs.replace(leg, way=self.labels[way])) for leg in typed]
        return self._legs[way]

    def road(self, way: int, to: int) -> list[Leg]:
        """A way's legs toward one of its ends, and then the place there."""
        legs = self.legs_of(way)
        return [*(legs if to == self.ends[way][1] else reversed(legs)), self.place_leg(to)]

    def is_one_way(self, leg: Leg) -> bool:
        return (way := self.find_way(leg.way)) is not None and self.atlas.ways[way].one_way

    @cached_property
    def leading_out(self) -> list[list[tuple[int, int]]]:
        """For each place, the ways that can be taken from it, each with where it leads."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.place_names]
        for index, (way, (start, end)) in enumerate(zip(self.atlas.ways, self.ends, strict=True)):
            found[start].append((index, end))
            if not way.one_way:
                found[end].append((index, start))
        return found

    @cached_property
    def in_hexes(self) -> bool:
        return bool(counts_in_hexes([leg for way in self.atlas.ways for leg in way.legs]))

    @cached_property
    def secrets(self) -> frozenset[str]:
        """Each is named as `keys_of` names it."""
        atlas = self.atlas
        return frozenset(
            [
                *(_key("region", region.name) for region in atlas.regions if region.secret),
                *(_key("place", place.name) for place in atlas.places if place.secret),
                *(_key("way", label) for label, way in zip(self.labels, atlas.ways, strict=True) if way.secret),
            ]
        )

    @cached_property
    def view(self) -> AtlasView:
        return AtlasView(hash_of(msgspec.json.encode(self.atlas)), self.region_names, self.place_names)

    def _known(self, reached: frozenset[str]) -> "Chart":
        """What players see: the atlas as it would be if whatever is still secret had never been put in it."""
        atlas, hidden = _without_encounters(self.atlas), self.secrets - reached
        if not self.secrets:
            return self if atlas is self.atlas else Chart(atlas)

        def hides(kind: str, name: str | None) -> bool:
            return name is not None and _key(kind, name) in hidden

        def without_region(each: T) -> T:
            if not hides("region", each.region):
                return each
            return type(each)(**{name: value for name, value in structs.asdict(each).items() if name != "region"})

        regions = [structs.replace(each, secret=False) for each in atlas.regions if not hides("region", each.name)]
        places = [structs.replace(each, secret=False) for each in atlas.places if not hides("place", each.name)]
        ways = {
            index: structs.replace(way, secret=False, legs=list(map(without_region, way.legs)))
            for index, way in sorted(enumerate(atlas.ways), key=lambda each: each[1].secret)
            if not (hides("way", self.labels[index]) or hides("place", way.start) or hides("place", way.to))
        }
        known = WholeAtlas(regions=regions, places=list(map(without_region, places)), ways=list(ways.values()))
        return Chart(known, list(ways))


def _without_encounters(atlas: WholeAtlas) -> WholeAtlas:
    parts: list[Region | Place | WayLeg] = [
        *atlas.regions,
        *atlas.places,
        *(leg for way in atlas.ways for leg in way.legs),
    ]
    if not any(part.encounters for part in parts):
        return atlas
    return WholeAtlas(
        regions=[structs.replace(region, encounters=None) for region in atlas.regions],
        places=[structs.replace(place, encounters=None) for place in atlas.places],
        ways=[
            structs.replace(way, legs=[structs.replace(leg, encounters=None) for leg in way.legs]) for way in atlas.ways
        ],
    )


def keys_of(leg: Leg) -> Iterator[str]:
    """What the party reaches by setting foot on a leg."""
    for kind, name in (("region", leg.region), ("place", leg.place), ("way", leg.way)):
        if name:
            yield _key(kind, name)


def counts_in_hexes(legs: Sequence[Leg]) -> bool | None:
    """Whether every distance is given in hexes. None if they give none."""
    if any(leg.miles or leg.km for leg in legs):
        return False
    return True if any(leg.hexes for leg in legs) else None


def _key(kind: str, name: str) -> str:
    return f"{kind}:{comparable(name)}"


def _by_name(named: Sequence[Region | Place], kind: str) -> dict[str, int]:
    indexes: dict[str, int] = {}
    for index, each in enumerate(named):
        at = f"atlas.{kind}[{index}].name"
        if not (name := comparable(each.name)):
            raise Invalid("give it a name.", at)
        if indexes.setdefault(name, index) != index:
            raise Invalid(f"two {kind} are called {each.name}. Give each a name of its own.", at)
    return indexes


def _lacks(kind: str, name: str, names: Sequence[str]) -> str:
    advice = hint(name, names) if names else f"It has no {kind}s yet."
    return f"the atlas has no {kind} called {name.strip()}. {advice}"
