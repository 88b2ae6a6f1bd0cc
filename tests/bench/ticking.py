"""Many parties due at once, and one worker; against one scheduled rq job for each party."""

import asyncio
import json
import time
from datetime import timedelta
from statistics import median

from anyio.from_thread import start_blocking_portal
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from tests.bench.load import PARTY, scratch
from tests.support.programs import RedisServer, eventually
from tests.support.server import ADMIN_KEY, Worker
from tests.support.world import World
from waterskin.service.common.ids import new_id
from waterskin.service.core.processes import ProcessRunner
from waterskin.service.record import OWED, TICKS
from waterskin.service.service import Service
from waterskin.service.webhooks.sender import WebhookSender
from waterskin.store.base import Due, Write
from waterskin.store.redis import RedisStore

MANY, FEW, ONE_BY_ONE, INTERVAL, ROUNDS = 10_000, 1000, 300, 3600, 3


def run():
    rounds = [(*_in_batches(FEW), *_against_a_job_each()) for _ in range(ROUNDS)]
    ratios = [MANY / seconds / baseline for _, _, baseline, seconds, _ in rounds]
    few_seconds, few_bytes, baseline, seconds, size = map(median, zip(*rounds, strict=True))
    rates = f"{MANY / seconds:,.0f} against {baseline:,.0f} a second"
    measured = f"{', '.join(f'{ratio:.1f}' for ratio in ratios)} times one rq job for each ({rates})"
    work = f"{MANY:,} parties due at once, one worker; each ticked once"
    yield work, measured, "at least 12, in each run", min(ratios) >= 12
    for cost, ratio in ("time", seconds / few_seconds), ("memory in Redis", size / few_bytes):
        yield f"Ticks, from {FEW:,} to {MANY:,} parties: {cost}", f"{ratio:.1f} times", "at most 12", ratio <= 12


def _against_a_job_each():
    """The baseline's rate, and what the batches took. It is sampled on both sides, as the machine's speed drifts."""
    before, batches, after = _a_job_each(ONE_BY_ONE), _in_batches(MANY), _a_job_each(ONE_BY_ONE)
    return 2 * ONE_BY_ONE / (before + after), *batches


async def _due_now(url, count):
    """One party is made and then copied, which is many times quicker than making each."""
    store = await RedisStore.open(url)
    world = World(store)
    world.now = time.time() - INTERVAL
    first = await world.party(PARTY)
    await first.set_schedule(every_seconds=INTERVAL)
    record = (await store.load(first.id)).record
    copies = [new_id(world.now) for _ in range(count - 1)]
    for start in range(0, len(copies), 100):
        await store.commit(
            [
                Write(id, 0, record, due=[Due(queue, id, world.now + INTERVAL) for queue in (TICKS, OWED)])
                for id in copies[start : start + 100]
            ]
        )
    await store.close()
    return [first.id, *copies]


def _check_each_ticked_once(redis, ids):
    for id in ids:
        record = json.loads(redis.client.hget(f"waterskin:party:{id}", "record"))
        assert (record["version"], record["last_seq"], record["party"]["hour"]) == (2, 1, 24)


def _in_batches(count):
    with scratch() as folder, RedisServer(folder) as redis:
        empty = redis.client.info("memory")["used_memory"]
        ids = asyncio.run(_due_now(redis.url, count))
        # They are hidden until the worker has started, so that starting isn't timed.
        due, owed = (f"waterskin:due:{queue}" for queue in (TICKS, OWED))
        redis.client.rename(due, "hidden")
        with Worker(folder / "worker.log", redis.url):
            redis.client.rename("hidden", due)
            began = time.time()
            eventually(lambda: not redis.client.zcount(owed, 0, began + INTERVAL / 2), 600)
            seconds = time.time() - began
        _check_each_ticked_once(redis, ids)
        return seconds, redis.client.info("memory")["used_memory"] - empty


_bench = {}


def tick_and_book_the_next(party_id):
    _bench["portal"].call(_bench["service"].ticks.run, party_id)
    _bench["queue"].enqueue_in(timedelta(seconds=INTERVAL), tick_and_book_the_next, party_id, result_ttl=0)


class _QuietWorker(SimpleWorker):
    def subscribe(self):
        """Stopping rq's listener takes time that is no part of the work."""


def _a_job_each(count):
    with scratch() as folder, RedisServer(folder) as redis, start_blocking_portal() as portal:
        ids = asyncio.run(_due_now(redis.url, count))
        store, queue = portal.call(RedisStore.open, redis.url), Queue("each", redis.client, serializer=JSONSerializer)
        _bench.update(portal=portal, service=Service(store, ADMIN_KEY, ProcessRunner(), WebhookSender()), queue=queue)
        queue.enqueue_many([Queue.prepare_data(tick_and_book_the_next, (id,), result_ttl=0) for id in ids])
        began = time.time()
        _QuietWorker([queue], connection=redis.client, serializer=JSONSerializer).work(
            burst=True, logging_level="ERROR"
        )
        seconds = time.time() - began
        portal.call(store.close)
        _check_each_ticked_once(redis, ids)
        return seconds
