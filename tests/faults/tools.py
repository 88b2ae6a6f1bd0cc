"""What the tests of faults share."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime

import httpx

from tests.support.programs import eventually
from tests.support.server import LARDER, ok

PATIENCE = 120  # seconds, for a slow machine
RATIONS = LARDER["supplies"]["items"][0]["quantity"]


def waterskin_with(*settings):
    """The `waterskin` command, after statements that shorten waits which a test would only sit through."""
    imports = [
        "from waterskin.cli import main",
        "from waterskin.http import event_stream, problems, server, uploads",
        "from waterskin.service.core import pool",
        "from waterskin.service.webhooks import deliveries, sender",
        "from waterskin_workers import jobs",
    ]
    return [sys.executable, "-c", "; ".join([*imports, *settings, "main()"])]


# So that a test needn't sit out the whole lease of a worker that was killed.
HURRIED = waterskin_with(
    "sender.TIMEOUT_SECONDS = deliveries.TIMEOUT_SECONDS = 1",
    "deliveries.RETRY_SECONDS = (1,) * 100",
    "jobs.QUEUES.update({name: jobs.Terms(3, 100) for name in jobs.QUEUES})",
)


def at_once(work, items):
    items = list(items)
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(work, items))


def timed(work):
    began = time.monotonic()
    return work(), time.monotonic() - began


def insist(send):
    """The answer to a request that is sent again, as a client would, until the server has dealt with it."""

    def answered():
        with suppress(httpx.TransportError):
            if (response := send()).status_code != 503:
                return response
        return None

    return eventually(answered, PATIENCE, "an answer")


def set_ticking(party, **schedule):
    """Gives the time of the first tick."""
    return next_at(ok(party.gm.put("/schedule", {"every_seconds": 1} | schedule)))


def next_at(schedule):
    return datetime.fromisoformat(schedule["next_at"]).timestamp()


def ticks_and_days(party, first_tick):
    """Once the schedule has caught up with the clock: the ticks that have fallen due, and the days in the journal."""
    now = time.time()
    eventually(lambda: next_at(ok(insist(lambda: party.gm.get("/schedule")))) > now, PATIENCE, "ticks to catch up")
    export = ok(insist(lambda: party.gm.get("/export")))  # it is of one moment
    return round(next_at(export["schedule"]) - first_tick), len(told(export["events"], "day.ended"))


def told(events, type):
    return [event["data"] for event in events if event["type"] == type]


def assert_clock_stock_and_journal_agree(party, given_away=0):
    """Of a `LARDER` that nothing is changing. Gives its journal."""
    read, journal = party.read(), party.journal()
    assert [event["seq"] for event in journal] == list(range(1, len(journal) + 1))
    assert [data["day"] for data in told(journal, "day.ended")] == list(range(1, read["day"] + 1))
    assert read["hour"] == 24 * read["day"]
    assert read["supplies"]["items"][0]["quantity"] == RATIONS - read["day"] - given_away
    return journal


class Follower(threading.Thread):
    """Reads a party's stream from its start. Whenever that ends, it comes back with its last id."""

    def __init__(self, party):
        super().__init__(daemon=True)
        self._party, self._leaving = party, False
        self.events, self.connections = [], 0

    def run(self):
        while not self._leaving:
            with suppress(httpx.TransportError), self._party.player.stream(f"/stream?after={self._last()}") as response:
                self.connections += response.is_success
                for line in response.iter_lines():
                    if line.startswith("data: "):
                        self.events.append(json.loads(line[6:]))
            time.sleep(0.05)

    def _last(self):
        return self.events[-1]["seq"] if self.events else 0

    def assert_has(self, journal):
        eventually(lambda: self._last() >= len(journal), PATIENCE, "the stream")
        assert self.events == journal

    def __enter__(self):
        self.start()
        eventually(lambda: self.connections)
        return self

    def __exit__(self, *_):
        self._leaving = True
