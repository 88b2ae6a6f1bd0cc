"""Places go to whichever tenant has had the least."""

import asyncio

import pytest

from waterskin.service.auth.guesses import Guesses
from waterskin.service.core.shares import Places, Usage
from waterskin.service.refusals import TooFast

pytestmark = pytest.mark.anyio


class Clock:
    now = 0

    def __call__(self):
        return self.now


async def asking(places, *tenants):
    tasks = [asyncio.create_task(places.take(tenant)) for tenant in tenants]
    await asyncio.sleep(0)
    return tasks


async def placed(tasks):
    await asyncio.sleep(0)
    return [task.done() for task in tasks]


def test_use_counts_half_after_ten_seconds():
    usage = Usage(clock := Clock())
    usage.add("ours", 8)
    clock.now = 20
    assert (usage.of("ours"), usage.of("theirs")) == (2, 0)


async def test_a_light_tenant_takes_the_spare_place_and_a_heavy_one_never_does():
    places = Places(1, clock := Clock())
    heavy = await asking(places, "heavy", "heavy")
    clock.now = 5
    light = await asking(places, "light", "other")
    assert await placed(heavy + light) == [True, False, True, False]
    places.give_back("light")
    assert await placed(heavy + light) == [True, False, True, True]
    places.give_back("other")
    assert await placed(heavy) == [True, False]
    places.give_back("heavy")
    assert await placed(heavy) == [True, True]


async def test_a_free_place_goes_to_the_tenant_that_has_had_less_though_it_asked_later():
    places = Places(1, clock := Clock())
    for tenant, seconds in ("more", 5), ("less", 3):
        await places.take(tenant)
        clock.now += seconds
        places.give_back(tenant)
    tasks = await asking(places, "new", "more", "less")
    places.give_back("new")
    assert await placed(tasks) == [True, False, True]
    tasks[1].cancel()


@pytest.mark.parametrize("just_as_it_is_given", [False, True])
async def test_giving_up_loses_no_place(just_as_it_is_given):
    places = Places(1, Clock())
    _, quitter, last = await asking(places, "ours", "ours", "ours")
    steps = [quitter.cancel, lambda: places.give_back("ours")]
    for step in reversed(steps) if just_as_it_is_given else steps:
        step()
    await asyncio.wait_for(last, 60)
    assert quitter.cancelled()


def test_a_short_key_works_again_when_the_minute_is_over_and_one_outdated_key_counts_once():
    guesses = Guesses("1234", clock := Clock())
    for wrong in ["outdated"] * 100 + list(range(19)):
        guesses.count(str(wrong), "", right=False)
    clock.now = 45
    with pytest.raises(TooFast, match="Wait 15 s"):
        guesses.count("1234", "", right=True)
    clock.now = 60
    guesses.count("1234", "", right=True)


def test_nobody_can_lock_out_a_long_key(caplog):
    guesses = Guesses("k" * 20, Clock())
    for wrong in range(100):
        guesses.count(str(wrong), "192.0.2.7", right=False)
    guesses.count("k" * 20, "", right=True)
    (line,) = caplog.messages
    assert "192.0.2.7" in line
