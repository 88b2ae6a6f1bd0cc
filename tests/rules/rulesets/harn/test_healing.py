"""The treatment table, healing rolls, and the game master's override."""

import pytest

from tests.support.table import Table, calculate
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.rulesets.harn import Harn

# The injury, the fewest and most points of its row, the bonus, and then NT, CF, MF, MS and CS.
TREATMENT_TABLE = [
    ("starvation", 1, 10, 60, "none H2 H3 H4 EE"),
    ("starvation", 11, 20, 50, "none Inf H3 H4 H5"),
    ("starvation", 21, 60, 30, "none Inf H3 H4 H5"),
    ("dehydration", 1, 5, 70, "none H3 H4 H5 EE"),
    ("dehydration", 6, 10, 60, "none BL H3 H4 H5"),
    ("dehydration", 11, 25, 50, "none BL H3 H4 H5"),
    ("sunburn", 1, 10, 40, "H5 H4 H5 H6 EE"),
    ("sunburn", 11, 20, 30, "H4 H3 H4 H5 H6"),
    ("sunburn", 21, 30, 20, "H3 H2 H3 H4 H5"),
    ("sunstroke", 1, 30, 50, "H4 H3 H4 H5 EE"),
    ("hypothermia", 1, 30, 50, "H4 H3 H4 H5 EE"),
    ("frost", 1, 10, 70, "H5 H4 H5 EE EE"),
    ("frost", 11, 20, 45, "H4 MI H4 H5 EE"),
    ("frost", 21, 30, 20, "none Inf BL none none"),  # what follows an amputation is ours
]
CF, MF, MS, CS = 100, 99, 1, 5  # whatever the target


def hurt(options=None, /, **status):
    table = Table("harn", {"end": 12}, conditions={"food_at_hand": True, "water_at_hand": True}, options=options or {})
    table.do("set-status", member="a", status=status)
    return table


def treat(table, injury, *rolls, **fields):
    return table.do("treat", member="a", injury=injury, skill=10, rolls=list(rolls), **fields)


@pytest.mark.parametrize(("injury", "fewest", "most", "bonus", "outcomes"), TREATMENT_TABLE)
def test_the_treatment_table(injury, fewest, most, bonus, outcomes):
    for points in (fewest, most):
        row = {"injury": injury, "points": points}
        answers = [calculate("harn", "treatment", **row)]
        answers += [calculate("harn", "treatment", **row, skill=12, rolls=[face]) for face in (CF, MF, MS, CS)]
        assert [answer["outcome"] for answer in answers] == outcomes.split()
        assert answers[1]["rolls"][0]["target"] == 12 + bonus


def test_an_untreated_injury_rolls_every_5_days_at_its_nt_rate():
    table = hurt(frost={"hand": 12})
    table.advance(20, rolls=[48, 49, 45, 60])
    rolls = [(e["hour"], e["rolls"][0]["target"], e["data"]["points"]) for e in table.told("injury.healing")]
    assert rolls == [(120, 48, 11), (240, 48, 11), (360, 48, 9), (480, 60, 7)]


@pytest.mark.parametrize(("face", "rate"), [(CF, 3), (MF, 4), (MS, 5), (CS, 6)])
def test_treatment_picks_the_healing_rate(face, rate):
    table = hurt(sunburn={"face": 15})
    treat(table, "sunburn", face)
    outlook = f"It is {rate * 12}% likely to mend every 5 days (healing rate {rate})."
    healing = {"injury": "sunburn", "location": "face", "treated": True, "rate": f"H{rate}", "next_hour": 120}
    assert table.effects()["healing"] == [healing | {"outlook": outlook}]
    table.advance(5)
    assert table.told("injury.healing")[0]["rolls"][0]["target"] == rate * 12


@pytest.mark.parametrize(
    ("injury", "status"),
    [
        ("Frostbite", {"frost": {"foot": 20}}),
        ("shock", {"shock": True}),
        ("sunstroke", {"sunstroke": True}),
        ("starvation", {"starvation": 10}),
    ],
)
def test_ee_heals_in_a_day(injury, status):
    table = hurt(**status)
    treat(table, injury, CS)
    table.advance(2)
    assert ([event["hour"] for event in table.told("injury.healed")], table.member()["severity"]) == ([24], "fine")


def test_ee_does_not_cure_those_who_still_starve():
    table = hurt(starvation=5)
    treat(table, "starvation", CS)
    table.set(food_at_hand=False)
    table.advance(1, rolls=[MS])
    assert table.status()["starvation"] == 6


