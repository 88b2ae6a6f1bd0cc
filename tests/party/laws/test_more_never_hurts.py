"""Another ration, container, tent or animal's feed leaves nobody worse off.

Weight and orders that test the supplies are the law's own exceptions, so these parties have neither.
"""

from random import Random

import pytest

from tests.support.fortunes import days_lived, some_plain_body
from waterskin.rules.amounts import CRUMB
from waterskin.rules.registry import RULESETS

NOURISHING = ("ale", "milk-cow")
MORE = [
    {"item": "ration", "quantity": 3},
    {"item": "ration", "quantity": 2, "keeps_days": 1},
    {"item": "ration", "quantity": 2, "owner": "bren"},
    {"item": "ration", "quantity": 2, "for": ["cora"]},
    {"item": "fodder", "quantity": 2},
    {"item": "water", "unit": "gallon", "quantity": 2},
    {"item": "water", "unit": "waterskin", "quantity": 1},
    {"item": "water", "unit": "barrel", "quantity": 0, "capacity": 1},
    {"item": "rain-catcher", "quantity": 1},
    {"item": "tent", "quantity": 1},
    {"item": "bedroll", "quantity": 1},
    {"item": "firewood", "quantity": 2},
    {"item": "winter-clothes", "quantity": 1},
]


def assert_nobody_has_less(body, richer, seed):
    """It goes by what each has had so far, until somebody's death in either party changes how many share."""
    days = zip(days_lived(body, seed), days_lived(richer, seed), strict=False)
    for day, ((leg, poor), (richer_leg, rich)) in enumerate(days):
        if richer_leg != leg:
            return  # The better fed have marched faster, and may have come to harsher land.
        for member, had in poor.items():
            gains = [more - less for more, less in zip(rich[member], had, strict=True)]
            assert min(gains) >= -CRUMB, (seed, day, member, richer)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_one_more_line_leaves_nobody_with_less(ruleset):
    for seed in range(3 * len(MORE)):
        random = Random(f"{ruleset} {seed}")
        body = some_plain_body(ruleset, "stock", random)
        more = MORE[seed % len(MORE)]
        if more["item"] not in ("ration", "fodder"):
            # Ale is kept for thirst, so more water rightly puts off its calories to a later day.
            body["supplies"]["items"] = [
                each for each in body["supplies"]["items"] if each.get("item") not in NOURISHING
            ]
        # It goes last, as it does in play. Found water fills containers in order, and some of those have owners.
        items = [*body["supplies"]["items"], more]
        assert_nobody_has_less(body, body | {"supplies": body["supplies"] | {"items": items}}, seed)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_one_more_point_leaves_nobody_with_less(ruleset):
    for seed in range(4):
        body = some_plain_body(ruleset, "ration-points", Random(f"{ruleset} {seed}"))
        more = body["supplies"] | {"points": body["supplies"]["points"] + 1}
        assert_nobody_has_less(body, body | {"supplies": more}, seed)
