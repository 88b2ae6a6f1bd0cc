"""Advancing a day on Redis: plainly, with a short answer, and on a full journey.

A full journey is six 5e members in a rainforest, with weather, a route that they can lose, rain catchers and three
orders. The rest of the method is that of `serving.py`.
"""

from functools import partial

from tests.bench.forecast import journey
from tests.bench.load import PARTY, advances, compared, rate, scratch
from tests.bench.serving import FEW, Floor, copy_to_floor
from tests.support.server import running

MINIMAL = {"Prefer": "return=minimal"}


def endless_journey():
    """Its supplies and its route outlast the benchmark."""
    body = journey(gallons=10**6)
    for line in body["supplies"]["items"]:
        if line["item"] in ("ration", "firewood"):
            line["quantity"] = 10**6
    body["route"]["legs"] = [{"name": "Inland", "hexes": 1000, "land": "jungle"}]
    return body


def run():
    with (
        scratch() as folder,
        running("redis", folder, workers=0, rate_limit=10**9) as server,
        Floor(folder, server.redis.url) as floor,
    ):
        parties, travellers = ([server.party(body) for _ in range(FEW)] for body in (PARTY, endless_journey()))
        copy_to_floor(parties, server.redis)
        plain, bare = (partial(rate, url, advances(parties)) for url in (server.url, floor.url))
        for work, ours, baseline, of, least in (
            ("Advance a day, on Redis", plain, bare, "the floor", 0.41),
            ("The same with `Prefer: return=minimal`", partial(plain, headers=MINIMAL), bare, "the floor", 0.7),
            ("The same on a full journey", partial(rate, server.url, advances(travellers)), plain, "a plain day", 0.5),
        ):
            ratio, one, other = compared(ours, baseline)
            measured = f"{ratio:.2f} of {of} ({one:,.0f} against {other:,.0f} a second)"
            yield work, measured, f"at least {least}", ratio >= least
        last = travellers[0].read()
        assert last["route"]["miles_left"] > 0
        assert all(member["alive"] for member in last["members"])
