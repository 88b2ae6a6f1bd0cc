"""Ordinary people and common animals, whose figures are filled in."""

import pytest

from tests.support.table import Table
from waterskin.party.edits import PatchMember, PutMember
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.registry import RULESETS

ONE_OF_EACH = [{"name": kind, "kind": kind} for kind in KINDS]
AT_HAND = {"food_at_hand": True, "water_at_hand": True}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_animals_have_their_appetite_and_load_and_bear_the_cold(ruleset):
    options = {"preset": "d20"} if ruleset == "custom" else {}
    cold = AT_HAND | {"temperature_f": -10, "exposed": True}
    table = Table(ruleset, members=ONE_OF_EACH, options=options, conditions=cold)
    assert table.member("horse")["today"]["water"]["need"] >= 2 * table.member("person")["today"]["water"]["need"]
    limits = {each["id"]: each["limit"] for each in table.view["load"]["members"]}
    assert [limits[kind] for kind in ("mule", "horse", "pony", "ox", "dog")] == [420, 480, 225, 540, 195]
    assert [each["id"] for each in table.view["members"] if not each["grazes"]] == ["person", "dog", "cat"]
    assert table.member("cat")["today"]["water"]["need"] <= table.member("person")["today"]["water"]["need"] / 3
    table.advance(days=2)
    assert {each["severity"] for each in table.view["members"] if each["animal"]} == {"fine"}


def test_only_a_camel_bears_the_heat():
    table = Table("dnd5e-2024", members=ONE_OF_EACH, conditions={"temperature_f": 110, "exposed": True})
    assert {event["member"] for event in table.advance(hours=2) if event["rolls"]} == set(KINDS) - {"camel"}


def test_what_is_given_wins_and_ends_being_ordinary():
    table = Table("dnd5e-2024", members=[{"name": "Old Tom", "id": "a", "kind": "mule", "carries_lb": 100}])
    assert (table.member()["carries_lb"], table.member()["ordinary"]) == (100, True)
    assert table.play(PutMember("a", table.member())) == []
    table.play(PatchMember("a", {"stats": {"con": 8}}))
    assert (table.member()["stats"]["str"], table.member()["ordinary"]) == (14, False)


def test_a_horse_keeps_a_horses_appetite_under_other_rules():
    table = Table("none", members=[{"name": "A", "kind": "horse"}])
    table.do("change-rules", ruleset="dnd5e-2024")
    water = table.member()["today"]["water"]
    assert (water["need"], water["unit"]) == (4, "gallon")


def test_one_without_strength_leaves_the_party_its_limit():
    table = Table("dnd5e-2024", {"con": 10, "str": 12}, {"con": 10})
    assert table.view["load"]["limit"] == 12 * 15 + 150
    events = table.do("add-stock", items=[{"name": "Oats", "quantity": 34}])
    assert table.supplies["items"][0]["item"] == "fodder"
    assert events[-1]["text"].endswith("can manage 330 pounds. That allows an ordinary person's 150 pounds for B.")
