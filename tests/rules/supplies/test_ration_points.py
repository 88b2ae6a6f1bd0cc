import pytest
from icepool import d20

from tests.support.table import Table, calculate
from waterskin.rules.refusal import NotAllowed


def party(points, **body):
    return Table("none", {}, {}, supplies={"kind": "ration-points", "points": points}, **body)


def test_a_point_is_a_day_for_everybody():
    table = party(2)
    table.advance(hours=1)
    assert (table.supplies["points"], table.supplies["food_days"], table.supplies["spent_today"]) == (1, 1, True)
    table.advance(hours=47)
    assert not table.told("member.went-short")
    table.advance(1)
    assert table.status("a") == table.status("b") == {"days_without_food": 1, "days_without_water": 1}
    assert [event["hour"] for event in table.told("supplies.out")] == [49, 49]


@pytest.mark.parametrize("ration", [0, 0.5])
def test_a_point_meets_the_whole_need_whatever_the_ration(ration):
    table = party(3, conditions={"food_ration": ration, "water_ration": ration})
    table.advance(2)
    assert table.supplies["points"] == 1
    assert not table.told("member.went-short")


@pytest.mark.parametrize(("water_at_hand", "left", "water_days"), [(True, 5, None), (False, 3, 3)])
def test_no_point_is_spent_only_when_both_are_at_hand(water_at_hand, left, water_days):
    table = party(5, conditions={"food_at_hand": True, "water_at_hand": water_at_hand})
    table.advance(2)
    assert [table.supplies[name] for name in ("points", "food_days", "water_days")] == [left, None, water_days]


def test_a_hotter_afternoon_costs_no_second_point():
    table = Table("dragon107", {"con": 12}, supplies={"kind": "ration-points", "points": 2})
    table.advance(hours=6)
    table.set(temperature_f=110, activity="hard")
    table.advance(hours=6)
    assert (table.supplies["points"], table.member()["today"]["water"]["lacking"]) == (1, 0)


def test_a_point_found_at_noon_saves_the_day():
    table = party(0)
    table.advance(hours=12)
    table.do("add-points", points=1, reason="a hunt")
    table.advance(hours=12)
    assert (table.supplies["points"], table.status()["days_without_food"]) == (0, 0)


def test_points_cost_a_gold_piece_per_living_member():
    assert calculate("ration-points", "cost", members=5, points=3) == {"gp": 15}
    table = party(1)
    assert table.do("buy-points", points=3)[0]["data"]["gp"] == 6
    table.do("set-status", member="b", alive=False)
    assert table.do("buy-points", points=3)[0]["data"]["gp"] == 3
    assert table.supplies["points"] == 7


@pytest.mark.parametrize(
    ("fields", "dc"),
    [
        ({}, 12),
        ({"level": 10}, 18),
        ({"level": 16, "difficulty": "easy"}, 16),
        ({"level": 30, "difficulty": "Hard"}, 42),
        ({"level": 30, "dc": 5}, 5),
    ],
)
def test_each_forage_check_that_meets_the_dc_is_a_point(fields, dc):
    table = party(0)
    (event,) = table.do("forage-points", bonus=dc - 10, attempts=3, rolls=[9, 10, 20], **fields)
    assert table.supplies["points"] == 2
    assert [roll["target"] for roll in event["rolls"]] == [dc] * 3


def test_foraging_agrees_with_the_exact_odds():
    found = sum(
        party(0, seed=seed).do("forage-points", bonus=4, level=5, attempts=100)[0]["data"]["points"]
        for seed in range(60)
    )
    assert found / 6000 == pytest.approx(float((d20 + 4).probability(">=", 15)), abs=0.02)


def test_no_more_can_be_lost_than_is_held():
    table = party(3)
    table.do("add-points", points=-2)
    with pytest.raises(NotAllowed, match="only 1 ration point"):
        table.do("add-points", points=-2)
    assert table.do("add-points", points=0) == table.do("buy-points", points=0) == []
    assert table.supplies["points"] == 1


def hunters(supplies):
    """Each eats 4 pounds a day, and the mule none of the meat."""
    members = [{"name": name, "stats": {"con": 8}, "grazes": name == "Mule"} for name in ("A", "B", "Mule")]
    return Table("lur-asko", members=members, supplies=supplies)


def test_each_whole_day_of_found_food_is_a_point_and_the_rest_is_eaten():
    table = hunters({"kind": "ration-points", "points": 1})
    _, made, shared = table.do("butcher", weight_lb=800, workers=4)
    assert (made["text"], table.supplies["points"]) == (
        "Preserved meat makes 12 ration points, and the party has 13.",
        13,
    )
    assert (shared["type"], shared["data"]["surplus"]) == ("supplies.shared", 0)


def test_conjured_food_makes_no_points():
    table = Table("dnd5e-2014", {"con": 10}, supplies={"kind": "ration-points"})
    table.do("cast", spell="create-food-and-water")
    assert table.supplies["points"] == 0


def test_the_days_report_counts_the_points():
    assert party(5).advance(1)[-1]["text"].endswith("Left: 4 ration points.")
