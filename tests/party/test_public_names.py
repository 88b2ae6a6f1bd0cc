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
