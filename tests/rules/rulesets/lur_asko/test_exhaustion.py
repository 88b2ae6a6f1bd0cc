"""Starvation, dehydration and the way back."""

import pytest

from tests.support.table import Table, calculate
from waterskin.party import EditParty, merge
from waterskin.rules.refusal import Invalid


def starving(con=8, **body):
    return Table("lur-asko", {"con": con}, conditions={"water_at_hand": True}, **body)


def parched(con=8, **body):
    return Table("lur-asko", {"con": con}, conditions={"food_at_hand": True}, **body)


def dice_by_hour(table):
    return {event["hour"]: roll["dice"] for event in table.journal for roll in event["rolls"]}


@pytest.mark.parametrize(
    ("stats", "food", "water"),
    [({}, 4, 8), ({"wgt": 5}, 2.5, 5), ({"wgt": 7, "dwarf": True}, 1.75, 7), ({"organic": False}, 0, 0)],
)
def test_needs_follow_wgt(stats, food, water):
    items = [{"item": "food", "quantity": 10}, {"item": "water", "quantity": 10, "unit": "pint"}]
    table = Table("lur-asko", {"con": 8, **stats}, items=items)
    table.advance(1)
    assert table.quantities == [10 - food, 10 - water]
    assert table.member()["severity"] == "fine"
    answer = calculate("lur-asko", "needs", **stats)
    assert (answer["food_lb"], answer["water_lb"]) == (food, water)


@pytest.mark.parametrize(("pounds", "wgt"), [(175, 7), (176, 8), (200, 8)])
def test_wgt_rounds_up(pounds, wgt):
    assert calculate("lur-asko", "needs", weight_lb=pounds)["wgt"] == wgt


def test_the_first_whole_day_without_food_gives_a_degree_with_no_roll():
    table = starving()
    table.advance(hours=23)
    assert table.status()["hunger_degrees"] == 0
    table.advance(hours=1)
    assert (table.status()["hunger_degrees"], table.effects()["min_exhaustion"]) == (1, 4)
    assert dice_by_hour(table) == {}


def test_later_days_hold_at_or_under_con():
    table = starving()
    table.advance(3, rolls=[8, 9])
    assert [event["hour"] for event in table.told("hunger.endured")] == [48]
    assert table.told("hunger.changed")[-1]["text"] == (
        "A weakens after 3 days without food (9 on 1d12 against CON 8): "
        "2 degrees of hunger, and minimum exhaustion is 8."
    )


def test_hindrance_grows_daily_past_day_thirty():
    table = starving(100)
    table.advance(35)
    dice = dice_by_hour(table)
    assert [dice[24 * day] for day in range(30, 36)] == ["1d12", "1d20", "2d12", "2d20", "3d20", "4d20"]


def test_rest_eases_the_roll_and_cancels_hindrance():
    table = starving(100)
    table.set(activity="rest")
    table.advance(32)
    assert [dice_by_hour(table)[24 * day] for day in (30, 31, 32)] == ["1d10", "1d12", "1d20"]


def test_rest_must_last_all_day():
    table = starving()
    table.advance(1, hours=1)
    table.set(activity="rest")
    table.advance(hours=23)
    assert dice_by_hour(table) == {48: "1d12"}


@pytest.mark.parametrize(
    ("rations", "degrees"),
    [([0.5], 0), ([0.5, 0.9], 1), ([0.49], 1), ([0.5] * 5, 2), ([0.5, 1, 0.5], 0), ([0.5, 0, 0.5], 2), ([0.95] * 4, 0)],
)
def test_with_whole_short_days_two_on_half_the_food_count_as_one_without(rations, degrees):
    table = starving(0, items=[{"item": "ration", "quantity": 10}], options={"short_days": "whole"})
    for ration in rations:
        table.set(food_ration=ration)
        table.advance(1)
    assert table.status()["hunger_degrees"] == degrees


def test_recovery_is_rolled_without_hindrance_down_to_the_last_degree():
    table = starving(12)
    table.advance(31, rolls=[1] * 29 + [20])
    table.set(food_at_hand=True)
    table.advance(3)
    assert [event["data"]["degrees"] for event in table.told("hunger.changed")] == [1, 2, 1, 0]
    assert [dice_by_hour(table).get(24 * day) for day in (32, 33, 34)] == ["1d12", "1d12", None]


def test_a_failed_recovery_changes_nothing_and_rest_eases_it():
    table = starving()
    table.advance(1)
    table.set(food_at_hand=True, activity="rest")
    table.advance(1, rolls=[9])
    assert table.status()["hunger_degrees"] == 1
    assert table.told("hunger.lingered")[0]["rolls"][0]["dice"] == "1d10"


def test_a_relapse_is_rolled_for():
    table = starving()
    table.advance(1)
    table.do("feed", food=1)
    table.advance(2, rolls=[12, 1])
    assert table.status()["hunger_degrees"] == 1
    assert "1 day without" in table.told("hunger.endured")[0]["text"]


