"""`kill -9` of the whole browser at random moments. For a long run, with other moments for each seed:

FAULTS_KILLS=50 FAULTS_SEED=2 pytest -s tests/browser/test_kills.py
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from tests.support.engine import BROWSERS, Browser, BrowserError
from tests.support.programs import eventually
from tests.support.server import LARDER, ok

KILLS, SEED = int(os.environ.get("FAULTS_KILLS", 2)), int(os.environ.get("FAULTS_SEED", 1))
# Several are pressed at once, so that the engine is always at work when it is killed.
TABLES = 4
RATIONS = LARDER["supplies"]["items"][0]["quantity"]


class Table:
    """A party whose every press is one day, and takes one ration."""

    def __init__(self, engine):
        self.path, self.answered = engine.party(LARDER).path, 0

    def press(self, engine):
        key = f"{self.path} {self.answered}"
        answer = engine.admin.post(f"{self.path}/advance", {"days": 1}, idempotency_key=key)
        self.answered += 1
        assert ok(answer)["party"]["hour"] == 24 * self.answered
        return answer

    def press_until_killed(self, engine):
        with suppress(BrowserError):
            while True:
                self.press(engine)

    def check_and_press_again(self, engine):
        """Gives whether the press that had no answer was stored."""
        party = ok(engine.admin.get(self.path))
        days = party["hour"] // 24
        assert days in (self.answered, self.answered + 1)
        assert party["supplies"]["items"][0]["quantity"] == RATIONS - days
        events = ok(engine.admin.get(f"{self.path}/export"))["events"]
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        assert [event["day"] for event in events if event["type"] == "day.ended"] == list(range(1, days + 1))
        was_stored = days > self.answered
        assert ("idempotent-replayed" in self.press(engine).headers) == was_stored
        return was_stored


def press_and_kill(browser, engine, tables, seconds):
    before = [table.answered for table in tables]
    with ThreadPoolExecutor(TABLES) as threads:
        pressing = [threads.submit(table.press_until_killed, engine) for table in tables]
        try:
            eventually(lambda: all(table.answered > count for table, count in zip(tables, before, strict=True)))
            time.sleep(seconds)
        finally:
            browser.kill()
        for each in pressing:
            each.result()


@pytest.mark.parametrize("name", BROWSERS)
def test_killing_the_browser_loses_no_answered_press_and_doubles_none(site, name, tmp_path):
    random, tables, stored_unanswered = Random(SEED), [], 0
    for kills in range(KILLS + 1):
        with Browser(name, tmp_path / "profile") as browser:
            engine = browser.engine(site)
            tables = tables or [Table(engine) for _ in range(TABLES)]
            stored_unanswered += sum(table.check_and_press_again(engine) for table in tables)
            if kills < KILLS:
                press_and_kill(browser, engine, tables, random.uniform(0, 0.5))
    presses = sum(table.answered for table in tables)
    print(f"\n{name}: {KILLS} kills in {presses} presses, of which {stored_unanswered} were stored and not answered.")
