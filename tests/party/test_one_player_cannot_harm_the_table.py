"""What a member's token can destroy, and the work that one party can cause, have bounds."""

import pytest

from tests.support.table import Table
from waterskin.party.actions import Advance
from waterskin.party.engine import MOST_MEMBER_DAYS, effort, member_days
from waterskin.party.permissions import Actor, Forbidden
from waterskin.rules.refusal import TooMuch


def as_a(table, **body):
    return table.play(Actor("a", []).read_action(table.party, body))


@pytest.mark.parametrize("body", [{"type": "use-stock"}, {"type": "light"}, {"type": "edit-stock", "lit": 1}])
def test_a_common_line_that_is_for_others_is_out_of_reach(body):
    oil = {"item": "lamp-oil", "quantity": 3}
    table = Table("none", {}, {}, items=[oil | {"id": "theirs", "for": ["b"]}, oil | {"id": "ours", "for": ["a", "b"]}])
    with pytest.raises(Forbidden):
        as_a(table, id="theirs", **body)
    assert as_a(table, id="ours", **body)


def test_a_dead_members_token_can_only_write_notes():
    table = Table("none", {}, items=[{"id": "food", "item": "ration", "quantity": 3, "owner": "a"}])
    table.do("set-status", member="a", alive=False)
    for name in ("use-stock", "remove-stock", "give"):
        with pytest.raises(Forbidden, match="A is dead"):
            as_a(table, type=name, id="food", quantity=1)
    assert as_a(table, type="note", text="Avenge me.")


def test_ten_passing_values_of_a_condition_can_wait_beneath_each_other():
    table = Table("none", {})

    def ration(hours):
        as_a(table, type="set-conditions", member="a", conditions={"food_ration": hours / 100}, for_hours=hours)

    for hours in range(50, 40, -1):
        ration(hours)
    with pytest.raises(TooMuch, match="10 passing changes to food ration"):
        ration(40)
    assert table.do("set-conditions", member="a", conditions={"exposed": True}, for_hours=1)
    ration(50)
    assert len(table.member()["passing_conditions"]) == 2


def test_orders_times_lines_count_as_work_but_a_day_can_always_pass():
    lines = [{"id": f"l{number}", "item": "ration", "quantity": 9} for number in range(1950)]
    table = Table("none", {}, items=lines)
    assert member_days(table.party, Advance(days=365)) == 365
    orders = [{"do": {"type": "note", "text": "Dawn."}}] * 50
    with pytest.raises(TooMuch):
        table.do("batch", actions=[{"type": "set-routine", "routine": orders}, {"type": "advance", "days": 30}])
    table.do("set-routine", routine=orders)
    assert member_days(table.party, Advance(days=1)) < MOST_MEMBER_DAYS < member_days(table.party, Advance(days=30))


def test_lit_lines_count_for_more_than_unlit_ones():
    lit, unlit = (Table("none", {}, items=[{"item": "torch", "quantity": 9, "lit": n}] * 100).party for n in (1, 0))
    assert effort(lit, Advance(days=9)) > 5 * effort(unlit, Advance(days=9))
