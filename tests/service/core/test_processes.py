"""Which process gets the work, when none is idle."""

import asyncio
import os
import time

import pytest

from waterskin.service.core.processes import finish_starting, in_a_process, warm_up

pytestmark = pytest.mark.anyio


async def test_work_takes_a_process_that_comes_free_before_a_new_one_has_started():
    await warm_up("os")
    assert len(set(await asyncio.gather(*(in_a_process(os.getpid, ()) for _ in range(3))))) == 1


async def test_work_takes_a_new_process_while_the_others_stay_busy():
    await warm_up("os")
    warm = await in_a_process(os.getpid, ())
    endless = asyncio.create_task(in_a_process(time.sleep, (3600,)))
    await asyncio.sleep(0)
    assert await in_a_process(os.getpid, ()) != warm
    endless.cancel()
    await asyncio.wait([endless])


async def test_a_process_that_is_still_starting_is_waited_for():
    await warm_up("os")
    await asyncio.gather(*(in_a_process(os.getpid, ()) for _ in range(2)))
    await finish_starting()
    assert len(set(await asyncio.gather(*(in_a_process(os.getpid, ()) for _ in range(2))))) == 2


async def test_a_process_that_was_killed_is_replaced():
    await warm_up("os")
    killed = await in_a_process(os.getpid, ())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(in_a_process(time.sleep, (3600,)), 0.2)
    assert await in_a_process(os.getpid, ()) != killed
