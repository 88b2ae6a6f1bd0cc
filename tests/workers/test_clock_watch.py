"""The machine's clock is put back."""

import pytest

from tests.support.world import World
from waterskin_workers import clock_watch
from waterskin_workers.clock_watch import ClockWatch

pytestmark = pytest.mark.anyio

HOUR = 3600


@pytest.mark.parametrize("running", [True, False], ids=["while it runs", "while it is stopped"])
async def test_intervals_carry_on_and_no_slot_comes_twice(store, running, caplog, monkeypatch):
    monkeypatch.setattr(clock_watch, "_SAMPLE", 1)
    world = World(store)
    often, seldom, hourly = [await world.party() for _ in range(3)]
    await often.set_schedule(every_seconds=60)
    await seldom.set_schedule(every_seconds=1200)
    await hourly.set_schedule(cron="1 * * * *")
    await world.wait(60)
    watch = ClockWatch(world.service)
    await watch.look()
    assert "clock" not in caplog.text

    world.now -= HOUR
    await (watch if running else ClockWatch(world.service)).look()
    assert "The clock has been put back" in caplog.text
    await world.wait(60)
    assert [await party.day() for party in (often, seldom, hourly)] == [2, 0, 1]
    await often.set_schedule(every_seconds=60, paused=True)
    for _ in range(3):
        await world.wait(1200)
    assert [await party.day() for party in (seldom, hourly)] == [3, 1]
