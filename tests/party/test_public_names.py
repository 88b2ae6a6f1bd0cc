"""Programs rely on these names, so none may ever go, and each one added is a promise."""

import pytest

import waterskin.party as library

PUBLIC = """
    Action EditParty Event Forecast Merge Party PartyView PatchMember Plan PutMember RemoveMember Split
    Refusal Invalid Missing NotAllowed TooMuch
    apply check_plan effort export_party forecast import_party merge pack read_action read_party read_steps show split
    unpack
"""


def test_the_library_exports_exactly_these():
    assert sorted(library.__all__) == sorted(PUBLIC.split())
    assert all(callable(getattr(library, name)) for name in library.__all__)


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        ({"type": "advance", "days": -1}, library.Invalid),
        ({"type": "feed", "member": "nobody", "food": 1}, library.NotAllowed),
        ({"type": "advance", "to_hour": 10**6}, library.TooMuch),
    ],
)
def test_a_refusal_can_be_caught_by_a_public_name(action, kind):
    party = library.read_party({"name": "Test", "ruleset": "none"}, seed=1)
    with pytest.raises(library.Refusal) as refusal:
        library.apply(party, library.read_action(party, action))
    assert type(refusal.value) is kind


def test_what_the_first_release_offered_on_its_classes_is_still_there():
    party = library.read_party({"name": "Test", "ruleset": "none"}, seed=1)
    action = library.read_action(party, {"type": "advance", "days": 1, "rolls": [3]})
    assert (action.table_rolls(), action.weight(), action.member_days(4)) == ([3], 0, 0)
    fields = "id version name ruleset options hour day conditions passing_conditions supplies members"
    view = library.show(party)
    assert library.PartyView(**{name: getattr(view, name) for name in fields.split()}).name == "Test"
