"""Conditions through the hours of a day: what each source gives, and what they come to together."""

from typing import Any, TypeAlias

from msgspec import Struct

from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.need import PartyNeed


class Layer(Struct):
    """Some conditions, and where they come from."""

    source: str  # one of its rule's `condition_sources`
    conditions: dict[str, Any]


# The layers that hold from each of some hours of the day, lowest first. Hour 0 is always among them.
Timetable: TypeAlias = dict[int, list[Layer]]


class Stretch(Struct):
    """Some hours of a day through which the party's conditions stay the same."""

    until: int  # This is an hour of the day, up to 24.
    conditions: Conditions
    shared: Conditions  # Those who have none of their own have these, as the ruleset provides for them.
    need: PartyNeed | None = None  # It is worked out when it is first asked for.
