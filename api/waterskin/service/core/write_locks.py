"""Who writes to a party next. This only spares work and keeps it fair: the commit's check is what keeps it safe."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias, TypeVar
from weakref import WeakValueDictionary

from waterskin.service.refusals import Busy
from waterskin.store.base import Store, Unavailable

T = TypeVar("T")
Race: TypeAlias = Callable[[], Awaitable[tuple[bool, T]]]  # whether it won, and with what

_PATIENCE_SECONDS = 30
_LEAST_HOLD_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 0.05


class _PartyLock(asyncio.Lock):
    """This process's writers to one party."""

    outages = 0
    reason = ""


class WriteLocks:
    """Makes a party's writers take turns, within this process and against others."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, _PartyLock] = WeakValueDictionary()

    async def until_won(self, party_id: str, race: Race[T]) -> T:
        lock = self._locks.setdefault(party_id, _PartyLock())
        outages, give_up_at = lock.outages, time.monotonic() + _PATIENCE_SECONDS
        async with lock:
            # The store failed the writer ahead. Failing now spares each waiting writer the same timeout in turn.
            if lock.outages != outages:
                raise Unavailable(lock.reason)
            try:
                return await self._against_other_processes(party_id, race, give_up_at)
            except Unavailable as error:
                lock.outages, lock.reason = outages + 1, str(error)
                raise

    async def _against_other_processes(self, party_id: str, race: Race[T], give_up_at: float) -> T:
        losses = 0
        while (began := time.monotonic()) < give_up_at:
            won, result = await race()
            if won:
                return result
            losses += 1
            # Slow work would never win against a run of quick writes. One loss isn't enough to hold the party,
            # since the next try may be a replay or a 412, which commit nothing and so would leave it held.
            needed = min(_LEAST_HOLD_SECONDS + 3 * (time.monotonic() - began), _PATIENCE_SECONDS / 2)
            if losses == 1 or not await self._store.hold(party_id, needed):
                # The pause is random, so that rival writers don't collide again.
                await asyncio.sleep(random.uniform(0, min(0.002 * losses, _LONGEST_PAUSE_SECONDS)))
        raise Busy("Too many changes to this party are waiting. Try again in a moment.")
