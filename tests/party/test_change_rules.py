"""Taking up other rules in the middle of a campaign."""

from itertools import product

import pytest

from tests.support.table import Table
from waterskin.party import forecast, pack, unpack
from waterskin.rules.refusal import Invalid, NotAllowed
from waterskin.rules.registry import RULESETS

ROUTE = {"legs": [{"name": "The road", "miles": 900}]}


def test_the_campaign_goes_on_and_hardship_starts_afresh():
    items = [{"item": "ration", "quantity": 30}]
    table = Table("dnd5e-2014", {"con": 14}, {"con": 8}, items=items, route=ROUTE, conditions={"water_at_hand": True})
    table.advance(2, hours=5)
    table.do("set-status", member="a", status={"exhaustion": 3})
    table.do("set-status", member="b", alive=False)
    before = table.view
    (told,) = table.do("change-rules", ruleset="Custom", options={"preset": "wwn"}, stats={"A": {"survive": 1}})
    after = table.view
    assert (told["type"], after["ruleset"], after["hour"], table.quantities) == ("party.changed", "custom", 53, [24])
    assert after["route"]["miles_done"] == before["route"]["miles_done"] > 0
    assert table.member()["stats"] == {"con": 14, "physical_save": 15, "wis_mod": 0, "survive": 1}
    assert (table.member()["severity"], table.member()["applied"]) == ("fine", {"exhaustion": 0, "strain": 0})
    assert not table.member("b")["alive"]
    table.advance(hours=19)
    assert table.quantities == [24], "today's food was already eaten"
    table.do("sync", members=[{"id": "a", "seen": {"exhaustion": 3}}])


@pytest.mark.parametrize(("old", "new"), list(product(RULESETS, RULESETS)))
def test_any_ruleset_can_follow_any_other_and_hardship_stays_within_a_game(old, new):
    table = Table(old, RULESETS[old].stats_type.example, conditions={"water_at_hand": True})
    table.advance(2, hours=3)
    before = table.status(), table.member()["applied"]
    table.do("change-rules", ruleset=new, stats={"a": RULESETS[new].stats_type.example})
    fresh = Table(new, table.member()["stats"], conditions={"water_at_hand": True})
    if old.partition("-20")[0] == new.partition("-20")[0]:
        assert (table.status(), table.member()["applied"]) == before
    else:
        assert (table.status(), set(table.member()["applied"].values()) - {0}) == (fresh.status(), set())
    table.advance(1)
    assert unpack(pack(table.party)) == table.party


def test_exhaustion_outlasts_a_change_of_edition():
    table = Table("dnd5e-2014", {"con": 14})
    table.do("set-status", member="a", status={"exhaustion": 3})
    (told,) = table.do("change-rules", ruleset="dnd5e-2024")
    assert (table.status()["exhaustion"], table.member()["applied"]) == (3, {"exhaustion": 3})
    assert "afresh" not in told["text"]


def test_a_house_rule_that_is_taken_up_again_keeps_a_renamed_track():
    def options(track):
        return {"rule": {"tracks": {track: {}}, "rules": [{"when": "thirsty", "change": {track: 1}}]}}

    table = Table("custom", {}, options=options("harm"))
    table.advance(2)
    table.do("change-rules", ruleset="custom", options=options("strain"))
    assert (table.status(), table.member()["applied"]) == ({"tracks": {"strain": 2}}, {"harm": 0, "strain": 2})


def test_what_the_new_rules_need_must_be_given():
    table = Table("none", {})
    with pytest.raises(Invalid, match=r"`stats.a.con_mod`"):
        table.do("change-rules", ruleset="pf2e", stats={"a": {"max_hp": 9}})
    with pytest.raises(Invalid, match=r"`ruleset`.*isn't known"):
        table.do("change-rules", ruleset="chess")
    with pytest.raises(NotAllowed, match="no member called z"):
        table.do("change-rules", ruleset="none", stats={"z": {}})


def test_an_action_of_the_old_rules_is_refused_in_a_batch_and_skipped_as_an_order():
    cast, change = {"type": "cast", "spell": "goodberry"}, {"type": "change-rules", "ruleset": "none"}
    table = Table("dnd5e-2014", {"con": 12}, routine=[{"do": cast}])
    with pytest.raises(NotAllowed, match="rules have changed"):
        table.do("batch", actions=[change, {"type": "forage", "member": "a"}])
    table.do("batch", actions=[change, {"type": "advance", "days": 2}])
    assert (len(table.told("order.skipped")), table.told("spell.cast")) == (1, [])
    with pytest.raises((Invalid, NotAllowed), match="change-rules"):
        table.do("set-routine", routine=[{"do": change}])


def test_a_forecast_follows_a_change_of_rules():
    rule = {"tracks": {"harm": {"fatal_at": 2}}, "rules": [{"when": "thirsty", "change": {"harm": "1d2"}}]}
    day, change = (
        {"type": "advance", "days": 2},
        {"type": "change-rules", "ruleset": "custom", "options": {"rule": rule}},
    )
    odds = forecast(Table("none", {}).party, {"steps": [day, change, day], "trials": 400}, seed=1)
    assert [each.all_alive for each in odds.days] == [1, 1, pytest.approx(0.5, abs=0.1), 0]
