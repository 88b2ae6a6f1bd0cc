"""Guesses at the admin key, in this process."""

import logging
import math
import time
from collections.abc import Callable

from waterskin.service.refusals import TooFast

log = logging.getLogger(__name__)

SAFE_KEY_CHARACTERS = 20
MOST_GUESSES = 20  # in a minute
_WINDOW_SECONDS = 60


class Guesses:
    """Logs a run of wrong keys. If the key is short, it then refuses every key until the minute is over.

    Refusing only the wrong ones would show a guesser which is right. A long key can't be guessed, so it is never
    refused, and nobody can lock its owner out.
    """

    def __init__(self, admin_key: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._guessable = len(admin_key) < SAFE_KEY_CHARACTERS
        self._clock = clock
        self._wrong: set[str] = set()  # A program that keeps sending one outdated key counts once.
        self._minute_ends = 0.0
        if self._guessable:
            log.warning(
                "The admin key has under %d characters, so it could be guessed. Choose a long, random one.",
                SAFE_KEY_CHARACTERS,
            )

    def count(self, digest: str, address: str, *, right: bool) -> None:
        now = self._clock()
        if now >= self._minute_ends:
            self._wrong, self._minute_ends = set(), now + _WINDOW_SECONDS
        if len(self._wrong) >= MOST_GUESSES:
            if self._guessable:
                raise TooFast("Too many wrong keys have been tried.", math.ceil(self._minute_ends - now))
        elif not right:
            self._wrong.add(digest)
            if len(self._wrong) == MOST_GUESSES:
                log.warning(
                    "Somebody may be guessing the admin key: %d wrong keys came within a minute, the last from %s.",
                    MOST_GUESSES,
                    address or "an unknown address",
                )
