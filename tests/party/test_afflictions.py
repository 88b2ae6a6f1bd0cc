"""Named afflictions, which have no rules of their own."""

import pytest

from tests.support.packs import AT_HAND, FED, MULE, A, B, line, seat, texts
from tests.support.table import Table
from waterskin.party.regrouping import merge, split
from waterskin.rules.refusal import NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_afflicted_member_is_not_well_until_cured(ruleset):
    table = Table(ruleset, getattr(RULESETS[ruleset].stats_type, "example", {}), conditions=AT_HAND)
    well = table.member()
    assert texts(table.do("afflict", member="A", name=" swamp  fever")) == ["A has an affliction: swamp fever."]
    ill = table.member()
    assert (ill["severity"], ill["summary"]) == ("mild", "Swamp fever.")
    assert ill["afflictions"] == [{"name": "swamp fever", "until_hour": None, "lasts": "until cured"}]
    assert table.do("afflict", member="a", name="Swamp Fever") == []
    assert texts(table.do("cure", member="a", name="SWAMP FEVER")) == ["A is cured of an affliction: swamp fever."]
    assert table.member() == well


def test_an_affliction_passes_in_its_hour_and_is_in_the_days_report_until_then():
    table = seat()
    table.advance(hours=5)
    table.do("afflict", member="a", name="Fever", days=1.5)
    table.advance(3)
    assert [(each["hour"], each["text"]) for each in table.told("member.cured")] == [
        (41, "A recovers from an affliction: Fever.")
    ]
    assert [len(each["data"]["unwell"]) for each in table.told("day.ended")] == [1, 0, 0]


def test_what_cannot_be_done_is_refused():
    table = seat()
    for number in range(50):
        table.do("afflict", member="a", name=f"Curse {number}")
    with pytest.raises(TooMuch, match="at most 50"):
        table.do("afflict", member="a", name="Fever")
    with pytest.raises(NotAllowed, match=r"B has no affliction called Fever\. They have none"):
        table.do("cure", member="b", name="Fever")
    table.do("set-status", member="b", alive=False)
    with pytest.raises(NotAllowed, match="B is dead"):
        table.do("afflict", member="b", name="Fever")


def test_tainted_water_afflicts_people_who_then_save_no_more_until_it_has_passed():
    foul = line("water", 99, unit="gallon", tainted={"dc": 99, "text": "Cramps", "days": 2})
    table = seat(foul, members=[A, MULE], conditions=FED)
    table.advance(1)
    assert table.member()["afflictions"] == [{"name": "Cramps", "until_hour": 48, "lasts": "24 hours left"}]
    table.advance(2)
    assert [(each["hour"], each["member"]) for each in table.told("member.sickened")] == [(1, "a"), (49, "a")]
    assert not table.told("member.resisted")


def test_an_affliction_keeps_its_time_left_when_clocks_are_merged():
    table = seat(members=[A, B])
    table.do("afflict", member="b", name="Fever", days=2)
    (table.party, _), (gone, _) = split(table.party, {"members": ["b"]}, seed=1)
    table.advance(5)
    (table.party, _), _ = merge(table.party, gone, {"clocks": "ignore"})
    assert table.member("b")["afflictions"] == [{"name": "Fever", "until_hour": 7 * 24, "lasts": "2 days left"}]


@pytest.mark.parametrize(("hours", "lasts"), [(1, "1 hour"), (47, "47 hours"), (59, "2 days"), (60, "3 days")])
def test_time_left_is_in_hours_below_two_days_and_then_to_the_nearest_day(hours, lasts):
    table = seat()
    table.do("afflict", member="a", name="Fever", days=hours / 24)
    assert table.member()["afflictions"][0]["lasts"] == f"{lasts} left"
