"""A game played with every cache and hint turned off is the same game."""

import pytest
from msgspec import structs

from tests.support.parties import every_pair, journey, unnumbered
from waterskin.party import read_action, read_party, show
from waterskin.party.engine import apply_in_place
from waterskin.party.uncached import apply_uncached
from waterskin.rules.amounts import ONE
from waterskin.rules.registry import RULESETS
from waterskin.rules.seam.party_rule import PartyRule

HOOKS = ["begin_hour", "pass_hours", "end_day", "start_day"]


@every_pair
def test_a_game_without_caches_is_the_same_game(ruleset, kind, monkeypatch):
    steps = [step for seed in range(8) for step in journey(ruleset, kind, seed)]
    # This is a short cut of the ruleset's own, which the scene knows nothing of.
    monkeypatch.setattr(RULESETS["dragon107"], "_thrives", lambda rules, member: False)
    for party, body, after, events in steps:
        assert apply_uncached(party, read_action(party, body)) == (after, events), body


def tire(member):
    member.body.exhaustion += 1


def double_appetite(member):
    member.needs.food = 2


def grow(member):
    member.stats = structs.replace(member.stats, size="large")


def ration(member):
    member.conditions.lasting["water_ration"] = 0


def party_with_rule(hook, change):
    """A rule whose author knows nothing of caches. It changes a member once, as the first day ends."""

    def act(self, *args):
        if args[-1].hour == 24 and not self.done:
            self.done = True
            change(args[-1].members[0])

    rule = type("Meddling", (PartyRule,), {"__annotations__": {"done": bool}, "done": False, hook: act})()
    items = [{"item": "ration", "quantity": 100}, {"item": "water", "quantity": 100, "unit": "gallon"}]
    body = {"name": "T", "ruleset": "dnd5e-2014", "members": [{"name": "Ayla", "stats": {"con": 10}}]}
    party = read_party(body | {"supplies": {"items": items}}, seed=1)
    party.party_rules.append(rule)
    return party


def play(party, *days):
    return [
        each for count in days for each in apply_in_place(party, read_action(party, {"type": "advance", "days": count}))
    ]


@pytest.mark.parametrize("change", [tire, double_appetite, grow, ration])
@pytest.mark.parametrize("hook", HOOKS)
def test_a_rule_may_change_a_member_in_any_hook(hook, change):
    at_once, day_by_day = party_with_rule(hook, change), party_with_rule(hook, change)
    assert unnumbered(play(at_once, 5)) == unnumbered(play(day_by_day, 1, 1, 1, 1, 1))
    assert (at_once.members, at_once.supplies) == (day_by_day.members, day_by_day.supplies)
    if change is tire:
        assert show(at_once).members[0].summary == "Well."  # A long rest takes the level away.
    if change is double_appetite:
        assert at_once.supplies.lines[0].drawn == (1 + 4 * 2) * ONE


def test_a_rule_may_interrupt_the_clock():
    class Ambush(PartyRule):
        def quiet_hours(self, scene):
            return max(30 - scene.hour, 1)

        def pass_hours(self, hours, scene):
            scene.interrupted = scene.hour == 30

    party = read_party({"name": "T", "ruleset": "none"}, seed=1)
    party.party_rules.append(Ambush())
    play(party, 5)
    assert party.hour == 30
    play(party, 1)
    assert party.hour == 54
