"""Calories and pints, the daily roll, and what follows from it."""

import pytest

from tests.support.table import Table, calculate
from waterskin.rules.refusal import NotAllowed

WATERED = {"water_at_hand": True}
FED = {"food_at_hand": True}


def needs(calories=0, pints=0, **conditions):
    return calculate("harn", "needs", calories=calories, pints=pints, conditions=conditions)


def rates(answer):
    return answer["starvation_rate"], answer["dehydration_rate"]


def daily(kind, *rolls, end=12, rate=2, **fields):
    return calculate("harn", "daily-roll", kind=kind, end=end, rate=rate, rolls=list(rolls), **fields)


@pytest.mark.parametrize(
    ("calories", "pints", "rate"),
    [(9000, 9, 6), (3600, 4, 6), (3599, 3.99, 5), (2700, 3, 5), (2699, 2.5, 4), (1800, 2, 4), (900, 1, 3), (0, 0, 2)],
)
def test_each_900_calories_or_pint_short_or_part_of_it_is_a_step(calories, pints, rate):
    assert rates(needs(calories, pints)) == (rate, rate)


@pytest.mark.parametrize(
    ("conditions", "calories", "pints", "modifiers"),
    [
        ({"temperature_f": 100.5}, 2700, 8, (1, -4)),
        ({"temperature_f": 100}, 2700, 6, (1, -2)),
        ({"temperature_f": 80}, 2700, 6, (1, -2)),
        ({"temperature_f": 79}, 3600, 4, (0, 0)),
        ({"temperature_f": 51}, 3600, 4, (0, 0)),
        ({"temperature_f": 50}, 4500, 4, (-1, 0)),
        ({"temperature_f": 33}, 4500, 4, (-1, 0)),
        ({"temperature_c": 0}, 5400, 6, (-2, -2)),
        ({"activity": "rest"}, 2700, 3, (1, 1)),
        ({"activity": "hard"}, 4500, 5, (-1, -1)),
        ({"activity": "extreme"}, 5400, 6, (-2, -2)),
        ({"temperature_f": 90, "activity": "rest"}, 1800, 5, (2, -1)),
    ],
)
def test_weather_and_activity_give_the_modifiers_in_the_source(conditions, calories, pints, modifiers):
    answer = needs(1800, 2, **conditions)  # half rations: rate 4
    assert (answer["calories_needed"], answer["pints_needed"]) == (calories, pints)
    assert rates(answer) == (4 + modifiers[0], 4 + modifiers[1])


def test_a_rate_stops_at_0():
    answer = needs(temperature_f=20, activity="extreme")
    assert (answer["calories_needed"], answer["pints_needed"], *rates(answer)) == (7200, 8, 0, 0)
    assert (answer["hunger_penalty"], answer["thirst_penalty"]) == (30, 30)


def test_the_weather_begins_where_the_options_say():
    answer = calculate("harn", "needs", conditions={"temperature_f": 65}, options={"hot_f": 60})
    assert (answer["weather"], answer["pints_needed"]) == ("hot", 6)


@pytest.mark.parametrize(
    ("face", "result", "starvation", "dehydration"),
    [(20, "CS", 0, 0), (24, "MS", 1, 1), (26, "MF", 2, 2), (25, "CF", 3, 2)],
)
def test_the_daily_roll_against_24(face, result, starvation, dehydration):
    for kind, injury in (("starvation", starvation), ("dehydration", dehydration)):
        answer = daily(kind, face, 2)
        assert (answer["result"], answer["injury"]) == (result, injury)
        assert answer["complication"] == ("diarrhoea" if result == "CF" else None)


@pytest.mark.parametrize(("end", "rate", "face", "result"), [(12, 0, 5, "CS"), (12, 0, 6, "MF"), (20, 5, 96, "MF")])
def test_the_target_is_held_within_5_and_95(end, rate, face, result):
    assert daily("starvation", face, end=end, rate=rate)["result"] == result


@pytest.mark.parametrize(("face", "injury"), [(70, 8), (72, 9), (73, 10), (75, 10)])
def test_at_rate_6_the_roll_heals_and_failure_does_nothing(face, injury):
    answer = daily("starvation", face, rate=6, injury=10)
    assert (answer["injury"], answer["kill_dice"], answer["complication"]) == (injury, 0, None)


def test_the_fed_and_unhurt_make_no_roll():
    assert daily("starvation", rate=6)["rolls"] == []
    table = Table("harn", {"end": 12}, conditions=FED | WATERED)
    assert [event["type"] for event in table.advance(2)] == ["day.ended"] * 2
    assert (table.member()["severity"], table.member()["summary"]) == ("fine", "Well.")


