"""What players may know. `show(party, viewer="player")` is their view of the party itself."""

from msgspec import UNSET, structs

from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.model.event import Event

SECRET = "secret.kept"


def type_for_players(event: Event) -> str:
    """A type such as `route.lost` would tell the secret itself. That a note was written tells nothing."""
    wholly_secret = event.public is not UNSET and not event.public.text
    return SECRET if wholly_secret and event.type != "note.added" else event.type


def event_for_players(event: Event) -> Event:
    """A secret event is blanked, never dropped, so that the journal has no gaps."""
    if event.public is UNSET:
        return event
    text, data = event.public.text, event.public.data
    if not text:
        return Event(event.seq, event.hour, type_for_players(event), "", data=data, by=event.by, quiet=True)
    return structs.replace(event, text=text, rolls=[], data=data, public=UNSET)


def party_for_players(party: Party) -> Party:
    """The party that a player's forecast plays, which must give no secret away by how it turns out."""
    known = copy(party)
    for rule in known.party_rules:
        rule.hide_secrets()
    return known