def test_thirst_rolls_every_four_hours_and_is_hindered_from_hour_76():
    table = parched(100)
    table.advance(hours=83)
    assert [event["hour"] for event in table.told("thirst.changed")] == [24]
    assert dice_by_hour(table) == dict.fromkeys(range(28, 73, 4), "1d12") | {76: "1d20", 80: "2d12"}


def test_thirst_counts_hours_in_a_row_from_any_start():
    table = parched(12, hour=7)
    table.advance(hours=30)
    assert [event["hour"] for event in table.told("thirst.changed")] == [31]
    assert list(dice_by_hour(table)) == [36]


def test_with_whole_short_days_half_the_water_is_going_without():
    table = parched(items=[{"item": "water", "quantity": 2}], options={"short_days": "whole"})
    table.advance(1)
    assert table.status()["thirst_degrees"] == 1


def test_a_late_drink_starts_the_count_again():
    table = parched()
    table.advance(hours=23)
    table.do("feed", water=1)
    table.advance(hours=30)
    assert table.told("thirst.changed")[0]["hour"] == 48


def test_thirst_recovers_every_four_hours():
    table = parched()
    table.advance(hours=28, rolls=[12])
    table.set(water_at_hand=True)
    table.advance(hours=20, rolls=[1, 9, 8])
    changes = [(event["hour"], event["data"]["degrees"]) for event in table.told("thirst.changed")]
    assert changes == [(24, 1), (28, 2), (32, 1), (40, 0)]


@pytest.mark.parametrize(("options", "hour"), [({}, 36), ({"fatal_degrees": 3}, 28)])
def test_hunger_and_thirst_together_kill(options, hour):
    table = Table("lur-asko", {"con": 0}, options=options)
    table.advance(3)
    assert [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")] == [(hour, "thirst")]


def test_the_revived_are_one_degree_from_death():
    table = starving(0)
    table.advance(5)
    assert table.told("member.died")[0]["data"]["cause"] == "starvation"
    table.do("set-status", member="a", alive=True)
    assert (table.member()["severity"], table.status()["hunger_degrees"]) == ("critical", 4)


@pytest.mark.parametrize(
    ("status", "severity"),
    [
        ({"hunger_degrees": 1, "missed_nights": 1}, "mild"),
        ({"hunger_degrees": 1, "thirst_degrees": 1}, "serious"),
        ({"missed_nights": 9}, "serious"),
        ({"thirst_degrees": 4}, "critical"),
        ({"hunger_degrees": 2, "thirst_degrees": 3}, "dead"),
    ],
)
def test_severity_follows_the_status(status, severity):
    table = starving()
    table.do("set-status", member="a", status=status)
    assert table.member()["severity"] == severity


def test_a_thirst_that_is_set_is_under_way_and_one_that_is_cleared_starts_again():
    table = parched(12)
    table.do("set-status", member="a", status={"thirst_degrees": 1})
    table.advance(hours=4)
    table.do("set-status", member="a", status={"thirst_degrees": 0})
    table.advance(1)
    assert list(dice_by_hour(table)) == [4]
    assert [event["hour"] for event in table.told("thirst.changed")] == [28]


def test_the_ladder_can_be_replaced():
    table = starving(100, options={"dice_ladder": ["1d6", "D12", "2d8", "d20", "2d12"]})
    table.advance(34)
    assert [dice_by_hour(table)[24 * day] for day in (31, 34)] == ["2d8", "3d12"]
    with pytest.raises(Invalid, match="must include d12"):
        starving(options={"dice_ladder": ["d6", "d20", "2d12"]})


def test_reviving_with_one_kind_of_degree_set_still_eases_the_other():
    table = starving()
    table.do("set-status", member="a", status={"hunger_degrees": 5, "thirst_degrees": 1})
    table.do("set-status", member="a", alive=True, status={"thirst_degrees": 0})
    assert (table.member()["alive"], table.status()["hunger_degrees"]) == (True, 3)


def test_a_lower_fatal_count_kills_at_once_whether_it_comes_by_option_or_by_merge():
    table = starving()
    table.do("set-status", member="a", status={"hunger_degrees": 3})
    (merged, _), _ = merge(Table("lur-asko", options={"fatal_degrees": 3}).party, table.party)
    assert not merged.members[0].alive
    table.play(EditParty({"options": {"fatal_degrees": 3}}))
    assert not table.member()["alive"]


def test_a_last_degree_of_hunger_is_still_a_death_from_thirst():
    table = Table("lur-asko", {"con": 8})
    table.advance(2, rolls=[12, 12, 1, 1, 1, 1, 12])
    assert [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")] == [(48, "thirst")]


def test_containers_are_filled_in_settled_country():
    skins = {"item": "water", "unit": "waterskin", "quantity": 0, "capacity": 4}
    table = Table("lur-asko", {"con": 8}, items=[skins], conditions={"terrain": "settled"})
    table.advance(hours=1)
    assert table.quantities == [4]