@pytest.mark.parametrize(
    ("kind", "before", "face", "dice"),
    [
        ("starvation", 8, 24, 0),
        ("starvation", 9, 24, 1),
        ("starvation", 9, 26, 1),
        ("starvation", 10, 24, 0),
        ("starvation", 18, 26, 2),
        ("starvation", 49, 24, 5),
        ("starvation", 50, 24, 6),
        ("starvation", 51, 26, 8),
        ("starvation", 55, 20, 0),
        ("dehydration", 4, 24, 1),
        ("dehydration", 5, 26, 0),
        ("dehydration", 9, 26, 2),
        ("dehydration", 11, 24, 0),
        ("dehydration", 12, 24, 2 + 1),
        ("dehydration", 13, 26, 3 + 3),
        ("dehydration", 14, 20, 0),
    ],
)
def test_kill_dice_at_endurance_12(kind, before, face, dice):
    assert daily(kind, face, injury=before)["kill_dice"] == dice


@pytest.mark.parametrize(("end", "dead"), [(11, True), (12, False)])
def test_a_kill_roll_must_exceed_endurance(end, dead):
    assert daily("starvation", 41, 6, 6, end=end, injury=18)["dead"] is dead


def test_the_dice_come_as_d100_then_kill_then_complication():
    answer = daily("starvation", 100, 6, 4, injury=8)
    assert [(roll["dice"], roll["target"]) for roll in answer["rolls"]] == [("1d100", 24), ("1d6", 12), ("1d4", None)]
    assert (answer["injury"], answer["complication"]) == (11, "night-blindness")


def test_an_impossible_kill_die_is_refused():
    with pytest.raises(NotAllowed, match="can't show 7"):
        daily("starvation", 24, 7, injury=9)


def test_a_party_starves_by_the_same_roll():
    table = Table("harn", {"end": 12, "weight_lb": 150}, conditions=WATERED)
    table.advance(3, rolls=[24, 26, 25, 1])
    status, effects = table.status(), table.effects()
    assert (status["starvation"], status["complications"]) == (6, [{"name": "ulcers", "points": 1}])
    assert (status["weight_loss_percent"], status["weight_lb"]) == (6, 141)
    assert (effects["physical_penalty"], effects["hunger_penalty"], effects["thirst_penalty"]) == (7, 20, 0)
    assert table.member()["summary"] == "Starvation 6, ulcers, physical penalty 7, hunger penalty 20."


def test_a_failed_kill_roll_is_death():
    table = Table("harn", {"end": 11}, conditions=FED)
    table.do("set-status", member="a", status={"dehydration": 9})
    table.advance(1, rolls=[22, 6, 6])
    (death,) = table.told("member.died")
    assert (death["hour"], death["data"]["cause"], death["rolls"][0]["faces"]) == (24, "dehydration", [6, 6])


def test_which_attributes_each_penalty_touches():
    assert Table("harn", {"end": 12}).effects()["applies_to"] == {
        "physical_penalty": ["STR", "END", "DEX", "AGL", "COM", "SPD"],
        "hunger_penalty": ["WIL", "MOR"],
        "thirst_penalty": ["WIL", "MOR", "INT"],
    }


def test_a_meal_ends_hunger_at_once_and_the_injury_heals_by_the_day():
    table = Table("harn", {"end": 12}, conditions=WATERED)
    table.advance(2, rolls=[26, 26])
    table.do("feed", food=1)
    assert (table.effects()["hunger_penalty"], table.status()["starvation"]) == (0, 4)
    table.advance(1, rolls=[70])
    assert table.status()["starvation"] == 2


def test_half_of_the_points_go_on_fat_while_it_lasts():
    table = Table("harn", {"end": 12, "obesity": 3, "weight_lb": 200}, conditions=WATERED)
    seen = []
    for face in (24, 24, 26, 26, 26):  # 1, 1, 2, 2 and 2 points
        table.advance(1, rolls=[face])
        seen.append((table.status()["starvation"], table.status()["fat_lost"]))
    assert seen == [(1, 0), (1, 1), (2, 2), (3, 3), (5, 3)]
    assert table.status()["weight_lb"] == 184


def test_fat_is_no_help_against_thirst():
    assert daily("starvation", 26, obesity=5)["injury"] == 1
    assert (daily("dehydration", 26, obesity=5)["injury"], daily("dehydration", 26, obesity=5)["obesity"]) == (2, 5)


def test_food_counts_by_its_calories():
    table = Table("harn", {"end": 12}, items=[{"item": "bacon", "quantity": 10}], conditions=WATERED)
    table.advance(1)
    assert (table.quantities, table.status()["starvation"]) == ([10 - 3600 / 2500], 0)


@pytest.mark.parametrize("multiplier", [0.333333, 1, 8])
def test_half_rations_are_rate_4_whatever_the_size(multiplier):
    member = {"name": "A", "stats": {"end": 12}, "needs": {"food": multiplier, "water": multiplier}}
    items = [{"item": "ration", "quantity": 99}, {"item": "water", "quantity": 99}]
    table = Table("harn", members=[member], items=items, conditions={"food_ration": 0.5, "water_ration": 0.5})
    assert [event["data"]["rate"] for event in table.advance(1) if "rate" in event["data"]] == [4, 4]


