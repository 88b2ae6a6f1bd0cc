"""`waterskin worker`: every worker sweeps into one rq queue, and takes batches from it.

rq needs the main thread, for its signals. The store is async, so jobs run on an event loop in another thread.
"""

import asyncio
import logging
import signal
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import ContextVar
from types import FrameType
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal
from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from waterskin.service.common.gc_tuning import tune_garbage_collector
from waterskin.service.record import TICKS
from waterskin.service.service import Service
from waterskin.store.base import Unavailable
from waterskin.store.redis import TIMEOUT_SECONDS
from waterskin_workers.jobs import Jobs
from waterskin_workers.sweeper import BATCH, sweeping

QUEUE = "waterskin"
_MOST_QUEUED = 2  # batches
_PATIENCE_SECONDS = 0.25
_WORKER_TTL = 16  # an idle worker's heart then beats every second

_job_context: ContextVar[tuple[BlockingPortal, Jobs]] = ContextVar("job_context")


def run_batch(queue: str, keys: list[str], leased_until: float) -> None:
    """The rq job. It waits for the batch before, so that a busy worker leaves batches to others, but never for long.

    Its own ticks run on while rq does its bookkeeping and fetches the next.
    """
    portal, jobs = _job_context.get()
    portal.call(jobs.take, queue, keys, leased_until)
    if queue == TICKS:
        portal.call(jobs.wait_for_earlier, _PATIENCE_SECONDS, queue, keys)


class _RqSink:
    def __init__(self, url: str, jobs: Jobs) -> None:
        self._queue = Queue(QUEUE, _connect(url), serializer=JSONSerializer)
        self._jobs = jobs

    async def room(self, queue: str) -> int:
        """A whole batch or nothing, since rq's bookkeeping for a small one costs just as much."""
        # Webhooks have a place of their own, or a backlog of ticks would take each one as it came free.
        most = _MOST_QUEUED if queue == TICKS else _MOST_QUEUED + 1
        wanted = await self._jobs.room(queue) > 0 and await _in_thread(lambda: self._queue.count) < most
        return BATCH if wanted else 0

    async def take(self, queue: str, keys: list[str], leased_until: float) -> None:
        def enqueue() -> int:
            arguments = (queue, keys, leased_until)
            self._queue.enqueue_call(run_batch, arguments, description=queue, result_ttl=0, failure_ttl=60)
            return len(keys)

        await _in_thread(enqueue)


async def _in_thread(command: Callable[[], int]) -> int:
    try:
        return await asyncio.to_thread(command)
    except RedisError as error:
        raise Unavailable(f"Redis isn't taking jobs ({type(error).__name__}).") from error


class _Worker(SimpleWorker):
    max_connection_wait_time = 1.0
    stopping = False

    @property
    def connection_timeout(self) -> int:
        """rq's own is 11 seconds, which it sits through twice when it stops while Redis is frozen."""
        return TIMEOUT_SECONDS

    @classmethod
    def request_stop(cls, signum: int, frame: FrameType | None) -> None:
        """rq's own raises from the signal handler, into whatever happens to be running."""
        cls.stopping = True

    def heartbeat(self, *arguments: Any, **named: Any) -> None:
        if self.stopping and self.get_state() == WorkerStatus.IDLE:
            raise StopRequested
        super().heartbeat(*arguments, **named)

    def subscribe(self) -> None:
        """We send rq no commands, and stopping its listener for them can hang for a minute."""


def _connect(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS)


def work(url: str, opening: AbstractAsyncContextManager[Service], started: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl+C."""
    # The sweeper reports an outage once; rq would every second.
    logging.getLogger("rq").addHandler(logging.NullHandler())
    logging.getLogger("rq").propagate = False
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _Worker.request_stop)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as service:
        jobs = Jobs(service)
        _job_context.set((portal, jobs))
        with portal.wrap_async_context_manager(sweeping(service, jobs, _RqSink(url, jobs))):
            tune_garbage_collector()
            started()
            _take_batches(url)


def _take_batches(url: str) -> None:
    # rq's loop ends at most errors from Redis, and a worker should outlast an outage.
    while not _Worker.stopping:
        with suppress(RedisError), _connect(url) as connection:
            _Worker([QUEUE], connection=connection, serializer=JSONSerializer, worker_ttl=_WORKER_TTL).work()
        if not _Worker.stopping:
            time.sleep(0.5)
