"""Conditions through the hours of a day: what each source gives, and what they come to together."""

from typing import Any, TypeAlias

from msgspec import Struct

from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.need import PartyNeed

# Conditions that only some members have, by their id.
ByMember: TypeAlias = dict[str, dict[str, Any]]


class Layer(Struct, gc=False):
    """Some conditions, and where they come from."""

    source: str  # one of its rule's `condition_sources`
    conditions: dict[str, Any]
    for_members: ByMember | None = None  # These lie over whatever any rule gives the party.


# The layers that hold from each of some hours of the day, lowest first. Hour 0 is always among them.
Timetable: TypeAlias = dict[int, list[Layer]]


def layers_at(hour: int, timetables: list[Timetable]) -> list[Layer]:
    """Those in force in this hour of the day, lowest first."""
    return [layer for each in timetables for layer in each[max(start for start in each if start <= hour)]]


class Stretch(Struct, gc=False):
    """Some hours of a day through which the party's conditions stay the same."""

    until: int  # This is an hour of the day, up to 24.
    conditions: Conditions
    shared: Conditions  # Those who have none of their own have these, as the ruleset provides for them.
    for_members: ByMember | None = None  # where the party's rules give some members others
    need: PartyNeed | None = None  # It is worked out when it is first asked for.
