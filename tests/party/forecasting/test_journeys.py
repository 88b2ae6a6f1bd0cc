"""Forecasts of a party that has a calendar, weather, a route or a routine."""

from math import sqrt

import pytest

from tests.support.table import Table, plain
from waterskin.party import check_plan, forecast, read_party
from waterskin.party.forecasting.forecast import forecast_work
from waterskin.party.forecasting.plan import limited_plan, players_plan
from waterskin.party.forecasting.tasks import run_here
from waterskin.party.secrets import party_for_players
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch

INN = {"food_at_hand": True, "water_at_hand": True}
DAY = {"type": "advance", "days": 1}
KILL = {"type": "set-status", "member": "a", "alive": False}
# Half the days are wet, and this order turns each wet day into a ration point.
SHOWERS = {"climate": {"high_f": 70, "low_f": 60, "wet_days": 0.5, "rain_in": 1}}
WHEN_WET = [{"at": 12, "if": {"rain_above_in": 0}, "do": {"type": "add-points", "points": 1}}]


def odds(table, **plan):
    return plain(forecast(table.party, {"trials": 10} | plan, seed=1))


def marchers(*legs, route=None, **body):
    return Table("none", {}, route={"legs": list(legs), **(route or {})}, **{"conditions": INN} | body)


def all_of(figure):
    return {"p10": figure, "p50": figure, "p90": figure}


def test_it_plays_to_the_end_of_the_route():
    answer = odds(marchers({"miles": 60}, calendar={"start": {"month": 6, "day": 29}}), until="arrival")
    assert [(day["arrived"], day["miles_left"], day["date"]) for day in answer["days"]] == [
        (0, all_of(36), "29 June"),
        (0, all_of(12), "30 June"),
        (1, all_of(0), "1 July"),
    ]
    assert answer["arrival_days"] == all_of(3)
    # The last twelve miles take four hours from hour 8.
    assert answer["arrival"] == all_of({"hour": 60, "date": "1 July"})


def test_a_mule_that_outlives_its_people_is_no_survivor_and_does_not_arrive():
    table = marchers({"miles": 96})
    table.do("add-member", member={"name": "Mule", "kind": "mule"})
    answer = odds(table, until="arrival", days=9, steps=[DAY, KILL])
    last = answer["days"][-1]
    assert (last["day"], last["anybody_alive"], last["arrived"], last["miles_left"]) == (2, 0, 0, all_of(72))
    assert (answer["arrival_days"], answer["warnings"]) == (all_of(None), [])


def test_the_days_are_counted_from_now():
    table = marchers({"miles": 96})
    table.do("advance", hours=44)
    assert odds(table, until="arrival")["arrival_days"] == all_of(2)


@pytest.mark.parametrize("hour", [0, 7])
def test_the_day_of_arrival_is_played_to_its_midnight_and_no_further(hour):
    # Under these rules a day without water costs a level at midnight, and the sixth kills.
    route = {"legs": [{"miles": 6 * 24 - 6}], "marching": {"activity": "rest"}}
    table = Table("dnd5e-2024", {"con": 10}, conditions={"food_at_hand": True}, route=route, hour=hour)
    answer = odds(table, until="arrival")
    assert answer["arrival"]["p50"]["hour"] == 5 * 24 + 14
    assert (answer["days"][-1]["hour"], answer["days"][-1]["all_alive"]) == (6 * 24, 0)


def test_journeys_that_end_in_death_are_not_late_arrivals():
    dies = [{"at": 12, "every_days": 100, "if": {"rain_above_in": 0}, "do": KILL}]
    table = marchers({"miles": 72}, weather=SHOWERS, routine=[])
    steps = [DAY, {"type": "set-routine", "routine": dies}]
    answer = odds(table, until="arrival", steps=steps, trials=60)
    assert 0.1 < answer["days"][-1]["arrived"] < 0.9
    assert answer["arrival_days"] == all_of(3)


def test_a_party_arrives_when_the_stay_that_ends_its_route_begins():
    table = marchers({"miles": 60}, {"land": "town", "days": 2})
    answer = odds(table, until="arrival")
    assert (answer["arrival"]["p50"]["hour"], [day["arrived"] for day in answer["days"]]) == (60, [0, 0, 1, 1, 1])
    table.advance(days=3)
    assert odds(table, until="arrival")["arrival_days"] == all_of(0)
    assert odds(marchers({"miles": 60}, {"land": "water", "days": 2}), until="arrival")["arrival_days"] == all_of(5)


@pytest.mark.parametrize("plan", [{"days": 3}, {"until": "arrival"}])
def test_it_says_that_a_halt_is_why_the_party_does_not_arrive(plan):
    (warning,) = odds(marchers({"miles": 30}, route={"halted": True}), **plan)["warnings"]
    assert warning.startswith("The party is halted")


