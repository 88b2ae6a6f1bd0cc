"""Long work runs in other processes, so that it never stalls other callers and can be stopped."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Sequence, Sized
from typing import NamedTuple, TypeVar, TypeVarTuple

import anyio

from waterskin.rules.refusal import TooMuch
from waterskin.service.core.runner import Runner
from waterskin.service.core.shares import Places, Usage, current_tenant
from waterskin.service.refusals import Busy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each process holds its own copy of the rules, so memory sets these bounds.
_PROCESSES = min(os.cpu_count() or 1, 4)
EVERY_CORE = min(os.cpu_count() or 1, 8)
_JOBS_PER_PROCESS = 9  # One tenant may have this many jobs running or queued for each process.
_JOBS_IN_ALL = 100  # Past this many, only a tenant that has no job gets one.
_SMALL_BODY_BYTES = 16 * 1024
_SMALL_PARTY_BYTES = 64 * 1024
_SMALL_MEMBER_DAYS = 1000
# Work in this process is free if it is as quick as an ordinary day. Slower work counts toward its tenant's share,
# which comes to about a thirtieth of the time, since `Usage` decays.
_FREE_SECONDS = 0.003
SECONDS_IN_PLACE = 0.5
# Work that nobody wants any more gets this long to end, since killing its process makes the next work wait for another.
_GRACE_SECONDS = 2


class Cost(NamedTuple):
    """What some work will take, as far as can be told beforehand. A measure that doesn't apply is left out."""

    body: Sized = b""  # The request's body, which must be parsed.
    party: Sized = b""  # The stored party, which must be opened, copied or shown.
    member_days: float = 0  # The play, as `effort` counts it.

    @property
    def small(self) -> bool:
        """Whether the work is over in a few hundredths of a second, and so needn't leave this process."""
        return (
            len(self.body) <= _SMALL_BODY_BYTES
            and len(self.party) <= _SMALL_PARTY_BYTES
            and self.member_days <= _SMALL_MEMBER_DAYS
        )


class Job:
    """Long work that the pool has taken on. Its parts share one deadline, which counts only the time spent on them."""

    def __init__(self, runner: Runner, places: Places, tenant: str, deadline_seconds: float) -> None:
        self._runner = runner
        self._places = places
        self._tenant = tenant
        self._deadline_seconds = deadline_seconds
        self._seconds_spent = 0.0

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Does it in another process, to which `work` and `arguments` are pickled."""
        return await self._run(1, work, *arguments)

    async def spread(self, parts: Sequence[Callable[[], T]], on_done: Callable[[int], Awaitable[None]]) -> list[T]:
        """Does the parts side by side, and stops them all if one fails. `on_done` is told each one's index."""
        results: dict[int, T] = {}
        waiting, lanes = iter(enumerate(parts)), min(len(parts), self._places.count)

        # Each part queues for its own place, so other jobs get their turns in between.
        async def work_through() -> None:
            for index, part in waiting:
                results[index] = await self._run(lanes, part)
                await on_done(index)

        try:
            async with anyio.create_task_group() as group:
                for _ in range(lanes):
                    group.start_soon(work_through)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return [results[index] for index in range(len(parts))]

    async def _run(self, lanes: int, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        await self._places.take(self._tenant)
        began = anyio.current_time()
        running = asyncio.create_task(self._runner.run(work, *arguments))
        running.add_done_callback(self._ended)
        try:
            with anyio.fail_after(self._deadline_seconds - self._seconds_spent):
                return await asyncio.shield(running)
        except TimeoutError:
            raise TooMuch(f"That took over {self._deadline_seconds:g} seconds. Ask for less at once.") from None
        finally:
            self._seconds_spent += (anyio.current_time() - began) / lanes
            if not running.done():
                asyncio.get_running_loop().call_later(_GRACE_SECONDS, running.cancel)

    def _ended(self, running: asyncio.Task[T]) -> None:
        self._places.give_back(self._tenant)
        if not running.cancelled():
            running.exception()  # If nobody is waiting any more, asyncio would log an error that was never looked at.


class Pool:
    """Runs work in place or in other processes, by its `Cost`, and shares both fairly between tenants.

    All of a service's pools have the same `Runner`, and so share its processes.
    """

    def __init__(
        self,
        runner: Runner,
        deadline_seconds: float,
        processes: int = _PROCESSES,
        seconds_in_place: float = SECONDS_IN_PLACE,
    ) -> None:
        self._seconds_in_place = seconds_in_place
        self._runner = runner
        self._deadline_seconds = deadline_seconds
        self._places = Places(processes)
        self._in_place = Usage()
        self._in_hand: dict[anyio.CancelScope, str | None] = {}  # Each job, and whose limit it counts toward.

    def abandon(self) -> None:
        """Stops the work in hand and in line. Whoever asked for it is told to try again."""
        for scope in self._in_hand:
            scope.cancel()

    async def run(self, cost: Cost, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Does small work here, and anything else in another process, to which `work` and `arguments` are pickled.

        Small work goes there too while its tenant has had its share of this process. It is never refused for that.
        """
        if not cost.small:
            return await self.take_on(lambda job: job.run(work, *arguments))
        tenant = current_tenant.get()
        if self._in_place.of(tenant) >= self._seconds_in_place:
            return await self._do_job(lambda job: job.run(work, *arguments), None)
        began = time.perf_counter()
        try:
            return work(*arguments)
        finally:
            if (seconds := time.perf_counter() - began) > _FREE_SECONDS:
                self._in_place.add(tenant, seconds)

    async def take_on(self, work: Callable[[Job], Awaitable[T]]) -> T:
        """Gives `work` a job to run its parts in, unless its tenant has too many in hand."""
        tenant = current_tenant.get()
        tenants = [each for each in self._in_hand.values() if each]
        most = self._places.count * _JOBS_PER_PROCESS if len(tenants) < _JOBS_IN_ALL else 1
        if tenants.count(tenant) >= most:
            raise Busy("Waterskin has too much long work in hand for you already. Try again in a moment.")
        return await self._do_job(work, tenant)

    async def _do_job(self, work: Callable[[Job], Awaitable[T]], counts_for: str | None) -> T:
        with anyio.CancelScope() as scope:
            self._in_hand[scope] = counts_for
            try:
                return await work(Job(self._runner, self._places, current_tenant.get(), self._deadline_seconds))
            finally:
                del self._in_hand[scope]
        raise Busy("The server is stopping, and that wasn't done in time. Try again.")
