"""Water along the road. Under no ruleset a member needs a gallon a day, and an hour's march is 3 miles."""

import pytest

from tests.support.table import Table

RIVER = {"conditions": {"water_at_hand": True}}
# Nobody makes a save of DC 100.
FOUL = RIVER | {"name": "the Black River", "tainted": {"dc": 100, "text": "river fever"}}


def travellers(*legs, gallons=0, **more):
    cask = {"id": "cask", "item": "water", "quantity": gallons, "unit": "gallon", "capacity": 10}
    return Table("none", {}, items=[cask], conditions={"food_at_hand": True}, route={"legs": list(legs)}, **more)


def sickened(table):
    return [(event["member"], event["hour"]) for event in table.told("member.sickened")]


@pytest.mark.parametrize("length", [{"miles": 0}, {"miles": 1}, {"miles": 7}, {"days": 0.01}])
def test_passing_water_counts_however_short_the_leg(length):
    table = travellers({"miles": 10}, RIVER | length, {"miles": 99})
    table.advance(1)
    assert table.quantities == [10]
    assert "drank 1 gallon" in table.told("day.ended")[0]["text"]


def test_a_well_that_the_game_master_has_dried_up_gives_nothing():
    table = travellers({"miles": 10}, RIVER | {"miles": 1}, {"miles": 99}, gallons=2)
    table.do("set-conditions", conditions={"water_at_hand": False}, for_hours=24)
    table.advance(1)
    assert table.quantities == [1]


def test_water_that_is_reached_in_the_last_hour_counts_for_that_day():
    table = travellers({"days": 0.99}, RIVER)
    table.advance(1)
    assert "drank 1 gallon" in table.told("day.ended")[0]["text"]


def test_clean_water_goes_first_and_foul_fills_nothing():
    table = travellers(FOUL, gallons=2)
    table.advance(2)
    assert (table.quantities, sickened(table)) == ([0], [])
    table.advance(1)
    assert (table.quantities, sickened(table)) == ([0], [("a", 72)])
    assert table.told("member.sickened")[0]["text"].endswith("River fever.")
    assert "drank 1 gallon" in table.told("day.ended")[2]["text"]
    assert not table.told("supplies.out")


def test_those_who_wait_for_clean_water_are_spared():
    table = travellers(FOUL)
    table.advance(hours=23)
    table.do("refill")
    table.advance(hours=1)
    assert (table.quantities, sickened(table)) == ([9], [])


@pytest.mark.parametrize(
    ("onward", "gallons", "saves"),
    [
        ([{"miles": 99}], 0, [("a", 12)]),
        ([{"miles": 99}], 1, []),
        ([{"miles": 3}, RIVER | {"miles": 1}, {"miles": 99}], 0, []),
        ([{"miles": 30}, RIVER], 0, [("a", 12)]),
    ],
)
def test_foul_water_is_drunk_in_passing_only_if_the_day_holds_no_other(onward, gallons, saves):
    table = travellers({"miles": 10}, FOUL | {"miles": 1}, *onward, gallons=gallons)
    table.advance(1)
    assert sickened(table) == saves
    assert "drank 1 gallon" in table.told("day.ended")[0]["text"]


def test_an_animal_drinks_foul_water_unharmed_and_leaves_the_clean():
    members = [{"id": "a", "name": "A", "stats": {}}, {"id": "dog", "name": "Dog", "stats": {}, "animal": True}]
    table = travellers(FOUL, gallons=2, members=members)
    table.advance(3)
    assert sickened(table) == [("a", 72)]


@pytest.mark.parametrize(
    ("ruleset", "stats", "options", "status"),
    [
        ("dnd5e-2024", {"con": 10}, {}, {}),
        ("pf2e", {"con_mod": 0, "max_hp": 10}, {}, {"days_without_water": 2}),
        ("dragon107", {"con": 10}, {}, {"thirst_phase": 3}),
        ("custom", {"hp": 1, "con": 3}, {"preset": "d20"}, {}),
    ],
)
def test_nobody_dies_of_thirst_beside_a_foul_river_waiting_for_midnight(ruleset, stats, options, status):
    conditions = {"food_at_hand": True, "temperature_f": 105, "exposed": ruleset == "dnd5e-2024"}
    table = Table(ruleset, stats, options=options, conditions=conditions, route={"legs": [FOUL | {"days": 9}]})
    if status:
        table.do("set-status", member="a", status=status)
    table.advance(4)
    assert table.member()["alive"]
    assert [event["day"] for event in table.told("route.drank-foul")] == [1, 2, 3, 4]
    assert any(event["hour"] % 24 for event in table.told("route.drank-foul"))
