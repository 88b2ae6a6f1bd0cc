"""Telling the log what the store refused. An outage fails a great deal at once, so each kind is told seldom."""

import logging
import time

from waterskin.store.base import Unavailable

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60
_quiet_until: dict[str, float] = {}


def report(kind: str, what_failed: str, error: Unavailable) -> None:
    if (now := time.monotonic()) >= _quiet_until.get(kind, now):
        _quiet_until[kind] = now + _QUIET_SECONDS
        log.error("%s %s", what_failed, error)
