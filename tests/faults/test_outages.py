"""The store is away, frozen or full, and then it isn't. Nothing of Waterskin's is restarted."""

import random
from contextlib import contextmanager

import psutil
import pytest

from tests.faults.tools import (
    HURRIED,
    PATIENCE,
    Follower,
    assert_clock_stock_and_journal_agree,
    at_once,
    insist,
    set_ticking,
    ticks_and_days,
    timed,
)
from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok, problem, running

WRITERS = 10


@contextmanager
def away(server):
    server.redis.kill()
    try:
        yield
    finally:
        server.redis.start()


@contextmanager
def slow_to_load(server):
    """It takes connections and subscriptions, but no reads yet."""
    # Redis answers only between kilobytes, so ballast that it could compress would silence it for seconds.
    server.redis.client.mset({f"ballast:{number}": random.Random(number).randbytes(2000) for number in range(300)})
    server.redis.client.bgrewriteaof()
    eventually(lambda: not server.redis.client.info()["aof_rewrite_in_progress"])
    server.redis.kill()
    usual = server.redis.command
    server.redis.command = [*usual, "--key-load-delay", "200000", "--loading-process-events-interval-bytes", "1024"]
    server.redis.start(wait=False)
    try:
        eventually(server.redis.is_loading)
        yield
    finally:
        server.redis.kill()
        server.redis.command = usual
        server.redis.start()


@contextmanager
def frozen(server):
    redis = psutil.Process(server.redis.process.pid)
    redis.suspend()
    try:
        yield
    finally:
        redis.resume()


@contextmanager
def full(server):
    server.redis.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        server.redis.client.config_set("maxmemory", 0)


@contextmanager
def no_room_past(program, path):
    """The next write to that file is cut short."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("Only Linux can limit the files of a process that is running.")
    process = psutil.Process(program.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (path.stat().st_size + 100, hard))
    try:
        yield
    finally:
        if program.process.poll() is None:
            process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


def disk_full(server):
    return no_room_past(server, server.data / "waterskin.db-wal")


@contextmanager
def disk_full_under_redis(server):
    """Redis stops rather than acknowledge what it can't write, and leaves half a command in its file."""
    folder = server.data.parent / "redis" / "appendonlydir"
    with no_room_past(server.redis, next(folder.glob("*.incr.aof"))):
        server.redis.process.wait(PATIENCE)
    try:
        yield
    finally:
        server.redis.start()


@pytest.fixture(scope="module")
def on_redis(tmp_path_factory):
    with running("redis", tmp_path_factory.mktemp("outages"), command=HURRIED) as server:
        yield server


@pytest.fixture
def on_sqlite(tmp_path):
    with running("sqlite", tmp_path, command=HURRIED) as server:
        yield server


@pytest.mark.parametrize("fault", [away, slow_to_load, frozen, full, disk_full_under_redis, disk_full])
def test_writes_get_503_and_then_everything_carries_on(fault, request):
    server = request.getfixturevalue("on_sqlite" if fault is disk_full else "on_redis")
    party = server.party(LARDER)

    def advance(number):
        return party.gm.post("/advance", {"days": 1}, idempotency_key=str(number))

    with Receiver() as receiver, Follower(party) as follower:
        ok(party.gm.post("/webhooks", {"url": receiver.url}))
        first_tick = set_ticking(party)
        party.advance()
        with fault(server):
            refusals = at_once(lambda number: timed(lambda: advance(number)), range(WRITERS))
            for response, _ in refusals:
                assert problem(response, 503)["type"] == "urn:waterskin:unavailable"
                assert response.headers["retry-after"] == "1"
            ok(server.anyone.get("/healthz"))
            if fault in (full, disk_full):
                party.read()
            # Without a worker's log to look at, too, the owner can learn why.
            assert "refused with 503" in server.log
            if fault is slow_to_load:
                eventually(lambda: server.redis.client.info("clients")["connected_clients"] > 3)
                eventually(lambda: server.redis.client.pubsub_channels("waterskin:changes:*"))

        _, recovery = timed(lambda: at_once(lambda number: ok(insist(lambda: advance(number))), range(WRITERS)))
        ticks, days = ticks_and_days(party, first_tick)
        assert days == ticks + 1 + WRITERS
        ok(party.gm.delete("/schedule"))
        journal = assert_clock_stock_and_journal_agree(party)
        follower.assert_has(journal)
        assert follower.connections == 1
        eventually(lambda: len(set(receiver.seqs)) == len(journal), PATIENCE, "the webhook")
        ok(party.gm.delete())
    assert not any("Traceback" in program.log for program in (server, *server.workers))
    slowest = max(seconds for _, seconds in refusals)
    print(f"\n{fault.__name__}: the slowest 503 took {slowest:.2f} s; all were accepted {recovery:.2f} s after the end")


def test_deleting_a_party_is_allowed_in_a_full_redis(on_redis):
    party = on_redis.party()
    with full(on_redis):
        ok(party.gm.delete(idempotency_key="make-room"))
        problem(party.admin.get(), 404)
