"""What becomes of a stock that an earlier release stored."""

import json
from pathlib import Path

from tests.support.packs import AT_HAND, column, seat
from waterskin.party import import_party
from waterskin.rules.amounts import ONE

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
    table.advance(hours=1)
    assert column(table, "quantity", "capacity") == [(16, 16), (32, None), (1, None)]
    assert notices(table) == "The party's water now refills wherever water is at hand."
