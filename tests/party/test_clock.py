import pytest

from tests.support.table import Table
from waterskin.rules.refusal import TooMuch


def stocked(rations=10, quarts=40, ruleset="none", stats=None, **conditions):
    items = [{"id": "food", "item": "ration", "quantity": rations}, {"id": "skin", "item": "water", "quantity": quarts}]
    return Table(ruleset, stats or {}, items=items, conditions=conditions)


def test_a_day_is_drawn_in_its_first_hour_and_only_once():
    table = stocked()
    table.advance(hours=1)
    assert table.quantities == [9, 36]
    table.do("advance", to_hour=24)
    assert table.do("advance", to_hour=3) == []
    assert (table.quantities, table.view["day"]) == ([9, 36], 1)


def test_a_hotter_afternoon_draws_the_difference_and_a_cool_evening_gives_nothing_back():
    table = stocked(ruleset="dragon107", stats={"con": 12})
    table.advance(hours=12)
    table.do("set-conditions", conditions={"temperature_c": 41}, for_hours=3)
    table.advance(hours=11)
    assert table.member()["today"]["water"]["need"] == 2
    assert table.quantities[1] == 38


def test_water_found_at_noon_is_drunk_at_noon():
    table = stocked(quarts=0)
    table.advance(hours=12)
    table.do("add-stock", items=[{"id": "skin", "quantity": 5}])
    table.advance(hours=12)
    assert (table.quantities[1], table.status()["days_without_water"]) == (1, 0)


@pytest.mark.parametrize(("ration", "days_without"), [(0.95, 0), (0.94, 1)])
def test_nearly_enough_is_enough(ration, days_without):
    table = stocked(food_ration=ration)
    table.advance(1)
    assert table.status()["days_without_food"] == days_without
    assert not table.told("supplies.out")


def test_a_need_of_nothing_is_always_met():
    table = Table("none", members=[{"id": "a", "name": "Golem", "needs": {"food": 0, "water": 0}}])
    table.advance(3)
    assert table.member()["severity"] == "fine"


def test_a_feast_counts_toward_tomorrow_and_no_further():
    table = stocked()
    table.do("feed", food=5)
    table.advance(3)
    assert table.quantities == [9, 28]


def test_an_inn_feeds_without_touching_the_stock_or_feeding_tomorrow():
    table = stocked()
    table.do("set-conditions", conditions={"food_at_hand": True}, for_hours=24)
    table.advance(2)
    assert (table.quantities[0], table.status()["days_without_food"]) == (9, 0)


def test_overlapping_passing_conditions_each_end_in_their_own_time():
    table = stocked()
    table.do("set-conditions", conditions={"temperature_f": 90, "wind": "gale"}, for_hours=10)
    table.do("set-conditions", conditions={"temperature_f": 110}, for_hours=20)
    table.set(wind="breeze")
    seen = []
    for _ in range(3):
        seen.append((table.view["conditions"]["temperature_f"], table.view["conditions"]["wind"]))
        table.advance(hours=10)
    assert seen == [(110, "breeze"), (110, "breeze"), (65, "breeze")]


def test_a_members_own_conditions_win_until_null_clears_them():
    table = stocked(food_ration=0.5)
    table.do("set-conditions", member="a", conditions={"food_ration": 1})
    table.advance(1)
    table.do("set-conditions", member="a", conditions={"food_ration": None})
    table.advance(1)
    assert (table.quantities[0], table.member()["conditions"]) == (8.5, {})


def test_low_and_out_are_each_told_once_for_each_shortage():
    table = stocked(rations=4, water_at_hand=True)
    table.advance(6)
    table.do("add-stock", items=[{"id": "food", "quantity": 4}])
    table.advance(6)
    assert [event["hour"] for event in table.told("supplies.low")] == [48, 144 + 48]
    assert [event["hour"] for event in table.told("supplies.out")] == [97, 144 + 97]
    assert len(table.told("day.ended")) == 12


def test_an_advance_stops_after_the_hour_of_the_event():
    table = stocked(rations=2)
    table.advance(10, stop_on=["supplies.out"])
    assert table.view["hour"] == 49


def test_the_dead_draw_nothing():
    table = stocked()
    table.do("set-status", member="a", alive=False)
    table.advance(2)
    assert (table.quantities, table.supplies["food_days"]) == ([10, 40], None)


def test_work_is_counted_over_a_whole_batch_before_any_is_done():
    table = Table("none", *[{}] * 20)
    with pytest.raises(TooMuch, match="come to 51,240, and the limit is 50,000"):
        table.do("batch", actions=[{"type": "advance", "days": 366}] * 7)
    with pytest.raises(TooMuch, match="366 days"):
        table.do("advance", to_hour=366 * 24 + 1)


@pytest.mark.parametrize(("hours_dead", "rations"), [(0, 9), (3, 9), (19, 8), (30, 8)])
def test_the_revived_draw_again_only_on_a_new_day(hours_dead, rations):
    table = stocked()
    table.advance(hours=5)
    table.do("set-status", member="a", alive=False)
    table.advance(hours=hours_dead)
    table.do("set-status", member="a", alive=True)
    table.advance(hours=1)
    assert table.quantities[0] == rations
