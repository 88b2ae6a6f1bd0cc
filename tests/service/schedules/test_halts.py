"""A tick that an encounter stops."""

import json

import pytest

from tests.support.receiver import Receiver
from tests.support.world import Party, World

pytestmark = pytest.mark.anyio

ENCOUNTERS = {
    "checks": [{"at": [14], "dice": "1d6", "at_least": 1, "table": "Wilds"}],
    "tables": [{"name": "Wilds", "dice": "1", "rows": [{"from": 1, "text": "Raptors **leap** at @everyone"}]}],
}
EVERY_MINUTE = {"every_seconds": 60}


@pytest.fixture
def world(store):
    return World(store)


async def halted(world, **schedule):
    party = await world.party(encounters=ENCOUNTERS)
    await party.set_schedule(**EVERY_MINUTE, **schedule)
    await world.wait(60)
    return party


async def hour(party):
    return (await party.read())["hour"]


async def test_it_pauses_there_and_resuming_finishes_that_tick(world):
    party = await halted(world, days=2)
    await world.wait(9000)
    schedule = await party.schedule()
    assert (await hour(party), schedule.paused, schedule.tick_ends_at_hour) == (14, True, 48)
    for reached in (38, 48):
        await party.set_schedule(**EVERY_MINUTE, days=2)
        await world.settle()
        assert await hour(party) == reached
    schedule = await party.schedule()
    assert (schedule.next_at.timestamp(), schedule.tick_ends_at_hour) == (world.now + 60, None)


@pytest.mark.parametrize("resumed_first", [False, True])
async def test_a_tick_that_was_finished_by_hand_is_not_finished_again(world, resumed_first):
    party = await halted(world)
    if resumed_first:
        await party.set_schedule(**EVERY_MINUTE)
    await party.act(**(await party.read())["interrupted"]["resume"])
    await party.set_schedule(**EVERY_MINUTE)
    await world.wait(30)
    assert await hour(party) == 24


async def test_a_tick_that_was_undone_waits_for_its_turn_again(world):
    party = await halted(world)
    await world.service.parties.undo(party.id, world.call())
    await party.set_schedule(**EVERY_MINUTE)
    await world.wait(59)
    assert await hour(party) == 0


async def test_an_import_still_has_the_tick_to_finish(world):
    export = await world.service.transfer.export((await halted(world)).id, world.call())
    created = await world.service.transfer.import_party(world.call(json.loads(export.body)))
    party = Party(world, json.loads(created.body)["party"]["id"])
    await party.set_schedule(**EVERY_MINUTE)
    await world.settle()
    assert await hour(party) == 24


async def test_a_schedule_may_play_through(world):
    party = await halted(world, play_through=True)
    assert (await hour(party), (await party.schedule()).paused) == (24, False)


@pytest.mark.parametrize("format", ["json", "discord"])
@pytest.mark.parametrize("secrets", [False, True])
async def test_webhooks_hear_of_the_halt_and_of_its_cause_only_if_they_get_secrets(world, format, secrets):
    with Receiver() as receiver:
        party = await world.party(encounters=ENCOUNTERS)
        await party.add_webhook(receiver.url, format=format, secrets=secrets)
        await party.set_schedule(**EVERY_MINUTE)
        await world.wait(60)
    heard = json.dumps(receiver.accepted)
    assert ("the party has halted" in heard, "Raptors" in heard, "ncounter" in heard) == (True, secrets, secrets)
    assert "The game master will take it from there." in heard
    outside_code = "".join(heard.split("`")[::2])
    assert format == "json" or not ("**leap**" in outside_code or "@everyone" in heard)
