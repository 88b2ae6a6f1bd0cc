"""What a forecast makes of a camp's firewood."""

import pytest

from tests.support.table import Table, plain
from waterskin.party import forecast

COLD = {"food_at_hand": True, "temperature_f": -20, "terrain": "barren"}
WOOD, BEDROLL = {"item": "firewood", "quantity": 2}, {"item": "bedroll", "quantity": 1}
SKINS = {"item": "water", "unit": "waterskin", "quantity": 2}


def odds(items, steps=({"type": "advance", "days": 5},), **conditions):
    table = Table("dnd5e-2024", {"con": 10}, items=items, conditions=COLD | conditions, camp={})
    return table, plain(forecast(table.party, {"steps": list(steps), "trials": 10}, seed=1))


@pytest.mark.parametrize(
    ("items", "conditions", "bundles"),
    [
        ([WOOD], {"water_at_hand": True}, 3),
        ([WOOD, BEDROLL, SKINS], {"snow": True}, 3),
        ([WOOD, BEDROLL], {"water_at_hand": True}, 0),
    ],
)
def test_it_says_to_carry_more_only_if_going_without_a_fire_does_harm(items, conditions, bundles):
    table, answer = odds(items, **conditions)
    assert [day["supplies"]["firewood"]["p50"] for day in answer["days"]] == [1, 0, 0, 0, 0]
    assert answer["days"][-1]["nobody_short"] == (0 if bundles else 1)
    shortfall = answer["shortfall"]
    assert (shortfall["firewood"], shortfall["water"], shortfall["pounds"]) == (bundles, 0, 20 * bundles)
    if bundles:
        assert shortfall["text"] == "3 bundles of firewood"
        table.do("add-stock", items=shortfall["action"]["items"])
    table.advance(5)
    assert table.member()["severity"] == "fine"


def test_a_harmless_cold_night_would_burn_the_wood_that_a_deadly_one_needs():
    day = {"type": "advance", "days": 1}
    steps = [day, day, day, {"type": "set-conditions", "conditions": {"temperature_f": -20}}, day]
    assert odds([], steps, temperature_f=30, water_at_hand=True)[1]["shortfall"]["firewood"] == 4


def test_the_wood_that_the_thirsty_wait_for_counts_though_water_turns_up_before_camp():
    spring = {"type": "set-conditions", "conditions": {"water_at_hand": True}}
    steps = [{"type": "advance", "hours": 10}, spring, {"type": "advance", "hours": 14}]
    shortfall = odds([BEDROLL], steps, snow=True)[1]["shortfall"]
    assert (shortfall["firewood"], shortfall["water"]) == (1, 0)
    assert odds([BEDROLL, *shortfall["action"]["items"]], steps, snow=True)[1]["days"][-1]["nobody_short"] == 1
