"""The server's runner, and the service with another in its place."""

import asyncio
import os
import time

import psutil
import pytest

from tests.support.server import ADMIN_KEY, LARDER
from tests.support.world import World
from waterskin.service.core.processes import ProcessRunner
from waterskin.service.refusals import Busy
from waterskin.service.service import Service
from waterskin.service.webhooks.sender import WebhookSender

pytestmark = pytest.mark.anyio


async def test_a_process_is_reused_until_its_work_is_cancelled_or_it_dies():
    runner = ProcessRunner()
    first = await runner.run(os.getpid)
    assert os.getpid() != first == await runner.run(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(runner.run(time.sleep, 3600), 0.2)
    assert await runner.run(os.getpid) != first
    assert not psutil.pid_exists(first)
    with pytest.raises(Busy, match="was stopped"):
        await runner.run(os._exit, 1)


async def test_work_takes_a_new_process_while_the_others_stay_busy():
    runner = ProcessRunner()
    warm = await runner.run(os.getpid)
    endless = asyncio.create_task(runner.run(time.sleep, 3600))
    assert await asyncio.create_task(runner.run(os.getpid)) != warm
    endless.cancel()
    await asyncio.wait([endless])


async def test_work_that_comes_during_the_warm_up_starts_no_second_process():
    runner, before = ProcessRunner(), set(psutil.Process().children())
    _, pid = await asyncio.gather(runner.warm_up("os"), runner.run(os.getpid))
    assert [child.pid for child in set(psutil.Process().children()) - before] == [pid]


class InPlace:
    calls = 0

    async def run(self, work, *arguments):
        self.calls += 1
        return work(*arguments)


async def test_long_work_needs_no_process_when_the_service_has_another_runner(store):
    world, runner = World(store), InPlace()
    world.service = Service(store, ADMIN_KEY, runner, WebhookSender())
    children = psutil.Process().children()
    party = await world.party(LARDER, members=[{"name": f"Porter {number}"} for number in range(20)])
    await party.act("advance", days=60)
    assert (await party.day(), runner.calls) == (60, 1)
    assert set(psutil.Process().children()) <= set(children)
