"""Rolled outcomes over many fixed seeds, against exact odds."""

from icepool import d

from tests.support.odds import assert_follows, crowd
from tests.support.table import Table, calculate


def test_foraged_pounds_in_sparse_terrain():
    pounds = [calculate("lur-asko", "forage", int=14, terrain="sparse", seed=seed)["pounds"] for seed in range(2000)]
    assert_follows(pounds, (2 @ d(12)).map(lambda total: 2 + (14 - total) // 4 if total <= 14 else 0))


def test_two_hunters_find_an_animal_if_either_succeeds():
    hunters = [{"int": 8}, {"int": 8, "outdoorsmanship": True, "tracking": True}]
    found = [calculate("lur-asko", "hunt", hunters=hunters, seed=seed)["success"] for seed in range(2000)]
    assert_follows(found, (2 @ d(12) <= 8) | (2 @ d(12) <= 12))


def test_degrees_after_four_days_without_food():
    degrees = []
    for seed in range(40):
        table = Table("lur-asko", *[{"con": 7}] * 26, conditions={"water_at_hand": True}, seed=seed)
        table.advance(4)
        degrees += [member["status"]["hunger_degrees"] for member in table.view["members"]]
    assert_follows(degrees, 1 + 3 @ (d(12) > 7))


def test_degrees_after_three_rolls_for_thirst_at_rest():
    table = Table("lur-asko", members=crowd({"con": 7}), conditions={"food_at_hand": True, "activity": "rest"})
    table.advance(hours=36)
    assert_follows([member["status"]["thirst_degrees"] for member in table.view["members"]], 1 + 3 @ (d(10) > 7))


def test_staying_awake_after_three_missed_nights():
    table = Table("lur-asko", {"con": 8, "will": 4})
    table.do("set-status", member="a", status={"missed_nights": 3})
    assert_follows([table.do("stay-awake", member="a")[0]["data"]["success"] for _ in range(1000)], d(10) <= 4)
