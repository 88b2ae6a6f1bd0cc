"""What must hold for a stock with gear, containers, rain, taint and animals. The journeys are random, and seeded."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from tests.support.table import plain
from waterskin.party import apply, pack, read_action, read_party, unpack
from waterskin.party.regrouping import merge, split
from waterskin.rules.amounts import ONE
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESETS

MEMBERS = ["ayla", "bren", "mule"]
BURN_HOURS = {"torch": 1, "candle": 1, "lamp-oil": 6}
CONDITIONS = {
    "water_at_hand": [True, False, False],
    "rain_in": [0, 0.3, 5],
    "temperature_f": [20, 65, 105],
    "terrain": ["lush", "sparse", "barren"],
    "water_ration": [0.5, 1],
}
every_journey = pytest.mark.parametrize("ruleset", ["none", "dnd5e-2014", "harn"])
SEEDS = range(12)


def some_line(random):
    item = random.choice([*BURN_HOURS, "water", "water", "water", "ration", "ale", "beef", "fodder", "rain-catcher"])
    line = {"item": item, "quantity": round(random.uniform(0, 30), 1), "owner": random.choice([None, None, *MEMBERS])}
    if item == "water":
        line["unit"] = random.choice(["waterskin", "litre", "quart"])
        line["capacity"] = random.choice([None, 30, 41.5])
        line["tainted"] = random.choice([None, None, {"dc": 11}])
    if item in BURN_HOURS:
        line |= {"lit": min(random.choice([0, 1, 3]), int(line["quantity"])), "relight": True}
    return line | {"slots": random.choice([None, 0.2])}


def some_conditions(random):
    return {name: random.choice(CONDITIONS[name]) for name in random.sample(list(CONDITIONS), 3)}


def some_action(party, random):
    line, quantity = random.choice(party.supplies.lines).id, random.choice([0.3, 1, 4])
    to, member = random.choice([None, *MEMBERS]), random.choice(MEMBERS)
    return random.choice(
        [
            {"type": "advance", "hours": random.randrange(1, 12)},
            {"type": "advance", "hours": random.randrange(1, 50)},
            {"type": "set-conditions", "conditions": some_conditions(random), "member": random.choice([None, to])},
            {"type": "give", "id": line, "quantity": random.choice([None, quantity]), "to": to},
            {"type": "use-stock", "id": line, "quantity": quantity, "each_member": random.random() < 0.3},
            {"type": "consume", "id": line, "quantity": quantity, "member": member},
            {"type": "light", "id": line, "lit": random.randrange(3)},
            {"type": "add-stock", "items": [{"id": line, "quantity": 5 * quantity}]},
            {"type": "add-stock", "items": [some_line(random)], "top_up": True},
            {"type": "refill"},
            {"type": "cast", "spell": "create-water"},
        ]
    )


def do(party, body):
    return apply(party, read_action(party, body))


@cache
def journey(ruleset, seed):
    """(before, action, after, events) for each action that the rules allow."""
    random = Random(f"{ruleset} {seed}")
    limits = random.choice([{}, {"carries_lb": 60}, {"carries_lb": 140}, {"carries_slots": 6}])
    stats = RULESETS[ruleset].stats_type.example
    members = [{"name": name, "stats": stats, "grazes": name == "mule", **limits} for name in MEMBERS]
    supplies = {"items": [some_line(random) for _ in range(9)], "sharing": random.choice(["even", "in-order", "own"])}
    body = {"name": "T", "ruleset": ruleset, "members": members, "supplies": supplies}
    party, steps = read_party(body | {"conditions": some_conditions(random)}, seed=seed), []
    for _ in range(24):
        action = some_action(party, random)
        try:
            steps.append((party, action, *do(party, action)))
        except NotAllowed:
            continue
        party = steps[-1][2]
    return steps


def amounts(party):
    return Counter({line.id: line.amount / ONE for line in party.supplies.lines})


def told_changes(events):
    changes = Counter()
    for event in events:
        data = event.data
        if event.type == "stock.added":
            changes[data["id"]] += data["quantity"]
        elif event.type in ("stock.used", "stock.consumed", "stock.spoiled", "stock.given"):
            changes[data["id"]] -= data["quantity"]
        if event.type == "stock.given":
            changes[data["to_id"]] += data["quantity"]
        for filled in data["lines"] if event.type == "stock.filled" else ():
            changes[filled["id"]] += filled["quantity"]
    return changes


@every_journey
def test_nothing_is_made_or_lost_but_as_an_event_says_or_by_eating_and_burning(ruleset):
    for seed in SEEDS:
        for party, action, after, events in journey(ruleset, seed):
            told, was = told_changes(events), {line.id: line for line in party.supplies.lines}
            for line in after.supplies.lines:
                untold = line.amount / ONE - amounts(party)[line.id] - told[line.id]
                if old := was.get(line.id):
                    assert old.amount - line.amount == line.drawn - old.drawn
                if old and old.lit:
                    burnt = (after.hour - party.hour) * old.lit / BURN_HOURS[line.goods.item]
                    assert untold == pytest.approx(-min(burnt, old.amount / ONE), abs=1e-4)
                elif action["type"] == "advance" and line.goods.item not in (*BURN_HOURS, "rain-catcher"):
                    assert untold < 1e-4
                else:
                    assert untold == pytest.approx(0, abs=1e-4)


@every_journey
def test_all_that_burns_is_told_by_the_days_end(ruleset):
    burnt = 0
    for seed in SEEDS:
        for party, action, after, events in journey(ruleset, seed):
            if action["type"] == "advance":
                for was, now in zip(party.supplies.lines, after.supplies.lines, strict=False):
                    told = [each.data for each in events if each.type == "stock.burned" and each.data["id"] == was.id]
                    gone = (was.amount - now.amount) * bool(was.lit) + was.burned_today - now.burned_today
                    assert sum(data["quantity"] for data in told) == pytest.approx(gone / ONE, abs=1e-4)
                    burnt += len(told)
    assert burnt


def test_all_that_is_conjured_is_drunk_stored_or_spilled():
    casts = [events for seed in SEEDS for _, action, _, events in journey("dnd5e-2014", seed) if "spell" in action]
    shared = [events for events in casts if not any(event.type == "stock.added" for event in events)]
    assert shared
    for events in shared:
        assert sum(each.data.get("pints", 0) + each.data.get("drunk", 0) for each in events) == pytest.approx(80)


@every_journey
def test_no_container_holds_more_than_it_can_and_giving_makes_none(ruleset):
    for seed in SEEDS:
        for party, action, after, _ in journey(ruleset, seed):
            assert all(line.capacity is None or line.amount <= line.capacity for line in after.supplies.lines)
            assert all(line.lots or not line.lit for line in after.supplies.lines)
            assert unpack(pack(after)) == after
            if action["type"] != "add-stock":
                assert room_in(after) == room_in(party)


def room_in(*parties):
    return sum(line.capacity or 0 for party in parties for line in party.supplies.lines)


@every_journey
def test_how_time_is_cut_up_does_not_matter(ruleset):
    for seed in SEEDS:
        for party, action, after, events in journey(ruleset, seed):
            if action["type"] == "advance":
                hours = [{"type": "advance", "hours": 1}] * action["hours"]
                stepped, told = do(party, {"type": "batch", "actions": hours})
                assert plain(told) == plain(events), seed
                assert stepped == after, seed


@every_journey
def test_a_split_and_a_merge_keep_every_drop_and_container(ruleset):
    for seed in SEEDS:
        random, party = Random(seed), journey(ruleset, seed)[-1][2]
        lines = random.sample(party.supplies.lines, 5)
        items = [{"id": each.id, "quantity": random.choice([None, each.amount // ONE // 2])} for each in lines]
        (kept, _), (gone, _) = split(party, {"members": random.sample(MEMBERS, 2), "supplies": {"items": items}}, 1)
        (joined, _), _ = merge(kept, gone)
        assert room_in(kept, gone) == room_in(joined) == room_in(party)
        assert amounts(joined).total() == pytest.approx(amounts(party).total())
        for line in (*kept.supplies.lines, *gone.supplies.lines, *joined.supplies.lines):
            assert line.capacity is None or line.amount <= line.capacity
