"""The seam between the pool, which decides what runs when, and whatever runs it."""

import copyreg
from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

from waterskin.party import Party
from waterskin.party.storage import pack_apart, reopen

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Packing a party is many times faster than pickling it object by object, which would hold up other callers.
copyreg.pickle(Party, lambda party: (reopen, (pack_apart(party), party.attachments)))


class Runner(Protocol):
    """Runs long work without blocking the event loop. `ProcessRunner` is the server's."""

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`work`, its arguments and its result can all be pickled. Cancelling this should stop the work."""

    async def warm_up(self, module: str) -> None:
        """Gets ready to run that module's functions, so that the first caller doesn't wait."""

    async def close(self) -> None:
        """It is called once, before the event loop ends."""
