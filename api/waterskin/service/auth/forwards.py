"""Where a token is kept once it has followed its member into another campaign.

A token's secret names the party or campaign that made it, which may since have been deleted. So each token that has
moved has a small record of its own, which names its present one.
"""

from collections.abc import Iterable

import msgspec

from waterskin.service.record import Token
from waterskin.store.base import NOT_A_PARTY, Store, Write


async def find(store: Store, digest: str) -> str | None:
    stored = await store.load(_key(digest))
    return msgspec.json.decode(stored.record, type=str) if stored.record else None


async def add(store: Store, token: Token, owner: str) -> Write:
    """The write to commit with the token's move."""
    token.forwarded = True
    return await _write(store, token, msgspec.json.encode(owner))


async def remove(store: Store, tokens: Iterable[Token]) -> list[Write]:
    """The writes to commit with the end of these tokens."""
    return [await _write(store, token, None) for token in tokens if token.forwarded]


async def _write(store: Store, token: Token, record: bytes | None) -> Write:
    key = _key(token.digest)
    return Write(key, (await store.load(key)).revision, record)


def _key(digest: str) -> str:
    return f"{NOT_A_PARTY}forward-{digest}"
