"""SIGTERM and Ctrl+C."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.faults.tools import PATIENCE, set_ticking, timed, waterskin_with
from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.server import LARDER, ok, problem, running

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send these signals to one process.")

ARMY = {
    "members": [{"name": f"Soldier {number}", "stats": {"con": 12}} for number in range(100)],
    "conditions": {"food_at_hand": True, "water_at_hand": True},
}


def children_of(program):
    return psutil.Process(program.process.pid).children()


def caught_in_the_pool(server, party, thread, path, body):
    """The request, and the process that has been frozen while at work on it."""
    ok(party.gm.post("/forecast", {"days": 1, "trials": 1}))  # which waits until that process has started
    (child,) = children_of(server)
    idle, request = sum(child.cpu_times()[:2]), thread.submit(party.gm.post, path, body)
    eventually(lambda: sum(child.cpu_times()[:2]) > idle + 0.02, PATIENCE, "the pool")
    child.suspend()
    return request, child


def assert_stopped_cleanly(program, children):
    assert program.process.wait(PATIENCE) == 0
    assert not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]
    assert "Traceback" not in program.log


def is_listening(server):
    with suppress(httpx.TransportError):
        return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=1).is_success
    return False


@pytest.mark.parametrize(("store", "number"), [("redis", signal.SIGTERM), ("sqlite", signal.SIGINT)])
def test_a_write_in_hand_is_finished_and_answered(store, number, tmp_path):
    patient = waterskin_with(f"server.FINISH_SECONDS = {PATIENCE}")
    with running(store, tmp_path, workers=0, command=patient) as server, ThreadPoolExecutor(1) as thread:
        party = server.party(**ARMY)
        advancing, child = caught_in_the_pool(server, party, thread, "/advance", {"days": 366})
        server.process.send_signal(number)
        if number == signal.SIGINT:
            child.send_signal(number)  # a terminal sends Ctrl+C to every process that it started
        eventually(lambda: not is_listening(server))
        with suppress(psutil.NoSuchProcess):
            child.resume()
        assert ok(advancing.result())["party"]["day"] == 366
        assert_stopped_cleanly(server, [child])


def test_work_that_would_never_end_holds_nothing_up(store_kind, tmp_path):
    """A forecast and a tick in the pool, a webhook that hangs, and streams."""
    patient = waterskin_with(
        "sender.TIMEOUT_SECONDS = deliveries.TIMEOUT_SECONDS = 3600",
        "jobs.QUEUES.update(deliveries=jobs.Terms(3700, 100))",
    )
    with running(store_kind, tmp_path, command=patient) as server, ExitStack() as stack:
        thread, receiver = stack.enter_context(ThreadPoolExecutor(1)), stack.enter_context(Receiver())
        programs, party, army = [server, *server.workers], server.party(LARDER), server.party(**ARMY)
        streams = [stack.enter_context(party.player.stream("/stream")) for _ in range(10)]
        receiver.open.clear()
        ok(party.gm.post("/webhooks", {"url": receiver.url}))
        party.advance()
        eventually(lambda: receiver.deliveries)
        forecasting, child = caught_in_the_pool(server, army, thread, "/forecast", {"days": 100, "trials": 200})
        children = [child]
        stack.callback(end, children)
        set_ticking(army, days=366)
        children += eventually(lambda: [each for each in children_of(programs[-1]) if each != child], PATIENCE)
        eventually(lambda: sum(children[-1].cpu_times()[:2]) > 0.5, PATIENCE, "it to be past its start")
        children[-1].suspend()

        for program in programs:
            program.process.terminate()
        _, seconds = timed(lambda: [program.process.wait(PATIENCE) for program in programs])
        for program in programs:
            assert_stopped_cleanly(program, children)
        assert problem(forecasting.result(), 503)["type"] == "urn:waterskin:busy"
        # A stream that was cut off, and not ended, would raise.
        assert all(b"id: 1\n" in stream.read() for stream in streams)
        print(f"\n{store_kind}: stopped in {seconds:.2f} s")


def end(children):
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()