def test_supply_dice_can_be_lost_on_arriving_but_not_at_an_inn():
    dice = {"kind": "supply-dice", "dice": 1}
    answer = odds(marchers({"miles": 100}, supplies=dice, conditions={}), until="arrival", trials=400)
    # Five days of easy travel need a 3, which one die fails one time in three.
    assert abs(answer["none_left"] - 1 / 3) <= 4 * sqrt(2 / 9 / 400)
    assert answer["warnings"] == [f"The party ends with no supply dice left in {answer['none_left']:.0%} of journeys."]
    assert odds(marchers({"days": 40}, supplies=dice), until="arrival")["none_left"] == 0


def test_a_players_forecast_of_a_secret_stay_is_a_stay_and_says_so():
    answers = []
    for days in (1, 9):
        # Only those who march need water here.
        route = {"secret": True, "marching": {"water_at_hand": False}, "sets_out_at": 0, "hours": 24}
        table = marchers({"land": "forest", "days": days}, {"miles": 90}, route=route)
        known, plan = players_plan(table.party, {"days": 5, "trials": 2}, 1, 1000)
        answers.append(plain(run_here(forecast_work(known, plan))()))
    assert answers[0] == answers[1]
    assert (answers[0]["days"][-1]["nobody_short"], answers[0]["days"][-1]["miles_left"]) == (1, all_of(None))
    assert answers[0]["warnings"] == [
        "The way ahead is secret, so these odds assume that the party stays in the forest the whole time."
    ]


def test_the_shortfall_is_for_getting_there_and_no_further():
    assert odds(marchers({"miles": 60}, conditions={"water_at_hand": True}), until="arrival")["shortfall"]["food"] == 3


def test_plans_compare_by_their_steps():
    table = marchers({"miles": 90})
    paces = {"slow": 5, "normal": 4, "fast": 3}
    for pace, days in paces.items():
        answer = odds(table, until="arrival", steps=[{"type": "set-route", "route": {"pace": pace}}])
        assert answer["arrival_days"] == all_of(days)
    longer = {"type": "set-route", "route": {"legs": [{"miles": 480}]}}
    assert odds(table, until="arrival", steps=[longer])["arrival_days"] == all_of(20)


def test_getting_lost_spreads_the_arrival_and_some_never_arrive():
    answer = odds(marchers({"miles": 48, "lost_chance": 0.5}), until="arrival", days=4, trials=400)
    # It may take four days, and needs two on which it isn't lost.
    for day, chance in zip(answer["days"], [0, 1 / 4, 1 / 2, 11 / 16], strict=True):
        assert abs(day["arrived"] - chance) <= 4 * sqrt(chance * (1 - chance) / 400)
    assert (answer["arrival_days"]["p10"], answer["arrival_days"]["p90"], answer["arrival"]["p90"]) == (2, None, None)


@pytest.mark.parametrize(
    ("leg", "route"),
    [({"lost_chance": 0.7}, None), ({"navigation_dc": 15}, {"navigator": {"member": "a"}})],
    ids=["a chance", "a navigator"],
)
def test_a_party_that_is_often_lost_is_followed_to_the_end(leg, route):
    answer = odds(marchers({"miles": 96} | leg, route=route), until="arrival", trials=400)
    # It needs four days on which it isn't lost, and has them three times in ten: by day 12 with a chance of 0.507.
    assert answer["arrival_days"]["p50"] in (12, 13)
    assert (answer["days"][-1]["arrived"] > 0.99, answer["warnings"]) == (True, [])


def test_a_party_that_is_always_lost_is_given_up_on():
    answer = odds(marchers({"miles": 48, "lost_chance": 1}), until="arrival")
    assert (len(answer["days"]), answer["arrival_days"]) == (4, all_of(None))


def test_days_are_the_most_that_it_plays_and_it_says_when_they_run_out():
    answer = odds(marchers({"miles": 240}), until="arrival", days=3)
    assert (len(answer["days"]), answer["arrival_days"]) == (3, all_of(None))
    (warning,) = answer["warnings"]
    assert warning.startswith("The forecast stops after 3 days, when 100% of journeys are still on the road.")
    assert odds(marchers({}), until="arrival", days=3)["warnings"] == []


def test_a_plan_of_so_many_days_plays_on_after_arriving():
    table = marchers({"miles": 30})
    answer = odds(table, days=4)
    assert ([day["arrived"] for day in answer["days"]], answer["arrival_days"]) == ([0, 1, 1, 1], all_of(2))
    table.advance(days=3)
    assert odds(table, days=1)["arrival_days"] == all_of(0)


def test_a_party_without_a_route_has_no_arrival():
    answer = odds(Table("none", {}), days=1)
    assert [answer["arrival_days"], answer["days"][0]["arrived"], answer["days"][0]["miles_left"]] == [None] * 3