@pytest.mark.parametrize(("injury", "name"), [("starvation", "infection"), ("dehydration", "blood-loss")])
def test_inf_and_bl_add_a_complication_and_privation_still_heals_at_rate_6(injury, name):
    table = hurt(**{injury: 12})
    treat(table, injury, CF)
    assert table.status()["complications"] == [{"name": name, "points": 1}]
    table.advance(5, rolls=[72, MF, MF, MF, 48, MF])
    assert (table.status()[injury], table.status()["complications"]) == (11, [])


def test_mi_is_an_impairment_that_outlasts_the_injury():
    table = hurt(frost={"hand": 11})
    treat(table, "frost", CF)
    table.advance(30, rolls=[CS] * 6)
    assert (table.status()["frost"], table.status()["impaired"]) == ({}, ["hand"])


def test_shock_ends_with_a_healing_roll():
    table = hurt(shock=True)
    table.advance(10, rolls=[49, 48])
    assert ([event["hour"] for event in table.told("injury.healed")], table.status()["shock"]) == ([240], False)


def test_an_injury_is_treated_again_only_after_it_has_grown_worse():
    table = hurt(frost={"hand": 3, "foot": 3})
    assert [event["data"]["location"] for event in treat(table, "frost", CS, location="feet")] == ["foot"]
    assert [event["data"]["location"] for event in treat(table, "frost", CS)] == ["hand"]
    with pytest.raises(NotAllowed, match="already been treated"):
        treat(table, "frost")
    table.do("set-status", member="a", status={"frost": {"foot": 4}})
    assert [(each["rate"], each["next_hour"]) for each in table.effects()["healing"]] == [("EE", 24), ("H5", 120)]
    assert [event["data"]["location"] for event in treat(table, "frost")] == ["foot"]


def test_what_is_not_there_cannot_be_treated():
    with pytest.raises(NotAllowed, match="no sunburn on the hands"):
        treat(hurt(sunburn={"face": 1}), "sunburn", location="hand")


def test_grievous_frost_neither_heals_nor_can_be_treated():
    table = hurt(frost={"face": 21})
    with pytest.raises(NotAllowed, match="is grievous"):
        treat(table, "frost")
    with pytest.raises(NotAllowed, match="an arm or a leg"):
        treat(table, "frost", amputate=True)
    table.advance(30)
    assert (table.status()["frost"], table.told("injury.healing")) == ({"face": 21}, [])


def test_valens_loses_his_legs_above_the_knee_and_his_arms_above_the_elbow():
    limbs = {"hand": 30, "foot": 30, "forearm": 29, "calf": 29, "elbow": 24, "knee": 24, "upper_arm": 14, "thigh": 14}
    table = hurt(frost=limbs)
    assert [event["data"]["location"] for event in treat(table, "frost", MS, MS, amputate=True)] == ["elbow", "knee"]
    assert table.status()["amputated"] == ["elbow", "forearm", "hand", "knee", "calf", "foot"]
    assert table.status()["frost"] == {"upper_arm": 14, "thigh": 14}


def test_what_was_amputated_cannot_be_hurt():
    table = hurt(amputated=["hand"])
    table.set(temperature_f=20, exposed=True)
    table.advance(hours=4, rolls=[4, 4])
    assert table.status()["frost"] == {"foot": 2}
    with pytest.raises(NotAllowed, match="hands can't be both hurt and amputated"):
        table.do("set-status", member="a", status={"frost": {"hand": 1}})


@pytest.mark.parametrize(
    ("status", "severity"),
    [
        ({"thirst_steps": 1}, "mild"),
        ({"starvation": 10, "dehydration": 5}, "mild"),
        ({"starvation": 11}, "serious"),
        ({"dehydration": 6}, "serious"),
        ({"shock": True}, "serious"),
        ({"starvation": 21}, "critical"),
        ({"dehydration": 11}, "critical"),
        ({"sunburn": {"face": 21}}, "critical"),
        ({"unconscious_minutes": 1}, "critical"),
    ],
)
def test_severity_follows_the_worst_injury(status, severity):
    assert hurt(**status).member()["severity"] == severity


def test_setting_what_only_follows_from_the_rest_changes_nothing():
    table = hurt(starvation=4)
    assert table.do("set-status", member="a", status={"weight_loss_percent": 50}) == []
    assert table.status()["weight_loss_percent"] == 4


