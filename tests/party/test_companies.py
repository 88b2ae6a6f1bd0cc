"""A crew is many members, spoken of as one."""

import pytest

from tests.support.table import Table
from waterskin.party import apply, read_action
from waterskin.party.edits import PatchMember, PutMember, RemoveMember
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS
from waterskin.service.webhooks.discord import report

SAILORS = {"name": "Sailors", "count": 40, "kind": "person"}


def crew_with_twelve_dry():
    """A day without water gives a level of exhaustion, with no roll."""
    dry = SAILORS | {"count": 12, "conditions": {"water_at_hand": False}}
    members = [{"name": "Ayla", "kind": "person"}, dry, SAILORS | {"count": 28}]
    return Table("dnd5e-2024", members=members, conditions={"food_at_hand": True, "water_at_hand": True})


def loud(events):
    return [event["text"] for event in events if not event["quiet"]]


def test_a_company_has_one_card_and_shares_a_line():
    table = crew_with_twelve_dry()
    events = table.advance(days=1)
    assert "There isn't enough water: 12 of 40 sailors go short." in loud(events)
    shared, *own = (event for event in events if event["type"] == "exhaustion.gained")
    assert loud([*own, shared]) == ["12 of 40 sailors gain 1 level of exhaustion from thirst, and have 1."]
    assert [event["member"] for event in own] == shared["data"]["members"] == [f"sailor-{n}" for n in range(1, 13)]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    (card,) = table.view["companies"]
    assert card["text"] == "40 sailors: 28 well, 12 tired"
    assert card["details"] == [f"12 of them: {table.member('sailor-1')['summary']}"]


def test_a_shared_line_gives_a_range_where_numbers_differ():
    table = Table("dnd5e-2014", members=[SAILORS | {"count": 3}], conditions={"food_at_hand": True})
    table.do("set-status", member="sailor-1", status={"exhaustion": 1})
    # One who is exhausted already takes two levels from a dry day.
    assert "All 3 sailors gain 1\N{EN DASH}2 levels of exhaustion from thirst, and have 1\N{EN DASH}3." in loud(
        table.advance(days=1)
    )


def test_discord_names_no_single_sailor():
    party = crew_with_twelve_dry().party
    content = report("The Gull", apply(party, read_action(party, {"type": "advance", "days": 1}))[1])["content"]
    assert "12 of 40 sailors gain 1 level of exhaustion" in content
    assert "12 of 40 sailors (mild)" in content
    assert "Sailor " not in content


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_crew_fares_as_so_many_members_would_and_however_time_is_cut(ruleset):
    cold = {"temperature_f": -5, "exposed": True}
    crew, by_day = (Table(ruleset, members=[SAILORS | {"count": 8}], conditions=cold) for _ in range(2))
    apart = Table(ruleset, members=[{"name": f"Sailor {n}", "kind": "person"} for n in range(1, 9)], conditions=cold)
    together, singly = crew.advance(days=4), apart.advance(days=4)
    assert [each["status"] for each in crew.view["members"]] == [each["status"] for each in apart.view["members"]]
    own_words = [each["text"].partition(" The same goes for ")[0] for each in singly if each["member"]]
    assert [each["text"] for each in together if each["member"]] == own_words
    assert len(loud(together)) <= len(loud(singly))
    assert len(loud(together)) < len(singly)
    assert len("".join(loud(together))) < len("".join(loud(singly)))
    assert loud(together) == loud([event for _ in range(16) for event in by_day.advance(hours=6)])


def test_a_company_is_edited_and_removed_together_or_one_at_a_time():
    table = crew_with_twelve_dry()
    events = table.play(PatchMember("sailor-3", {"stats": {"con": 14}, "whole_company": True}))
    assert loud(events) == ["The details of 40 sailors are changed."]
    table.play(PatchMember("sailor-1", {"stats": {"con": 8}}))
    assert [each["stats"]["con"] for each in table.view["members"]] == [10, 8, *[14] * 39]
    with pytest.raises(NotAllowed, match="one member's"):
        table.play(PatchMember("sailor-1", {"name": "Bo", "whole_company": True}))
    assert loud(table.play(RemoveMember("sailor-9", whole_company=True))) == ["40 sailors leave the party."]
    assert [each["name"] for each in table.view["members"]] == ["Ayla"]


def test_more_join_a_company_up_to_the_partys_limit():
    table = crew_with_twelve_dry()
    assert loud(table.play(PutMember("more", SAILORS | {"count": 2}))) == ["2 sailors join the party."]
    assert table.view["members"][-1]["name"] == "Sailor 42"
    with pytest.raises(TooMuch):
        table.play(PutMember("too-many", SAILORS | {"count": 458}))
