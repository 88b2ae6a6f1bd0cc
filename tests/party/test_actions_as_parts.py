"""An action may also stand in a forecast's steps or in an encounter's row. There it works, or is refused in words."""

from contextlib import suppress

import pytest

from tests.support.contract import example_party
from tests.support.parties import do
from waterskin.party import forecast, read_party
from waterskin.party.engine import actions_of
from waterskin.rules.refusal import NotAllowed, Refusal

RULESET, SUPPLIES = "dnd5e-2024", "stock"
ACTIONS = actions_of(RULESET, SUPPLIES)


def party():
    return read_party(example_party(RULESET, SUPPLIES), 1)


def example(name):
    return {"type": name} | ACTIONS[name].example


@pytest.mark.parametrize("name", ACTIONS)
def test_a_forecast_with_it_is_about_todays_members(name):
    plan = {"steps": [example(name), {"type": "advance", "days": 3}], "trials": 2, "advice": False}
    with suppress(Refusal):
        last = forecast(party(), plan, seed=1).days[-1]
        assert [member.id for member in last.members] == [member.id for member in party().members]


@pytest.mark.parametrize("name", [name for name, action in ACTIONS.items() if not action.may_be_ordered])
def test_a_row_refuses_what_no_order_may_do(name):
    table = {"name": "Road", "rows": [{"from": 1, "text": "A stranger", "do": example(name)}]}
    with pytest.raises(NotAllowed, match="can't be"):
        do(party(), {"type": "set-encounters", "encounters": {"tables": [table]}})
