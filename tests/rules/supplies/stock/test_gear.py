"""Gear that is used or burns."""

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


@pytest.mark.parametrize("how", ["light", "edit-stock"])
def test_what_is_lit_burns_by_the_hour_until_it_is_gone(how):
    table = seat(line("lamp-oil", 3))
    table.do(how, id="lamp oil", lit=2)
    table.advance(hours=3)
    assert column(table, "quantity", "drawn", "days_left") == [(2, 1, 0.25)]
    table.advance(2)
    assert column(table, "quantity", "lit") == [(0, 0)]
    assert [event["hour"] for event in table.told("stock.out")] == [9]
    with pytest.raises(NotAllowed, match="no lamp oil left to light"):
        table.do("light", id="lamp-oil")


def test_the_journal_tells_once_a_day_what_burned():
    table = seat(line("lamp-oil", 5, lit=1), line("torch", 9, lit=1, owner="a"))
    table.advance(hours=3)
    table.do("give", id="torch", to="b")
    table.advance(hours=69)
    assert [(event["hour"], event["text"]) for event in table.told("stock.burned")] == [
        (24, "The party burned 4 flasks of lamp oil today, and has 1 left."),
        (24, "A burned 3 torches today."),
        (24, "B burned 6 torches today."),
        (48, "The party burned 1 flask of lamp oil today."),
    ]


def test_gear_that_the_routine_uses_runs_low_once_and_out_once():
    table = seat(line("firewood", 5), routine=[{"at": 20, "do": {"type": "use-stock", "id": "Firewood"}}])
    assert column(table, "days_left") == [(5,)]
    table.advance(8)
    assert [(event["hour"], event["data"]["days"]) for event in table.told("stock.low")] == [(72, 2)]
    assert len(table.told("stock.out")) == 1
