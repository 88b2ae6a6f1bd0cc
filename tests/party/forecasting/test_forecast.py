"""The forecast against the plain engine, its dice, its plans and its limits."""

from collections import Counter
from itertools import product
from math import ceil, inf
from random import Random

import pytest
from msgspec import structs

from tests.party.test_properties import do, some_action, some_party
from tests.support.table import Table, plain
from waterskin.party import check_plan, forecast, pack, show
from waterskin.rules.model import dice
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS, SUPPLIES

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


def play_plainly(party, steps):
    """The party's view after each 24 hours and at the end, by `apply` alone, an hour at a time."""
    views, start = [], party.hour
    for step in steps:
        hours = step.get("hours", 0) + 24 * step.get("days", 0) if step["type"] == "advance" else 0
        for action in [{"type": "advance", "hours": 1}] * hours or [step]:
            if party.hour == start + 24 * (len(views) + 1):
                views.append(plain(show(party)))
            try:
                party, _ = do(party, action)
            except NotAllowed:
                continue
    return [*views, plain(show(party))]


def days_left(view, name):
    if not any(member["alive"] for member in view["members"]):
        return 0
    return inf if view["supplies"][name] is None else view["supplies"][name]


@pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, SUPPLIES)))
def test_the_forecast_is_what_plain_play_gives_with_the_same_dice(ruleset, kind, monkeypatch):
    # No party can have a trial's seed. Folding them gives trial n the dice of a party whose seed is n.
    faces_of, trials = dice.faces_of, 4
    monkeypatch.setattr(dice, "faces_of", lambda seed, *rest: faces_of(seed // 2**53 or seed, *rest))
    for case in range(2):
        random = Random(f"{ruleset} {kind} {case}")
        party = some_party(ruleset, kind, random)
        steps = [*(some_action(party, random) for _ in range(10)), {"type": "advance", "hours": 120}]
        days = plain(forecast(party, {"steps": steps, "trials": trials}, seed=0))["days"]
        plays = [play_plainly(structs.replace(party, seed=number + 1), steps) for number in range(trials)]
        for day, views in zip(days, zip(*plays, strict=True), strict=True):
            assert day["hour"] == views[0]["hour"]
            assert day["all_alive"] * trials == sum(all(each["alive"] for each in view["members"]) for view in views)
            for index, member in enumerate(day["members"]):
                counts = Counter(view["members"][index]["severity"] for view in views)
                assert {name: trials * chance for name, chance in member["severity"].items() if chance} == counts
                assert member["alive"] * trials == trials - counts["dead"]
            for name, percent in product(("food_days", "water_days"), (10, 50, 90)):
                ranked = sorted(days_left(view, name) for view in views)[ceil(percent * trials / 100) - 1]
                assert day["supplies"][name][f"p{percent}"] == (None if ranked == inf else ranked)


def test_the_party_is_unchanged_and_its_seed_counts_for_nothing():
    table, plan = foragers(seed=7), {"steps": [FORAGE, DAY] * 5, "trials": 50}
    before = pack(table.party)
    assert odds(table, **plan) == odds(foragers(seed=8), **plan)
    assert pack(table.party) == before


def test_no_trial_rolls_dice_that_a_party_could_have(throws):
    odds(foragers(seed=7), steps=[FORAGE, DAY], trials=20, seed=7)
    seeds = {seed for seed, *_ in throws}
    assert len(seeds) == 20
    assert min(seeds) >= 2**53


def test_the_plans_own_seed_goes_before_the_one_passed_in():
    party, plan = foragers().party, {"steps": [FORAGE, DAY] * 5, "trials": 50}
    assert forecast(party, plan | {"seed": 0}, seed=9) == forecast(party, plan, seed=0)
    assert forecast(party, plan, seed=9).days != forecast(party, plan, seed=0).days
    assert forecast(party, plan, seed=9).seed == 9


def test_days_that_no_die_has_touched_are_played_as_often_for_one_trial_as_for_many(monkeypatch):
    played, rules = [], RULESETS["none"]
    monkeypatch.setattr(rules, "end_day", lambda self, member, scene: played.append(scene.hour))
    odds(foragers(points=9), steps=[DAY, DAY, FORAGE, DAY], trials=50)
    assert Counter(played) == {24: 1, 48: 1, 72: 50}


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
    check_plan(party, {"days": 50}, 200_000)
    with pytest.raises(TooMuch, match=r"200,200 member-days, and the limit is 200,000.*at most 1,000 `trials`"):
        check_plan(party, {"steps": [{"type": "advance", "days": 25}] * 2, "trials": 1001}, 200_000)
    assert not throws


@pytest.mark.parametrize("quantity", [0, 1])
@pytest.mark.parametrize("brought_by", ["party", "add-stock", "sync"])
def test_a_large_stock_counts_toward_the_limit(brought_by, quantity):
    items = [{"id": f"line{number}", "item": "ration", "quantity": quantity} for number in range(2000)]
    steps = {"add-stock": [{"type": "add-stock", "items": items}], "sync": [{"type": "sync", "lines": items}]}
    party = Table("none", {}, items=items if brought_by == "party" else []).party
    with pytest.raises(TooMuch, match="counting its stock and its steps"):
        check_plan(party, {"steps": [*steps.get(brought_by, []), {"type": "advance", "days": 30}]}, 2_000_000)
