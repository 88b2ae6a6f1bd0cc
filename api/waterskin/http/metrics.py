"""What Prometheus is told."""

from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

from waterskin.service.record import DAMAGED, DELIVERIES, OWED, TICKS
from waterskin.service.service import Service

_EVER = 2.0**40
_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5, 10)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"waterskin_{name}", meaning, registry=registry)

        self._tick_lag = gauge("tick_lag_seconds", "How long the oldest tick that isn't yet applied has been due.")
        self._ticks_due = gauge("ticks_due", "Parties whose tick is due, and isn't yet applied.")
        self._webhook_backlog = gauge("webhook_backlog", "Webhooks that have events yet to be delivered.")
        self._damaged = gauge("damaged_parties", "Parties whose ticks fail. The log names them.")
        gauge("streams", "Streams open on this process.").set_function(lambda: service.streams.readers)
        meaning, labels = "Time to answer, in this process.", ("operation", "status")
        requests = Histogram("waterskin_request_seconds", meaning, labels, registry=registry, buckets=_BUCKETS)
        self._requests = cache(requests.labels)

    def observe(self, operation: str, status: int, seconds: float) -> None:
        self._requests(operation, status).observe(seconds)

    async def text(self) -> bytes:
        store, now = self._service.store, self._service.clock()
        # A lease takes a tick out of TICKS before it is applied. OWED lacks a schedule of format 1 until it ticks.
        ticks = [await store.backlog(queue, now) for queue in (OWED, TICKS)]
        self._ticks_due.set(max(each.waiting for each in ticks))
        self._tick_lag.set(max((now - each.oldest for each in ticks if each.oldest is not None), default=0))
        self._webhook_backlog.set((await store.backlog(DELIVERIES, _EVER)).waiting)
        self._damaged.set((await store.backlog(DAMAGED, _EVER)).waiting)
        return generate_latest(self._registry)
