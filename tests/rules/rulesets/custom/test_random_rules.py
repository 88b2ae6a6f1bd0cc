"""The properties that every ruleset has, under seeded random house rules and under each preset."""

import json
from contextlib import suppress
from random import Random

import pytest

from tests.support.house import some_rule
from tests.support.parties import MEMBERS, do, some_action, some_conditions, unnumbered
from tests.support.table import calculate, plain
from waterskin.party import apply, export_party, import_party, pack, read_party, show, unpack
from waterskin.party.edits import EditParty
from waterskin.party.event_types import EVENT_TYPES
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.custom.presets import PRESET_IDS


def journey(options, random):
    members = [{"name": name, "needs": {"food": random.choice([0, 1, 1, 2])}} for name in MEMBERS]
    items = [{"item": "ration", "quantity": random.randrange(9)}, {"item": "water", "quantity": random.randrange(99)}]
    body = {"name": "Test", "ruleset": "custom", "options": options, "members": members, "supplies": {"items": items}}
    party = read_party(body | {"conditions": some_conditions(random)}, seed=random.randrange(2**53))
    for _ in range(12):
        if (action := some_action(party, random))["type"] != "change-rules":
            with suppress(NotAllowed):
                after, events = do(party, action)
                yield party, action, after, events
                party = after


@pytest.mark.parametrize("case", [*range(40), *PRESET_IDS])
def test_a_rule_plays_the_same_however_time_is_cut_and_leaves_a_party_that_loads(case):
    random = Random(case)
    options = {"preset": case} if case in PRESET_IDS else {"rule": some_rule(random)}
    for party, action, after, events in journey(options, random):
        assert unpack(pack(after)) == after
        assert all(event.type in EVENT_TYPES and event.text.endswith(".") for event in events)
        if action["type"] == "advance":
            hours = [{"type": "advance", "hours": 1}] * (after.hour - party.hour)
            stepped, told = do(party, {"type": "batch", "actions": hours})
            assert (stepped, unnumbered(told)) == (after, unnumbered(events))
    view = plain(show(after))
    assert all(
        text.endswith(".") for text in calculate("custom", "describe", rule=view["options"]["rule"])["sentences"]
    )
    assert apply(after, EditParty(data={"options": view["options"]})) == (after, [])
    week = {"type": "advance", "days": 7}
    assert do(import_party(json.loads(json.dumps(export_party(after)))), week) == do(after, week)
    for member in view["members"]:
        assert member["applied"] == member["status"]["tracks"]
        assert do(after, {"type": "set-status", "member": member["id"], "status": member["status"]}) == (after, [])
        revived, _ = do(after, {"type": "set-status", "member": member["id"], "alive": True})
        assert next(each for each in revived.members if each.id == member["id"]).alive
