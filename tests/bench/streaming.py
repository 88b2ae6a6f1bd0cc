"""A thousand open streams on one process: ten on each of a hundred parties.

Each party ticks every two seconds.
"""

import selectors
import socket
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from statistics import median

import psutil

from tests.bench.load import PARTY, compared, rate, reads, scratch
from tests.support.server import ok, running

PARTIES, READERS = 100, 10
STREAMS = PARTIES * READERS


def run():
    for store in ("Redis", "SQLite"):
        with scratch() as folder, running(store.lower(), folder) as server:
            yield from _measure(server, f"{STREAMS:,} open streams, on {store}")


def _measure(server, work):
    parties, process = [server.party(PARTY) for _ in range(PARTIES)], psutil.Process(server.process.pid)
    rate(server.url, reads(parties))
    before = process.memory_info().rss
    with _streams(server, parties) as streams:
        grown = (process.memory_info().rss - before) / 2**20
        lags = _lags(parties, streams)
    measured = f"{len(lags):,} got it; {median(lags):.2f} s after it was due at the median, {max(lags):.2f} s at worst"
    yield f"{work}: a tick", measured, "all get it", len(lags) == STREAMS
    yield f"{work}: memory", f"{grown:.0f} MB more", "none", None

    def with_streams():
        with _streams(server, parties):
            return rate(server.url, reads(parties))

    # The ticks go on, so that the streams aren't idle.
    ratio, _, _ = compared(with_streams, lambda: rate(server.url, reads(parties)))
    yield f"{work}: reads", f"{ratio:.2f} of their usual rate", "above 0.5", ratio > 0.5


@contextmanager
def _streams(server, parties):
    with ExitStack() as stack:
        streams = stack.enter_context(selectors.DefaultSelector())
        for party in parties * READERS:
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {party.tokens['player']}"
            stream.sendall(f"GET {party.path}/stream HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert stream.recv(4096).startswith(b"HTTP/1.1 200")
            streams.register(stream, selectors.EVENT_READ, party.id)
        yield streams


def _lags(parties, streams):
    schedules = {party.id: ok(party.gm.put("/schedule", {"every_seconds": 2})) for party in parties}
    lags, deadline = [], time.time() + 30
    while streams.get_map() and time.time() < deadline:
        for key, _ in streams.select(1):
            if b"day.ended" in key.fileobj.recv(65536):
                lags.append(time.time() - datetime.fromisoformat(schedules[key.data]["next_at"]).timestamp())
                streams.unregister(key.fileobj)
    return lags
