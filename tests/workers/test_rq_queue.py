"""What the sweeper may put in rq's queue."""

import pytest

from waterskin.service.record import DELIVERIES, TICKS
from waterskin_workers.jobs import Jobs
from waterskin_workers.rq_worker import _RqSink


@pytest.mark.anyio
async def test_a_backlog_of_ticks_leaves_room_for_webhooks(bare_redis):
    bare_redis.client.flushall()
    sink = _RqSink(bare_redis.url, Jobs(None))
    while await sink.room(TICKS):
        await sink.take(TICKS, ["party"], 0)
    assert await sink.room(DELIVERIES) > 0
    await sink.take(DELIVERIES, ["webhook"], 0)
    assert await sink.room(DELIVERIES) == 0
