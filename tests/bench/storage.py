"""What a party of six takes in Redis at day 1,000, having passed a day at a time."""

from tests.bench.forecast import journey
from tests.bench.load import PARTY, scratch
from tests.support.server import running

DAYS, PARTIES, FEWER_EVENTS = 1000, 100_000, 1000


def run():
    yield _row("A party of six at day 1,000, in Redis", PARTY)
    yield _row("The same on a full journey", _endless_journey())
    yield _row(f"The same with `--events-kept {FEWER_EVENTS}`", _endless_journey(), events_kept=FEWER_EVENTS)


def _endless_journey():
    """They never run short and never arrive, so every day has its weather, its march and its orders."""
    party = journey(gallons=10**6)
    party["supplies"]["items"][0]["quantity"] = 10**5
    party["route"]["legs"][-1]["hexes"] = 5000
    return party | {"seed": 1}


def _row(work, body, **settings):
    with scratch() as folder, running("redis", folder, workers=0, **settings) as server:
        party, redis = server.party(body), server.redis.client
        for _ in range(DAYS):
            last = party.advance()
        assert all(member["alive"] for member in last["party"]["members"])
        assert "route" not in body or "route.navigated" in [event["type"] for event in last["events"]]
        size = sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter(f"*{party.id}*"))
    measured = (
        f"{size / 10**3:,.0f} KB after {last['last_seq']:,} events; {size * PARTIES / 10**9:,.0f} GB for {PARTIES:,}"
    )
    return work, measured, "none", None
