"""Another table's reads and ticks, while one caller does their worst. Each abuse gets a server of its own.

The servers use SQLite. For five seconds, one other table reads its party, and two more tick every second, one of them
with 500 members. Reads are the median, against the same server when it was quiet.
"""

import json
import resource
import socket
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from statistics import median

from tests.bench.load import PARTY, flood, scratch
from tests.support.connections import head, opened
from tests.support.limits import MIB, WATER, add, party, starving
from tests.support.server import ok, running

SECONDS, QUIET_SECONDS = 5, 1
FED = {"conditions": {"food_at_hand": True, "water_at_hand": True}}
LARGE = party(130) | FED
ABUSES = {}


def abuse(name):
    return lambda steps: ABUSES.setdefault(name, contextmanager(steps))


@abuse("8,000 silent connections")
def _silent(server):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    with ExitStack() as stack:
        for _ in range(8000):
            stack.enter_context(opened(server))
        yield


@abuse("2,000 bodies that never finish")
def _unfinished(server):
    with ExitStack() as stack:
        for _ in range(2000):
            stack.enter_context(opened(server, head("/v1/simulate", MIB) + b" " * 2**16))
        yield


@abuse("writes that change nothing, with fresh keys")
def _receipts(server):
    stored = server.party(party(60))
    with flood(server.url, [("PATCH", stored.path, stored.gm.token, "{}")], keyed=True):
        yield


@abuse("18 forecasts with no token")
def _forecasts(server):
    plan = {"party": party(6) | {"weather": {"climate": "rainforest"}}, "days": 30, "trials": 500}
    with flood(server.url, [("POST", "/v1/forecast", None, json.dumps(plan))], connections=18):
        yield


@abuse("simulations with no token, on 32 connections")
def _simulations(server):
    simulation = {"party": party(10), "steps": [{"type": "advance", "days": 70}]}
    with flood(server.url, [("POST", "/v1/simulate", None, json.dumps(simulation))]):
        yield


@abuse("simulations of 25,000 lines of stock, with no token")
def _long_simulations(server):
    simulation = {"party": party(1), "steps": [add([WATER] * 25)] * 1000}
    with flood(server.url, [("POST", "/v1/simulate", None, json.dumps(simulation))], connections=4):
        yield


@abuse("20 large parties ticking a year each second")
def _ticking(server):
    for stored in [server.party(LARGE) for _ in range(20)]:
        ok(stored.gm.put("/schedule", {"every_seconds": 1, "days": 366}))
    yield


@abuse("guessing the admin key")
def _guessing(server):
    with flood(server.url, [("GET", "/v1/parties", str(guess)) for guess in range(1000)]):
        yield


@abuse("splitting again and again")
def _splitting(server):
    stored = server.party(party(1))
    joining = "PUT", f"{stored.path}/members/odo", stored.gm.token, '{"name": "Odo", "stats": {"con": 9}}'
    with flood(server.url, [joining, ("POST", f"{stored.path}/split", stored.gm.token, '{"members": ["odo"]}')]):
        yield


@abuse("40 exports at once of a 26 MB party")
def _exporting(server):
    stored = server.party(party(130, 0) | {"ruleset": "none", "members": [{"name": f"M{n}"} for n in range(130)]})
    for _ in range(2):
        stored.advance(366)
    with flood(server.url, [("GET", f"{stored.path}/export", stored.gm.token)], connections=40):
        yield


@abuse("a year's advance of 130 starving members, again and again")
def _starving(server):
    stored = server.party(starving(130, 5000))
    with flood(server.url, [("POST", f"{stored.path}/advance", stored.gm.token, '{"days": 366}')], connections=4):
        yield


@abuse("520 webhook receivers that never answer")
def _deaf(server):
    with socket.create_server(("127.0.0.1", 0), backlog=1000) as deaf:
        parties = [server.party(PARTY) for _ in range(26)]
        for stored in parties * 20:
            ok(stored.gm.post("/webhooks", {"url": f"http://127.0.0.1:{deaf.getsockname()[1]}/"}))
        for stored in parties:
            stored.advance()
        yield


def _watch(reader, ticking, seconds):
    """The median time of a read, and the longest that a tick was overdue."""
    reads, late, end = [], 0, time.monotonic() + seconds
    while time.monotonic() < end:
        began = time.perf_counter()
        ok(reader.player.get())
        reads.append(time.perf_counter() - began)
        for each in ticking:
            asked = time.time()
            late = max(late, asked - datetime.fromisoformat(ok(each.player.get("/schedule"))["next_at"]).timestamp())
        time.sleep(0.02)
    return median(reads), late


def run():
    for name, going_on in ABUSES.items():
        with scratch() as folder, running("sqlite", folder, rate_limit=None) as server:
            reader, ticking = server.party(PARTY), [server.party(PARTY), server.party(party(500) | FED)]
            for each in ticking:
                ok(each.gm.put("/schedule", {"every_seconds": 1}))
            ok(reader.gm.post("/forecast", {"days": 1, "trials": 1}))  # It waits until the server has warmed up.
            usual, _ = _watch(reader, ticking, QUIET_SECONDS)
            with going_on(server):
                read, late = _watch(reader, ticking, SECONDS)
        measured = f"reads {read / usual:.1f} times as long ({1000 * read:.1f} ms); ticks at most {late:.2f} s late"
        yield f"Another table, during {name}", measured, "10 times; 1 s", read / usual <= 10 and late <= 1
