"""The jobs that this process is running: ticks and webhook deliveries.

No job needs saving. The work of one that fails or is lost is handed out again when its lease expires.
"""

import asyncio
import logging
import time
from typing import NamedTuple

from waterskin.service.common import outages
from waterskin.service.record import DELIVERIES, TICKS
from waterskin.service.refusals import Busy
from waterskin.service.service import Service
from waterskin.service.webhooks import posting
from waterskin.store.base import Unavailable

log = logging.getLogger(__name__)


class Terms(NamedTuple):
    lease_seconds: float
    most_in_hand: int  # not counting the slow ones


class _Job(NamedTuple):
    task: asyncio.Task[None]
    began: float


# A tick does no harm if it runs twice, so its lease can be short. A delivery's must outlast its request.
QUEUES = {TICKS: Terms(5, 400), DELIVERIES: Terms(posting.TIMEOUT_SECONDS + 5, 1000)}
# A job that takes this long is waiting, for a process or an endpoint, and shouldn't keep quick ones from starting.
SLOW_SECONDS = 1.0
_TIMES_AS_MANY_WITH_THE_SLOW = 5


class Jobs:
    """Each key is a task of its own, so one that is slow or fails holds up no other."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._in_hand: dict[str, dict[str, _Job]] = {queue: {} for queue in QUEUES}

    async def room(self, queue: str) -> int:
        most = QUEUES[queue].most_in_hand
        return min(most - len(self._quick(queue)), most * _TIMES_AS_MANY_WITH_THE_SLOW - len(self._in_hand[queue]))

    def _quick(self, queue: str) -> dict[str, _Job]:
        slow_since = time.monotonic() - SLOW_SECONDS
        return {key: job for key, job in self._in_hand[queue].items() if job.began > slow_since}

    async def take(self, queue: str, keys: list[str], leased_until: float) -> None:
        in_hand = self._in_hand[queue]
        for key in keys:
            if key not in in_hand:
                in_hand[key] = _Job(asyncio.create_task(self._run(queue, key, leased_until)), time.monotonic())

    async def wait_for_earlier(self, seconds: float, queue: str, keys: list[str]) -> None:
        """Until all quick jobs but those of `keys` are done, or the time is up."""
        quick = self._quick(queue)
        if tasks := [quick[key].task for key in quick.keys() - keys]:
            await asyncio.wait(tasks, timeout=seconds)

    async def finish(self, seconds: float) -> None:
        if tasks := [job.task for in_hand in self._in_hand.values() for job in in_hand.values()]:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    async def _run(self, queue: str, key: str, leased_until: float) -> None:
        try:
            if queue == TICKS:
                await self._service.ticks.run(key)
            else:
                await self._service.deliveries.run(key, leased_until)
        except Unavailable as error:
            # The sweeper reports an outage, but never meets a fault that is one party's alone.
            outages.report(queue, f"The job for {key} in {queue} failed, and will be tried again.", error)
        except Busy:
            pass  # The job is handed out again when its lease expires.
        except Exception:
            log.exception("The job for %s in %s failed, and will be tried again.", key, queue)
        finally:
            del self._in_hand[queue][key]
