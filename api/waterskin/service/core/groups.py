"""Changing the other groups of a campaign in the same commit."""

from collections.abc import Iterable
from contextlib import suppress

from waterskin.service.core.calls import Call
from waterskin.service.core.draft import Draft
from waterskin.service.core.repository import PartyRepository
from waterskin.service.refusals import Damaged, NoSuchParty


async def other_groups(
    repository: PartyRepository, draft: Draft, call: Call, ids: Iterable[str] | None = None
) -> list[Draft]:
    """Drafts of these groups, or of all that are linked to the draft. One whose record is damaged is left out."""
    if ids is None:
        ids = draft.campaign.record.parties if draft.campaign else ()
    wanted = set(ids) - {draft.id}
    for party_id in sorted(wanted - {other.id for other in draft.others}):
        with suppress(Damaged, NoSuchParty):
            draft.others.append(await repository.draft(party_id, Call(call.credential, needs=call.needs), beside=draft))
    return [other for other in draft.others if other.id in wanted]
