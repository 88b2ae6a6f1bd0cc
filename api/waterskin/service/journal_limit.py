"""Lowering `--events-kept` deletes events for good, so the store remembers the limit with which it last started."""

from contextlib import suppress

from waterskin.rules.refusal import Refusal
from waterskin.service.common.party_ids import party_ids
from waterskin.service.record import existing_record
from waterskin.store.base import EVENTS_KEPT, NOT_A_PARTY, Store, Write

_KEY = f"{NOT_A_PARTY}events-kept"


async def events_lost_by(store: Store, limit: int) -> int:
    """How many events this limit would delete, if it is lower than the last."""
    if limit >= int((await store.load(_KEY)).record or EVENTS_KEPT):
        return 0
    lost = 0
    async for party_id in party_ids(store):
        with suppress(Refusal):
            record = existing_record(await store.load(party_id))
            first = record.first_kept()
            record.trim_journal(limit)
            lost += record.first_kept() - first
    return lost


async def remember(store: Store, limit: int) -> None:
    stored = await store.load(_KEY)
    if limit != int(stored.record or EVENTS_KEPT):
        await store.commit([Write(_KEY, stored.revision, b"%d" % limit)])
