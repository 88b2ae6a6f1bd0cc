"""An event carries its game day and how much it matters."""

import msgspec
import pytest

from waterskin.party import apply, read_action, read_party
from waterskin.party.older_events import completed, days_of
from waterskin.party.secrets import event_for_players
from waterskin.rules.model.event import PublicPart

ADDED = ("day", "importance", "undoable")


def played(*actions, **setup):
    party, journal = (
        read_party(
            {
                "name": "Salt Road",
                "ruleset": "dnd5e-2014",
                "members": [{"name": "Ayla", "stats": {"con": 10}}],
                **setup,
            },
            7,
        ),
        [],
    )
    for action in actions:
        party, events = apply(party, read_action(party, action))
        journal += events
    return journal


@pytest.fixture
def journal():
    day, note = {"type": "advance", "days": 1}, {"type": "note", "text": "Camp."}
    return played(note, day, note, {"type": "advance", "days": 8}, weather={"climate": "temperate"})


def test_midnight_is_the_old_days_until_its_end_is_told(journal):
    at_midnight = [(event.type, event.day) for event in journal if event.hour == 24 and not event.quiet]
    assert at_midnight[-3:] == [("day.ended", 1), ("weather.changed", 2), ("note.added", 2)]
    assert ("exhaustion.gained", 1) in at_midnight


def test_an_event_has_the_importance_of_its_type(journal):
    told = {event.type: (event.importance, event.undoable) for event in journal}
    assert told["member.died"] == ("death", True)
    assert told["supplies.out"] == ("alarm", True)
    assert told["exhaustion.gained"] == ("health", True)
    assert told["day.ended"] == ("routine", True)
    assert told["note.added"] == ("news", False)


def test_older_events_gain_what_they_would_be_told_with_today(journal):
    stored = [
        {name: value for name, value in msgspec.to_builtins(each).items() if name not in ADDED} for each in journal
    ]
    assert msgspec.json.encode(list(map(completed, stored, days_of(journal)))) == msgspec.json.encode(journal)


def test_a_blanked_event_does_not_say_how_much_it_mattered(journal):
    secrets = [msgspec.structs.replace(each, public=PublicPart()) for each in journal if each.type != "note.added"]
    assert {(each.importance, each.undoable) for each in map(event_for_players, secrets)} == {("bookkeeping", True)}
