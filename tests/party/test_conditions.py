"""Conditions that count once a day, and those that count for nothing."""

import pytest

from tests.support.table import Table

PROVIDED = {"food_at_hand": True, "water_at_hand": True}


@pytest.mark.parametrize(("began", "hours"), [(2, 8), (22, 8), (12, 24)])
def test_a_passing_bad_night_counts_once_for_the_day_on_which_it_began(began, hours):
    table = Table("dnd5e-2014", {"con": 10}, conditions=PROVIDED, hour=began)
    table.do("set-status", member="a", status={"exhaustion": 3})
    table.do("set-conditions", conditions={"sleep": "none"}, for_hours=hours)
    table.do("advance", to_hour=48)
    assert [event["hour"] for event in table.told("exhaustion.recovered")] == [48]


def test_a_passing_rain_counts_only_for_the_day_on_which_it_began():
    catcher = [{"item": "rain-catcher", "quantity": 1}]
    table = Table("none", {}, items=catcher, conditions=PROVIDED, hour=20)
    table.do("set-conditions", conditions={"rain_in": 1}, for_hours=12)
    table.do("advance", to_hour=48)
    assert [line["quantity"] for line in table.supplies["items"] if line["item"] == "water"] == [2]


def test_a_condition_that_the_rules_ignore_is_said_to_have_no_effect():
    table = Table("dnd4e", {"max_hp": 30, "surges": 7})
    (event,) = table.set(wind="gale", water_at_hand=True)
    assert event["data"]["no_effect"] == ["wind"]
    assert event["text"].endswith("These rules take no account of wind.")
    assert "wind" not in table.view["conditions_read"]


def test_a_days_water_given_at_midnight_lasts_through_the_heat():
    hot = {"climate": {"high_f": 95, "low_f": 70, "spread_f": 0, "wet_days": 0}}
    table = Table("dnd5e-2014", {"con": 10}, conditions={"food_at_hand": True}, weather=hot)
    assert table.member()["today"]["water"]["need"] == 2  # The 2014 rules double a gallon in the heat.
    table.do("feed", water=1)
    table.advance(1)
    assert table.status()["exhaustion"] == 0
    assert not table.told("supplies.out")


def test_the_end_of_a_passing_condition_says_how_things_stand():
    table = Table("none", {})
    table.do("set-conditions", conditions={"water_at_hand": True}, for_hours=1)
    table.do("advance", hours=2)
    assert table.told("conditions.changed")[-1]["text"] == "Conditions are back as they were: no water at hand."
