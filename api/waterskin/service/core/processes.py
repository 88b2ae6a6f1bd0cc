"""Running long work in anyio's worker processes, which it starts on demand, reuses, and stops with the event loop."""

import asyncio
import importlib
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from waterskin.service.core.runner import Runner
from waterskin.service.refusals import Busy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_CLOSE_SECONDS = 3


class ProcessRunner(Runner):
    """Cancelling its work kills the process that was doing it."""

    def __init__(self) -> None:
        self._calls: set[asyncio.Task[Any]] = set()
        self._warming: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._warming and not self._warming.done():
            # The first process will be ready sooner than one that started now.
            await asyncio.wait([self._warming])
        return await self._start(_in_a_process(work, arguments))

    async def warm_up(self, module: str) -> None:
        self._warming = self._start(_warm_up(module))
        await asyncio.shield(self._warming)

    async def close(self) -> None:
        """Waits briefly for unfinished calls, because a process that is still starting isn't stopped with the loop."""
        if self._calls:
            await asyncio.wait(self._calls, timeout=_CLOSE_SECONDS)

    def _start(self, call: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(call)
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)
        return task


async def _in_a_process(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    # The pool has already limited how much runs at once, so each call gets a limiter that can't make it wait.
    unlimited = anyio.CapacityLimiter(1)
    try:
        return await anyio.to_process.run_sync(_do, work, arguments, cancellable=True, limiter=unlimited)
    # Ctrl+C can reach a process that is still starting, and anyio raises it again here.
    except (anyio.BrokenWorkerProcess, KeyboardInterrupt):
        raise Busy("The process that was working on that was stopped. Try again.") from None


async def _warm_up(module: str) -> None:
    # If no process can be started, the first real work fails likewise, and its caller hears why.
    with suppress(Busy, OSError):
        await _in_a_process(_import, (module,))


def _do(work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    # A terminal sends Ctrl+C to this process too. It is ignored, since the server decides what work may finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(*arguments)


def _import(module: str) -> None:
    importlib.import_module(module)
