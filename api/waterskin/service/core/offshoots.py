"""The parties that a tenant has made by splitting. Making a party otherwise needs the admin, so these are counted.

Their ids are kept in a record of their own, under the id of the party with which the splits began.
"""

import msgspec

from waterskin.rules.refusal import NotAllowed
from waterskin.store.base import NOT_A_PARTY, Store, Write

MOST_OFFSHOOTS = 100


async def add(store: Store, origin: str, party_id: str) -> Write:
    """The write to commit with the new party."""
    revision, ids = await _load(store, origin)
    if len(ids) >= MOST_OFFSHOOTS:
        raise NotAllowed(
            f"Splitting has already made {MOST_OFFSHOOTS} parties out of this one and those related to it. "
            "Delete one that is empty, or split with the admin key."
        )
    return Write(_key(origin), revision, msgspec.json.encode([*ids, party_id]))


async def remove(store: Store, origin: str, party_id: str) -> Write:
    """The write to commit with the party's deletion."""
    revision, ids = await _load(store, origin)
    left = [each for each in ids if each != party_id]
    return Write(_key(origin), revision, msgspec.json.encode(left) if left else None, check_only=left == ids)


async def _load(store: Store, origin: str) -> tuple[int, list[str]]:
    stored = await store.load(_key(origin))
    return stored.revision, msgspec.json.decode(stored.record or b"[]", type=list[str])


def _key(origin: str) -> str:
    return f"{NOT_A_PARTY}offshoots-{origin}"
