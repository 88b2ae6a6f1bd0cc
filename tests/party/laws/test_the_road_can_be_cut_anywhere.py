"""Cutting a leg in two changes nothing but the journal. Passing a place counts, however short it is."""

from random import Random

import pytest

from tests.support.parties import do, every_pair, some_body, some_route
from tests.support.table import plain
from waterskin.party import read_party, show
from waterskin.rules.party_rules.legs import LENGTHS

SPRING = {"name": "The spring", "land": "desert", "conditions": {"water_at_hand": True}}
FIGURES = ("miles_done", "miles_today", "miles_left", "days_left", "arrived", "lost")


def cut(legs, random):
    index, share = random.randrange(len(legs)), random.choice([0.01, 0.25, 0.5, 0.99])
    (measure,) = legs[index].keys() & set(LENGTHS)
    parts = [legs[index] | {measure: round(legs[index][measure] * each, 6)} for each in (share, 1 - share)]
    return [*legs[:index], *parts, *legs[index + 1 :]]


def all_but_the_legs(party):
    view = plain(show(party))
    figures = {name: view["route"][name] for name in FIGURES}
    return figures, {name: view[name] for name in ("hour", "members", "supplies", "conditions", "weather")}


def play_alike(body, roads, random):
    parties = [read_party(body | {"route": body["route"] | {"legs": legs}}, seed=10**15) for legs in roads]
    for _ in range(6):
        step = {"type": "advance", "hours": random.randrange(1, 40)}
        parties = [do(party, step)[0] for party in parties]
        (figures, rest), (other_figures, other_rest) = map(all_but_the_legs, parties)
        assert figures == pytest.approx(other_figures, abs=0.011), roads  # The days left are rounded.
        assert rest == other_rest, roads


def some_travellers(ruleset, kind, random):
    body = some_body(ruleset, kind, random) | {"route": some_route(random)}
    # These orders would put both parties on the same road.
    body["routine"] = [each for each in body.get("routine", []) if each["do"]["type"] not in ("set-route", "go")]
    return body


@every_pair
def test_cutting_a_leg_in_two_changes_nothing(ruleset, kind):
    for seed in range(2):
        random = Random(f"{ruleset} {kind} {seed}")
        body = some_travellers(ruleset, kind, random)
        legs = body["route"]["legs"]
        play_alike(body, [legs, cut(cut(legs, random), random)], random)


@every_pair
def test_passing_a_place_counts_however_short_it_is(ruleset, kind):
    random = Random(f"{ruleset} {kind}")
    body = some_travellers(ruleset, kind, random) | {"atlas": {"places": [SPRING]}}
    body["route"] |= {"hours": 24}  # Nobody stops for the night at a spring that is only a leg.
    before, after = ({"land": "desert", "miles": miles} for miles in (random.uniform(1, 50), 500))
    springs = [{"place": "The spring"}, SPRING | {"miles": 0.000001}]
    play_alike(body, [[before, spring, after] for spring in springs], random)
