"""The file that holds an exported party, and reading one a part at a time.

Decoded whole, 64 MiB of JSON can take twenty times that in memory.
"""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from waterskin.party import Party, import_party
from waterskin.party.older_events import completed, days_of
from waterskin.rules.input.fields import Input
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.seam.attachments import MOST_ATTACHMENT_BYTES, Attachments
from waterskin.service.auth.campaigns import MOST_LINKED
from waterskin.service.common.bodies import as_utf8, decode, parse
from waterskin.service.record import MOST_PARTY_BYTES, MOST_PLAYERS_EVENTS, Schedule
from waterskin.service.schedules.schedules import imported_schedule
from waterskin.store.base import EVENTS_KEPT

FORMAT = 1
CAMPAIGN_FORMAT = 2  # A file with several groups has this, so that an older release says why it refuses it.
MOST_EVENTS = EVENTS_KEPT + MOST_PLAYERS_EVENTS
MOST_IMPORT_BYTES = 64 * 2**20
# An export spells its largest numbers as text, which takes more room than the store does.
_MOST_PART_BYTES = MOST_PARTY_BYTES + 2**20
# This leaves room for two attachments, whose quotes are escaped.
_MOST_EXPORTED_PARTY_BYTES = _MOST_PART_BYTES + 3 * MOST_ATTACHMENT_BYTES


class ExportedGroup(Input, kw_only=True):
    """One group of a campaign, in a file."""

    party: dict[str, Any]
    schedule: Annotated[dict[str, Any] | None, Meta(description="It is imported paused.")] = None
    events: Annotated[list[dict[str, Any]], Meta(max_length=MOST_EVENTS, description="The journal.")] = []
    world: Annotated[str | None, Meta(description="The same for the groups that share a world.")] = None
    skip: Annotated[bool, Meta(description="Set it, and an import leaves this group out.")] = False


class Export(ExportedGroup, kw_only=True):
    """A party in a file. Send it back as it is: what is inside `party` is no part of the contract."""

    format: Annotated[int, Meta(ge=1, description="The version of this file's layout.")]
    linked: Annotated[list[ExportedGroup], Meta(max_length=MOST_LINKED - 1, description="The other groups.")] = []
    cautions: Annotated[list[str], Meta(description="Sentences to show, if old events didn't fit in the file.")] = (
        msgspec.field(name="warnings", default_factory=list)
    )


class Imported(NamedTuple):
    party: Party
    schedule: Schedule | None
    first_seq: int
    events: list[bytes]
    world: str | None


class _Head(Struct):
    format: int


class _Group(Struct, forbid_unknown_fields=True):
    party: Raw
    schedule: Raw = Raw(b"null")
    events: Raw = Raw(b"[]")
    world: str | None = None
    skip: bool = False


class _Parts(_Group, kw_only=True):
    format: int
    linked: Annotated[list[_Group], Meta(max_length=MOST_LINKED - 1)] = []
    warnings: Raw = Raw(b"[]")


class _Numbered(Struct, gc=False):
    """Enough of an event that no file can hold many millions of them."""

    seq: int
    hour: int
    type: str


def read_export(body: bytes, now: float) -> list[Imported]:
    """Each group in the file that is wanted. The rest are read too, since later groups rely on their attachments."""
    parts, groups, known = _parts(as_utf8(body)), [], Attachments()
    read(_part(parts.warnings, what="An export's warnings"), list[str], "warnings")
    for group in (parts, *parts.linked):
        found = _read_group(group, parts.format, known, now)
        known |= found.party.attachments
        if not group.skip:
            groups.append(found)
    if not groups:
        raise Invalid("every group is skipped, so there is nothing to import.", "skip")
    return groups if len(groups) > 1 else [groups[0]._replace(world=None)]


def _read_group(parts: _Group, format: int, known: Attachments, now: float) -> Imported:
    exported = _part(parts.party, _MOST_EXPORTED_PARTY_BYTES, "An export's party")
    export = read({"format": format, "party": exported, "schedule": _part(parts.schedule)}, Export)
    try:
        first_seq, events = _journal(parts.events)
        party = import_party(export.party, known)
        schedule = export.schedule and imported_schedule(export.schedule, party, now)
    except (Invalid, msgspec.ValidationError) as error:
        raise NotAllowed(f"This export is damaged. {error}") from None
    return Imported(party, schedule or None, first_seq, events, parts.world)


def _parts(text: bytes) -> _Parts:
    try:
        parts: _Parts = parse(text, _Parts)
        if parts.format <= CAMPAIGN_FORMAT:
            return parts
    except Invalid:
        if parse(text, _Head).format <= CAMPAIGN_FORMAT:
            raise
    raise NotAllowed("This file was exported by a newer release of Waterskin. Upgrade to import it.")


def _part(text: Raw, most: int = _MOST_PART_BYTES, what: str = "Each of an export's events") -> Any:
    # An editor may have indented it.
    compact = bytes(text) if len(text) <= most else msgspec.json.format(text, indent=-1)
    if len(compact) > most:
        raise TooMuch(f"{what} may take {most // 2**20} MiB.")
    return decode(compact)


def _journal(text: Raw) -> tuple[int, list[bytes]]:
    numbered = parse(text, list[_Numbered], "events")
    if len(numbered) > MOST_EVENTS:
        raise TooMuch(f"`events`: a journal holds at most {MOST_EVENTS:,}. Leave the oldest out.")
    first_seq = numbered[0].seq if numbered else 1
    if not 1 <= first_seq <= 2**52 or any(event.seq != seq for seq, event in enumerate(numbered, first_seq)):
        raise NotAllowed("`events`: this journal has gaps. Export the party again, or leave `events` out.")
    events = map(completed, map(_part, parse(text, list[Raw])), days_of(numbered))
    return first_seq, [msgspec.json.encode(event) for event in events]
