"""The one interface behind which SQLite, Redis and a browser's IndexedDB stand."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

# This is the format of the tables and keys. Records and parties carry formats of their own.
FORMAT = 1
EVENTS_KEPT = 100_000  # for each party, unless the host keeps fewer
RECEIPT_SECONDS = 24 * 60 * 60
RECEIPT_BYTES = 4 * 2**20  # for each party, whose oldest receipts go early to keep within it
# A record whose id begins with this is stored as a party's is, but not listed. It sorts after every party's id.
NOT_A_PARTY = "~"


class Unavailable(Exception):
    """The store is away or full. A commit that raises this was made whole or not at all."""

    def __init__(self, reason: str = "", *, for_caller: bool = False) -> None:
        super().__init__(reason)
        self.for_caller = for_caller  # Otherwise the reason is only logged.


class Unusable(Exception):
    """The store can't be opened. The message is one line for whoever started the program."""


class Stored(NamedTuple):
    """A party's record, and the receipt that was asked for with it. A party that doesn't exist has revision 0."""

    revision: int
    record: bytes | None
    receipt: bytes | None = None


class Due(NamedTuple):
    """When some work is next wanted, in seconds since 1970, or None for never."""

    queue: str
    key: str
    at: float | None


class Receipt(NamedTuple):
    key: str
    content: bytes
    party: str | None = None  # The receipt counts toward this party's `RECEIPT_BYTES`, and is removed with it.

    @property
    def size(self) -> int:
        """With about what a store spends on keeping it."""
        return len(self.content) + 512


class Backlog(NamedTuple):
    waiting: int
    oldest: float | None


class Write(Struct):
    """What a commit does to one party, provided that it still has the revision that was loaded."""

    party: str
    revision: int
    record: bytes | None  # None removes the party, with its journal, snapshots, attachments and receipts
    first_seq: int = 1
    events: Sequence[bytes] = ()
    snapshot: tuple[int, bytes] | None = None  # its slot, and what replaces the one there
    due: Sequence[Due] = ()
    keep_from: int = 1  # When events are added, those with a lower `seq` are dropped.
    check_only: bool = False  # Nothing is written, but the commit still fails if the revision has moved.
    attachments: Mapping[str, bytes | None] = {}  # By hash. None removes one, and those not listed stay.


class Store(ABC):
    """Every method may raise `Unavailable`."""

    where: str  # for people, without any password

    @abstractmethod
    async def load(self, party: str, receipt: str | None = None) -> Stored: ...

    @abstractmethod
    async def commit(self, writes: Sequence[Write], receipt: Receipt | None = None) -> bool:
        """Does all of it, durably, or returns False having done none.

        That is when a revision has moved, the receipt exists, or another process holds the first party.
        """

    @abstractmethod
    async def hold(self, party: str, seconds: float) -> bool:
        """Keeps other processes' commits out until this one's next, or for that long. False if it is held already."""

    @abstractmethod
    async def events(self, party: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        """The next entries of the journal that are still kept, each with its `seq`."""

    @abstractmethod
    async def snapshot(self, party: str, slot: int) -> bytes | None: ...

    @abstractmethod
    async def attachment(self, party: str, key: str) -> bytes | None: ...

    @abstractmethod
    async def parties(self, after: str, limit: int, before: str = NOT_A_PARTY) -> list[str]:
        """The ids between those two, in order."""

    @abstractmethod
    async def lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        """Takes the keys that are due, oldest first. Unless a commit says otherwise, they fall due again at `until`."""

    @abstractmethod
    async def soonest(self, queue: str, limit: int) -> list[str]:
        """The first keys in a queue, whether or not they are due. None is taken."""

    @abstractmethod
    async def backlog(self, queue: str, now: float) -> Backlog:
        """What is due and not leased."""

    @abstractmethod
    def changes(self) -> AsyncGenerator[str | None]:
        """The id of each party that any process commits. None, which always comes first, means that any may have."""

    @abstractmethod
    async def ping(self) -> None:
        """Raises `Unavailable` if the store is away, or is set up so that no commit could succeed."""

    @abstractmethod
    async def close(self) -> None: ...


def check_format(found: int, where: str) -> None:
    if found > FORMAT:
        raise Unusable(f"{where} was written by a newer release of Waterskin (format {found}). Upgrade to open it.")
