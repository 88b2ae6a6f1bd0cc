"""Waiting for several locks, but not for ever."""

import asyncio
from contextlib import ExitStack


async def acquire_all(patience_seconds: float, *locks: asyncio.Lock | asyncio.Semaphore) -> ExitStack:
    """Acquires them in order, and closing the result releases them. On `TimeoutError`, none is held."""
    with ExitStack() as held:
        async with asyncio.timeout(patience_seconds):
            for lock in locks:
                await lock.acquire()
                held.callback(lock.release)
        return held.pop_all()
