"""Work that is spread over the pool's processes."""

import time
from functools import partial
from pathlib import Path

import anyio
import pytest

from waterskin.rules.refusal import TooMuch
from waterskin.service.core import pool
from waterskin.service.core.processes import ProcessRunner


async def _ignore(index):
    pass


def spread(parts, processes, deadline_seconds=600):
    return anyio.run(
        lambda: pool.Pool(ProcessRunner(), deadline_seconds, processes).take_on(lambda job: job.spread(parts, _ignore))
    )


@pytest.mark.parametrize("processes", [1, 3])
def test_results_come_in_the_order_of_the_parts(processes):
    parts = [partial(time.sleep, 0.2), *(partial(pow, 2, power) for power in range(5))]
    assert spread(parts, processes) == [None, 1, 2, 4, 8, 16]


def test_a_part_that_fails_stops_the_others(tmp_path):
    with pytest.raises(ValueError, match="many"):
        spread([partial(time.sleep, 3600), partial(int, "many"), partial(Path.touch, tmp_path / "begun")], 2)
    assert not list(tmp_path.iterdir())


def test_the_parts_share_one_deadline():
    with pytest.raises(TooMuch, match="over 1 seconds"):
        spread([partial(time.sleep, 0.3)] * 10, 1, deadline_seconds=1)
