"""The presets against their sources, and other games' mechanics written as house rules, each with worked values."""

import json
import re
from pathlib import Path

import pytest

from tests.support.house import DRY, INN, STARVING, house, levels
from tests.support.table import Table

STOCKED = [{"item": "ration", "quantity": 99}, {"item": "water", "quantity": 99, "unit": "gallon"}]


def death(table):
    return [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")]


def test_the_starter_is_the_default():
    table = Table("custom", {"con_save": 1}, conditions=DRY)
    assert levels(table, "fatigue", 4, rolls=[[14], [16], [19], [20]]) == [0, 2, 4, 6]
    assert death(table) == [(96, "thirst")]


def test_wwn_strain_by_the_day():
    assert levels(house("wwn"), "strain", 3) == [0, 1, 2]
    assert levels(house("wwn", conditions=DRY), "strain", 3) == [2, 5, 8]
    table = house("wwn", conditions=INN | {"exposed": True, "temperature_f": 20})
    assert levels(table, "strain", 2) == [1, 2]
    table.set(temperature_f=50)
    assert (levels(table, "strain", 1), table.effects()["blocks_healing"]) == ([2], True)
    table.set(exposed=False)
    assert (levels(table, "strain", 1), table.effects()["blocks_healing"]) == ([1], False)


def test_wwn_past_the_maximum_one_save_a_day_leaves_a_member_helpless_or_dead():
    table = house("wwn", {"con": 10, "physical_save": 14}, conditions={})
    assert levels(table, "strain", 4, rolls=[[], [], [], [14]]) == [2, 6, 10, 11]
    assert (table.effects()["sentences"], table.effects()["speed"], death(table)) == (["Helpless"], 0, [])
    table.advance(1, rolls=[13])
    assert death(table) == [(120, "thirst")]


@pytest.mark.parametrize(
    ("survive", "seek", "rolls", "found"),
    [
        (1, None, [3, 4, 4], (5, 0)),
        (1, "water", [3, 4, 4], (0, 5)),
        (1, None, [3, 3], (0, 0)),
        (-1, None, [6, 6, 1], (1, 0)),
        (5, None, [6, 6, 6], (10, 0)),
    ],
)
def test_wwn_foraging(survive, seek, rolls, found):
    table = house("wwn", {"survive": survive}, conditions={"terrain": "lush"})
    data = table.do("forage", member="a", seek=seek, rolls=rolls, table_dice=True)[0]["data"]
    assert (data["rations"], data["gallons"]) == found


def test_cairn_adds_fatigue_after_a_day_and_a_good_night_clears_it():
    table = house("cairn")
    assert levels(table, "fatigue", 3) == [0, 1, 2]
    table.set(**INN, sleep="none")
    assert (levels(table, "fatigue", 2), table.effects()["blocks_healing"]) == ([4, 5], True)
    table.set(sleep="full")
    assert (levels(table, "fatigue", 1), table.effects()["blocks_healing"]) == ([0], False)
    table.set(sleep="none")
    assert levels(table, "fatigue", 12)[::5] == [1, 6, 10]
    assert table.member()["severity"] == "critical"
    assert table.do("forage", member="a", rolls=[2])[0]["data"]["rations"] == 6


def test_d20_thirst_and_hunger():
    table = house("d20", {"con": 13}, conditions=DRY)
    assert levels(table, "damage", 1, hours=37) == [0]
    assert levels(table, "damage", 3, hours=1, rolls=[[9], [9, 4], [11]]) == [0, 4, 4]
    table.set(**INN)
    assert levels(table, "damage", 2, hours=1) == [1, 0]
    table = house("d20", {"con": 9, "hp": 2})
    assert levels(table, "damage", 7, rolls=[[], [], [], [11], [11, 6], [1, 6], [1, 2]]) == [0, 0, 0, 0, 6, 12, 14]
    assert death(table) == [(168, "hunger")]


@pytest.mark.parametrize(
    ("stats", "degrees", "rolls", "damage"),
    [
        ({"winter_clothes": 0}, 39, [12, 5], 5),
        ({"winter_clothes": 1}, 0, [], 0),
        ({"winter_clothes": 1}, -1, [12, 5], 5),
        ({"winter_clothes": 0}, -1, [13, 14, 15, 16, 17, 17, 6], 6),
        ({"armoured": 0}, 91, [13], 0),
        ({"armoured": 1}, 110, [16, 4], 4),
        ({"armoured": 0}, 111, [13, 14, 15, 16, 17, 17, 3], 3),
    ],
)
def test_d20_an_hour_of_cold_or_heat(stats, degrees, rolls, damage):
    table = house("d20", stats | {"fortitude": 2}, conditions=INN | {"exposed": True, "temperature_f": degrees})
    assert levels(table, "damage", 1, hours=1, rolls=[rolls]) == [damage]
    assert sum(len(event["rolls"]) for event in table.journal) == len(rolls)


def test_d20_forced_march_and_living_off_the_land():
    route = {"hours": 10, "legs": [{"name": "The road", "miles": 99}]}
    table = house("d20", conditions=INN, route=route)
    table.advance(hours=18, rolls=[12, 13, 5], table_dice=True)
    assert [roll["target"] for event in table.journal for roll in event["rolls"]] == [12, 14, None]
    assert table.status()["tracks"] == {"damage": 5}
    data = table.do("forage", member="a", rolls=[15])[0]["data"]
    assert (data["rations"], data["gallons"]) == (3, 3)


def test_knave_heals_only_with_a_meal_and_a_night():
    rules = [{"when": "rested", "change": {"wounds": "-1d8 - con_bonus"}}]
    table = house({"stats": {"con_bonus": 2}, "tracks": {"wounds": {}}, "rules": rules})
    table.do("set-status", member="a", status={"tracks": {"wounds": 9}})
    assert levels(table, "wounds", 1) == [9]
    table.set(**INN)
    assert levels(table, "wounds", 2, rolls=[[3], [8]]) == [4, 0]


def test_shadowdark_has_three_free_days_and_then_wears_constitution_away():
    rule = {
        "stats": {"con": 2, "int_mod": 1},
        "tracks": {"con_damage": {"fatal_at": "con"}},
        "rules": [{"when": "hungry", "after_days": 3, "change": {"con_damage": 1}}],
        "forage": {"roll": "1d20 + int_mod", "at_least": 12, "rations": 1},
    }
    table = house(rule)
    assert (levels(table, "con_damage", 5), death(table)) == ([0, 0, 0, 1, 2], [(120, "hunger")])
    assert house(rule).do("forage", member="a", rolls=[11])[0]["data"]["rations"] == 1


def test_mork_borg_has_one_count_for_both_needs():
    rules = [{"when": "deprived", "after_days": 2, "change": {"damage": "1d4"}, "blocks_healing": True}]
    table = house({"tracks": {"damage": {}}, "rules": rules})
    assert (levels(table, "damage", 2), table.effects()["blocks_healing"]) == ([0, 0], True)
    table.set(food_at_hand=True, water_at_hand=False)
    assert levels(table, "damage", 2, rolls=[[3], [1]]) == [3, 4]


FORBIDDEN_LANDS = {
    "stats": {"str": 2, "agi": 3},
    "tracks": {"str_lost": {"most": "str"}, "agi_lost": {"most": "agi"}, "death": {"fatal_at": 1}},
    "rules": [
        {"when": "hungry", "only_if": "str_lost >= str", "every_days": 7, "change": {"death": 1}},
        {"when": "thirsty", "only_if": "str_lost >= str", "change": {"death": 1}},
        {"when": "thirsty", "only_if": "agi_lost >= agi", "change": {"death": 1}},
        {"when": "hungry", "every_days": 7, "change": {"str_lost": 1}, "blocks_healing": True},
        {"when": "thirsty", "change": {"str_lost": 1, "agi_lost": 1}, "blocks_healing": True},
    ],
}


def test_forbidden_lands_breaks_and_then_kills_a_week_or_a_day_later():
    hungry, thirsty, saved = (house(FORBIDDEN_LANDS, conditions=each) for each in (STARVING, DRY, DRY))
    assert (levels(hungry, "str_lost", 3, hours=168), death(hungry)) == ([1, 2, 2], [(21 * 24, "hunger")])
    assert (levels(thirsty, "agi_lost", 3), death(thirsty)) == ([1, 2, 2], [(72, "thirst")])
    saved.advance(2)
    saved.set(**INN)
    saved.advance(9)
    assert (death(saved), saved.effects()["blocks_healing"]) == ([], False)


def test_year_zero_kills_whoever_is_already_broken_when_the_week_ends():
    rules = [{"when": "hungry", "every_days": 7, "change": {"damage": 1}, "blocks_healing": True}]
    table = house({"stats": {"health": 2}, "tracks": {"damage": {"fatal_at": "health + 1"}}, "rules": rules})
    assert (levels(table, "damage", 3, hours=168), death(table)) == ([1, 2, 3], [(21 * 24, "hunger")])


def test_dragonbane_kills_a_day_after_the_last_hit_point_unless_healed():
    rules = [{"when": "hungry", "after_days": 1, "change": {"damage": 1}, "blocks_healing": True}]
    rule = {"stats": {"hp": 2}, "tracks": {"damage": {"fatal_at": "hp", "fatal_after_hours": 24}}, "rules": rules}
    table, healed = house(rule), house(rule)
    assert (levels(table, "damage", 3), table.effects()["dies_in_hours"]) == ([0, 1, 2], 24)
    table.advance(2)
    assert death(table) == [(96, "hunger")]
    healed.advance(3, hours=23)
    healed.do("set-status", member="a", status={"tracks": {"damage": 0}})
    assert (levels(healed, "damage", 1), death(healed)) == ([1], [])


def test_savage_worlds_explodes_saves_by_share_and_recovers_hourly():
    def vigor(when, hours, roll, **share):
        save = {"roll": roll, "at_least": 4}
        return {"when": when, "after_hours": 24, "every_hours": hours, "save": save, "change": {"fatigue": 1}} | share

    rules = [
        vigor("hungry", 12, "1d6!", only_if="food_share >= 0.5"),
        vigor("hungry", 12, "1d6! - 2", below=0.5),
        vigor("thirsty", 6, "1d6! - 2", below=0.5),
        {"when": "provided", "every_hours": 1, "change": {"fatigue": -1}},
    ]
    rule = {"tracks": {"fatigue": {"fatal_at": 3, "fatal_after_hours": "3d6"}}, "rules": rules}
    half = house(rule, conditions=STARVING | {"food_ration": 0.5}, items=STOCKED)
    assert levels(half, "fatigue", 5, hours=12, rolls=[[], [], [4], [3], [3]]) == [0, 0, 0, 1, 2]
    half.set(food_ration=1)
    assert levels(half, "fatigue", 2, hours=1) == [1, 0]
    table = house(rule)
    assert levels(table, "fatigue", 6, hours=12, rolls=[[], [], [6, 1], [5], [5], [5, 1, 2, 4]]) == [0, 0, 0, 1, 2, 3]
    table.advance(1)
    assert death(table) == [(72 + 7, "hunger")]
    assert levels(house(rule, conditions=DRY), "fatigue", 2, hours=18, rolls=[[], [5, 5]]) == [0, 2]


def test_gurps_loses_in_proportion_from_two_pools_and_recovers_at_rest():
    rule = {
        "need": {"gallons": 0.5, "heat": [{"above_f": 80, "water": 1.5}, {"above_f": 100, "water": 2.5}]},
        "tracks": {"fp_lost": {}, "hp_lost": {}},
        "rules": [
            {"when": "hungry", "change": {"fp_lost": "3 - 3 * food_share"}},
            {"when": "thirsty", "every_hours": 8, "change": {"fp_lost": 1}},
            {"when": "thirsty", "only_if": "gallons_drunk < 0.25", "change": {"fp_lost": 1, "hp_lost": 1}},
            {"when": "provided", "unless": ["active"], "change": {"fp_lost": -3}},
        ],
    }
    table, lost = house(rule, conditions={"temperature_f": 105}, items=STOCKED), []
    assert table.member()["today"]["water"]["need"] == 5 / 4
    days = [(0.333333, 1, "normal"), (1, 0.2, "normal"), (1, 0.19, "normal"), (1, 1, "normal"), (1, 1, "rest")]
    for food, water, activity in days:
        table.set(food_ration=food, water_ration=water, activity=activity)
        table.advance(1)
        lost.append(tuple(table.status()["tracks"].values()))
    assert lost == [(2, 0), (5, 0), (9, 1), (9, 1), (6, 1)]


def test_the_three_examples_in_the_docs():
    page = (Path(__file__).parents[4] / "docs/rules/custom.md").read_text(encoding="utf-8")
    grace, rising, desert = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL)[:3])
    assert levels(house(grace), "damage", 4, rolls=[[], [], [], [3]]) == [0, 0, 0, 3]
    assert levels(house(rising), "fatigue", 2, rolls=[[10], [11]]) == [0, 1]
    assert levels(house(desert, conditions=DRY), "strain", 5, hours=6) == [0, 0, 1, 3, 5]
    table = house(desert, {"grit": 2}, {"desert_born": 1}, conditions=INN | {"exposed": True, "temperature_f": 101})
    table.advance(hours=20, rolls=[1, 2], table_dice=True)
    assert (death(table), table.status("b")["tracks"]) == ([(8 + 3, "heat")], {"strain": 0})
