"""The forecast against the plain engine, its dice, its plans and its limits."""

from collections import Counter

import pytest

from tests.support.table import Table, plain
from waterskin.party import check_plan, forecast, pack
from waterskin.party.forecasting import tasks
from waterskin.rules.model import dice
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS

DAY = {"type": "advance", "days": 1}
FORAGE = {"type": "forage-points", "dc": 11}


def odds(table, **plan):
    return plain(forecast(table.party, plan, seed=1))


def foragers(points=0, **body):
    return Table("none", {}, supplies={"kind": "ration-points", "points": points}, **body)


@pytest.fixture
def throws(monkeypatch):
    """What each roll was a function of, the seed first."""
    seen, faces_of = [], dice.faces_of
    monkeypatch.setattr(dice, "faces_of", lambda *throw: seen.append(throw) or faces_of(*throw))
    return seen


def test_the_party_is_unchanged_and_its_seed_counts_for_nothing():
    table, plan = foragers(seed=7), {"steps": [FORAGE, DAY] * 5, "trials": 50}
    before = pack(table.party)
    assert odds(table, **plan) == odds(foragers(seed=8), **plan)
    assert pack(table.party) == before


def test_no_trial_rolls_dice_that_a_party_could_have(throws):
    odds(foragers(seed=7), steps=[FORAGE, DAY], trials=20, seed=7)
    seeds = {seed for seed, *_ in throws}
    assert len({seed for seed in seeds if seed > 0}) >= 20
    assert not [seed for seed in seeds if 0 <= seed < 2**53]


def test_the_plans_own_seed_goes_before_the_one_passed_in():
    party, plan = foragers().party, {"steps": [FORAGE, DAY] * 5, "trials": 50}
    assert forecast(party, plan | {"seed": 0}, seed=9) == forecast(party, plan, seed=0)
    assert forecast(party, plan, seed=9).days != forecast(party, plan, seed=0).days
    assert forecast(party, plan, seed=9).seed == 9


def test_days_that_no_die_has_touched_are_played_as_often_for_one_trial_as_for_many(monkeypatch):
    played, rules = [], RULESETS["none"]
    monkeypatch.setattr(rules, "end_day", lambda self, member, scene: played.append(scene.hour))
    odds(foragers(points=9), steps=[DAY, DAY, FORAGE, DAY], trials=1)
    for_one = Counter(played)
    played.clear()
    odds(foragers(points=9), steps=[DAY, DAY, FORAGE, DAY], trials=50)
    assert Counter(played) == {24: for_one[24], 48: for_one[48], 72: 50}


def test_days_count_on_from_now_and_the_last_may_be_short():
    days = odds(foragers(points=9, hour=30), steps=[{"type": "advance", "hours": 50}])["days"]
    assert [(day["day"], day["hour"]) for day in days] == [(2, 54), (3, 78), (4, 80)]


def test_a_step_at_the_very_end_counts_toward_the_last_day():
    (day,) = odds(foragers(points=3), steps=[DAY, {"type": "buy-points", "points": 5}])["days"]
    assert day["supplies"]["food_days"] == {"p10": 7, "p50": 7, "p90": 7}


def test_a_journey_that_stops_early_stays_as_it_ended():
    days = odds(foragers(points=5), steps=[{"type": "advance", "days": 6, "stop_on": ["supplies.low"]}])["days"]
    assert [day["supplies"]["food_days"]["p50"] for day in days] == [4, 3, 2, 2, 2, 2]


def test_those_already_dead_do_not_count_against_all_alive():
    table = Table("none", {}, {})
    table.do("set-status", member="a", alive=False)
    (day,) = odds(table, days=1)["days"]
    assert (day["all_alive"], [member["alive"] for member in day["members"]]) == (1, [0, 1])


def test_a_party_with_no_members_has_a_forecast():
    assert [day["members"] for day in odds(Table("none"), days=2)["days"]] == [[], []]


def test_a_step_that_luck_makes_impossible_is_skipped_and_reported():
    steps = [FORAGE, {"type": "batch", "actions": [{"type": "add-points", "points": -1}]}, DAY]
    (skipped,) = odds(foragers(), steps=steps)["skipped"]
    assert (skipped["step"], skipped["chance"]) == ("steps[1].actions[0]", pytest.approx(0.5, abs=0.064))
    assert "only 0 ration points" in skipped["reason"]


def test_a_step_that_is_refused_half_way_leaves_nothing_behind():
    table = Table("none", {}, items=[{"id": "food", "item": "ration", "quantity": 3}])
    items = [{"id": "food", "quantity": 10}, {"id": "food", "item": "water", "quantity": 1}]
    answer = odds(table, steps=[{"type": "add-stock", "items": items}, DAY])
    assert (answer["skipped"][0]["chance"], answer["days"][0]["supplies"]["food_days"]["p50"]) == (1, 2)


