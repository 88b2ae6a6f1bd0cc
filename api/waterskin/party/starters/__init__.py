"""Whole campaigns to start from. Each is a JSON file here."""

from importlib.resources import files
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from waterskin.rules.model.companies import one_of

StarterId = Literal["jungle", "arctic", "desert", "sea", "frontier"]


class Packing(Struct, forbid_unknown_fields=True):
    """What to carry. Food and water are in days, so that they suit any members under any ruleset."""

    hard_days: list[dict[str, Any]]  # conditions: each day packed for is as demanding as the worst of these
    food_days: int
    water_days: int
    container: str
    fodder_days: int = 0
    gear: dict[str, int] = {}  # what the whole party uses up on the way
    gear_each: dict[str, float] = {}  # for each person


class Company(Struct, forbid_unknown_fields=True):
    """Members whom a starter adds to the party's own."""

    name: str
    kind: str

    def as_member(self, count: int) -> dict[str, Any]:
        return {"name": self.name if count > 1 else one_of(self.name), "kind": self.kind, "count": count}


class Animals(Company):
    for_each_person: float  # at least, counting the party's own of that kind; the load may call for more


class Crew(Company):
    makes_up: int  # this many people, with the party's own


class Starter(Struct, forbid_unknown_fields=True):
    name: str
    title: str  # a name for the party
    description: str
    trip: dict[str, Any]  # the fields of the `go` with which the party sets out
    days: int  # that the journey usually takes
    party: dict[str, Any]  # fields of a new party
    orders: list[dict[str, Any]]  # A party gets those whose action it has, and its best forager is their `member`.
    packing: Packing
    animals: Animals | None = None
    crew: Crew | None = None
    rulesets: dict[str, dict[str, Any]] = {}  # fields that take the place of `party`'s, by the ruleset's id


# The files are part of the package, and are read once with its code, so making a party still touches nothing outside.
_FILES = {name: (files(__name__) / f"{name}.json").read_bytes() for name in get_args(StarterId)}
STARTER_IDS: tuple[StarterId, ...] = tuple(_FILES)


def starter(name: str) -> Starter:
    """A copy, which the caller may keep."""
    return msgspec.json.decode(_FILES[name], type=Starter)
