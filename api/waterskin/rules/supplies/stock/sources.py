"""Which lots of a stock can give what is wanted, in which order, and to whom."""

from collections.abc import Set
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.diet import Diet, Resource
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line, Lot
from waterskin.rules.supplies.stock.worth import Goods, Worth, worth

Sharing = Literal["even", "in-order", "own"]
Wanted = Literal["food", "water", "salt-water", "fodder"]
# The clock never draws spirits. Solid food's `drink` is "water", with no pints.
DRAWN_AS = {"food": ("water",), "fodder": ("water",), "water": ("water", "snow"), "salt-water": ("salt-water",)}
# Drink is taken for its calories only while there is plain water for this many days.
DAYS_OF_WATER_TO_SPARE_DRINK = 7

RANK = attrgetter("rank")


class Source(Struct, gc=False):
    """A lot that can give what is wanted."""

    line: Line
    lot: Lot
    worth: Worth
    gives: Amount  # of what is wanted, per unit
    rank: tuple[bool, float, bool]  # what is clean goes first, then what spoils soonest, then plain food and water

    @property
    def holds(self) -> Amount:
        return self.lot.amount if self.gives == ONE else self.lot.amount * self.gives // ONE


@lru_cache(maxsize=8192)
def _offer(goods: Goods, wanted: Wanted, diet: Diet) -> tuple[Worth, Amount, bool] | None:
    """A unit's worth, what it gives of what is wanted, and whether it is both food and drink. None if it is no use."""
    value = worth(goods, diet)
    gives = value.food if wanted == "food" else value.fodder if wanted == "fodder" else value.pints
    return (value, gives, bool(value.food and value.pints)) if gives and value.drink in DRAWN_AS[wanted] else None


def sources(lines: list[Line], wanted: Wanted, scene: Scene) -> list[Source]:
    """In the order in which they are drawn."""
    found, diet = [], scene.diet
    for line in lines:
        if line.lots and (offer := _offer(line.goods, wanted, diet)) and not line.reserved:
            value, gives, feeds_and_waters = offer
            for lot in line.lots:
                rank = line.tainted is not None, inf if lot.spoils_at is None else lot.spoils_at, feeds_and_waters
                found.append(Source(line, lot, value, gives, rank))
    if len(found) > 1:
        found.sort(key=RANK)
    return found


def sources_of(resource: Resource, lines: list[Line], scene: Scene) -> list[Source]:
    """The water, or the food with only such drink as thirst won't need."""
    found = sources(lines, resource, scene)
    if resource == "food":
        for source in found:
            if source.worth.kind == "drink":
                spare = _has_water_to_spare(lines, scene)
                return found if spare else [each for each in found if each.worth.kind != "drink"]
    return found


def _has_water_to_spare(lines: list[Line], scene: Scene) -> bool:
    plain = sum(source.holds for source in sources(lines, "water", scene) if not source.worth.food)
    return plain >= DAYS_OF_WATER_TO_SPARE_DRINK * sum(scene.whole_day().uses["water"].values())


def eaters(source: Source, sharing: Sharing, animals: Set[str]) -> tuple[str, ...] | None:
    """The ids of the only members who may draw a line; None if anybody may who eats that sort of thing.

    Under `own`, what an animal carries is still the party's, and fodder is the animals' whoever carries it.
    """
    line = source.line
    if sharing == "own" and line.owner and line.owner not in animals and not source.worth.fodder:
        return (line.owner,) if line.feeds(line.owner) else ()
    return None if line.only_for is None else tuple(line.only_for)