def test_a_bad_status_is_refused_by_its_place():
    with pytest.raises(Invalid, match=r"steps\[1\]\.status"):
        odds(
            Table("pf2e", {"con_mod": 0, "max_hp": 9}), steps=[DAY, {"type": "set-status", "member": "a", "status": 3}]
        )


@pytest.mark.parametrize(
    ("plan", "refusal", "words"),
    [
        ({}, Invalid, "exactly one of `days` and `steps`"),
        ({"days": 1, "steps": [DAY]}, Invalid, "exactly one of `days` and `steps`"),
        ({"days": 0}, Invalid, "days"),
        ({"days": 367}, Invalid, "days"),
        ({"days": 1, "trials": 0}, Invalid, "trials"),
        ({"days": 1, "trials": 100_001}, Invalid, "trials"),
        ({"days": 1, "trails": 5}, Invalid, "trails"),
        ({"days": 1, "seed": 2**53}, Invalid, "seed"),
        ({"steps": [DAY, {"type": "advance"}]}, Invalid, r"steps\[1\]"),
        ({"steps": [DAY] * 1001}, Invalid, "steps"),
        ({"steps": [{"type": "batch", "actions": [DAY] * 600}] * 2}, TooMuch, "1,000 actions"),
        ({"steps": [FORAGE]}, NotAllowed, "no time passes"),
        ({"steps": [DAY | {"rolls": [1]}]}, NotAllowed, r"steps\[0\]\.rolls"),
        ({"steps": [DAY, {"type": "feed", "member": "zed", "food": 1}]}, NotAllowed, r"steps\[1\]\.member"),
        ({"steps": [DAY, {"type": "supply-check", "hazard": True}]}, NotAllowed, "no action `supply-check`"),
        ({"steps": [{"type": "advance", "days": 366}] * 137, "trials": 1}, TooMuch, "One trial of that is 50,142"),
    ],
)
def test_a_bad_plan_is_refused(plan, refusal, words):
    with pytest.raises(refusal, match=words):
        check_plan(foragers().party, plan, 2_000_000)


def test_the_limit_is_members_times_days_times_trials_and_nothing_is_played(throws):
    party = Table("lur-asko", *[{"con": 9}] * 4).party
    check_plan(party, {"days": 50, "trials": 1000}, 200_000)
    with pytest.raises(TooMuch, match=r"200,200 member-days, and the limit is 200,000.*at most 1,000 `trials`"):
        check_plan(party, {"steps": [{"type": "advance", "days": 25}] * 2, "trials": 1001}, 200_000)
    assert not throws


@pytest.mark.parametrize("quantity", [0, 1])
@pytest.mark.parametrize("brought_by", ["party", "add-stock", "sync"])
def test_a_large_stock_counts_toward_the_limit(brought_by, quantity):
    items = [{"id": f"line{number}", "item": "ration", "quantity": quantity} for number in range(2000)]
    steps = {"add-stock": [{"type": "add-stock", "items": items}], "sync": [{"type": "sync", "lines": items}]}
    party = Table("none", {}, items=items if brought_by == "party" else []).party
    plan = {"steps": [*steps.get(brought_by, []), {"type": "advance", "days": 30}], "trials": 1000}
    with pytest.raises(TooMuch, match="counting its stock and its steps"):
        check_plan(party, plan, 2_000_000)


def test_a_stretch_of_rationing_is_counted_at_its_own_ration_on_its_last_day():
    table = Table("none", {}, items=[{"item": "ration", "quantity": 7.5}], conditions={"water_at_hand": True})
    half = {"type": "set-conditions", "conditions": {"food_ration": 0.5}}
    steps = [half | {"for_hours": 72}, DAY | {"days": 3}, half, DAY | {"days": 2}]
    assert [day["supplies"]["food_days"]["p50"] for day in odds(table, steps=steps)["days"]] == [14, 13, 12, 11, 10]
    # The rationing still ends when it should: two whole rations then go in two days.
    steps[2] = {"type": "set-conditions", "conditions": {}}
    assert [day["supplies"]["food_days"]["p50"] for day in odds(table, steps=steps)["days"]] == [14, 13, 12, 5, 4]


