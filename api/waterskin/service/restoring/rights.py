"""Which of a backup's tokens, webhooks and grants have been withdrawn since.

A removal leaves no trace, so it is inferred: the data that is replaced once had the thing, and has it no longer. That
needs care after a deletion or an earlier restore, which also make things vanish, so both write in `auth/ledger.py`.
A member's token moves between owners, so a right counts as held whoever has it.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from waterskin.service.auth.campaigns import key_of
from waterskin.service.auth.ledger import (
    DELETED,
    SEES_ALL,
    Entry,
    Ledger,
    read_deletion,
    read_ledger,
    rights_of,
    sees_all,
    write_ledger,
)
from waterskin.service.common.party_ids import party_ids
from waterskin.service.restoring.plain_records import Plain, read
from waterskin.store.base import Store, Unavailable


class _Owner(Struct):
    """An owner's tokens and webhooks in one store."""

    made: list[Plain] = []
    unreadable: set[str] = set()  # parties whose webhooks are unknown


class _Known(NamedTuple):
    """What the data that is replaced knows of one owner."""

    held: set[str]  # rights that nobody has withdrawn
    until: dict[int, float]
    unreadable: set[str]


_UNKNOWN = _Known(set(), {}, set())


class Comparison:
    """A backup's rights against those of the data that it replaces."""

    def __init__(self, ledger: Ledger, owners: dict[str, _Owner], later: dict[str, _Known], now: float) -> None:
        self._ledger, self._owners = ledger, owners  # the backup's
        self._later, self._now = later, now
        self._held = {right for known in later.values() for right in known.held}

    @classmethod
    async def of(cls, restored: Store, replaced: Store | None, now: float) -> Self:
        owners = await _read_owners(restored)
        later = await _known_to(replaced, owners, now) if replaced else {}
        return cls(await read_ledger(restored), owners, later, now)

    def fate(self, made: Plain, owner_id: str, party_id: str | None = None) -> Literal["kept", "withdrawn", "unknown"]:
        """Of a token, or of a webhook of that party."""
        later = self._later.get(owner_id, _UNKNOWN)
        if made["id"] in self._held:
            return "kept"
        once_had_it = made["created_at"] <= later.until.get(self._ledger.era_of(made), 0)
        return "withdrawn" if once_had_it and party_id not in later.unreadable else "unknown"

    def grants_left(self, token: Plain) -> list[str]:
        """Of a token that is kept."""
        return [grant for grant in token.get("may", []) if f"{token['id']}/{grant}" in self._held]

    def has_lost_sight(self, token: Plain) -> bool:
        """Whether a token that is kept has since been held to its own group."""
        return sees_all(token) and f"{token['id']}/{SEES_ALL}" not in self._held

    async def write_ledger(self, restored: Store) -> None:
        """Notes what the next restore will need to know."""
        entries, back = {}, rights_of(made for owner in self._owners.values() for made in owner.made)
        for owner_id in {*self._owners, *self._later}:
            later, owner = self._later.get(owner_id, _UNKNOWN), self._owners.get(owner_id, _Owner())
            until = {} if later.unreadable else dict(later.until)
            for made in owner.made:
                era = self._ledger.era_of(made)
                until[era] = max(until.get(era, 0), made["created_at"])
            entries[owner_id] = Entry(later.held - back, until, absent=owner_id not in self._owners)
        await write_ledger(restored, Ledger([*self._ledger.eras, int(self._now * 1000)], entries))


async def _known_to(store: Store, wanted: Collection[str], now: float) -> dict[str, _Known]:
    ledger = await read_ledger(store)
    gone = {id: entry for id, entry in ledger.owners.items() if entry.absent}
    owners = await _read_owners(store, wanted)
    # The ledger comes first, since a note of deletion may be an old one that a restore brought back.
    for id in {*wanted, *ledger.owners, *await _deleted_owners(store)} - {*gone, *owners}:
        if deletion := await read_deletion(store, id):
            gone[id] = deletion
    known = {id: _Known(entry.set_aside, entry.known_until, set()) for id, entry in gone.items()}
    for id, owner in owners.items():
        entry = ledger.on_leaving(id, owner.made, now)
        known[id] = _Known(entry.set_aside, entry.known_until, owner.unreadable)
    return known


async def _deleted_owners(store: Store) -> list[str]:
    """Even those that this backup lacks matter, since a later restore may bring them back."""
    with suppress(Unavailable):
        return [key.removeprefix(DELETED) async for key in party_ids(store, DELETED, f"{DELETED}~")]
    return []


async def _read_owners(store: Store, wanted: Iterable[str] = ()) -> dict[str, _Owner]:
    """A damaged store may not list all its parties, so it is asked for those that are wanted too."""
    ids = set(wanted)
    with suppress(Unavailable):
        async for party_id in party_ids(store):
            ids.add((await read(store, party_id)).get("campaign") or party_id)
    return {id: owner for id in ids if (owner := await _read_owner(store, id))}


async def _read_owner(store: Store, owner_id: str) -> _Owner | None:
    """None if it is missing, or its tokens can't be read."""
    if not (campaign := await read(store, key_of(owner_id))):
        party = await read(store, owner_id)
        alone = party and not party.get("campaign")
        return _Owner([*party.get("tokens", []), *party.get("webhooks", [])]) if alone else None
    owner = _Owner(list(campaign.get("tokens", [])))
    for party_id in campaign.get("parties", []):
        if party := await read(store, party_id):
            owner.made += party.get("webhooks", [])
        else:
            owner.unreadable.add(party_id)
    return owner
