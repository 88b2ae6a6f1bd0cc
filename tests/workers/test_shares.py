"""One tenant's ticks and webhooks hold up no other tenant's, and the host can see what is late."""

import asyncio
import re

import pytest

from tests.support.receiver import Receiver
from tests.support.world import World
from waterskin.http.metrics import Metrics
from waterskin.service.core.processes import ProcessRunner
from waterskin.service.record import TICKS
from waterskin.service.webhooks import connections
from waterskin_workers import jobs
from waterskin_workers.jobs import Jobs, Terms
from waterskin_workers.sweeper import sweep

pytestmark = pytest.mark.anyio


async def soon(check):
    async with asyncio.timeout(30):
        while True:
            if await check():
                return
            await asyncio.sleep(0.01)


async def lag_and_due(world):
    text = (await Metrics(world.service).text()).decode()
    return [
        float(re.search(rf"^waterskin_{name} (.+)", text, re.MULTILINE)[1])
        for name in ("tick_lag_seconds", "ticks_due")
    ]


def members(count):
    return [{"name": f"Member {number}"} for number in range(count)]


async def test_long_ticks_that_never_end_hold_up_no_other_tick(store, monkeypatch):
    async def run(runner, work, *arguments):
        if any(getattr(each, "to_hour", 0) == 366 * 24 for each in arguments):
            await asyncio.Event().wait()
        return work(*arguments)

    monkeypatch.setattr(ProcessRunner, "run", run)
    monkeypatch.setitem(jobs.QUEUES, TICKS, Terms(5, 5))
    monkeypatch.setattr(jobs, "SLOW_SECONDS", 0.01)
    world = World(store)
    for _ in range(20):
        await (await world.party(members=members(6))).set_schedule(every_seconds=1, days=366)
    large = await world.party(members=members(500))
    await large.set_schedule(every_seconds=2)
    world.now += 3
    running = Jobs(world.service)

    async def ticked():
        await sweep(world.service, running)
        return await large.day() == 1

    await soon(ticked)
    await large.act("advance", days=1)
    assert await lag_and_due(world) == [2, 20]
    await running.finish(0)


async def test_the_lag_counts_a_tick_until_it_is_applied_or_no_longer_wanted(store):
    world = World(store)
    ticking, paused, deleted = [await world.party() for _ in range(3)]
    for party in (ticking, paused, deleted):
        await party.set_schedule(every_seconds=60)
    world.now += 68
    await store.lease(TICKS, world.now, world.now + 5, 10)
    assert await lag_and_due(world) == [8, 3]
    await paused.set_schedule(every_seconds=60, paused=True)
    await world.service.parties.remove(deleted.id, world.call())
    await world.service.ticks.run(ticking.id)
    assert await lag_and_due(world) == [0, 0]


async def test_endpoints_that_never_answer_leave_another_tenant_its_connection(store, monkeypatch):
    monkeypatch.setattr(connections, "TENANTS_AT_ONCE", 3)
    monkeypatch.setattr(connections, "EXTRA_CONNECTIONS", 2)
    world = World(store)
    with Receiver() as dead, Receiver() as healthy:
        dead.open.clear()
        running = Jobs(world.service)
        for receiver, count in ((dead, 6), (dead, 6), (healthy, 3)):
            party = await world.party()
            for _ in range(count):
                await party.add_webhook(receiver.url)
            await party.act("advance", days=1)
            await sweep(world.service, running)

        async def delivered():
            return healthy.seqs == [1, 1, 1] and len(dead.deliveries) >= 4

        await soon(delivered)
        assert len(dead.deliveries) == 4  # Each of the two tenants has its own connection, and they share two more.
        dead.open.set()
        await running.finish(30)
        await world.settle()
        assert dead.seqs == [1] * 12


async def test_a_webhook_that_gets_no_connection_in_time_is_due_again_and_hasnt_failed(store, monkeypatch):
    monkeypatch.setattr(connections, "TENANTS_AT_ONCE", 0)
    world = World(store)
    with Receiver() as receiver:
        party = await world.party()
        await party.add_webhook(receiver.url)
        await party.act("advance", days=1)
        (key,) = await store.lease("deliveries", world.now, world.now + 11, 1)
        await world.service.deliveries.run(key, world.now + 11)
    webhook = await party.webhook()
    assert (receiver.deliveries, webhook.pending, webhook.failures) == ([], 1, 0)
    assert (await store.backlog("deliveries", world.now)).waiting == 1
