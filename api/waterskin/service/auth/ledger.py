"""What a store remembers of rights that vanished though nobody withdrew them, for a later restore to go by.

An owner is a campaign, or a party that has none. A right is the id of a token or webhook, or `ID/GRANT` for each entry
in a token's `may` and for seeing every group. An era is a store's life from one restore to the next, and goes by the
time at which it began.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from waterskin.service.record import Token, Webhook
from waterskin.store.base import NOT_A_PARTY, Store, Unavailable, Write

Made: TypeAlias = Mapping[str, Any]  # a token or webhook, as plain JSON

SEES_ALL = "all-groups"
DELETED = f"{NOT_A_PARTY}deleted-"  # The id of the owner follows it.
_KEY = f"{NOT_A_PARTY}restores"


class Entry(Struct, omit_defaults=True):
    """What is noted of one owner."""

    set_aside: set[str] = set()  # rights that a restore or the owner's deletion took away, and nobody withdrew
    known_until: dict[int, float] = {}  # by era: the data has had all that was made until then
    absent: bool = False  # A restore took away the owner itself.


class Ledger(Struct):
    """Each restore leaves one."""

    eras: list[int] = msgspec.field(default_factory=lambda: [0])  # through which this data has come, in milliseconds
    owners: dict[str, Entry] = {}

    def era_of(self, made: Made) -> int:
        return max((era for era in self.eras if era <= made["created_at"] * 1000), default=0)

    def on_leaving(self, owner_id: str, made: Iterable[Made], now: float) -> Entry:
        """The entry of an owner that goes now, while it has these tokens and webhooks."""
        entry = self.owners.get(owner_id, Entry())
        return Entry(rights_of(made) | entry.set_aside, entry.known_until | {self.eras[-1]: now})


def rights_of(made: Iterable[Made]) -> set[str]:
    return {right for each in made for right in _rights_of_one(each)}


def _rights_of_one(made: Made) -> Iterator[str]:
    yield made["id"]
    yield from (f"{made['id']}/{grant}" for grant in made.get("may", []))
    if sees_all(made):
        yield f"{made['id']}/{SEES_ALL}"


def sees_all(made: Made) -> bool:
    return made.get("role") in ("player", "member") and made.get("sees", SEES_ALL) == SEES_ALL


async def read_ledger(store: Store) -> Ledger:
    with suppress(Unavailable, ValueError):
        return msgspec.json.decode((await store.load(_KEY)).record or b"{}", type=Ledger)
    return Ledger()


async def write_ledger(store: Store, ledger: Ledger) -> None:
    await store.commit([Write(_KEY, (await store.load(_KEY)).revision, msgspec.json.encode(ledger))])


async def note_deletion(store: Store, owner_id: str, made: list[Token | Webhook], now: float) -> Write:
    """The write to commit with an owner's deletion. It has a record of its own, so that deletions don't race."""
    entry = (await read_ledger(store)).on_leaving(owner_id, msgspec.to_builtins(made), now)
    key = DELETED + owner_id
    return Write(key, (await store.load(key)).revision, msgspec.json.encode(entry))


async def read_deletion(store: Store, owner_id: str) -> Entry | None:
    with suppress(Unavailable, ValueError):
        return msgspec.json.decode((await store.load(DELETED + owner_id)).record or b"null", type=Entry | None)
    return None
