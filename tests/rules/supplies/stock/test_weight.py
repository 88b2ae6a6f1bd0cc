"""What things weigh, and overloads."""

import pytest

from tests.support.packs import AT_HAND, FED, A, B, line, seat, skins, texts
from waterskin.party.scene import PartyScene
from waterskin.rules.party_rules.load import Load


@pytest.mark.parametrize("limit", [{"carries_lb": 10}, {"carries_slots": 10}])
def test_an_overload_is_weighed_hourly_only_on_the_day_that_it_burns_away(limit):
    table = seat(line("torch", 70, lit=1, relight=True, slots=1), members=[A | limit])
    scene = PartyScene(table.party)
    assert Load.of(scene).quiet_hours(scene) == 24
    table.advance(3)
    assert [(event["hour"], event["data"]["over"]) for event in table.told("load.changed")] == [(60, False)]


@pytest.mark.parametrize(
    ("given", "pounds"),
    [
        (line("ration", 3), 6),
        (line("water", 1, unit="barrel"), 320),
        (line("cheese", 8, unit="ounce"), 0.5),
        (line("candle", 30), 3),
        (line("lamp-oil", 1, unit="gallon"), 8),
        (line("fodder", 2), 20),
        (line("gear", 50, name="Rope", unit="feet", weight_lb=0.2), 10),
        (line("gear", 1, name="Map"), 0),
        ({"name": "Pemmican", "quantity": 4, "pounds": 0.5}, 2),
    ],
)
def test_what_things_weigh(given, pounds):
    assert seat(given).view["load"] | {"members": [], "text": ""} == {
        "text": "",
        "pounds": pounds,
        "limit": None,
        "slots": 0,
        "slots_limit": None,
        "over": False,
        "members": [],
    }


def test_one_member_past_their_own_limit_overloads_the_party_until_the_torches_have_burned():
    members = [A | {"carries_lb": 20, "other_load_lb": 15}, B | {"carries_lb": 100}]
    table = seat(line("torch", 4, owner="a"), line("gear", 1, name="Tent", weight_lb=50), members=members)
    table.do("add-stock", items=[{"id": "torch", "quantity": 4, "lit": 1, "relight": True}])
    assert [table.view["load"][name] for name in ("pounds", "limit", "over")] == [73, 120, True]
    table.advance(1)
    assert [(event["hour"], event["data"]["over"]) for event in table.told("load.changed")] == [(0, True), (3, False)]


@pytest.mark.parametrize("conditions", [AT_HAND, FED | {"rain_in": 4}])
def test_three_days_water_can_overload_the_party(conditions):
    table = seat(skins(0, 24), line("rain-catcher", 1), members=[A | {"carries_lb": 20}], conditions=conditions)
    table.advance(2)
    assert [event["hour"] for event in table.told("load.changed")] == [1]
    assert table.quantities[0] == 6


@pytest.mark.parametrize("conditions", [AT_HAND, FED | {"rain_in": 4}])
def test_nothing_fills_by_itself_past_the_limit_but_an_order_to_refill_does(conditions):
    table = seat(skins(0, 24), line("rain-catcher", 1), members=[A | {"carries_lb": 53}], conditions=conditions)
    table.advance(2)
    # 53 pounds, less 5 for the catcher and 8 left free, are ten skins of 4.
    assert (table.quantities[0], table.told("load.changed")) == (10, [])
    table.do("refill")
    assert (table.quantities[0], table.view["load"]["over"]) == (24, True)


@pytest.mark.parametrize(("limit", "filled"), [({"carries_lb": 20}, 5), ({"carries_slots": 3}, 6)])
def test_a_members_own_skins_fill_only_as_far_as_that_member_can_carry(limit, filled):
    table = seat(skins(0, 10, owner="a", slots=0.5), skins(12, 12, id="more"), members=[A | limit, B])
    table.advance(1)
    assert (table.quantities, table.view["load"]["over"]) == ([filled, 12], False)


@pytest.mark.parametrize(
    ("limit", "gallons", "spilled"),
    [(None, 8, []), (100, 8, []), (45, 4, [32]), (5, 3, [40])],
    ids=["no limit", "room for all", "a gallon short of the limit", "three days' water at any cost"],
)
def test_a_party_without_containers_leaves_behind_the_water_that_would_overload_it(limit, gallons, spilled):
    # The catcher weighs 5 pounds, and gathers 8 gallons of 8 pounds each. The member has drunk today's gallon.
    items = line("water", 1, unit="gallon"), line("rain-catcher", 1)
    table = seat(*items, members=[A | {"carries_lb": limit}], conditions=FED | {"rain_in": 4})
    table.advance(1)
    assert table.quantities[0] == gallons
    assert [event["data"]["pints"] for event in table.told("stock.spilled")] == spilled


def test_the_living_carry_what_the_dead_did():
    table = seat(line("firewood", 3, owner="b"), members=[A | {"carries_lb": 50}, B | {"carries_lb": 60}])
    table.do("set-status", member="b", alive=False)
    assert texts(table.told("load.changed")) == [
        "The party is overloaded: it carries 60 pounds, and can manage 50 pounds."
    ]


def test_each_line_rounds_up_to_whole_slots():
    table = seat(
        line("ration", 4, slots=0.333333), line("torch", 6, slots=0.166667), members=[A | {"carries_slots": 2}]
    )
    assert [table.view["load"][name] for name in ("slots", "slots_limit", "over")] == [3, 2, True]
