import pytest

from tests.support.parties import do
from waterskin.party import Invalid, NotAllowed, TooMuch, effort, read_action, read_party
from waterskin.party.permissions import Actor, Forbidden
from waterskin.rules.input.fields import MOST_MEMBERS


def add(name, **more):
    return {"type": "add-member", "member": {"name": name, "kind": "person", **more}}


@pytest.fixture
def party():
    return read_party({"name": "Test", "ruleset": "dnd5e-2024", "members": [add("Ayla")["member"]]}, seed=1)


def test_later_steps_of_a_batch_can_name_the_newcomers(party):
    steps = [add("Mules", kind="mule", count=2), add("Ayla"), {"type": "feed", "member": "Mule 2", "food": 1}]
    party, events = do(party, {"type": "batch", "actions": steps})
    assert [member.id for member in party.members] == ["ayla", "mule-1", "mule-2", "ayla-2"]
    assert [event.text for event in events[:2]] == ["2 mules join the party.", "Ayla joins the party."]
    assert events[2].member == "mule-2"


def test_it_replaces_nobody(party):
    with pytest.raises(NotAllowed, match="Ayla has that id already"):
        do(party, add("Bren", id="ayla"))


def test_a_mistake_is_named_by_its_field(party):
    with pytest.raises(Invalid, match=r"member\.stats\.con"):
        do(party, add("Bren", stats={"con": "tough"}))


def test_the_limits_count_the_newcomers(party):
    crew = add("Sailors", count=MOST_MEMBERS - 1)
    with pytest.raises(TooMuch, match=f"at most {MOST_MEMBERS} members"):
        do(party, {"type": "batch", "actions": [crew, add("Bren")]})
    with pytest.raises(TooMuch, match="too much at once"):
        effort(party, read_action(party, {"type": "batch", "actions": [crew, {"type": "advance", "days": 366}]}))


def test_neither_a_player_nor_a_standing_order_adds_members(party):
    with pytest.raises(Forbidden, match="add-member"):
        Actor("ayla", ["lead"]).read_action(party, add("Bren"))
    with pytest.raises((Invalid, NotAllowed), match="add-member"):
        do(party, {"type": "set-routine", "routine": [{"at": 8, "do": add("Bren")}]})
