"""What players may know. `show(party, with_seed=False)` is their view of the party itself."""

from msgspec import UNSET, structs

from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.model.event import Event


def event_for_players(event: Event) -> Event:
    """A secret event is blanked, never dropped, so that the journal has no gaps."""
    if event.public is UNSET:
        return event
    member = event.member if event.public.text else None
    return structs.replace(event, text=event.public.text, member=member, rolls=[], data=event.public.data, public=UNSET)


def party_for_players(party: Party) -> Party:
    """The party that a player's forecast plays, which must give no secret away by how it turns out."""
    known = copy(party)
    for rule in known.party_rules:
        rule.hide_secrets()
    return known