def test_a_construct_never_rolls():
    table = Table("harn", members=[{"id": "a", "name": "A", "stats": {"end": 12}, "needs": {"food": 0, "water": 0}}])
    table.advance(5)
    assert table.member()["severity"] == "fine"


def test_making_camp_does_not_erase_a_hard_march():
    table = Table("harn", {"end": 12}, items=[{"item": "ration", "quantity": 1}], conditions=WATERED)
    table.do("set-conditions", conditions={"activity": "extreme"}, for_hours=8)
    table.advance(1)
    assert table.told("starvation.rolled")[0]["data"]["rate"] == 4


def pints(item, quantity, **line):
    return {"id": item, "item": item, "quantity": quantity, "unit": "pint", **line}


def test_one_part_of_salt_water_stretches_two_of_fresh():
    items = [pints("water", 4), pints("salt-water", 9)]
    table = Table("harn", {"end": 12}, items=items, conditions=FED | {"temperature_f": 85})
    table.advance(1)
    assert (table.quantities, table.told("dehydration.rolled")) == ([0, 7], [])


@pytest.mark.parametrize(("fresh", "rate"), [(4, 5), (0, 1)])
def test_salt_water_drunk_straight_cancels_a_pint_for_a_pint_that_day(fresh, rate):
    items = [pints("water", fresh), pints("salt-water", 1)]
    table = Table("harn", {"end": 12}, items=items, conditions=FED)
    table.do("consume", member="a", id="salt-water", quantity=1)
    table.advance(2, rolls=[1, 1])
    assert [event["data"]["rate"] for event in table.told("dehydration.rolled")] == [rate, 2]


@pytest.mark.parametrize(("dry_hours", "rates"), [(0, []), (23, []), (24, [0])])
def test_water_at_hand_makes_up_for_salt_water(dry_hours, rates):
    table = Table("harn", {"end": 12}, items=[pints("salt-water", 3)], conditions=FED)
    table.do("consume", member="a", id="salt-water", quantity=3)
    if dry_hours:
        table.advance(hours=dry_hours)
    table.set(water_at_hand=True)
    table.advance(hours=1 if dry_hours else 24)
    assert [event["data"]["rate"] for event in table.told("dehydration.rolled")] == rates


def test_fresh_water_that_makes_up_for_salt_is_not_left_for_tomorrow():
    table = Table("harn", {"end": 12}, items=[pints("water", 6), pints("salt-water", 2)], conditions=FED)
    table.do("consume", member="a", id="salt-water", quantity=2)
    table.do("consume", member="a", id="water", quantity=6)
    table.advance(2)
    assert [(event["hour"], event["data"]["rate"]) for event in table.told("dehydration.rolled")] == [(48, 2)]


def test_melted_snow_prevents_dehydration_but_not_thirst():
    table = Table("harn", {"end": 12}, items=[pints("water", 1), pints("snow", 3)], conditions=FED)
    table.advance(1)
    assert (table.told("dehydration.rolled"), table.status()["frost"]) == ([], {})
    assert table.effects()["thirst_penalty"] == 15


def test_unmelted_snow_is_a_point_of_frost_a_pint_to_thorax_and_abdomen():
    table = Table("harn", {"end": 12, "frost_protection": 12}, items=[pints("snow", 9)])
    for quantity in (2.5, 0.5):
        table.do("consume", member="a", id="snow", quantity=quantity, unmelted=True)
    assert table.status()["frost"] == {"thorax": 3, "abdomen": 3}


def test_snow_carried_over_to_the_next_day_is_still_snow():
    table = Table("harn", {"end": 12}, items=[pints("snow", 8)], conditions=FED)
    table.do("consume", member="a", id="snow", quantity=8)
    table.advance(2)
    assert (table.told("dehydration.rolled"), table.effects()["thirst_penalty"]) == ([], 20)


def test_a_river_quenches_the_thirst_that_snow_left():
    table = Table("harn", {"end": 12}, items=[pints("snow", 8)], conditions=FED)
    table.advance(1, hours=2)
    table.do("set-conditions", conditions=WATERED, for_hours=1)
    assert table.effects()["thirst_penalty"] == 20
    for hours in (1, 21):
        table.advance(hours=hours)
        assert table.effects()["thirst_penalty"] == 0


def test_the_bounds_of_a_target_are_options():
    options = {"lowest_target": 0, "highest_target": 100}
    assert daily("starvation", 1, rate=0, options=options)["result"] == "MF"
    assert daily("starvation", 99, end=20, rate=5, options=options)["result"] == "MS"
    # Every roll fails, and 2 points at Endurance 1 call for a die, then 4 points for three.
    assert calculate("harn", "famine", kind="dehydration", days=9, rate=0, end=1, options=options)["survivors"] == 0
