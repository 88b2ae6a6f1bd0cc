"""Gear that is used up."""

import pytest

from tests.support.packs import MULE, A, B, column, line, seat, texts
from waterskin.rules.refusal import NotAllowed


def test_gear_is_never_eaten_even_if_it_was_given_pounds():
    table = seat(line("gear", 1, name="Canoe", pounds=100), line("lamp-oil", 3), conditions={})
    table.advance(2)
    assert (table.quantities, table.view["load"]["pounds"]) == ([1, 3], 103)
    with pytest.raises(NotAllowed, match="Nobody can eat or drink lamp oil"):
        table.do("consume", member="a", id="lamp-oil", quantity=1)


def test_using_counts_the_living_who_do_not_graze_and_tells_of_the_last():
    table = seat(line("candle", 5), members=[A, B, MULE])
    used = table.do("use-stock", id="Candles", quantity=2, each_member=True)
    assert texts(used) == ["The party uses 4 candles, and has 1 left."]
    with pytest.raises(NotAllowed, match="holds only 1 candle, and this takes 2 candles"):
        table.do("use-stock", id="candle", each_member=True)
    assert [event["type"] for event in table.do("use-stock", id="candle")] == ["stock.used", "stock.out"]


def test_gear_that_the_routine_uses_runs_low_once_and_out_once():
    table = seat(line("firewood", 5), routine=[{"at": 20, "do": {"type": "use-stock", "id": "Firewood"}}])
    assert column(table, "days_left") == [(5,)]
    table.advance(8)
    assert [(event["hour"], event["data"]["days"]) for event in table.told("stock.low")] == [(72, 2)]
    assert len(table.told("stock.out")) == 1