@pytest.mark.parametrize(
    ("legs", "plan", "refusal", "words"),
    [
        (None, {}, NotAllowed, "has no route"),
        ([{"land": "jungle"}], {}, NotAllowed, "say how many days"),
        (None, {"steps": [{"type": "set-route", "route": {"legs": [{"land": 3}]}}]}, Invalid, r"steps\[0\]\.route"),
        ([{"miles": 9}], {"steps": [DAY | {"table_dice": True}]}, NotAllowed, r"steps\[0\]\.table_dice"),
        ([{"miles": 9}], {"until": "dawn"}, Invalid, "until"),
    ],
)
def test_a_plan_with_no_end_to_reach_is_refused(legs, plan, refusal, words):
    party = (marchers(*legs) if legs else Table("none", {})).party
    with pytest.raises(refusal, match=words):
        check_plan(party, {"until": "arrival"} | plan, 2_000_000)


@pytest.mark.parametrize(
    ("members", "days", "trials"), [(5, 50, 1000), (10, 50, 500), (50, 50, 100), (200, 50, 100), (200, 200, 50)]
)
def test_the_default_trials_make_250000_member_days_but_are_at_least_100_within_the_limit(members, days, trials):
    party = read_party({"name": "T", "ruleset": "none", "members": [{"name": "Crew", "count": members}]}, seed=1)
    assert limited_plan(party, {"days": days}, 1, 2_000_000).trials == trials
    assert limited_plan(party, {"days": days, "trials": 40}, 1, 2_000_000).trials == 40


def test_the_default_trials_shrink_to_fit_and_those_asked_for_do_not():
    party = marchers({"miles": 2400}).party
    plan = limited_plan(party, {"until": "arrival"}, 1, 200_000)
    assert plan.days == 200
    assert plan.trials * plan.cost <= 200_000 < (plan.trials + 1) * plan.cost
    assert limited_plan(party, {"days": 200, "trials": None}, 1, 200_000).trials == plan.trials
    with pytest.raises(TooMuch, match="to play 1,000 times: 200 days for 1 member, counting its route"):
        check_plan(party, {"until": "arrival", "trials": 1000}, 200_000)


@pytest.mark.parametrize(
    "more",
    [{"routine": [{"do": {"type": "feed", "food": 1}}] * 20}, {"route": {"legs": [{"miles": 1}] * 200}}],
    ids=["orders", "legs"],
)
@pytest.mark.parametrize("by_step", [False, True])
def test_orders_and_legs_count_toward_the_limit(more, by_step):
    ((name, value),) = more.items()
    check_plan(Table("none", {}).party, {"days": 30, "trials": 1000}, 200_000)
    party = Table("none", {}, **{} if by_step else more).party
    steps = [{"type": f"set-{name}", name: value}] * by_step + [DAY | {"days": 30}]
    with pytest.raises(TooMuch, match="counting its"):
        check_plan(party, {"steps": steps, "trials": 1000}, 200_000)


@pytest.mark.parametrize("turned_on_by", ["party", "step", "order"])
def test_each_trial_has_weather_of_its_own_whatever_the_weathers_seed(turned_on_by):
    def points(seed):
        weather = SHOWERS | {"seed": seed}
        turn_on = {"type": "set-weather", "weather": weather}
        body = {"supplies": {"kind": "ration-points"}, "conditions": INN, "routine": WHEN_WET}
        if turned_on_by == "party":
            body["weather"] = weather
        elif turned_on_by == "order":
            body["routine"] = [{"at": 1, "every_days": 100, "do": turn_on}, *WHEN_WET]
        steps = [turn_on] * (turned_on_by == "step") + [DAY | {"days": 20}]
        steps.append({"type": "set-conditions", "conditions": {"food_at_hand": False}})
        return odds(Table("none", {}, **body), steps=steps, trials=40)["days"][-1]["supplies"]["food_days"]

    for seed in (1, 2):
        wet_days = points(seed)
        assert wet_days["p10"] < 10 < wet_days["p90"]


def test_it_starts_from_todays_weather():
    table = Table("none", {}, supplies={"kind": "ration-points", "points": 1}, weather=SHOWERS, routine=WHEN_WET)
    for rain, left in [(1, 1), (0, 0)]:
        table.do("pin-weather", rain_in=rain)
        assert odds(table, days=1)["days"][0]["supplies"]["food_days"] == all_of(left)


def test_a_players_forecast_is_the_same_whatever_the_secret_route_and_the_pins_are():
    answers = []
    for miles, rain in [(30, 0), (300, 2)]:
        body = {"supplies": {"kind": "ration-points"}, "weather": SHOWERS, "routine": WHEN_WET, "conditions": {}}
        table = marchers({"miles": miles}, {"land": "town", "days": 9}, route={"secret": True}, **body)
        table.do("pin-weather", day=2, rain_in=rain)
        known = party_for_players(table.party)
        answers.append(forecast(known, {"until": "arrival", "days": 5, "trials": 10}, seed=1))
        with pytest.raises(NotAllowed, match="no telling how long"):
            check_plan(known, {"until": "arrival"}, 2_000_000)
    assert answers[0] == answers[1]
    assert plain(answers[0].days[-1].miles_left) == all_of(None)
