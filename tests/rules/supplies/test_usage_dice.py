"""Usage dice."""

from statistics import mean

import pytest

from tests.support.table import Table
from waterskin.party import merge, split
from waterskin.party.edits import PutMember
from waterskin.rules.refusal import Invalid, NotAllowed


def seat(members=2, ruleset="none", conditions=None, seed=1, **dice):
    return Table(ruleset, *[{}] * members, supplies={"kind": "usage-dice", **dice}, conditions=conditions, seed=seed)


def dice(table):
    return table.supplies["food"], table.supplies["water"]


def own(table):
    return [(each["food"], each["water"]) for each in table.supplies["members"]]


def test_a_die_feeds_everybody_and_a_1_or_2_steps_it_down():
    table, seen = seat(food=6, water=4), []
    for rolls in ([3, 3], [2, 1], [1]):
        table.advance(1, rolls=rolls, table_dice=True)
        seen.append((*dice(table), table.status("b")["days_without_water"]))
    assert seen == [(6, 4, 0), (4, 0, 0), (0, 0, 1)]
    assert [(event["text"], event["quiet"]) for event in table.told("usage.rolled")[1:4]] == [
        ("The water die, a d4, shows 3 and holds.", True),
        ("The food die, a d6, shows 2 and steps down to a d4.", False),
        ("The water die, a d4, shows 1 and the water is gone.", False),
    ]
    assert table.status()["days_without_food"] == 0


def test_a_die_that_is_not_drawn_on_is_not_rolled():
    table = seat(food=8, water=4, conditions={"water_at_hand": True})
    table.do("feed", food=1)
    table.advance(2, rolls=[1], table_dice=True)
    assert (dice(table), table.supplies["water_days"]) == ((6, 4), None)


@pytest.mark.parametrize(("sides", "days"), [(20, 30), (12, 20), (10, 14), (8, 9), (6, 5), (4, 2), (0, 0)])
def test_the_days_left_are_the_mean_uses(sides, days):
    assert seat(food=sides).supplies["food_days"] == days


def test_a_d8_feeds_nine_days_on_average():
    fed = []
    for seed in range(300):
        table = seat(1, seed=seed, food=8, conditions={"water_at_hand": True})
        fed.append(table.advance(200, stop_on=["supplies.out"])[-1]["hour"] // 24)
    assert mean(fed) == pytest.approx(9, abs=1)  # The mean's standard deviation is 0.26.


def test_the_faces_and_the_smallest_die_are_options():
    table = seat(food=8, steps_down_on=1, smallest=6)
    assert table.supplies["food_days"] == 8 + 6
    table.advance(3, rolls=[2, 1, 1], table_dice=True)
    assert [event["data"]["die"] for event in table.told("usage.rolled")] == [8, 6, 0]
    with pytest.raises(NotAllowed, match="smallest die is a d6"):
        table.do("set-usage-dice", food=4)
    with pytest.raises(Invalid, match=r"supplies\.food"):
        seat(food=7)


def test_dice_may_be_typed_as_people_say_them():
    assert dice(seat(food="D8", water="12")) == (8, 12)


def test_each_member_may_have_a_pair_and_a_newcomer_brings_one():
    table = seat(food=6, water=4, each_member=True)
    table.advance(1, rolls=[1, 3, 3, 2], table_dice=True)
    table.play(PutMember(id="c", data={"name": "C"}))
    assert (own(table), dice(table)) == ([(4, 4), (6, 0), (6, 4)], (4, 0))
    table.advance(1, rolls=[3] * 5, table_dice=True)
    assert [table.status(each)["days_without_water"] for each in "abc"] == [0, 1, 0]
    assert table.do("set-usage-dice", member="b", water=8)[0]["text"] == "B's water is now a d8."
    table.do("set-usage-dice", food=20)
    assert own(table) == [(20, 4), (20, 8), (20, 4)]


def test_foraging_steps_a_die_up():
    table = seat(ruleset="custom", food=20, water=0)
    table.do("forage", member="a", rolls=[20, 1, 1])
    assert dice(table) == (20, 4)
    table = seat(ruleset="custom", food=8, water=8, each_member=True)
    table.do("set-usage-dice", member="b", food=4)
    table.do("forage", member="a", seek="food", rolls=[20, 1])
    assert own(table) == [(8, 8), (6, 8)]


def test_regrouping_neither_gains_nor_loses_and_a_merge_takes_the_mean():
    table = seat(3, food=12, water=8)
    table.advance(hours=1)
    (kept, _), (new, _) = split(table.party, {"members": ["a"]}, seed=2)
    assert merge(kept, new)[0][0].supplies == table.party.supplies
    table.party = kept
    table.do("set-usage-dice", food=4)
    (table.party, _), (emptied, _) = merge(table.party, new)
    assert dice(table) == (8, 8)  # Two members with 2 days and one with 20 have 8 each.
    table.party = emptied
    assert dice(table) == (0, 0)


def test_own_dice_go_with_their_member():
    table = seat(food=12, water=8, each_member=True)
    table.do("set-usage-dice", member="a", food=4)
    (kept, _), (table.party, _) = split(table.party, {"members": ["a"]}, seed=2)
    assert own(table) == [(4, 8)]
    (table.party, _), _ = merge(kept, table.party)
    assert own(table) == [(4, 8), (12, 8)]
