"""Noticing that the machine's clock has been put back, which would leave every schedule waiting for it to catch up."""

import asyncio
import logging
from contextlib import suppress
from typing import NoReturn

from waterskin.service.schedules.ticks import CLOCK_SLACK_SECONDS
from waterskin.service.service import Service
from waterskin.store.base import Unavailable

log = logging.getLogger(__name__)

_EVERY_SCHEDULE = 2**31
_SAMPLE = 100


class ClockWatch:
    """Compares each reading of the clock with the one before."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._last: float | None = None

    async def run(self) -> NoReturn:
        while True:
            with suppress(Unavailable):  # The sweeper reports an outage, and the next look starts over.
                await self.look()
            await asyncio.sleep(1)

    async def look(self) -> None:
        now, ticks = self._service.clock(), self._service.ticks
        if self._last is None:
            # It may have been put back while nothing ran. The schedules that are due soonest would show that.
            put_back = await ticks.follow_clock_back(_SAMPLE) > 0
        else:
            put_back = now < self._last - CLOCK_SLACK_SECONDS
        if put_back:
            log.warning(
                "The clock has been put back. Schedules by interval carry on from now. "
                "Those by `cron`, and webhooks' retries, wait for their time."
            )
            await ticks.follow_clock_back(_EVERY_SCHEDULE)
        self._last = now
