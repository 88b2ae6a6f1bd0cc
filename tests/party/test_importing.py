"""An export that was edited on the way is refused at once, and not on some later day."""

import pytest

from tests.support.table import Table
from waterskin.party import export_party, import_party
from waterskin.rules.refusal import Invalid

SHELTER = {"type": "set-conditions", "conditions": {"exposed": False}}


@pytest.mark.parametrize("key", ["do", "else"])
@pytest.mark.parametrize(
    "damaged",
    [
        {"conditions": {"exposed": False}},
        {"Type": "set-conditions", "conditions": {"exposed": False}},
        SHELTER | {"conditions": 3},
        {"type": "use-stock"},
        "shelter",
    ],
)
def test_a_damaged_order_is_refused_though_it_isnt_due_for_days(key, damaged):
    table = Table("none", routine=[{"every_days": 5, "do": SHELTER, "else": SHELTER}])
    table.advance(1)
    export = export_party(table.party)
    export["party_rules"][0]["orders"][0]["order"][key] = damaged
    with pytest.raises(Invalid, match="standing order"):
        import_party(export)


def test_an_order_that_was_given_under_other_rules_is_kept():
    table = Table("dnd5e-2014", {"con": 10}, routine=[{"do": {"type": "cast", "spell": "goodberry", "member": "a"}}])
    table.do("change-rules", ruleset="none")
    assert import_party(export_party(table.party)) == table.party
