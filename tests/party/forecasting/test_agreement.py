"""The forecast against playing the journey out, with the same luck, under every pair of ruleset and supplies."""

from collections import Counter
from itertools import product
from math import ceil, inf
from random import Random

import pytest

from tests.support.parties import do, some_action, some_conditions, some_party
from tests.support.table import plain
from waterskin.party import forecast, pack, show, unpack
from waterskin.party.forecasting.trial import rule_seed
from waterskin.rules.model import dice
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import PARTY_RULES, RULESETS, SUPPLIES
from waterskin.rules.seam import scene
from waterskin.rules.seam.party_rule_protocols import Seeded

TRIALS, SEEDS = 3, 2**53
# The examples turn every part on. This route is short enough to end, and can be lost.
EVERY_PART = {name: rule.setup_example for name, rule in PARTY_RULES.items() if rule.setup_type}
LEGS = [{"miles": 20, "land": "hills"}, {"days": 0.5, "land": "town"}, {"miles": 30, "lost_chance": 0.3}]


@pytest.fixture(autouse=True)
def folded_seeds(monkeypatch):
    """No party can have a trial's seed. Folding them gives trial n the dice of a party whose seed is n + 1."""
    faces_of = dice.faces_of
    for module in (dice, scene):
        monkeypatch.setattr(module, "faces_of", lambda seed, *rest: faces_of(seed // SEEDS or seed, *rest))


def with_every_part(party):
    party, _ = do(party, {"type": "set-calendar", "calendar": None})  # Its own months may lack the example's.
    for name, setup in EVERY_PART.items():
        party, _ = do(party, {"type": f"set-{name}", name: setup | {"legs": LEGS} if name == "route" else setup})
    return party


def with_the_luck_of(number, party):
    party = unpack(pack(party))
    party.seed, party.thrown = number + 1, {}
    for rule in party.party_rules:
        if isinstance(rule, Seeded):
            rule.reseed(rule_seed((number + 1) * SEEDS, rule))
    return party


def is_there(view):
    """It has arrived, or has travelled to the stay on land with which its route ends."""
    if not (route := view["route"]):
        return False
    last = route["legs"][-1]

    def is_that_stay(leg):
        return leg.get("days") is not None and leg["land"] == last["land"] != "water" and not leg.get("by")

    stays = list(map(is_that_stay, route["legs"]))
    return route["arrived"] or (all(stays[route["leg"] :]) and not all(stays))


def has_survivors(view):
    people = [member for member in view["members"] if not member["animal"]]
    return any(member["alive"] for member in people or view["members"])


def play_plainly(party, steps):
    """The view after each 24 hours and at the end, the events and the hour of arriving, by `apply` alone."""
    views, told, start = [], [], party.hour
    arrived_at = start if is_there(plain(show(party))) else None
    for step in steps:
        hours = step.get("hours", 0) + 24 * step.get("days", 0) if step["type"] == "advance" else 0
        for action in [{"type": "advance", "hours": 1}] * hours or [step]:
            if party.hour == start + 24 * (len(views) + 1):
                views.append(plain(show(party)))
            try:
                party, events = do(party, action)
            except NotAllowed:
                continue
            told += events
            if any(event.type.startswith("route.") for event in events):
                arrived_at = (arrived_at or party.hour) if is_there(plain(show(party))) else None
    return [*views, plain(show(party))], told, arrived_at


def percentiles(figures):
    ranked = sorted(inf if figure is None else figure for figure in figures) or [0]
    at = {f"p{percent}": ranked[ceil(percent * len(ranked) / 100) - 1] for percent in (10, 50, 90)}
    return {name: None if figure == inf else figure for name, figure in at.items()}


def some_steps(party, random):
    # A step that makes today's weather again would make it from a seed that only a trial has.
    # A `travel` ends at an hour that differs between trials, so their days couldn't be compared one by one.
    actions = (some_action(party, random) for _ in range(8))
    steps = [step for step in actions if step["type"] not in ("set-weather", "travel", "add-member")]
    # New conditions come just as a day of the forecast ends.
    passing = {"type": "set-conditions", "conditions": some_conditions(random), "for_hours": 30}
    lasting = {"type": "set-conditions", "conditions": some_conditions(random)}
    steps = [passing, {"type": "advance", "days": 1}, lasting, *steps]
    return [*steps, {"type": "advance", "hours": 100}]


@pytest.mark.parametrize("every_part", [False, True])
@pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, SUPPLIES)))
def test_the_forecast_is_what_plain_play_gives_with_the_same_luck(ruleset, kind, every_part):
    random = Random(f"{ruleset} {kind} {every_part}")
    party = some_party(ruleset, kind, random)
    party = with_every_part(party) if every_part else party
    party, _ = do(party, {"type": "advance", "hours": random.randint(1, 24)})
    steps = some_steps(party, random)
    answer = plain(forecast(party, {"steps": steps, "trials": TRIALS}, seed=0))
    played = [play_plainly(with_the_luck_of(n, party), steps) for n in range(TRIALS)]
    plays, journals, hours = zip(*played, strict=True)

    for day, views in zip(answer["days"], zip(*plays, strict=True), strict=True):
        assert day["hour"] == views[0]["hour"]
        assert day["all_alive"] == sum(all(each["alive"] for each in view["members"]) for view in views) / TRIALS
        for index, member in enumerate(day["members"]):
            counts = Counter(view["members"][index]["severity"] for view in views)
            assert {name: round(TRIALS * chance) for name, chance in member["severity"].items() if chance} == counts
        surviving = [view for view in views if has_survivors(view)]
        for name in ("food_days", "water_days"):
            assert day["supplies"][name] == percentiles(view["supplies"][name] for view in surviving)
        if all(view["route"] for view in views):  # An order may give only some trials a route.
            assert day["arrived"] == sum(map(is_there, views)) / TRIALS
            assert day["miles_left"] == percentiles(view["route"]["miles_left"] for view in views)

    causes, arrivals = Counter(), []
    for (*_, last), events, hour in zip(plays, journals, hours, strict=True):
        died = {event.member: event.data["cause"] for event in events if event.type == "member.died"}
        causes.update({died[member["id"]] for member in last["members"] if not member["alive"]})
        if hour is not None:
            arrivals.append(ceil((hour - party.hour) / 24))
        elif has_survivors(last):
            arrivals.append(None)
    assert answer["deaths"] == {cause: count / TRIALS for cause, count in causes.items()}
    assert answer["arrival_days"] == (percentiles(arrivals or [None]) if plays[0][-1]["route"] else None)
    met = [sum(event.type == "encounter.rolled" for event in events) for events in journals]
    assert (answer["encounters"] or {"mean": 0})["mean"] == round(sum(met) / TRIALS, 2)
