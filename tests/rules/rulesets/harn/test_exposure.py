"""Frost, sunburn and sunstroke."""

import pytest

from tests.support.table import Table, calculate
from waterskin.rules.refusal import Invalid, NotAllowed

PROVIDED = {"food_at_hand": True, "water_at_hand": True}
GALE = PROVIDED | {"temperature_f": 20, "wind": "gale", "exposed": True}
SUN = PROVIDED | {"sun": "strong", "exposed": True}
VALENS = {"end": 15, "frost_protection": 12}
CORE = ("skull", "eye", "face", "neck", "shoulder", "thorax", "abdomen", "hip", "groin")


def body(hands=0, forearms=0, elbows=0, upper_arms=0, core=0):
    """Legs fare as arms do."""
    points = {"hand": hands, "foot": hands, "forearm": forearms, "calf": forearms, "elbow": elbows, "knee": elbows}
    points |= {"upper_arm": upper_arms, "thigh": upper_arms} | dict.fromkeys(CORE, core)
    return {location: each for location, each in points.items() if each}


def watch(impact, injuries):
    return calculate("harn", "frost", end=15, protection=12, impact=impact, injuries=injuries)


@pytest.mark.parametrize(
    ("before", "impact", "after", "index", "heat"),
    [
        pytest.param(body(), 17, body(5), 2, 13, id="first"),
        pytest.param(body(5), 21, body(14, 5, 2), 8, 7, id="second, whose 26 is a slip for 21"),
        pytest.param(body(14, 5, 2), 24, body(26, 15, 10, 7, 5), 29, 0, id="third, with the points it leaves out"),
        pytest.param(body(26, 15, 10), 26, body(30, 29, 24, 14, 14), 55, 0, id="fourth, as printed"),
        pytest.param(body(26, 15, 10, 7, 5), 26, body(30, 29, 24, 21, 19), 64, 0, id="fourth, by the rule"),
        pytest.param(body(30, 29, 24, 14, 14), 28, body(30, 30, 30, 30, 30), 84, 0, id="fifth"),
    ],
)
def test_the_watches_of_valens_solice(before, impact, after, index, heat):
    answer = watch(impact, before)
    assert (answer["injuries"], answer["index"], answer["body_heat"]) == (after, index, heat)


def test_each_location_newly_hurt_makes_a_shock_roll():
    assert watch(21, body(5))["shock_rolls"] == [2] * 4 + [1] * 8
    assert watch(13, body(30))["shock_rolls"] == []  # hands and feet can get no worse, and body heat does the rest


def test_the_fifth_watch_calls_for_a_k4_and_two_k3():
    assert watch(26, body(26, 15, 10))["kill_rolls"] == {}
    assert watch(28, body(30, 29, 24, 14, 14))["kill_rolls"] == {"skull": 4, "neck": 3, "thorax": 3}


def test_minor_is_to_10_and_serious_to_20():
    grades = watch(0, {"hand": 21, "foot": 20, "calf": 11, "knee": 10})["grades"]
    assert grades == {"hand": "grievous", "foot": "serious", "calf": "serious", "knee": "minor"}


def test_protection_by_location_as_people_type_it():
    answer = calculate("harn", "frost", end="15", impact=12, protection={"Hands": "10", "calves": 2})
    assert answer["injuries"] == {"hand": 2, "calf": 5, "foot": 6, "forearm": 1}
    with pytest.raises(Invalid, match="'nose' isn't known"):
        watch(12, {"nose": 1})


def test_valens_in_a_party_from_the_first_watch_to_his_death():
    table = Table("harn", VALENS, conditions=GALE)
    table.advance(hours=4, rolls=[3, 3, 3, 4, 4, *[6] * 4])  # he can't fail one die and an index of 2
    assert (table.status()["frost"], table.effects()["body_heat"], table.status()["shock"]) == (body(5), 13, False)
    table.advance(hours=4, rolls=[4, 4, 4, 4, 5, *[3, 4] * 4, *[6] * 8])
    assert [len(event["rolls"]) for event in table.told("shock.resisted")] == [4, 12]
    table.advance(hours=4, rolls=[5, 5, 5, 5, 4, 1, 1, 1, 2, 3])
    assert (table.status()["unconscious_minutes"], table.status()["shock"]) == ((5 + 29) * 8, True)
    table.advance(hours=4, rolls=[5, 5, 5, 5, 6])
    assert (table.status()["frost"], table.member()["severity"]) == (body(30, 29, 24, 21, 19), "critical")
    table.advance(hours=4, rolls=[6, 6, 6, 5, 5, 1, 1, 1, 1, 1, 4, 4, 4, 4])
    assert [(event["hour"], event["data"]["cause"]) for event in table.told("member.died")] == [(20, "frost")]


