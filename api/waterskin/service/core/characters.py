"""An index of the parties in which each `external_id` occurs.

It is kept in the store's queues, one for each id, so that it changes in the party's own commit. An entry may be stale,
so whoever reads it checks the party.
"""

import asyncio
import re
from hashlib import blake2b

import msgspec
from msgspec import Raw

from waterskin.service.common.party_ids import pages_of_party_ids
from waterskin.store.base import NOT_A_PARTY, Due, Store, Write

BUILT = f"{NOT_A_PARTY}characters"  # This record exists once the parties of earlier releases are in the index.
_MOST_PARTIES = 2**31
# Searching the stored bytes spares opening the party. Within a JSON string every quote is escaped, so none matches.
_EXTERNAL_ID = re.compile(rb'"external_id":("[^"\\]*(?:\\.[^"\\]*)*")')


def entries(party_id: str, old: bytes | Raw, new: bytes | Raw) -> list[Due]:
    """The changes to the index when a packed party goes from `old` to `new`."""
    before, after = _EXTERNAL_ID.findall(old), _EXTERNAL_ID.findall(new)
    if before == after:
        return []
    return [Due(_queue(spelt), party_id, 0 if spelt in after else None) for spelt in set(before) ^ set(after)]


async def parties_with(store: Store, external_id: str) -> list[str]:
    """Their ids, in order."""
    await build(store)
    return sorted(await store.soonest(_queue(msgspec.json.encode(external_id)), _MOST_PARTIES))


async def build(store: Store) -> None:
    """Reads every party, the first time only. Whatever changes meanwhile indexes itself."""
    if (await store.load(BUILT)).record:
        return
    async for ids in pages_of_party_ids(store):
        loaded = zip(ids, await asyncio.gather(*map(store.load, ids)), strict=True)
        if due := [entry for id, stored in loaded for entry in entries(id, b"", stored.record or b"")]:
            # Due times go with a write, so they ride on the removal of a record that never exists.
            await store.commit([Write(f"{BUILT}-building", 0, None, due=due)])
    await store.commit([Write(BUILT, 0, b"{}")])


def _queue(spelt: bytes) -> str:
    return f"character:{blake2b(spelt, digest_size=12).hexdigest()}"
