"""The same words give the same thing in a new party, in Add supplies, in a pasted list and on a tabletop's sheet.

The API and MCP hand these bodies on as they are.
"""

from random import Random

import pytest

from tests.support.parties import do, some_newcomer
from tests.support.table import Table, calculate, plain
from waterskin.party import PutMember, apply, read_party, show
from waterskin.rules.registry import RULESETS
from waterskin.rules.supplies.stock.catalogue import CATALOGUE, USUAL_NAMES

NAMES = [*(item.name for item in CATALOGUE.values() if item.id != "gear"), *USUAL_NAMES.keys() - {"Equipment"}]
EVERYDAY = ["Waterskin", "Water", "Torches", "Rations", "Oil", "Lantern", "Tent", "Barrel of water", "Candle"]
MEASURED = ["Rations (1 week)", "Oil (1 pint)", "Water (2 gallons)", "3 empty waterskins", "Wine (2 pints)"]
WAYS_TO_COUNT = ["{}", "{}", "{} (3)", "4 {}", "{} x2"]
# These say where a line came from, and what it was called there.
OF_THE_DOOR = ("id", "name", "label", "drawn")


def some_things(random):
    """Words and how many of them, with no item twice, since like lines are joined at some doors by design."""
    names = [*random.sample(EVERYDAY, 3), *random.sample(sorted(NAMES), 2)]
    names = [random.choice(WAYS_TO_COUNT).format(name) for name in names] + [random.choice(MEASURED)]
    names = [random.choice([str.lower, str.upper, str])(name) for name in random.sample(names, len(names))]
    readings = calculate("stock", "read", names=names)["names"]
    assert [each["typed"] for each in readings if not each["known"]] == []
    once = {each["line"]["item"]: each for each in readings}.values()
    return [(each, random.choice([1, 2, 7]), random.choice([None, "a"])) for each in once]


def through_each_door(things, seat):
    by_name = [{"name": each["typed"], "quantity": count, "owner": owner} for each, count, owner in things]
    by_item = [{"item": each["typed"], "quantity": count, "owner": owner} for each, count, owner in things]
    pasted = [each["line"] | {"owner": owner} for each, count, owner in things for _ in range(count)]
    one_by_one = [each | {"quantity": 1} for each in by_name for _ in range(each["quantity"])]
    yield "a new party", seat(by_name)
    yield "a new party, by item", seat(by_item)
    yield "a party that was read and sent back", seat(seat(by_name).supplies["items"])
    for door, action in {
        "add-stock": {"type": "add-stock", "items": by_name},
        "Add supplies": {"type": "add-stock", "items": by_item, "top_up": True},
        "a pasted list": {"type": "add-stock", "items": pasted, "top_up": True},
        "one at a time": {"type": "add-stock", "items": one_by_one, "top_up": True},
        "a sheet": {"type": "sync", "lines": [each | {"id": f"s{n}"} for n, each in enumerate(by_name)]},
    }.items():
        table = seat([])
        table.do(action.pop("type"), **action)
        yield door, table


def as_it_stands(table):
    view = table.view
    for line in view["supplies"]["items"]:
        for name in OF_THE_DOOR:
            del line[name]
    return view["supplies"], view["load"], view["members"]


def play(table):
    """What a line is shows in what becomes of it. Returns the party after each step."""
    stages = [as_it_stands(table)]
    for line in table.supplies["items"]:
        if line["burn_hours"] and line["item"] not in ("lantern", "lamp"):
            table.do("light", id=line["id"])
    for conditions in ({}, {"water_at_hand": True}):
        table.set(**conditions)
        table.advance(2)
        stages.append(as_it_stands(table))
    return stages


@pytest.mark.parametrize("ruleset", ["none", "dnd5e-2024", "pf2e", "harn"])
def test_the_same_words_give_the_same_supplies(ruleset):
    def seat(items):
        return Table(ruleset, RULESETS[ruleset].stats_type.example, items=items)

    for seed in range(6):
        things = some_things(Random(f"{ruleset} {seed}"))
        (_, first), *others = [(door, play(table)) for door, table in through_each_door(things, seat)]
        for door, stages in others:
            assert stages == first, (door, [each["typed"] for each, *_ in things])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_same_words_give_the_same_member(ruleset):
    for seed in range(8):
        member = some_newcomer(ruleset, Random(f"{ruleset} {seed}"))
        body = {"name": "Test", "ruleset": ruleset, "members": [{"name": "Ayla", "kind": "person"}]}
        from_the_start = read_party(body | {"members": [*body["members"], member]}, seed=1)
        added, _ = do(read_party(body, seed=1), {"type": "add-member", "member": member})
        put, _ = apply(read_party(body, seed=1), PutMember(from_the_start.members[1].id, member))
        week = {"type": "advance", "days": 7}
        first, *others = [plain(show(do(party, week)[0])) for party in (from_the_start, added, put)]
        assert others == [first, first], member