def test_an_index_of_20_and_a_roll_of_5_is_three_hours_and_twenty_minutes_unconscious():
    table = Table("harn", VALENS | {"frost_protection": dict.fromkeys(body(1, 1, 1, 1, 1), 99) | {"hand": 12}})
    table.do("set-status", member="a", status={"frost": body(26, 15, 10) | {"hand": 25}})
    table.do("set-conditions", conditions=GALE, for_hours=4)
    table.advance(hours=4, rolls=[3, 3, 3, 3, 1, 1, 1, 1, 2, 3])
    assert table.status()["unconscious_minutes"] == 200
    with pytest.raises(NotAllowed, match="unconscious for another 200 minutes"):
        table.do("exert", member="a", fatigue=1)
    table.advance(hours=8)
    assert ([event["hour"] for event in table.told("shock.woke")], table.status()["shock"]) == ([8], True)


def test_the_kill_rolls_repeat_each_watch_in_shelter_until_cured():
    table = Table("harn", {"end": 24}, conditions=PROVIDED)
    table.do("set-status", member="a", status={"frost": {"skull": 30, "neck": 30, "thorax": 30, "abdomen": 30}})
    rolls = [(event["hour"], event["rolls"][0]["dice"]) for event in table.advance(hours=8)]
    assert rolls == [(hour, dice) for hour in (4, 8) for dice in ("4d6", "3d6", "3d6")]
    table.do("set-status", member="a", status={"frost": None})
    assert table.advance(hours=8) == []


def test_the_revived_do_not_freeze_to_death_again_at_once():
    table = Table("harn", {"end": 3}, conditions=PROVIDED)
    table.do("set-status", member="a", status={"frost": {"skull": 30, "hand": 30}})
    table.advance(hours=4)
    table.do("set-status", member="a", alive=True)
    table.advance(1)
    assert (len(table.told("member.died")), table.status()["frost"]) == (1, {"skull": 29, "hand": 30})


@pytest.mark.parametrize(
    ("conditions", "dice"),
    [
        ({"wind": "calm"}, ["2d6"]),
        ({"wind": "breeze"}, ["2d6"]),
        ({"wind": "windy"}, ["3d6"]),
        ({"wind": "calm", "temperature_f": 7.5}, ["2d6"]),
        ({"wind": "calm", "temperature_f": 7}, ["3d6"]),
        ({"wind": "calm", "temperature_f": -60}, ["5d6"]),
        ({"temperature_f": 32}, ["5d6"]),
        ({"wind": "storm"}, ["6d6"]),
        ({"temperature_f": 50}, ["2d6"]),
        ({"temperature_f": 50, "wind": "breeze"}, []),
        ({"temperature_f": 51}, []),
        ({"exposed": False}, []),
    ],
)
def test_frost_impact_by_weather_and_wind(conditions, dice):
    table = Table("harn", {"end": 12, "frost_protection": 99}, conditions=GALE | conditions)
    assert [event["rolls"][0]["dice"] for event in table.advance(hours=7)] == dice


@pytest.mark.parametrize(("complexion", "points"), [(0, 14), (8, 6), (10, 4), (13, 1), (14, 0)])
def test_complexion_is_armour_against_sunburn(complexion, points):
    answer = calculate("harn", "sunburn", impact=14, complexion=complexion, uncovered=["face"], injuries={"neck": 2})
    assert answer["injuries"] == ({"face": points} if points else {}) | {"neck": 2}


def test_sunburn_adds_up_on_what_is_uncovered_from_hour_8_to_16():
    fair = {"end": 12, "complexion": 4, "uncovered": ["Face", "hands"]}
    table = Table("harn", fair, {"end": 12}, conditions=SUN)
    table.advance(1, rolls=[6, 6, 6, 5, 5, 4])
    assert [(event["hour"], event["member"]) for event in table.journal if event["rolls"]] == [(12, "a"), (16, "a")]
    assert table.status()["sunburn"] == {"face": 12, "hand": 12}
    assert (table.effects()["physical_penalty"], table.member()["severity"]) == (36, "serious")


@pytest.mark.parametrize(
    ("conditions", "dice"),
    [({"sun": "none"}, []), ({"sun": "mild"}, ["2d6"]), ({"sun": "fierce"}, ["4d6"]), ({"exposed": False}, [])],
)
def test_sunburn_impact_by_the_strength_of_the_sun(conditions, dice):
    table = Table("harn", {"end": 12, "uncovered": ["face"]}, conditions=SUN | conditions)
    assert [event["rolls"][0]["dice"] for event in table.advance(hours=12)] == dice


