"""Long work runs in other processes, so that it never stalls other callers and can be stopped."""

import copyreg
import os
import signal
from collections.abc import Awaitable, Callable, Sequence, Sized
from typing import NamedTuple, TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from waterskin.party import Party, pack
from waterskin.party.storage import reopen
from waterskin.rules.refusal import TooMuch
from waterskin.service.refusals import Busy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each process holds its own copy of the rules, so memory sets these bounds.
_PROCESSES = min(os.cpu_count() or 1, 4)
EVERY_CORE = min(os.cpu_count() or 1, 8)
_WAITING_PER_PROCESS = 8
_SMALL_BODY_BYTES = 16 * 1024
_SMALL_PARTY_BYTES = 64 * 1024
_SMALL_MEMBER_DAYS = 1000

# Packing a party is many times faster than pickling it object by object, which would hold up other callers.
copyreg.pickle(Party, lambda party: (reopen, (pack(party),)))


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


def _do(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    # A terminal sends Ctrl+C to this process too. It is ignored, since the server decides what work may finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(*arguments)


class Job:
    """Long work that the pool has taken on. Its parts share one deadline, which counts only the time spent on them."""

    def __init__(self, places: anyio.CapacityLimiter, deadline_seconds: float) -> None:
        self._places = places
        self._deadline_seconds = deadline_seconds
        self._seconds_spent = 0.0

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Does it in another process, to which `work` and `arguments` are pickled."""
        return await self._run(1, work, *arguments)

    async def spread(self, parts: Sequence[Callable[[], T]], on_done: Callable[[int], Awaitable[None]]) -> list[T]:
        """Does the parts side by side, and stops them all if one fails. `on_done` is told each one's index."""
        results: dict[int, T] = {}
        waiting, lanes = iter(enumerate(parts)), min(len(parts), int(self._places.total_tokens))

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
        async with self._places:
            began = anyio.current_time()
            try:
                with anyio.fail_after(self._deadline_seconds - self._seconds_spent):
                    # The work already holds a place in the pool, so it gets a limiter that can't make it wait.
                    alone = anyio.CapacityLimiter(1)
                    return await anyio.to_process.run_sync(_do, work, arguments, cancellable=True, limiter=alone)
            except TimeoutError:
                raise TooMuch(f"That took over {self._deadline_seconds:g} seconds. Ask for less at once.") from None
            except anyio.BrokenWorkerProcess:
                raise Busy("The process that was working on that was stopped. Try again.") from None
            finally:
                self._seconds_spent += (anyio.current_time() - began) / lanes


class Pool:
    """Runs work in place or in other processes, by its `Cost`. The processes start when they are first needed."""

    def __init__(self, deadline_seconds: float, processes: int = _PROCESSES) -> None:
        self._deadline_seconds = deadline_seconds
        self._places = anyio.CapacityLimiter(processes)
        self._in_hand: set[anyio.CancelScope] = set()

    def abandon(self) -> None:
        """Stops the work in hand and in line. Whoever asked for it is told to try again."""
        for scope in self._in_hand:
            scope.cancel()

    async def run(self, cost: Cost, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Does small work here, and anything else in another process, to which `work` and `arguments` are pickled."""
        if cost.small:
            return work(*arguments)
        return await self.take_on(lambda job: job.run(work, *arguments))

    async def take_on(self, work: Callable[[Job], Awaitable[T]]) -> T:
        """Gives `work` a job to run its parts in, unless too many are in hand."""
        if len(self._in_hand) >= self._places.total_tokens * (1 + _WAITING_PER_PROCESS):
            raise Busy("The server has too much long work in hand. Try again in a moment.")
        with anyio.CancelScope() as scope:
            self._in_hand.add(scope)
            try:
                return await work(Job(self._places, self._deadline_seconds))
            finally:
                self._in_hand.remove(scope)
        raise Busy("The server is stopping, and that wasn't done in time. Try again.")
