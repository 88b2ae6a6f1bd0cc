"""Schedules, under an injected clock."""

import asyncio
from datetime import UTC, datetime

import pytest

from tests.support.server import DESERT
from tests.support.world import World, seconds
from waterskin.rules.refusal import Invalid, NotAllowed, TooMuch
from waterskin.rules.registry import RULESETS
from waterskin.service.record import DAMAGED, TICKS
from waterskin.store.base import Write
from waterskin_workers.jobs import QUEUES

pytestmark = pytest.mark.anyio

MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.fixture
def world(store):
    return World(store)


async def scheduled(world, **schedule):
    party = await world.party()
    await party.set_schedule(**schedule)
    return party


async def test_a_new_schedule_waits_a_whole_interval(world):
    party = await scheduled(world, every_seconds=60, days=2)
    await world.wait(59)
    assert await party.day() == 0
    await world.wait(1)
    assert await party.day() == 2


async def test_lateness_never_adds_up(world):
    began = world.now
    party = await scheduled(world, every_seconds=60)
    await world.wait(95)
    assert (await party.schedule()).next_at.timestamp() == began + 120


async def test_setting_the_same_schedule_again_keeps_its_place(world):
    party = await scheduled(world, every_seconds=60)
    first = await party.schedule()
    await world.wait(30)
    await party.set_schedule(every_seconds=60)
    assert await party.schedule() == first


async def test_slots_that_pass_while_paused_are_dropped(world):
    party = await scheduled(world, every_seconds=60)
    await party.set_schedule(every_seconds=60, paused=True)
    await world.wait(200)
    await party.set_schedule(every_seconds=60)
    await world.wait(59)
    assert await party.day() == 0
    await world.wait(1)
    assert await party.day() == 1


async def test_an_outage_is_made_up_for_slot_by_slot(world):
    party = await scheduled(world, every_seconds=HOUR)
    await world.wait(3 * HOUR + 59 * MINUTE)
    assert [(await party.read())[field] for field in ("day", "version")] == [3, 4]
    assert not (await party.schedule()).paused


@pytest.mark.parametrize(("catch_up", "away"), [(3, 4 * HOUR), (0, HOUR + 5 * MINUTE), (3, 1000 * DAY)])
async def test_a_longer_outage_applies_nothing_and_says_so(world, catch_up, away):
    party = await scheduled(world, every_seconds=HOUR, catch_up=catch_up)
    await world.wait(away)
    (event,), schedule = await party.journal(), await party.schedule()
    assert (await party.day(), event["type"], schedule.next_at) == (0, "schedule.paused", None)
    assert "missed" in event["text"]
    assert schedule.paused_reason == event["text"]


async def test_being_under_five_minutes_late_is_no_outage(world):
    party = await scheduled(world, every_seconds=5, catch_up=0)
    await world.wait(300)
    assert await party.day() == 60


async def test_a_death_pauses_the_schedule_and_ends_a_catch_up(world):
    party = await world.party(DESERT, supplies={})
    await party.set_schedule(every_seconds=HOUR, catch_up=100)
    await world.wait(50 * HOUR)
    journal = await party.journal()
    (death,) = (event for event in journal if event["type"] == "member.died")
    assert await party.day() == (death["hour"] + 23) // 24
    assert (journal[-1]["type"], (await party.schedule()).paused) == ("schedule.paused", True)
    assert journal[-1]["text"] == "The schedule is paused, because a member died."


async def tick_times(world, party, hours):
    times = []
    for _ in range(2 * hours):
        before = await party.day()
        await world.wait(30 * MINUTE)
        times += [f"{datetime.fromtimestamp(world.now, UTC):%d %H:%M}"] * (await party.day() - before)
    return times


@pytest.mark.parametrize(
    ("start", "cron", "in_utc"),
    [
        # Berlin goes from UTC+1 to UTC+2 at 01:00 UTC on 31 March 2030, so 02:30 never shows: it ticks at 03:00.
        ("2030-03-29T12:00Z", "30 2 * * *", ["30 01:30", "31 01:00", "01 00:30"]),
        ("2030-03-29T12:00Z", "0 20 * * *", ["29 19:00", "30 19:00", "31 18:00"]),
        # It goes back at 01:00 UTC on 27 October, so 02:30 shows twice.
        ("2030-10-25T12:00Z", "30 2 * * *", ["26 00:30", "27 00:30", "28 01:30"]),
        ("2030-10-25T12:00Z", "0 20 * * *", ["25 18:00", "26 18:00", "27 19:00"]),
    ],
)
async def test_each_daylight_saving_night_has_one_tick(store, start, cron, in_utc):
    world = World(store, start)
    party = await scheduled(world, cron=cron, timezone="Europe/Berlin")
    assert await tick_times(world, party, hours=72) == in_utc


