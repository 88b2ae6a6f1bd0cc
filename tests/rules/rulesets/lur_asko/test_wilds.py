"""Foraging, hunting and butchering."""

import pytest

from tests.support.table import Table, calculate
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import SUPPLIES


def party(*stats, **body):
    return Table("lur-asko", *({"con": 8} | each for each in stats), **body)


@pytest.mark.parametrize(("face", "pounds"), [(13, 0), (12, 2), (9, 2), (8, 3), (5, 3), (4, 4)])
def test_foraging_gives_two_pounds_and_one_for_each_full_four(face, pounds):
    answer = calculate("lur-asko", "forage", int=10, bonus=2, rolls=[face])
    assert (answer["success"], answer["pounds"]) == (pounds > 0, pounds)


@pytest.mark.parametrize(
    ("terrain", "hindrance", "dice"),
    [("lush", 0, "1d12"), ("sparse", 0, "2d12"), ("barren", 0, "2d20"), ("lush", 1, "1d20"), ("lush", -9, "1d4")],
)
def test_terrain_and_hindrance_move_the_dice(terrain, hindrance, dice):
    event = party({}, conditions={"terrain": terrain}).do("forage", member="a", hindrance=hindrance)[0]
    assert event["rolls"][0]["dice"] == dice


@pytest.mark.parametrize(("action", "fields"), [("forage", {"member": "a"}), ("hunt", {"members": ["a"]})])
def test_there_is_nothing_to_find_near_a_city(action, fields):
    with pytest.raises(NotAllowed, match="close to a city"):
        party({}, conditions={"terrain": "settled"}).do(action, **fields)


def test_foraged_food_keeps_and_the_clock_stands_still():
    table = party({"outdoorsmanship": True}, conditions={"food_at_hand": True, "water_at_hand": True})
    event = table.do("forage", member="a", rolls=[4])[0]
    assert (event["data"], table.view["hour"]) == ({"success": True, "pounds": 4, "hours": 4}, 0)
    table.advance(10)
    assert table.quantities == [4]


@pytest.mark.parametrize("kind", SUPPLIES)
def test_foraged_food_feeds_under_every_kind_of_supplies(kind):
    table = party({"int": 12}, supplies={"kind": kind}, conditions={"water_at_hand": True})
    table.do("forage", member="a", rolls=[4])
    table.advance(1)
    assert table.status()["hunger_degrees"] == 0


def test_missed_nights_lower_the_target():
    table = party({"int": 12})
    table.do("set-status", member="a", status={"missed_nights": 2})
    assert table.do("forage", member="a")[0]["rolls"][0]["target"] == 8
    assert table.do("hunt")[0]["rolls"][0]["target"] == 8


def test_one_success_finds_the_animal_and_the_bonus_needs_both_skills():
    table = party({"outdoorsmanship": True}, {"outdoorsmanship": True, "tracking": True})
    (event,) = table.do("hunt", members=["a", "b", "A"], rolls=[6, 6, 6, 6])
    assert [(roll["dice"], roll["target"]) for roll in event["rolls"]] == [("2d12", 8), ("2d12", 12)]
    assert event["data"]["success"]
    assert "surprised" in event["text"]
    (event,) = table.do("hunt", rolls=[6, 6, 6, 7])
    assert (event["data"]["success"], event["data"]["opening"]) == (False, None)
    assert table.quantities == []


def test_noisy_armor_matters_only_among_the_hunters():
    table = party({}, {"armor_noise": "medium"}, {"armor_noise": "high"})
    assert [roll["dice"] for roll in table.do("hunt", members=["a", "b"])[0]["rolls"]] == ["2d20", "2d20"]
    assert table.do("hunt", members=["a"])[0]["rolls"][0]["dice"] == "2d12"
    with pytest.raises(NotAllowed, match="C wears high-noise"):
        table.do("hunt")


@pytest.mark.parametrize(
    ("weight", "workers", "cold", "hours", "pounds"),
    [
        (160, 1, False, 8, 20),
        (160, 2, False, 4, 20),
        (160, 5, False, 4, 20),
        (1225, 1, False, 8, 153.125),
        (1226, 2, False, 4.5, 153.25),
        (5000, 1, False, 12, 625),
        (15_000, 1, False, 12, 1125),
        (15_000, 1, True, 20, 1875),
        (170_000, 1, True, 72, 10_625),
    ],
)
def test_butchering_hours_and_yield(weight, workers, cold, hours, pounds):
    answer = calculate("lur-asko", "butcher", weight_lb=weight, workers=workers, cold=cold)
    assert answer == {"hours": hours, "pounds": pounds, "spoiled_pounds": weight / 8 - pounds}
    table = party({}, conditions={"temperature_f": 32 if cold else 33})
    assert table.do("butcher", weight_lb=weight, workers=workers)[0]["data"] == answer
    assert table.quantities == [pounds]


def test_difficult_meat_needs_a_skilled_worker_and_inedible_is_refused():
    table = party({}, {"difficult_cooking": True})
    for workers in (["a", "b"], "2"):
        event = table.do("butcher", weight_lb=80, workers=workers, edibility="Edible with difficulty")[0]
        assert event["data"]["hours"] == 4
    with pytest.raises(NotAllowed, match="Difficult Cooking"):
        table.do("butcher", weight_lb=80, workers=["a"], edibility="difficult")
    with pytest.raises(NotAllowed, match="never"):
        table.do("butcher", weight_lb=80, edibility="inedible")


@pytest.mark.parametrize(("degrees", "hours"), [(40, 20), (41, 12)])
def test_the_table_may_say_how_cold_is_cold(degrees, hours):
    table = party({}, conditions={"temperature_f": degrees}, options={"cold_f": 40})
    assert table.do("butcher", weight_lb=15_000)[0]["data"]["hours"] == hours
