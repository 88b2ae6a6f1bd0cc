"""What must hold for every pair of ruleset and supplies. The journeys are random, and seeded."""

import json
from itertools import product
from random import Random

import pytest

from tests.support.parties import MEMBERS, SEEDS, WEATHER, as_new_party, do, every_pair, journey, some_party, unnumbered
from tests.support.table import plain
from waterskin.party import EditParty, apply, export_party, import_party, pack, read_action, read_party, show, unpack
from waterskin.party.engine import PlayScene, actions_of
from waterskin.party.event_types import COMMON_EVENTS
from waterskin.rules.model import conditions
from waterskin.rules.registry import PARTY_RULES, RULES_INFO, RULESETS, SUPPLIES

PARTY_RULES_EVENTS = [event for rule in PARTY_RULES.values() for event in rule.info.events]


@pytest.fixture(scope="module", params=list(product(RULESETS, SUPPLIES)), ids="-".join)
def journeys(request):
    """One for each seed. They are played once, for all the tests of a pair."""
    return [list(journey(*request.param, seed)) for seed in SEEDS]


def test_how_time_is_cut_up_does_not_matter(journeys):
    for seed, steps in enumerate(journeys):
        for party, body, after, events in steps:
            if body["type"] != "advance":
                continue
            hours = [{"type": "advance", "hours": 1}] * (after.hour - party.hour)
            if seed % 2:
                told = []
                for hour in hours:
                    party, more = do(party, hour)
                    told += more
            else:
                party, told = do(party, {"type": "batch", "actions": hours})
            assert unnumbered(told) == unnumbered(events), seed
            assert party == after, seed


def test_apply_is_pure_and_tells_only_the_events_that_its_own_rules_declare(journeys):
    for steps in journeys:
        kind = steps[0][0].supplies.info.id
        for party, body, after, events in steps:
            before = pack(party)
            assert do(party, body) == (after, events)
            assert pack(party) == before
            assert {event.type for event in events} <= {
                *COMMON_EVENTS,
                *PARTY_RULES_EVENTS,
                *RULESETS[party.ruleset].info.events,
                *SUPPLIES[kind].info.events,
            }
            assert all(event.text.endswith(".") for event in events)
            assert unpack(pack(after)) == after


@every_pair
def test_an_action_that_checks_first_has_changed_nothing_when_it_is_refused(ruleset, kind):
    actions = [{"type": name, **each.example} for name, each in actions_of(ruleset, kind).items() if each.checks_first]
    party = some_party(ruleset, kind, Random(1))
    for body in ({"type": "set-status", "member": "ayla", "alive": False}, {"type": "set-route", "route": None}):
        party, _ = do(party, body)
    refused = 0
    for body in actions:
        action = read_action(party, body | {"member": "ayla"} if "spell" in body else body)
        scene = PlayScene(unpack(pack(party)))
        if scene.attempt(action):
            refused += 1
            assert (scene.party, scene.events) == (party, []), body
    assert refused


@pytest.mark.parametrize("ruleset", RULESETS)
def test_conditions_with_one_need_key_give_one_need(ruleset):
    random = Random(ruleset)
    party = some_party(ruleset, "stock", random)
    rules, needs = RULESETS[ruleset](party.options), {}
    for _ in range(300):
        now = conditions.Conditions(**{name: random.choice(values) for name, values in WEATHER.items()})
        need = rules.need(party.members[0].stats, now)
        assert needs.setdefault(rules.need_key(now), need) == need, now
    assert len(needs) < 100


def test_export_then_import_gives_the_same_future(journeys):
    for steps in journeys:
        party, *_ = steps[len(steps) // 2]
        # JavaScript holds every number as a double.
        saved = json.loads(json.dumps(export_party(party)), parse_int=lambda digits: int(float(digits)))
        week = {"type": "advance", "days": 7}
        assert do(import_party(saved), week) == do(party, week)


@every_pair
def test_the_dead_change_no_more(ruleset, kind):
    party = some_party(ruleset, kind, Random(1))
    party, _ = do(party, {"type": "advance", "hours": 30})
    if "set-status" in str(show(party).routine):  # That order would bring her back.
        party, _ = do(party, {"type": "set-routine", "routine": None})
    dead, _ = do(party, {"type": "set-status", "member": "ayla", "alive": False})
    later, events = do(dead, {"type": "advance", "days": 9})
    was, now = ({member.id: member.status for member in show(each).members} for each in (dead, later))
    assert now["ayla"] == was["ayla"]
    assert not [event for event in events if event.member == "ayla"]


def test_what_was_read_can_be_sent_back(journeys):
    ruleset = journeys[0][0][0].ruleset
    for party, *_ in journeys[0]:
        if party.ruleset != ruleset:
            break  # Its routine may hold an order of the old rules, which a new party would refuse.
        view = plain(show(party))
        again = plain(show(read_party(as_new_party(party), seed=0)))
        assert do(party, {"type": "set-encounters", "encounters": view["encounters"]}) == (party, [])
        for name in ("options", "hour", "calendar", "routine", "units"):
            assert again[name] == view[name]
        # A new party makes its own weather, and starts on the first leg.
        for name, source in again["condition_sources"].items():
            assert source != "party" or again["conditions"][name] == view["conditions"][name]
        assert do(party, {"type": "set-route", "route": view["route"]}) == (party, [])
        assert apply(party, EditParty(view)) == (party, [])
        for member, twin in zip(view["members"], again["members"], strict=True):
            assert twin["stats"] == member["stats"]
            assert do(party, {"type": "set-status", "member": member["id"], "status": member["status"]}) == (party, [])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_stock_drawn_equals_stock_lost(ruleset):
    for seed in SEEDS:
        for party, body, after, _ in journey(ruleset, "stock", seed):
            if body["type"] in ("advance", "consume", "remove-stock", "add-stock"):
                for was, line in zip(party.supplies.lines, after.supplies.lines, strict=False):
                    assert was.amount - line.amount == line.drawn - was.drawn
                    assert line.amount >= 0


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("sharing", ["even", "in-order", "own"])
def test_what_leaves_the_stock_is_what_members_took(ruleset, sharing):
    for seed in SEEDS:
        random = Random(seed)
        owners = [None, *MEMBERS]
        items = [{"item": "ration", "quantity": random.random(), "owner": random.choice(owners)} for _ in range(5)]
        stats = RULESETS[ruleset].stats_type.example
        members = [{"name": name, "stats": stats, "needs": {"food": random.random() * 2}} for name in MEMBERS]
        body = {"name": "T", "ruleset": ruleset, "members": members, "supplies": {"sharing": sharing, "items": items}}
        party, _ = do(read_party(body, seed=1), {"type": "advance", "hours": 1})
        intakes = [member.today.food for member in party.members]
        assert sum(line.drawn for line in party.supplies.lines) == sum(intake.taken for intake in intakes)
        assert all(intake.taken <= intake.need for intake in intakes)


@pytest.mark.parametrize("info", RULES_INFO, ids=lambda info: info.id)
def test_every_action_and_calculator_is_documented(info):
    for shape in (*info.actions, *info.calculators):
        assert shape.__doc__
        assert "example" in vars(shape)