def test_days_left_are_for_the_trials_that_have_survivors():
    # Four saves on half water kill +2 Constitution about a quarter of the time, and the water is left for 16 days.
    water = [{"item": "water", "quantity": 10, "unit": "gallon"}]
    table = Table("dnd5e-2014", {"con": 14}, items=water, conditions={"food_at_hand": True, "water_ration": 0.5})
    last = odds(table, days=4, trials=200)["days"][-1]
    assert 0.6 < last["anybody_alive"] < 0.9
    assert last["supplies"]["water_days"] == {"p10": 16, "p50": 16, "p90": 16}


def test_deaths_are_counted_by_cause_and_by_member():
    thirsty, hungry = {"food_at_hand": True}, {"water_at_hand": True}
    table = Table("dnd5e-2014", *[{"con": 10}] * 4)
    for member, conditions in zip("abc", [thirsty, hungry, thirsty | hungry], strict=True):
        table.do("set-conditions", member=member, conditions=conditions)
    table.do("set-status", member="d", alive=False)
    answer = odds(table, days=12, trials=5)
    assert answer["deaths"] == {"hunger": 1, "thirst": 1}
    assert [(risk["id"], risk["dies"], risk["deaths"]) for risk in answer["at_risk"]] == [
        ("a", 1, {"thirst": 1}),
        ("b", 1, {"hunger": 1}),
    ]


def test_it_warns_that_a_members_own_conditions_overrule_the_plan():
    table = Table("none", {}, {})
    table.do("set-conditions", member="b", conditions={"food_ration": 1, "exposed": True})
    half = {"type": "set-conditions", "conditions": {"food_ration": 0.5}}
    (warning,) = odds(table, steps=[half, DAY])["warnings"]
    assert warning == f"{table.party.members[1].name}'s own conditions overrule the plan's: food ration 100%."
    assert odds(table, steps=[half, half | {"member": "b"}, DAY])["warnings"] == []


def test_it_warns_that_a_standing_order_overrules_the_plan():
    half = {"type": "set-conditions", "conditions": {"Food ration": "50%"}, "for_hours": 24}
    table = Table("none", {}, routine=[{"if": {"food_days_below": 3}, "do": half}])
    quarter = {"type": "set-conditions", "conditions": {"food_ration": 0.25}}
    warning = "A standing order overrules the plan whenever it runs: food ration 50%."
    assert odds(table, steps=[quarter, DAY])["warnings"] == [warning]
    assert odds(table, steps=[half, DAY])["warnings"] == []


def ration(share):
    return {"type": "set-conditions", "conditions": {"food_ration": share}}


@pytest.mark.parametrize(
    ("order", "ending"),
    [
        ({"do": {"type": "use-stock", "id": "wood"}, "else": ration(0.25)}, "whenever it runs: food ration 25%."),
        ({"do": ration(None)}, "whenever it runs: food ration 100%."),
        ({"do": ration(1) | {"member": "a"}}, "for A whenever it runs: food ration 100%."),
    ],
)
def test_it_warns_of_every_way_in_which_an_order_can_overrule_the_plan(order, ending):
    table = Table("none", {}, routine=[order])
    assert odds(table, steps=[ration(0.5), DAY])["warnings"] == [f"A standing order overrules the plan {ending}"]


def test_it_waits_out_a_halt_to_see_the_party_arrive():
    table = Table("none", {}, route={"legs": [{"miles": 48}]})
    table.do("halt", for_hours=240)
    assert odds(table, until="arrival", trials=1)["arrival_days"]["p50"] == 10 + 2


def test_it_warns_that_supply_dice_last_only_because_nothing_checks_them():
    table = Table("none", {}, supplies={"kind": "supply-dice", "dice": 3}, conditions={"temperature_f": 120})
    (warning,) = odds(table, days=366, trials=20)["warnings"]
    assert "Nothing wore the supply dice down" in warning
    on_a_route = odds(
        table, steps=[{"type": "set-route", "route": {"legs": [{"days": 90}]}}], until="arrival", trials=20
    )
    assert on_a_route["warnings"] == ["The party ends with no supply dice left in every journey."]
    assert on_a_route["days"][-1]["nobody_short"] < 0.5


def test_the_answer_is_the_same_however_the_trials_are_divided(monkeypatch):
    plan = {"steps": [FORAGE, {"type": "add-points", "points": -2}, DAY] * 4, "trials": 40}
    whole = odds(foragers(), **plan)
    monkeypatch.setattr(tasks, "_MEMBER_DAYS_IN_A_TASK", 1)
    assert odds(foragers(), **plan) == whole


def test_a_step_of_rules_that_the_plan_has_left_behind_is_skipped():
    steps = [{"type": "change-rules", "ruleset": "none"}, {"type": "cast", "spell": "goodberry"}, DAY]
    assert [each["step"] for each in odds(Table("dnd5e-2014", {"con": 10}), steps=steps)["skipped"]] == ["steps[1]"]