def burnt(points, tanning):
    """A member whose burn, once so bad, has just healed."""
    table = Table("harn", {"end": 12, "uncovered": ["face"]}, conditions=PROVIDED, options={"tanning": tanning})
    for left in (points, 1):
        table.do("set-status", member="a", status={"sunburn": {"face": left}})
    table.advance(5, rolls=[1])
    assert table.status()["sunburn"] == {}
    return table


@pytest.mark.parametrize(("points", "tanning", "tan"), [(10, True, 1), (11, True, 0), (10, False, 0)])
def test_a_healed_minor_burn_tans_if_the_option_is_on(points, tanning, tan):
    assert burnt(points, tanning).status()["tan"] == tan


def test_a_tan_protects_for_30_days():
    table = burnt(5, True)
    table.do("set-conditions", conditions=SUN, for_hours=12)
    table.advance(hours=12, rolls=[4, 4, 3])
    assert (len(table.told("sunburn.withstood")), table.status()["sunburn"]) == (1, {})
    table.advance(31)
    changes = [(event["hour"], event["data"]["tan"]) for event in table.told("sunburn.tan-changed")]
    assert changes == [(5 * 24, 1), (35 * 24, 0)]


@pytest.mark.parametrize(
    ("temperature_f", "fatigue", "factor", "cost", "rolls"),
    [(65, 30, 1, 30, 0), (80, 8, 1.5, 12, 0), (80, 9, 1.5, 14, 1), (101, 6, 2, 12, 0), (101, 7, 2, 14, 1)],
)
def test_heat_raises_fatigue_and_a_cost_above_endurance_risks_sunstroke(temperature_f, fatigue, factor, cost, rolls):
    table = Table("harn", {"end": 12}, conditions={"temperature_f": temperature_f})
    spent, *rest = table.do("exert", member="a", fatigue=fatigue, rolls=[4, 4, 4])
    assert (table.effects()["fatigue_factor"], spent["data"]["fatigue"]) == (factor, cost)
    assert [(event["type"], event["rolls"][0]["dice"]) for event in rest] == [("shock.resisted", "3d6")] * rolls


def test_a_failed_sunstroke_roll_is_handled_as_shock():
    table = Table("harn", {"end": 12}, conditions={"temperature_f": 105})
    table.do("exert", member="a", fatigue=13, modifier=1, rolls=[4, 4, 4, 3, 4])
    status = table.status()
    assert (status["sunstroke"], status["shock"], status["unconscious_minutes"]) == (True, False, 56)


@pytest.mark.parametrize(("typed", "number"), [("albino", 0), ("Fair", 8), (" AVERAGE ", 10), ("dark", 13), (" 9", 9)])
def test_a_complexion_is_a_number_or_the_word_for_one(typed, number):
    answer = calculate("harn", "sunburn", impact=14, complexion=typed, uncovered=["face"])
    assert answer["injuries"] == {"face": 14 - number}
    assert Table("harn", {"end": 12, "complexion": typed}).member()["stats"]["complexion"] == number


def test_a_word_without_one_meaning_is_refused():
    with pytest.raises(Invalid, match="Use albino, fair, average or dark"):
        Table("harn", {"end": 12, "complexion": "olive"})
    with pytest.raises(Invalid, match="'head' isn't known"):  # it is skull, eyes and face
        Table("harn", {"end": 12, "uncovered": ["head"]})


def test_the_sun_burns_in_the_watches_that_the_options_name():
    table = Table("harn", {"end": 12, "uncovered": ["face"]}, conditions=SUN, options={"sunny_watches": [1, 6]})
    assert [event["hour"] for event in table.advance(2) if event["rolls"]] == [4, 24, 28, 48]


def test_a_watch_in_shelter_clears_chilled_flesh_but_not_frostbite():
    table = Table("harn", {"end": 12}, conditions=PROVIDED | {"temperature_f": 30})
    table.do("set-status", member="a", status={"frost": {"hand": 10, "foot": 11}})
    table.advance(hours=2)
    table.do("set-conditions", conditions={"exposed": True}, for_hours=1)
    table.advance(30, rolls=[5])
    assert [(event["hour"], event["data"]["locations"]) for event in table.told("frost.warmed")] == [(7, ["hand"])]


def test_a_roll_that_does_no_harm_is_told_quietly():
    table = Table("harn", {"end": 12, "uncovered": ["face"]}, conditions=SUN)
    assert [event["quiet"] for event in table.advance(hours=16, rolls=[6, 6, 4, 6, 6, 5])] == [True, False]
