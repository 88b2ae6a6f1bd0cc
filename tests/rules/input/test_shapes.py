"""Shapes that no rule has needed yet are read like any other."""

import pytest

from waterskin.rules.input.fields import Input
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Invalid


class Walk(Input, tag="walk"):
    miles: int


class Sail(Input, tag="sail"):
    days: int


class Trip(Input):
    by: Walk | Sail | None = None
    then: "list[Trip]" = []


def test_a_tagged_union_is_read_by_its_tag():
    assert read({"by": {"Type": "Sail", "Days": "3"}}, Trip) == Trip(Sail(3))
    assert read({"by": {"type": "walk", "miles": 3}}, Trip) == Trip(Walk(3))
    with pytest.raises(Invalid, match=r"`by.miles`: there is no such field"):
        read({"by": {"type": "sail", "miles": 3}}, Trip)
    with pytest.raises(Invalid, match=r"`by.type`: 'fly' isn't known"):
        read({"by": {"type": "fly"}}, Trip)


def test_a_struct_may_hold_itself():
    assert read({"Then": [{"then": [{"BY": {"type": "walk", "miles": "+2"}}]}]}, Trip) == Trip(
        then=[Trip(then=[Trip(Walk(2))])]
    )


class Atlas(Input):
    trips: dict[str, list[dict[str, Walk]]]


def test_a_fault_within_a_map_names_its_key():
    trips = {"north": [{"a": {"miles": 1}}], "south": [{}, {"a": {"miles": 1}, "b": {"miles": 1.5}}]}
    with pytest.raises(Invalid, match=r"^`atlas.trips.south\[1\].b.miles`: give a whole number"):
        read({"trips": trips}, Atlas, "atlas")