async def test_a_schedule_set_in_the_repeated_hour_doesnt_tick_for_its_first_pass(store):
    party = await scheduled(World(store, "2030-10-27T01:10Z"), cron="30 2 * * *", timezone="europe/berlin")
    assert (await party.schedule()).next_at.timestamp() == seconds("2030-10-28T01:30Z")


async def test_each_slot_applies_once_with_several_workers(open_store):
    worlds = [World(await open_store()) for _ in range(3)]
    parties = [await scheduled(worlds[0], every_seconds=60) for _ in range(10)]
    for _ in range(3):
        for world in worlds:
            world.now += 120
        # Every worker is woken for every party, as if each lease had run out.
        await asyncio.gather(*(world.service.ticks.run(party.id) for world in worlds for party in parties))
    assert [await party.day() for party in parties] == [6] * 10


async def test_a_lost_job_costs_one_lease(world):
    party, lease = await scheduled(world, every_seconds=60), QUEUES[TICKS].lease_seconds
    world.now += 60
    assert await world.store.lease(TICKS, world.now, world.now + lease, 10) == [party.id]
    await world.wait(lease - 1)
    assert await party.day() == 0
    await world.wait(1)
    assert await party.day() == 1


async def test_a_damaged_party_is_reported_and_stops_no_other(world, caplog):
    damaged, sound = [await scheduled(world, every_seconds=600) for _ in range(2)]
    stored = await world.store.load(damaged.id)
    await world.store.commit([Write(damaged.id, stored.revision, stored.record[:100])])
    await world.wait(600)
    assert await sound.day() == 1
    assert damaged.id in caplog.text
    assert (await world.store.backlog(DAMAGED, world.now)).waiting == 1

    await world.store.commit([Write(damaged.id, (await world.store.load(damaged.id)).revision, stored.record)])
    await world.wait(60)
    assert (await damaged.day(), (await world.store.backlog(DAMAGED, world.now)).waiting) == (1, 0)


async def test_a_deleted_party_leaves_nothing_due(world):
    party = await scheduled(world, every_seconds=60)
    await world.service.parties.remove(party.id, world.call())
    assert (await world.store.backlog(TICKS, world.now + DAY)).waiting == 0


async def test_a_schedule_whose_ticks_would_be_too_much_work_is_refused(world):
    party = await world.party(members=[{"name": f"Soldier {n}"} for n in range(200)])
    with pytest.raises(TooMuch, match="50,200"):
        await party.set_schedule(every_seconds=60, days=251)


@pytest.mark.parametrize(
    ("schedule", "refusal", "words"),
    [
        ({"cron": "0 20 * *"}, Invalid, "five fields"),
        ({"cron": "0 20 30 2 *"}, NotAllowed, "no such time"),
        ({"cron": "0 20 * * *", "timezone": "Berlin"}, Invalid, "Europe/Berlin"),
        ({"cron": "0 20 * * *", "every_seconds": 5}, Invalid, "exactly one"),
        ({"every_seconds": 5, "pause_on": ["member.dead"]}, Invalid, "member.died"),
    ],
)
async def test_a_bad_schedule_says_how_to_mend_it(world, schedule, refusal, words):
    with pytest.raises(refusal, match=words):
        await scheduled(world, **schedule)


async def test_a_tick_that_is_refused_halfway_keeps_none_of_its_day(world, monkeypatch):
    def refuse(*_):
        raise NotAllowed("Not today.")

    party = await scheduled(world, every_seconds=MINUTE)
    before = await party.read()
    monkeypatch.setattr(RULESETS["none"], "end_day", refuse)
    await world.wait(MINUTE)
    assert await party.read() == before
    assert [(event["type"], event["hour"]) for event in await party.journal()] == [("schedule.paused", 0)]


async def test_a_crowd_of_ticks_lets_other_work_run_between_every_few(world, monkeypatch):
    parties, played, in_a_row = [await scheduled(world, every_seconds=MINUTE) for _ in range(40)], [], []
    monkeypatch.setattr(RULESETS["none"], "end_day", lambda _, member, __: played.append(member))
    world.now += MINUTE
    ticking = asyncio.gather(*(world.service.ticks.run(party.id) for party in parties))
    while not ticking.done():
        await asyncio.sleep(0)
        in_a_row.append(len(played))
        played.clear()
    assert (sum(in_a_row), max(in_a_row)) == (40, 4)
