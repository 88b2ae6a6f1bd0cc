import pytest
from icepool import Die, d4

from tests.support.odds import assert_follows, crowd
from tests.support.table import Table, calculate
from waterskin.party import PutMember

HERO = {"con_mod": 2, "max_hp": 20}
FED, WATERED = {"food_at_hand": True}, {"water_at_hand": True}


def test_a_day_takes_a_ration_and_a_waterskin():
    table = Table("pf2e", HERO, items=[{"item": "ration", "quantity": 5}, {"item": "water", "quantity": 5}])
    table.advance(1)
    assert (table.quantities, table.member()["summary"]) == ([4, 3], "Well.")


def test_fatigue_outlasts_sleep_and_ends_when_both_needs_are_met():
    table = Table("pf2e", HERO)
    table.advance(hours=23)
    assert not table.status()["fatigued"]
    table.advance(hours=10)
    table.do("feed", food=1)
    assert (table.status()["fatigued"], table.effects()["ac"], table.effects()["saves"]) == (True, -1, -1)
    table.set(water_at_hand=True)
    assert [event["hour"] for event in table.advance(hours=5) if event["type"] == "member.recovered"] == [34]
    assert not table.status()["fatigued"]


@pytest.mark.parametrize(("con_mod", "grace"), [(2, 3), (0, 1), (-3, 1)])
def test_hunger_deals_one_a_day_after_the_days_of_grace(con_mod, grace):
    table = Table("pf2e", HERO | {"con_mod": con_mod}, conditions=WATERED)
    assert [table.advance(1) and table.status()["damage"] for _ in range(grace + 2)] == [0] * grace + [1, 2]


def test_thirst_deals_a_d4_an_hour_until_the_member_drinks():
    table = Table("pf2e", HERO, conditions=FED)
    table.advance(3)
    assert table.status()["damage"] == 0
    table.advance(hours=2, rolls=[4, 3])
    assert (table.status()["damage"], table.effects()["max_hp"]) == (7, 13)
    table.do("feed", water=1)
    table.advance(hours=24)
    assert table.member()["applied"] == {"damage": 7}


def test_three_hours_of_thirst_deal_what_3d4_do():
    table = Table("pf2e", members=crowd({"con_mod": 0, "max_hp": 99}), conditions=FED)
    table.advance(1, 3)
    assert_follows([member["status"]["damage"] for member in table.view["members"]], 3 @ d4)


def test_the_least_grace_is_an_option():
    table = Table("pf2e", HERO | {"con_mod": -1}, conditions=WATERED, options={"least_grace_days": 2})
    assert [table.advance(1) and table.status()["damage"] for _ in range(3)] == [0, 0, 1]
    assert calculate("pf2e", "survival", con_mod=-1, max_hp=20, least_grace_days=2)["food_days"] == 22


def test_damage_handed_back_to_ordinary_healing_does_not_heal_the_sheet():
    table = Table("pf2e", HERO, conditions=WATERED)
    table.advance(5)
    table.do("feed", food=1, water=1)
    assert (table.status()["damage"], table.member()["applied"]) == (0, {"damage": 2})


def test_the_sheet_follows_the_game_masters_override():
    table = Table("pf2e", HERO, conditions=WATERED)
    table.advance(6)
    table.do("set-status", member="a", status={"damage": 1})
    assert table.member()["applied"] == {"damage": 1}


def test_death_comes_at_max_hp_when_the_calculator_says_and_the_revived_have_one_hit_point():
    assert calculate("pf2e", "survival", **HERO) == {
        "days_of_grace": 3,
        "food_days": 23,
        "water_hours_least": 77,
        "water_hours_most": 92,
    }
    table = Table("pf2e", HERO, conditions=WATERED)
    table.advance(30)
    assert table.told("member.died")[0]["hour"] == 23 * 24
    table.do("set-status", member="a", alive=True)
    assert (table.member()["alive"], table.effects()["max_hp"]) == (True, 1)


@pytest.mark.parametrize(
    ("terrain", "face", "bonus", "degree", "fed"),
    [
        ("ordinary", 15, 10, "critical-success", 2),
        ("ordinary", 14, 10, "success", 1),
        ("settled", 15, 0, "success", 1),
        ("ordinary", 14, 0, "failure", 0),
        ("ordinary", 6, 0, "failure", 0),
        ("ordinary", 5, 0, "critical-failure", 0),
        ("lush", 20, 0, "critical-success", 2),
        ("lush", 1, 9, "failure", 0),
        ("sparse", 19, 0, "failure", 0),
        ("barren", 20, 1, "success", 1),
        ("barren", 20, 0, "failure", 0),
    ],
)
def test_subsist_has_four_degrees_of_success(terrain, face, bonus, degree, fed):
    table = Table("pf2e", HERO, HERO, HERO, conditions={"terrain": terrain})
    assert table.do("subsist", member="a", bonus=bonus, rolls=[face])[0]["data"]["degree"] == degree
    table.advance(1)
    assert [table.status(each)["fatigued"] for each in "abc"] == [False] * fed + [True] * (3 - fed)


def test_degrees_of_success_follow_the_odds():
    tables = [Table("pf2e", HERO, seed=seed) for seed in range(600)]
    degrees = [table.do("subsist", member="a", bonus=7)[0]["data"]["degree"] for table in tables]
    # Against 15: a natural 1 is a failure made worse, 2 to 7 fail, 8 to 17 succeed, and 18 to 20 reach 25.
    assert_follows(degrees, Die({"critical-failure": 1, "failure": 6, "success": 10, "critical-success": 3}))


