"""What fits the published schemas is played, or refused for the rules' own reasons, and leaves a party that loads."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from tests.support.extremes import MEMBERS, extreme_body
from tests.support.house import extreme_rule
from tests.support.table import Table, calculate
from waterskin.party import merge, pack, read_action, split, unpack
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULES_INFO, RULESETS, SUPPLIES
from waterskin.rules.rulesets.custom.sheet import HouseStats, HouseStatus
from waterskin.rules.supplies.stock.shapes import NewLine

TRIES = 20  # to find a body that the rules allow
CALCULATORS = [(info.id, shape) for info in RULES_INFO for shape in info.calculators]


def fitting(shape, random):
    """No schema can say that the parts of a house rule name one another, so those are made whole."""
    if "rule" in shape.__struct_fields__:
        return {"rule": extreme_rule(random)}
    if shape is HouseStatus:
        return {"tracks": {"harm": random.choice([0, 1, 10**6]), "fear": random.choice([0, 10**6])}}
    if shape is HouseStats:
        return {"con": random.choice([-(10**6), 0, 10**6]), "luck": random.choice([1e-9, -999_999.999])}
    return extreme_body(shape, random)


@pytest.mark.parametrize(("info", "shape"), CALCULATORS, ids=[shape.__name__ for _, shape in CALCULATORS])
def test_a_calculator_answers_whatever_fits_its_schema(info, shape):
    random, answers = Random(1), []
    for _ in range(40):
        with suppress(NotAllowed):
            answers.append(calculate(info, shape.calculator, **fitting(shape, random)))
    assert len(answers) >= 5


def extreme_supplies(kind, random):
    supplies = extreme_body(kind.setup_type, random)
    if kind is SUPPLIES["stock"]:  # its actions need lines to name
        supplies["items"] = [extreme_body(NewLine, random) | {"id": each} for each in MEMBERS]
        supplies["items"].append({"item": "water", "quantity": 0, "unit": "barrel", "capacity": 10**9})
    return supplies


def extreme_table(rules, kind, random):
    while True:
        with suppress(NotAllowed):
            return Table(
                rules.info.id,
                *(fitting(rules.stats_type, random) for _ in MEMBERS),
                options=fitting(rules.options_type, random),
                supplies=extreme_supplies(kind, random),
                conditions={"temperature_f": random.choice([-238, 65, 302]), "exposed": random.random() < 0.3},
            )


@pytest.mark.parametrize(("rules", "kind"), list(product(RULESETS.values(), SUPPLIES.values())))
def test_a_party_at_the_extremes_plays_on_and_can_be_loaded(rules, kind):
    actions = [*rules.info.actions, *kind.info.actions]
    played = set()
    for seed in range(10):
        random = Random(seed)
        table = extreme_table(rules, kind, random)
        for member in MEMBERS:
            table.do("set-status", member=member, status=fitting(rules.status_type, random))
            table.do("set-status", member=member, alive=True)
            assert table.member(member)["alive"]
        for shape in random.sample(actions, len(actions)):
            for _ in range(TRIES):
                with suppress(NotAllowed, TooMuch):
                    table.play(read_action(table.party, extreme_body(shape, random)))
                    played.add(shape)
                    break
        table.advance(2)
        (kept, _), (new, _) = split(table.party, {"members": ["a"]}, seed=2)
        (table.party, _), _ = merge(kept, new)
        assert unpack(pack(table.party)) == table.party
        for member in table.view["members"]:
            assert table.do("set-status", member=member["id"], status=member["status"]) == []
    assert played == set(actions)
