import pytest

from tests.support.table import Table
from waterskin.party import PatchMember


def hungry(surges=5, max_hp=30, **stats):
    return Table("dnd4e", {"max_hp": max_hp, "surges": surges, **stats})


def status(days_without=0, days_fed=0, surges_lost=0, hp_lost=0):
    return {"days_without": days_without, "days_fed": days_fed, "surges_lost": surges_lost, "hp_lost": hp_lost}


def fed_days(table, days):
    table.set(food_at_hand=True, water_at_hand=True)
    table.advance(days)
    table.set(food_at_hand=False, water_at_hand=False)


def test_a_member_needs_a_ration_and_a_gallon():
    items = [{"item": "ration", "quantity": 5}, {"item": "water", "quantity": 5, "unit": "gallon"}]
    table = Table("dnd4e", {"max_hp": 30, "surges": 5}, items=items)
    table.advance(2)
    assert table.quantities == [3, 3]
    assert (table.status(), table.member()["summary"]) == (status(), "Well.")


@pytest.mark.parametrize("meal", [{}, {"food": 1}, {"water": 1}, {"food": 0.5}])
def test_a_day_short_of_either_or_both_costs_two_surges(meal):
    table = hungry()
    table.do("feed", **meal)
    table.advance(hours=23)
    assert table.status() == status()
    table.advance(hours=1)
    assert table.status() == status(1, surges_lost=2)
    assert table.effects() == {"weakened": False, "surges": 3}


@pytest.mark.parametrize(("stats", "value"), [({}, 7), ({"surge_value": 9}, 9), ({"surge_value": 0}, 0)])
def test_each_missing_surge_costs_its_value_in_hit_points(stats, value):
    table = hungry(**stats)
    table.advance(3)
    assert table.status() == status(3, surges_lost=5, hp_lost=value)
    table.advance(1)
    assert table.status()["hp_lost"] == 3 * value


def test_three_days_without_weaken_and_take_three_fed_days_to_undo():
    table = hungry()
    table.advance(2)
    assert not table.effects()["weakened"]
    table.advance(1)
    fed_days(table, 2)
    assert table.status() == status(3, 2, 5, 7)
    assert table.effects() == {"weakened": True, "surges": 0}
    assert table.member()["summary"] == "Weakened, down 5 healing surges and 7 hit points, 1 fed day from recovery."
    fed_days(table, 1)
    assert table.status() == status()
    assert table.effects() == {"weakened": False, "surges": 5}
    assert len(table.told("member.weakened")) == len(table.told("surges.regained")) == 1


def test_another_day_without_adds_to_the_count_and_restarts_the_fed_days():
    table = hungry(surges=9)
    table.advance(2)
    fed_days(table, 1)
    table.advance(1)
    assert table.status() == status(3, 0, 6)
    assert table.effects()["weakened"]


@pytest.mark.parametrize(("value", "alive"), [(22, True), (23, False)])
def test_death_comes_at_max_hp_plus_half_rounded_down(value, alive):
    table = hungry(surges=0, max_hp=31, surge_value=value)
    table.advance(1)
    assert table.member()["alive"] is alive


def test_severity_rises_with_the_losses():
    table, seen = hungry(), []
    for _ in range(7):
        seen.append(table.member()["severity"])
        table.advance(1)
    assert seen == ["fine", "mild", "mild", "serious", "critical", "critical", "dead"]


def test_running_totals_rise_and_fall_and_follow_set_status():
    table = hungry()
    table.advance(3)
    assert table.member()["applied"] == {"damage": 7, "surges": 5}
    table.do("set-status", member="a", status={"surges_lost": 1, "hp_lost": 10})
    assert table.member()["applied"] == {"damage": 10, "surges": 1}
    fed_days(table, 3)
    assert table.member()["applied"] == {"damage": 0, "surges": 0}


def test_losses_set_without_any_days_come_back_after_one_fed_day():
    table = hungry()
    table.do("set-status", member="a", status={"surges_lost": 9})
    assert table.effects()["surges"] == 0
    fed_days(table, 1)
    assert table.status() == status()


def test_the_largest_count_of_days_is_playable():
    table = hungry()
    table.do("set-status", member="a", status={"days_without": 1_000_000})
    table.advance(1)
    table.advance(1)
    assert table.status() == status(1_000_000, surges_lost=4)


def test_a_fatal_status_kills_and_the_revived_have_one_hit_point():
    table = hungry()
    table.do("set-status", member="a", status={"hp_lost": 45})
    assert not table.member()["alive"]
    table.do("set-status", member="a", alive=True)
    assert table.member()["alive"]
    assert table.status()["hp_lost"] == table.member()["applied"]["damage"] == 29


def test_the_surge_value_follows_a_new_max_hp():
    table = hungry(surges=0)
    table.play(PatchMember("a", {"stats": {"max_hp": 40}}))
    table.advance(1)
    assert table.status()["hp_lost"] == 20


def test_somebody_who_died_of_other_causes_comes_back_with_their_losses():
    table = hungry()
    table.do("set-status", member="a", status={"hp_lost": 35}, alive=False)
    table.do("set-status", member="a", alive=True)
    assert table.status()["hp_lost"] == 35
