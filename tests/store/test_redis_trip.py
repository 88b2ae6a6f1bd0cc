"""Each command of a trip gets its own answer, whatever becomes of the others."""

import pytest
from redis import ResponseError
from redis.asyncio import ConnectionPool

from waterskin.store.redis_trip import round_trip

pytestmark = pytest.mark.anyio


@pytest.fixture
async def pool(bare_redis):
    pool = ConnectionPool.from_url(bare_redis.url, protocol=2)
    yield pool
    await pool.aclose()


async def test_a_refused_command_costs_the_others_nothing(pool):
    first, refusal, last = await round_trip(pool, [("ECHO", "é"), ("ECHO",), ("ECHO", 0.25)], 30)
    assert (first, type(refusal), last) == ("é".encode(), ResponseError, b"0.25")


async def test_a_trip_may_outlast_the_timeout_while_answers_keep_coming(pool):
    assert await round_trip(pool, [("BLPOP", "nothing", 0.25)] * 10, 2) == [None] * 10


async def test_the_answers_to_a_trip_that_timed_out_dont_reach_the_next(pool):
    with pytest.raises(TimeoutError, match="no answer"):
        await round_trip(pool, [("BLPOP", "nothing", 1), ("ECHO", "late")], 0.05)
    assert await round_trip(pool, [("ECHO", "own")], 30) == [b"own"]
