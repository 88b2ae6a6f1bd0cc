"""Records as plain JSON. They keep their format, so that the release that made a backup still opens them."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from msgspec import Raw

from waterskin.store.base import NOT_A_PARTY, Store, Unavailable

Plain: TypeAlias = dict[str, Any]

_PAGE = 200


def opened(stored: bytes | None) -> Plain:
    """Empty if it is missing or damaged. The party within it stays as bytes."""
    try:
        fields = msgspec.json.decode(stored or b"{}", type=dict[str, Raw])
        return {name: value if name == "party" else msgspec.json.decode(value) for name, value in fields.items()}
    except ValueError:
        return {}


async def read(store: Store, key: str) -> Plain:
    with suppress(Unavailable):
        return opened((await store.load(key)).record)
    return {}


async def party_ids(store: Store, after: str = "", before: str = NOT_A_PARTY) -> AsyncIterator[str]:
    while ids := await store.parties(after, _PAGE, before):
        for party_id in ids:
            yield party_id
        after = ids[-1]
