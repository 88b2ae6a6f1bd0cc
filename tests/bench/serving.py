"""Reads and advances, against the floor.

Requests come from wrk on loopback, and go round 1,000 `dragon107` parties of six, with tokens and with the rate limit
counting. Waterskin and the floor take turns. A first read goes round 3,000 parties, which is more than a process
remembers the rendering of.
"""

import sys
from functools import partial

from tests.bench.load import PARTY, advances, compared, rate, reads, scratch
from tests.support.programs import Program, free_port
from tests.support.server import running

# More than the server remembers the rendering of, so that going round them all never finds one.
PARTIES, FEW = 3000, 1000


class Floor(Program):
    def __init__(self, folder, redis_url):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        super().__init__([sys.executable, "-m", "tests.bench.floor", port, redis_url], folder / "floor.log")

    def is_ready(self):
        return "Ready" in self.log


def copy_to_floor(parties, redis):
    for party in parties:
        redis.client.hset(f"floor:{party.id}", mapping={"version": 1, "document": party.gm.get().content})


def run():
    with (
        scratch() as folder,
        running("redis", folder / "redis", workers=0, rate_limit=10**9) as on_redis,
        running("sqlite", folder / "sqlite", rate_limit=10**9) as on_sqlite,
        Floor(folder, on_redis.redis.url) as floor,
    ):
        for store, server, target in ("Redis", on_redis, 0.9), ("SQLite", on_sqlite, None):
            parties = [server.party(PARTY) for _ in range(PARTIES)]
            copy_to_floor(parties, on_redis.redis)
            works = {"Read a party": reads(parties[:FEW])}
            works["Read a party for the first time since it changed"] = reads(parties)
            if server is on_sqlite:  # `advancing` has the same on Redis.
                works["Advance a day"] = advances(parties[:FEW])
            for work, calls in works.items():
                ratio, ours, bare = compared(partial(rate, server.url, calls), partial(rate, floor.url, calls))
                measured = f"{ratio:.2f} of the floor ({ours:,.0f} against {bare:,.0f} a second)"
                yield (
                    f"{work}, on {store}",
                    measured,
                    f"at least {target}" if target else "none",
                    target and ratio >= target,
                )
