"""Records as plain JSON. They keep their format, so that the release that made a backup still opens them."""

from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from msgspec import Raw

from waterskin.store.base import Store, Unavailable

Plain: TypeAlias = dict[str, Any]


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
