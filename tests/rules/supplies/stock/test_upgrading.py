"""What becomes of a stock that an earlier release stored."""

import json
from pathlib import Path

from tests.support.packs import AT_HAND, column, seat
from waterskin.party import import_party
from waterskin.party.edits import PatchMember
from waterskin.rules.amounts import ONE
from waterskin.rules.party_rules.routine import Routine

STORED = Path(__file__).parents[3] / "stored" / "format-2"


def old_line(item, unit, left, drawn=0, **more):
    goods = {"item": item, "unit": unit}
    return {"id": f"{item}-{unit}", "goods": goods, "lots": [{"amount": left * ONE}], "drawn": drawn * ONE, **more}


def opened(*lines, ruleset="none", **more):
    party = json.loads((STORED / f"{ruleset}.stock.export.json").read_bytes())["party"]
    table = seat()
    table.party = import_party(party | {"supplies": party["supplies"] | {"lines": lines}, "party_rules": []} | more)
    table.set(**AT_HAND)
    return table


def notices(table):
    return " ".join(event["text"] for event in table.journal if "upgraded" in event["data"])


def test_stored_water_refills_to_what_it_began_with():
    rain = old_line("water", "pint", 1, 5, name="Rainwater", found=True)
    table = opened(old_line("water", "waterskin", 4, 12), old_line("water", "gallon", 2, 30), rain)
    table.play(PatchMember("ayla", {"carries_lb": 1000}))  # A party fills up only as far as it can carry.
    table.advance(hours=1)
    assert column(table, "quantity", "capacity") == [(16, 16), (32, None), (1, None)]
    assert notices(table) == "The party's water now refills wherever water is at hand."


def test_a_stored_line_that_is_lit_keeps_relighting():
    table = opened(old_line("torch", "each", 12, lit=1), old_line("candle", "each", 12))
    table.do("light", id="candle")
    table.advance(hours=5)
    assert column(table, "quantity", "relight") == [(7, True), (11, False)]
    assert "A light now goes out when it is spent" in notices(table)


def test_a_stored_order_to_light_a_torch_keeps_one_burning():
    order = {"order": {"at": 20, "do": {"type": "light", "id": "torch"}}, "first_day": 0}
    routine = {Routine.__struct_config__.tag_field: "routine", "orders": [order]}
    table = opened(old_line("torch", "each", 12), party_rules=[routine])
    table.do("advance", to_hour=2 * 24 + 23)
    assert table.quantities == [9]


def test_stored_gear_that_is_called_a_tent_becomes_one():
    table = opened(old_line("gear", "each", 2, name="Tents", weight_lb=15))
    assert column(table, "item", "label", "weight_lb") == [("tent", "Tents", 15)]
