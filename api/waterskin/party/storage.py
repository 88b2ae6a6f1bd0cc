"""A party as bytes, to be stored, and as plain data, to be exported."""

from functools import cache
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct, structs

from waterskin.party.migrations import migrate
from waterskin.party.state import FORMAT, Party
from waterskin.rules.input.reading import invalid
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESETS, SUPPLIES
from waterskin.rules.seam.attachments import Attachments

NEWER = "This party was saved by a newer release of Waterskin. Upgrade to open it."
_LARGEST_EXACT_IN_JAVASCRIPT = 2**53 - 1


class _Kind(Struct):
    kind: str = ""


class _Head(Struct):
    """Just enough to know how to decode the rest."""

    format: int
    ruleset: str = ""
    supplies: _Kind = msgspec.field(default_factory=_Kind)


_encoder = msgspec.json.Encoder()
_head_decoder = msgspec.json.Decoder(_Head, strict=False)


@cache
def _decoder(ruleset: str, kind: str) -> msgspec.json.Decoder[Party]:
    rules, generic = RULESETS[ruleset], cast(Any, Party)
    shape = generic[rules.stored_stats_type or rules.stats_type, rules.body_type, rules.options_type, SUPPLIES[kind]]
    # Decoding is lax, because an export holds its largest numbers as text.
    return msgspec.json.Decoder(shape, strict=False)


def pack(party: Party) -> bytes:
    return _encoder.encode(party)


def pack_apart(party: Party) -> bytes:
    """Without the attachments, which whoever opens it must put back."""
    return _encoder.encode(structs.replace(party, attachments={}) if party.attachments else party)


def unpack(packed: bytes) -> Party:
    head = _head_decoder.decode(packed)
    if head.format > FORMAT or head.ruleset not in RULESETS or head.supplies.kind not in SUPPLIES:
        raise NotAllowed(NEWER)
    party = _decoder(head.ruleset, head.supplies.kind).decode(packed)
    if party.format < FORMAT:
        migrate(party)
    return party


def reopen(packed: bytes, attachments: Attachments) -> Party:
    """Opens what `pack_apart` gave a moment ago, and refuses it if a rule left a value past its field's bound."""
    try:
        party = unpack(packed)
    except msgspec.ValidationError as error:
        raise _unstorable(error) from None
    party.attachments = attachments.copy()
    return party


def copy(party: Party) -> Party:
    copied = reopen_like(party, pack_apart(party))
    copied.attachments = party.attachments.copy()
    return copied


def reopen_like(party: Party, packed: bytes | Raw) -> Party:
    """Quicker than `reopen`, since the party that was packed says how to decode it."""
    try:
        return _decoder(party.ruleset, party.supplies.info.id).decode(packed)
    except msgspec.ValidationError as error:
        raise _unstorable(error) from None


def _unstorable(error: msgspec.ValidationError) -> NotAllowed:
    # Only the place is quoted, because the rest of the complaint may hold a secret.
    place = invalid(error, "").field or "the party"
    return NotAllowed(f"That would take {place} past what can be stored, so nothing has changed.")


def export_party(party: Party) -> Any:
    return _safe(msgspec.to_builtins(party))


def _safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _safe(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_safe(each) for each in value]
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_EXACT_IN_JAVASCRIPT else value
