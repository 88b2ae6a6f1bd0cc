"""So many requests a minute, for each caller, in this process."""

import math
import time
from collections.abc import Callable

from waterskin.service.refusals import TooFast

_WINDOW_SECONDS = 60


class RateLimit:
    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit = per_minute
        self._clock = clock
        self._windows: dict[str, tuple[float, int]] = {}  # when each caller's minute ends, and its requests so far
        self._tidy_at = 0.0

    def count(self, caller: str) -> None:
        if not self._limit:
            return
        now = self._clock()
        if now >= self._tidy_at:
            self._windows = {each: window for each, window in self._windows.items() if window[0] > now}
            self._tidy_at = now + _WINDOW_SECONDS
        ends, requests = self._windows.get(caller, (now, 0))
        if ends <= now:
            ends, requests = now + _WINDOW_SECONDS, 0
        if requests >= self._limit:
            raise TooFast(f"The limit is {self._limit:,} requests a minute.", math.ceil(ends - now))
        self._windows[caller] = ends, requests + 1

    def forget(self, caller: str) -> None:
        self._windows.pop(caller, None)
