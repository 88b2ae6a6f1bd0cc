"""`lose`, under every kind of supplies."""

import pytest

from tests.support.packs import A, B, column, line, seat, skins, texts
from tests.support.table import Table


def holding(kind, **supplies):
    return Table("none", members=[A, B], supplies={"kind": kind, **supplies})


def test_a_stock_loses_the_share_of_every_line_of_food_or_drink_and_keeps_its_containers():
    table = seat(line("ration", 20), line("fodder", 8, owner="a"), skins(8, 8), line("torch", 4))
    (event,) = table.do("lose", food="25%", water=1)
    assert column(table, "quantity", "capacity") == [(15, None), (6, None), (0, 8), (4, None)]
    assert event["text"].startswith("The party loses 5 rations, ")
    assert texts(table.do("lose", water=0.5)) == ["The party loses no water."]


@pytest.mark.parametrize(("had", "share", "left"), [(53, 0.1, 48), (4, 0.1, 3.6), (2.5, 1, 0)])
def test_rations_are_lost_whole_unless_the_loss_is_under_one_or_takes_all(had, share, left):
    table = seat(line("ration", had))
    table.do("lose", food=share)
    assert column(table, "quantity") == [(left,)]


@pytest.mark.parametrize(("shares", "left"), [({"food": 0.25, "water": 0.5}, 4), ({"food": 0.1}, 7), ({"water": 1}, 0)])
def test_points_lose_the_larger_share_rounded_down(shares, left):
    table = holding("ration-points", points=7)
    table.do("lose", **shares)
    assert table.supplies["points"] == left


def test_a_third_of_three_points_is_one():
    table = holding("ration-points", points=3)
    table.do("lose", food="1/3")
    assert table.supplies["points"] == 2


@pytest.mark.parametrize("each_member", [False, True])
@pytest.mark.parametrize(("shares", "dice"), [({"food": 0.25}, (6, 4)), ({"food": 1, "water": 0.2}, (0, 0))])
def test_a_usage_die_steps_down_unless_all_is_lost(shares, dice, each_member):
    table = holding("usage-dice", food=8, water=4, each_member=each_member)
    table.do("lose", **shares)
    assert (table.supplies["food"], table.supplies["water"]) == dice


def test_supply_dice_make_the_check_against_a_hazard_unless_all_is_lost():
    table = holding("supply-dice", dice=3)
    table.do("lose", water=0.5, rolls=[6, 5, 6])
    assert table.supplies["dice"] == 2
    table.do("lose", food=1, water=1)
    assert table.supplies["dice"] == 0
    assert texts(table.do("lose", food=0.5)) == ["The party loses no food."]


@pytest.mark.parametrize(("face", "left"), [(3, 8), (2, 6)])
def test_a_small_loss_only_risks_a_usage_die(face, left):
    table = holding("usage-dice", food=8, water=8)
    table.do("lose", food=0.1, rolls=[face])
    assert (table.supplies["food"], table.supplies["water"]) == (left, 8)


def test_a_small_loss_takes_only_the_supply_dice_that_show_1():
    table = holding("supply-dice", dice=3)
    table.do("lose", food=0.1, rolls=[1, 2, 5])
    assert table.supplies["dice"] == 2
