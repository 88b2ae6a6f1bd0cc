"""One who needs nothing takes nobody's share, an animal's hunger isn't the people's, and order is no rule."""

from random import Random

import pytest

from tests.support.fortunes import days_lived, some_plain_body
from tests.support.parties import every_pair
from waterskin.party import read_party, show
from waterskin.rules.amounts import CRUMB

# It rests, so that it sets nobody's pace.
BYSTANDER = {"name": "Extra", "animal": True, "conditions": {"activity": "rest"}}


def assert_alike(body, other, seed):
    for day, ((_, one), (_, two)) in enumerate(zip(days_lived(body, seed), days_lived(other, seed), strict=False)):
        for member, had in one.items():
            assert two[member] == pytest.approx(had, abs=CRUMB), (seed, day, member, other)


def joined_by(extra, body, random):
    members = list(body["members"])
    members.insert(random.randint(0, len(members)), BYSTANDER | {"stats": members[0]["stats"]} | extra)
    return body | {"members": members}


@every_pair
def test_one_who_needs_nothing_takes_nobodys_share(ruleset, kind):
    for seed in range(5):
        random = Random(f"{ruleset} {kind} {seed}")
        body = some_plain_body(ruleset, kind, random)
        assert_alike(body, joined_by({"needs": {"food": 0, "water": 0}}, body, random), seed)


@every_pair
def test_a_hungry_mule_is_not_the_peoples_hunger(ruleset, kind):
    for seed in range(5):
        random = Random(f"{ruleset} {kind} {seed}")
        body = some_plain_body(ruleset, kind, random)
        body["members"] = [each | {"grazes": False} for each in body["members"]]
        with_mule = joined_by({"grazes": True, "needs": {"food": 4, "water": 0}}, body, random)
        without, with_it = (show(read_party(each, seed=seed)).supplies.food_days for each in (body, with_mule))
        assert with_it == without
        # A point or a shared die stands for the mule's feed too, so only a stock keeps the two wholly apart.
        if kind == "stock":
            assert_alike(body, with_mule, seed)


@every_pair
def test_the_order_of_the_members_changes_nothing(ruleset, kind):
    for seed in range(5):
        body = some_plain_body(ruleset, kind, Random(f"{ruleset} {kind} {seed}"))
        if body["supplies"].get("sharing") == "in-order":
            body["supplies"]["sharing"] = "even"
        assert_alike(body, body | {"members": body["members"][::-1]}, seed)
