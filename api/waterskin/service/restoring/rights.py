"""Which of a backup's tokens, webhooks and grants have been withdrawn since.

A removal leaves no trace, so it is inferred: the data that is replaced once had the thing, and has it no longer. That
needs care after an earlier restore, which also makes things vanish. So each restore leaves a ledger of what it set
aside, and of which things the data can ever have had.

An owner is a campaign, or a party that has none. A right is the id of a token or webhook, or `ID/GRANT` for each entry
in a token's `may` and for seeing every group. A member's token moves between owners, so a right counts as held whoever
has it. An era is a store's life from one restore to the next, and goes by the time at which it began.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec import Struct

from waterskin.service.auth.campaigns import key_of
from waterskin.service.restoring.plain_records import Plain, party_ids, read
from waterskin.store.base import NOT_A_PARTY, Store, Unavailable, Write

_LEDGER = f"{NOT_A_PARTY}restores"
_SEES_ALL = "all-groups"


class _Entry(Struct, omit_defaults=True):
    """What restores have noted of one owner."""

    set_aside: set[str] = set()  # rights that a restore took away, and nobody withdrew
    known_until: dict[int, float] = {}  # by era: the data has had all that was made until then
    absent: bool = False  # A restore took away the owner itself.


class _Ledger(Struct):
    eras: list[int] = msgspec.field(default_factory=lambda: [0])  # through which this data has come, in milliseconds
    owners: dict[str, _Entry] = {}

    def era_of(self, made: Plain) -> int:
        return max((era for era in self.eras if era <= made["created_at"] * 1000), default=0)


class _Owner(Struct):
    """An owner's tokens and webhooks in one store."""

    made: list[Plain] = []
    unreadable: set[str] = set()  # parties whose webhooks are unknown

    def rights(self) -> set[str]:
        return {right for each in self.made for right in _rights_of(each)}


def _rights_of(made: Plain) -> Iterator[str]:
    yield made["id"]
    yield from (f"{made['id']}/{grant}" for grant in made.get("may", []))
    if _sees_all(made):
        yield f"{made['id']}/{_SEES_ALL}"


def _sees_all(made: Plain) -> bool:
    return made.get("role") in ("player", "member") and made.get("sees", _SEES_ALL) == _SEES_ALL


class _Known(NamedTuple):
    """What the data that is replaced knows of one owner."""

    held: set[str]  # rights that nobody has withdrawn
    until: dict[int, float]
    unreadable: set[str]


_UNKNOWN = _Known(set(), {}, set())


class Comparison:
    """A backup's rights against those of the data that it replaces."""

    def __init__(self, ledger: _Ledger, owners: dict[str, _Owner], later: dict[str, _Known], now: float) -> None:
        self._ledger, self._owners = ledger, owners  # the backup's
        self._later, self._now = later, now
        self._held = {right for known in later.values() for right in known.held}

    @classmethod
    async def of(cls, restored: Store, replaced: Store | None, now: float) -> Self:
        owners = await _read_owners(restored)
        later = await _known_to(replaced, owners, now) if replaced else {}
        return cls(await _read_ledger(restored), owners, later, now)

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
        return _sees_all(token) and f"{token['id']}/{_SEES_ALL}" not in self._held

    async def write_ledger(self, restored: Store) -> None:
        """Notes what the next restore will need to know."""
        entries, back = {}, {right for owner in self._owners.values() for right in owner.rights()}
        for owner_id in {*self._owners, *self._later}:
            later, owner = self._later.get(owner_id, _UNKNOWN), self._owners.get(owner_id, _Owner())
            until = {} if later.unreadable else dict(later.until)
            for made in owner.made:
                era = self._ledger.era_of(made)
                until[era] = max(until.get(era, 0), made["created_at"])
            entries[owner_id] = _Entry(later.held - back, until, absent=owner_id not in self._owners)
        ledger = msgspec.json.encode(_Ledger([*self._ledger.eras, int(self._now * 1000)], entries))
        await restored.commit([Write(_LEDGER, (await restored.load(_LEDGER)).revision, ledger)])


async def _known_to(store: Store, wanted: Iterable[str], now: float) -> dict[str, _Known]:
    ledger = await _read_ledger(store)
    known = {
        id: _Known(entry.set_aside, entry.known_until, set()) for id, entry in ledger.owners.items() if entry.absent
    }
    for id, owner in (await _read_owners(store, wanted)).items():
        entry = ledger.owners.get(id, _Entry())
        until = entry.known_until | {ledger.eras[-1]: now}
        known[id] = _Known(owner.rights() | entry.set_aside, until, owner.unreadable)
    return known


async def _read_ledger(store: Store) -> _Ledger:
    with suppress(Unavailable, ValueError):
        return msgspec.json.decode((await store.load(_LEDGER)).record or b"{}", type=_Ledger)
    return _Ledger()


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
