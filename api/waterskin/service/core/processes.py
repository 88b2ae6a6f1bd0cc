"""The processes that all pools share. anyio runs them, and this sees that no work waits for one to start needlessly."""

import asyncio
import copyreg
import importlib
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process
from anyio.lowlevel import RunVar

from waterskin.party import Party, pack
from waterskin.party.storage import reopen

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_KEPT_IDLE_SECONDS = 300  # This is how long anyio keeps a process that has no work.
_START_SECONDS = 3

# Packing a party is many times faster than pickling it object by object, which would hold up other callers.
copyreg.pickle(Party, lambda party: (reopen, (pack(party),)))


class _Processes:
    """Counts the idle ones. Work that finds none starts another, and then takes whichever is free first.

    Starting takes up to a second, and most work is over long before that. If a process dies the count is one too high,
    which only makes some work wait while anyio starts its replacement.
    """

    def __init__(self) -> None:
        self._idle_since: list[float] = []  # The newest is last.
        self._waiting: list[asyncio.Future[None]] = []
        self.starting: set[asyncio.Task[None]] = set()

    async def take(self) -> None:
        if self._idle_since:
            # anyio takes the newest too, and then stops those that have been idle for too long.
            stopped_before = time.monotonic() - _KEPT_IDLE_SECONDS
            self._idle_since = [since for since in self._idle_since[:-1] if since > stopped_before]
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        if len(self.starting) < len(self._waiting):
            self.start(__name__)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back()
            raise

    def give_back(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.pop(0)).cancelled():
                turn.set_result(None)
                return
        self._idle_since.append(time.monotonic())

    def start(self, module: str) -> asyncio.Task[None]:
        async def load() -> None:
            # If none can be started, the work that was waiting tries for itself, and its caller hears why.
            with suppress(anyio.BrokenWorkerProcess, OSError):
                await _run(_load, (module,))

        def started(task: asyncio.Task[None]) -> None:
            self.starting.remove(task)
            if not task.cancelled():
                self.give_back()

        task = asyncio.create_task(load())
        self.starting.add(task)
        task.add_done_callback(started)
        return task


_of_this_loop = RunVar[_Processes]("processes")


def _processes() -> _Processes:
    """anyio keeps its processes for each event loop, so the count is kept likewise."""
    if (processes := _of_this_loop.get(None)) is None:
        _of_this_loop.set(processes := _Processes())
    return processes


async def warm_up(module: str) -> None:
    """Starts one process, and imports the module there, before any work needs it."""
    await asyncio.shield(_processes().start(module))


async def finish_starting() -> None:
    """To be called before the event loop ends. anyio then stops its processes, but not one that is half started."""
    if starting := _processes().starting:
        await asyncio.wait(starting, timeout=_START_SECONDS)


async def in_a_process(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    """Cancelling it kills the process."""
    processes = _processes()
    await processes.take()
    try:
        return await _run(work, arguments)
    finally:
        processes.give_back()


async def _run(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    # The work already holds a place in its pool, so it gets a limiter that can't make it wait.
    alone = anyio.CapacityLimiter(1)
    try:
        return await anyio.to_process.run_sync(_do, work, arguments, cancellable=True, limiter=alone)
    except KeyboardInterrupt:
        # Ctrl+C reached the other process while it was still starting.
        raise anyio.BrokenWorkerProcess from None


def _do(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    # A terminal sends Ctrl+C to this process too. It is ignored, since the server decides what work may finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(*arguments)


def _load(module: str) -> None:
    importlib.import_module(module)
