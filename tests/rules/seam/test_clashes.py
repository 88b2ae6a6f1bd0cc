import pytest

from waterskin.party.actions import Feed
from waterskin.rules.model.event import EventInfo
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import all_events, by_type


def test_an_event_may_be_shared_only_with_the_same_meaning():
    assert all_events({"spell.cast": EventInfo("news", "A spell.")}, {"spell.cast": EventInfo("news", "A spell.")}) == {
        "spell.cast": EventInfo("news", "A spell.")
    }
    with pytest.raises(TypeError, match=r"spell\.cast has two meanings"):
        all_events({"spell.cast": EventInfo("news", "A spell.")}, {"spell.cast": EventInfo("news", "A fishing line.")})


def test_one_party_cannot_have_two_actions_of_one_type():
    class Fodder(Action, tag="feed"):
        pass

    with pytest.raises(TypeError, match="Feed and Fodder are both the action feed"):
        by_type(Feed, Fodder)