def test_the_game_master_may_set_the_dc_to_subsist():
    (event,) = Table("pf2e", HERO).do("subsist", member="a", bonus=25, dc=40, rolls=[14])
    assert event["data"]["degree"] == "failure"


@pytest.mark.parametrize(
    "provision",
    [
        {"type": "feed", "member": "b", "food": 2, "water": 2},
        {"type": "set-conditions", "member": "b", "conditions": FED | WATERED},
    ],
)
def test_a_critical_success_passes_over_somebody_who_is_provided_for(provision):
    table = Table("pf2e", HERO, HERO, HERO)
    table.do("batch", actions=[provision, {"type": "advance", "days": 1}])
    assert table.do("subsist", member="a", bonus=5, rolls=[20])[0]["data"]["fed"] == ["a", "c"]


def test_a_critical_failure_hinders_subsisting_for_a_week():
    table = Table("pf2e", HERO, conditions=FED | WATERED)
    table.do("subsist", member="a", rolls=[2])
    table.advance(6, 23)
    assert table.do("subsist", member="a", rolls=[16])[0]["data"]["degree"] == "failure"
    table.advance(hours=1)
    assert table.do("subsist", member="a", rolls=[15])[0]["data"]["degree"] == "success"


def test_needs_for_a_journey():
    assert calculate("pf2e", "needs", members=4, days=7) == {"rations": 28, "waterskins": 28, "water_quarts": 56}


def out_in(degrees, stats=None, options=None, **conditions):
    weather = FED | WATERED | {"temperature_f": degrees, "exposed": True} | conditions
    return Table("pf2e", HERO | {"max_hp": 9999} | (stats or {}), conditions=weather, options=options or {})


def dice_of_an_hour(table):
    return [roll["dice"] for event in table.advance(hours=1) for roll in event["rolls"]]


@pytest.mark.parametrize(
    ("temperatures", "hours", "dice", "protected"),
    [
        ((-80, 140), 2, ["240d6"], ["240d6"]),
        ((-79, -21, 115, 139), 4, ["6d6"], ["1d6"]),
        ((-20, 12, 105, 114), 4, ["1d6"], []),
        ((13, 32, 95, 104), 4, [], []),
        ((33, 94), None, [], []),
    ],
)
def test_the_temperature_table(temperatures, hours, dice, protected):
    for degrees in temperatures:
        table = out_in(degrees)
        assert dice_of_an_hour(table) == dice
        table.advance(hours=7)
        assert [event["hour"] for event in table.told("member.fatigued")] == ([hours + 1] if hours else [])
        assert (
            dice_of_an_hour(out_in(degrees, {"cold_protected" if degrees < 50 else "heat_protected": True}))
            == protected
        )


def test_humid_heat_begins_15_degrees_sooner_and_shelter_or_the_option_keeps_it_all_off():
    assert [dice_of_an_hour(out_in(degrees, humidity=90)) for degrees in (89, 90, 114)] == [[], ["1d6"], ["1d6"]]
    assert (
        dice_of_an_hour(out_in(-40, exposed=False))
        == dice_of_an_hour(out_in(-40, None, {"extreme_weather": False}))
        == []
    )


def test_the_weathers_damage_outlasts_a_meal_and_goes_to_ordinary_healing_after_a_night_in_shelter():
    table = out_in(0)
    table.advance(hours=2, rolls=[3, 4])
    table.set(exposed=False)
    table.advance(hours=21)
    assert (table.status()["damage"], table.effects()["max_hp"]) == (7, 9999)
    table.advance(hours=1)
    assert (table.status()["damage"], table.member()["applied"]) == (0, {"damage": 7})


def test_the_cold_can_kill():
    table = out_in(0, {"max_hp": 10})
    table.advance(1, rolls=[6, 6])
    assert [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")] == [(2, "cold")]


@pytest.mark.parametrize(
    ("stats", "face", "fed"),
    [({"survival": 5}, 10, 1), ({}, 10, 0), ({"forager": True}, 1, 5), ({"forager": True, "survival": 6}, 19, 9)],
)
def test_subsist_uses_the_members_own_survival_and_feats(stats, face, fed):
    table = Table("pf2e", HERO | stats, *[HERO] * 10)
    assert len(table.do("subsist", member="a", rolls=[face])[0]["data"]["fed"]) == fed


def test_a_score_is_not_silently_taken_for_a_modifier():
    events = Table("pf2e").play(PutMember("a", {"name": "A", "stats": HERO | {"con_mod": 14}}))
    assert "whose modifier is +2" in " ".join(event["text"] for event in events)


@pytest.mark.parametrize(
    ("route", "given", "total"),
    [
        (None, {}, 17),
        ({"legs": [{"miles": 50}]}, {}, 12),
        ({"legs": [{"miles": 50}]}, {"bonus": 7}, 17),
        ({"legs": [{"miles": 50}], "halted": True}, {}, 17),
        ({"legs": [{"days": 3}]}, {}, 17),
        ({"legs": [{"miles": 50, "land": "water", "by": "galley"}]}, {}, 17),
    ],
)
def test_subsisting_on_a_day_of_travel_is_at_minus_five(route, given, total):
    table = Table("pf2e", HERO | {"survival": 7}, route=route)
    (event,) = table.do("subsist", member="a", rolls=[10], **given)
    assert event["rolls"][0]["total"] == total
