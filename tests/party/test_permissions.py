"""A member's rights, in the pure core. `tests/http/test_members.py` walks every action."""

import pytest

from tests.support.table import Table
from waterskin.party.permissions import Actor, Forbidden

FORAGE = {"type": "forage"}


def as_member(table, *actions):
    return table.play(Actor("a", ["forage", "cast"]).read_action(table.party, {"type": "batch", "actions": actions}))


@pytest.mark.parametrize("type", ["consume", "use-stock", "remove-stock", "give"])
def test_a_batch_cannot_keep_a_good_roll_and_throw_a_poor_one_back(type):
    finds = {"type": type, "id": "foraged-food", "quantity": 6}
    with pytest.raises(Forbidden, match="Send it afterwards"):
        as_member(Table("dnd5e-2014", {"con": 10}), FORAGE, {"type": "note", "text": "Well?"}, finds)


def test_a_batch_may_use_what_took_no_roll_and_go_on_after_one():
    berries = [{"type": "cast", "spell": "goodberry"}, {"type": "consume", "id": "goodberries", "quantity": 1}]
    events = as_member(Table("dnd5e-2014", {"con": 10}), *berries, FORAGE, {"type": "note", "text": "Back."})
    assert {"stock.consumed", "member.foraged", "note.added"} <= {event["type"] for event in events}


def test_a_forager_chooses_between_food_and_water():
    forage = {"rations": "2", "gallons": "3", "one_or_other": True}
    table = Table("custom", {}, options={"rule": {"name": "Ours", "forage": forage}})
    found = as_member(table, FORAGE | {"seek": "water"})[0]["data"]
    assert (found["rations"], found["gallons"]) == (0, 3)


@pytest.mark.parametrize("field", ["member", "Member"])
def test_naming_nobody_means_oneself(field):
    (note,) = as_member(Table("none", {}, {}), {"type": "note", "text": "Here.", field: None})
    assert note["member"] == "a"