def test_null_cures_one_location():
    table = hurt(frost={"hand": 3, "foot": 2})
    table.do("set-status", member="a", status={"frost": {"Hands": None}})
    assert table.status()["frost"] == {"foot": 2}


def test_only_limbs_are_amputated():
    with pytest.raises(Invalid, match="'neck' isn't known"):
        hurt(amputated=["neck"])


@pytest.mark.parametrize(
    ("points", "face", "rates"),
    [(21, MS, ["H4", "H4", "H5"]), (21, CF, ["H2", "H4", "H5"]), (20, CS, ["H6"] * 3), (20, CF, ["H3", "H3", "H5"])],
)
def test_healed_to_a_milder_grade_the_treated_do_no_worse_than_the_untreated(points, face, rates):
    table = hurt(sunburn={"face": points})
    treat(table, "sunburn", face)
    seen = []
    for left in (points, 11, 10):
        table.do("set-status", member="a", status={"sunburn": {"face": left}})
        seen.append(table.effects()["healing"][0]["rate"])
    assert seen == rates


@pytest.mark.parametrize(("injury", "status"), [("frost", {"frost": {"foot": 19}}), ("starvation", {"starvation": 9})])
def test_ee_takes_the_days_that_the_options_say(injury, status):
    table = hurt({"ee_days": 3}, **status)
    treat(table, injury, CS)
    table.advance(4)
    assert [event["hour"] for event in table.told("injury.healed")] == [72]


@pytest.mark.parametrize(
    ("face", "outcome", "names"), [(CF, "none", []), (MF, "BL", ["blood-loss"]), (MS, "Inf", ["infection"])]
)
def test_what_follows_an_amputation_is_an_option(face, outcome, names):
    options = {"amputation": {"critical_failure": "None", "marginal_success": "infection"}}
    answer = calculate("harn", "treatment", injury="frost", points=21, skill=10, rolls=[face], options=options)
    table = hurt(options, frost={"hand": 21})
    treat(table, "frost", face, amputate=True)
    assert (answer["outcome"], [each["name"] for each in table.status()["complications"]]) == (outcome, names)


@pytest.mark.parametrize(
    ("injury", "face", "rate"), [("starvation", CF, 2), ("starvation", MS, 4), ("dehydration", MS, 5)]
)
@pytest.mark.parametrize(("options", "left"), [({}, 3), ({"treated_healing": 1}, 4)])
def test_treated_privation_makes_its_daily_roll_at_the_tables_rate(injury, face, rate, options, left):
    table = hurt(options, **{injury: 5})
    (event,) = treat(table, injury, face)
    assert (table.effects()["healing"][0]["rate"], f"{rate * 12}% likely" in event["text"]) == (f"H{rate}", True)
    table.advance(1, rolls=[rate * 12 + 1])
    assert table.status()[injury] == 5
    table.advance(1, rolls=[rate * 12 - 1])
    assert table.status()[injury] == left


def test_a_short_day_rolls_at_its_own_rate_whatever_the_treatment():
    table = hurt(starvation=5)
    treat(table, "starvation", MS)
    table.set(food_at_hand=False)
    table.advance(1, rolls=[26])
    assert (table.told("starvation.rolled")[0]["rolls"][0]["target"], table.status()["starvation"]) == (2 * 12, 7)


@pytest.mark.parametrize(("face", "rate"), [(CF, "H3"), (MF, "H4"), (MS, "H5"), (CS, "EE")])
def test_a_complication_can_be_treated(face, rate):
    table = hurt(complications=[{"name": "ulcers"}])
    treat(table, "ulcers", face)
    assert table.effects()["healing"][0]["rate"] == rate


def test_a_member_who_joins_another_clock_keeps_the_time_until_their_healing_roll():
    table = hurt(sunburn={"face": 5})
    Harn(table.party.options).shift_clock(table.party.members[0], 100)
    assert table.effects()["healing"][0]["next_hour"] == 220


def test_the_summary_gives_each_place_its_own_grade():
    summary = hurt(frost={"face": 10, "hand": 11, "foot": 20, "neck": 1}).member()["summary"]
    assert summary.startswith("Serious frost (feet and hands), minor frost (face and neck), physical penalty")


def test_only_what_can_be_treated_is_listed_to_treat():
    table = hurt(sunburn={"face": 15}, frost={"neck": 21, "hand": 21, "foot": 3})
    treat(table, "sunburn", MS)
    assert table.effects()["to_treat"] == [{"injury": "frost", "location": place} for place in ("hand", "foot")]
