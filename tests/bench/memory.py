"""An idle `waterskin serve`, with all its processes.

The figure is their resident size.
"""

import time

import psutil

from tests.bench.load import PARTY, scratch
from tests.support.server import ok, running


def run():
    with scratch() as folder, running("sqlite", folder) as server:
        yield _row("An idle `waterskin serve`: memory", server)
        party = server.party(PARTY)
        party.advance(366)
        ok(party.gm.post("/forecast", {"days": 30}))
        ok(server.anyone.get("/openapi.json"))
        yield _row("The same, after a year's advance and a forecast", server)


def _row(work, server):
    time.sleep(1)
    process = psutil.Process(server.process.pid)
    megabytes = sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 10**6
    return work, f"{megabytes:.0f} MB", "under 200", megabytes < 200
