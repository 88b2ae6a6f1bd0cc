"""Leases what is due and hands it over in batches. Any number of sweepers may share a store."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn, Protocol

from waterskin.service.service import Service
from waterskin.store.base import Unavailable
from waterskin_workers.clock_watch import ClockWatch
from waterskin_workers.jobs import QUEUES, Jobs

log = logging.getLogger(__name__)

BATCH = 200
_IDLE_SECONDS = 0.1
_BUSY_SECONDS = 0.02
_FINISH_SECONDS = 3


class JobSink(Protocol):
    """Where the sweeper sends due work: straight to this process's jobs, or to a queue."""

    async def room(self, queue: str) -> int:
        """How many keys could be started on soon. More would only sit and use up their lease."""

    async def take(self, queue: str, keys: list[str], leased_until: float) -> None: ...


async def sweep(service: Service, sink: JobSink) -> bool:
    """One look at each queue. Gives whether more may be waiting."""
    more = False
    for queue, terms in QUEUES.items():
        if (limit := min(await sink.room(queue), BATCH)) <= 0:
            more = True
            continue
        now = service.clock()
        if keys := await service.store.lease(queue, now, now + terms.lease_seconds, limit):
            await sink.take(queue, keys, now + terms.lease_seconds)
        more = more or len(keys) == limit
    return more


async def _keep_sweeping(service: Service, sink: JobSink) -> NoReturn:
    away = False
    while True:
        more = False
        try:
            more = await sweep(service, sink)
        except Unavailable as error:
            if not away:
                log.warning("Ticks and webhooks are on hold. %s", error)
            away = True
        except Exception:
            log.exception("The sweeper failed, and carries on.")
            await asyncio.sleep(1)
        else:
            if away:
                log.warning("The store is back. Ticks and webhooks carry on.")
            away = False
        await asyncio.sleep(_BUSY_SECONDS if more else _IDLE_SECONDS)


@asynccontextmanager
async def sweeping(service: Service, jobs: Jobs, through: JobSink | None = None) -> AsyncGenerator[None]:
    """Sweeps in the background, straight into `jobs` or through a queue. On leaving, the jobs in hand may finish."""
    tasks = [
        asyncio.create_task(each) for each in (_keep_sweeping(service, through or jobs), ClockWatch(service).run())
    ]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        await jobs.finish(_FINISH_SECONDS)
