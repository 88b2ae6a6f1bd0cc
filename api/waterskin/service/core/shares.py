"""Fair shares of the server's time. Whoever has had the least lately goes first."""

import asyncio
import time
from collections.abc import Callable
from contextvars import ContextVar

from cachetools import LRUCache

GUESTS, ADMINS = "guests", "admins"
# The tenant for which this task works. A party and all that were split from it are one tenant, and so are all callers
# without a token. The repository sets it on loading a party, and the pipeline on routes that have none.
current_tenant = ContextVar("current_tenant", default=GUESTS)

_HALF_LIFE_SECONDS = 10
_TENANTS_REMEMBERED = 10_000


class Usage:
    """The seconds that each tenant has used, with exponential decay."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._used = LRUCache[str, tuple[float, float]](_TENANTS_REMEMBERED)  # the seconds, and when they were counted

    def of(self, tenant: str) -> float:
        if tenant not in self._used:
            return 0
        seconds, at = self._used[tenant]
        return float(seconds * 0.5 ** ((self._clock() - at) / _HALF_LIFE_SECONDS))

    def add(self, tenant: str, seconds: float) -> None:
        self._used[tenant] = self.of(tenant) + seconds, self._clock()


class Places:
    """A semaphore that gives each free place to the waiting tenant that has used the least time.

    One more is kept spare for a tenant that has used under half as much as any of those at work. So light work never
    waits for heavy work to end.
    """

    def __init__(self, count: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.count = count
        self._clock = clock
        self._usage = Usage(clock)
        self._taken: list[tuple[str, float]] = []  # by whom, and since when
        self._waiting: dict[str, list[asyncio.Future[None]]] = {}

    async def take(self, tenant: str) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(tenant, []).append(turn)
        self._hand_out()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back(tenant)
            raise

    def give_back(self, tenant: str) -> None:
        place = next(place for place in self._taken if place[0] == tenant)
        self._taken.remove(place)
        self._usage.add(tenant, self._clock() - place[1])
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and self._has_room_for(tenant := min(self._waiting, key=self._used)):
            turns = self._waiting[tenant]
            turn = turns.pop(0)
            if not turns:
                del self._waiting[tenant]
            if not turn.cancelled():
                self._taken.append((tenant, self._clock()))
                turn.set_result(None)

    def _has_room_for(self, tenant: str) -> bool:
        if len(self._taken) != self.count:
            return len(self._taken) < self.count
        return all(2 * self._used(tenant) < self._used(other) for other, _ in self._taken)

    def _used(self, tenant: str) -> float:
        return self._usage.of(tenant) + sum(self._clock() - since for other, since in self._taken if other == tenant)
