"""Taking in an exported party, which may have been damaged or edited on the way."""

from contextlib import suppress
from typing import Any

import msgspec

from waterskin.party.actions import Advance
from waterskin.party.engine import apply, read_action
from waterskin.party.state import Party
from waterskin.party.storage import unpack
from waterskin.party.view import show
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.refusal import Invalid, NotAllowed, Refusal
from waterskin.rules.seam.attachments import MOST_ATTACHMENT_BYTES, Attachments, hash_of, named_by
from waterskin.rules.seam.party_rule_protocols import standing_orders


def import_party(data: Any, known: Attachments | None = None) -> Party:
    """It may leave out attachments that are `known`, as a campaign's later groups do."""
    try:
        party = unpack(msgspec.json.encode(data))
        if known:
            named = named_by([*party.party_rules, *party.turned_off])
            party.attachments = {key: known[key] for key in sorted(named & known.keys())} | party.attachments
        for overrides in (party.conditions, *(member.conditions for member in party.members)):
            for values in (overrides.lasting, *(layer.conditions for layer in overrides.passing)):
                msgspec.convert({name: value for name, value in values.items() if value is not None}, Conditions)
            if any(layer.until_hour <= party.hour for layer in overrides.passing):
                raise ValueError("passing conditions end before the party's hour")
        if len({member.id for member in party.members}) < len(party.members):
            raise ValueError("two members have the same id")
        _check_attachments(party)
        _check_orders(party)
        # Types can't tell whether the hidden counts hang together. Playing a day on a copy can.
        show(party)
        with suppress(Refusal):  # A sound party may be unable to advance, as at the clock's last hour.
            show(apply(party, Advance(days=1))[0])
    except Refusal:
        raise
    except Exception as error:
        raise Invalid(f"this isn't a party as Waterskin exports it ({error}). Export it again.", "party") from error
    return party


def _check_attachments(party: Party) -> None:
    """A server finds an attachment by its hash alone, so one under a false hash could pass for another party's."""
    if party.attachments.keys() != named_by([*party.party_rules, *party.turned_off]):
        raise ValueError("its attachments aren't those that its rules name")
    for key, text in party.attachments.items():
        if len(json := text.encode()) > MOST_ATTACHMENT_BYTES or hash_of(json) != key:
            raise ValueError("an attachment has been changed")


def _check_orders(party: Party) -> None:
    """An order is stored as plain data, and the day that is played on a copy may never look at it."""
    orders = standing_orders(party.party_rules)
    for action in (action for order in orders for action in order.actions):
        try:
            with suppress(NotAllowed):  # An order outlives the rules under which it was given.
                read_action(party, action)
        except Invalid as error:
            raise ValueError(f"a standing order is damaged: {str(error).rstrip('.')}") from error
        if any(field != field.strip().lower() for field in action):
            raise ValueError("a standing order's fields are misspelt")
