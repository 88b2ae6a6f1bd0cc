"""What players may know. `show(party, viewer="player")` is their view of the party itself."""

from copy import deepcopy

from msgspec import UNSET, structs

from waterskin.party.event_types import event_info
from waterskin.party.state import Party
from waterskin.party.storage import copy
from waterskin.rules.input.fields import LEAST_SAFE_SEED
from waterskin.rules.model.event import Event
from waterskin.rules.seam.party_rule_protocols import Seeded, standing_orders

SECRET = "secret.kept"
_SMALL_SEED = (
    "A player could work out so small a seed from the rolls in the journal, and then foresee every roll. "
    "For real play, leave `seed` out, and a secret one is chosen."
)


def seed_warnings(party: Party) -> list[str]:
    """A warning for each seed that players could guess."""
    of_rules = [text for rule in party.party_rules if isinstance(rule, Seeded) for text in rule.seed_warnings()]
    return [_SMALL_SEED, *of_rules] if party.seed < LEAST_SAFE_SEED else of_rules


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
        # How much it mattered would hint at what it was, so it takes all that from the type that players see.
        info = event_info(type := type_for_players(event))
        blank = Event(event.seq, event.hour, event.day, type, "", info.importance, info.undoable)
        return structs.replace(blank, data=data, by=event.by, quiet=True)
    return structs.replace(event, text=text, rolls=[], data=data, public=UNSET)


def without_secret_orders(party: Party) -> Party:
    """What players read is worked out from this, since a figure such as a line's `days_left` counts the orders."""
    rules = list(party.party_rules)
    for index, rule in enumerate(rules):
        if any(order.secret for order in standing_orders([rule])):
            rules[index] = deepcopy(rule)
            rules[index].hide_secrets()
    return structs.replace(party, party_rules=rules)


def party_for_players(party: Party) -> Party:
    """The party that a player's forecast plays, which must give no secret away by how it turns out."""
    known = copy(party)
    known.turned_off = []
    for rule in known.party_rules:
        rule.hide_secrets()
    return known
