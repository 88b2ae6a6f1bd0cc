"""Schedules and webhooks for a whole campaign."""

import pytest

from tests.support.receiver import Receiver
from tests.support.world import World

pytestmark = pytest.mark.anyio

MEMBERS = [{"id": name.lower(), "name": name} for name in ("Ayla", "Bren", "Cade", "Dara")]
EVERY_MINUTE = {"every_seconds": 60}
AMBUSH = {"checks": [{"at": [14], "dice": "1d6", "at_least": 1, "if": {"temperature_below_f": 41}}]}


@pytest.fixture
def world(store):
    return World(store)


@pytest.fixture
async def groups(world):
    """One was split off before the schedule was set, and one afterwards."""
    home = await world.party(members=MEMBERS)
    scouts = await home.link("bren", "dara", name="Scouts")
    await home.set_schedule(**EVERY_MINUTE, whole_campaign=True)
    return home, scouts, await home.link("cade", name="Rear")


async def days_after(world, groups, minutes):
    for _ in range(minutes):
        await world.wait(60)
    return [await group.day() for group in groups]


async def test_the_copies_are_changed_paused_and_removed_together(world, groups):
    home, scouts, rear = groups
    assert await days_after(world, groups, 1) == [1, 1, 1]
    await scouts.set_schedule(**EVERY_MINUTE, days=2, paused=True)
    assert await days_after(world, groups, 2) == [1, 1, 1]
    await rear.set_schedule(**EVERY_MINUTE, days=2)
    assert await days_after(world, groups, 2) == [5, 5, 5]
    await world.service.schedules.remove(home.id, world.call())
    assert await days_after(world, groups, 1) == [5, 5, 5]


async def test_a_group_that_paused_itself_holds_up_nobody_and_then_catches_up(world, groups):
    home, scouts, _ = groups
    await home.set_schedule(**EVERY_MINUTE, pause_on=["note.added"])
    await scouts.act("set-routine", routine=[{"at": 6, "do": {"type": "note", "text": "Stop."}}])
    assert await days_after(world, groups, 4) == [4, 1, 4]
    await scouts.act("set-routine", routine=None)
    # Neither sending its own pause back, nor setting another group's copy, moves anybody.
    await scouts.set_schedule(**EVERY_MINUTE, paused=True)
    await home.set_schedule(**EVERY_MINUTE)
    assert await days_after(world, groups, 1) == [5, 1, 5]
    await world.wait(20)
    await scouts.set_schedule(**EVERY_MINUTE)
    await world.wait(40)
    assert [await days_after(world, groups, 1) for _ in range(4)] == [[7, 5, 7], [8, 7, 8], [9, 9, 9], [10, 10, 10]]
    assert (await scouts.schedule()).level_at_hour is None


async def test_an_interrupted_group_finishes_its_day_and_falls_in_with_the_others(world, groups):
    home, scouts, _ = groups
    await home.act("set-encounters", encounters=AMBUSH)
    await scouts.act("set-conditions", conditions={"temperature_f": 40}, for_hours=15)
    assert await days_after(world, groups, 3) == [3, 0, 3]
    await world.wait(20)
    await scouts.set_schedule(**EVERY_MINUTE)
    await world.wait(1)
    assert (await scouts.read())["hour"] == 24
    assert (await scouts.schedule()).next_at == (await home.schedule()).next_at
    assert [await days_after(world, groups, 1) for _ in range(3)] == [[4, 3, 4], [5, 5, 5], [6, 6, 6]]


async def test_one_group_can_be_taken_off_the_schedule_and_put_back(world, groups):
    home, scouts, rear = groups
    await scouts.set_schedule(**EVERY_MINUTE, whole_campaign=False, paused=True)
    await rear.act("advance", days=9)
    await home.set_schedule(**EVERY_MINUTE)
    strays = await scouts.link("dara")
    assert await days_after(world, [*groups, strays], 1) == [1, 0, 10, 1]
    await scouts.set_schedule(**EVERY_MINUTE, whole_campaign=True)
    assert await days_after(world, groups, 2) == [3, 3, 12]


async def test_an_emptied_group_passes_no_days_and_the_others_go_on(world, groups):
    home, scouts, _ = groups
    await scouts.merge(home)
    assert await days_after(world, groups, 2) == [0, 2, 2]
    await scouts.undo(to_hour=0)
    await scouts.undo()
    assert (await days_after(world, groups, 2))[0::2] == [4, 4]


async def test_a_party_on_its_own_catches_up_with_nobody(world):
    party = await world.party()
    await party.set_schedule(**EVERY_MINUTE, whole_campaign=True, paused=True)
    await world.wait(180)
    await party.set_schedule(**EVERY_MINUTE)
    assert await days_after(world, [party], 2) == [2]


async def test_every_group_reports_to_the_campaigns_webhooks_under_its_own_name(world, groups):
    home, scouts, rear = groups
    with Receiver() as plain, Receiver() as discord, Receiver() as own:
        hook = await rear.add_webhook(plain.url, types=["day.ended"], whole_campaign=True)
        await home.add_webhook(discord.url, format="discord", types=["day.ended"], whole_campaign=True)
        await scouts.add_webhook(own.url, types=["day.ended"])
        strays = await scouts.link("dara", name="Strays")
        await world.wait(60)
        await world.service.webhooks.remove(strays.id, hook["id"], world.call())
        names = ["Larder", "Rear", "Scouts", "Strays"]
        assert sorted(each["content"].split("**")[1] for each in discord.accepted) == names
        await world.wait(60)
    assert sorted(each["data"]["party_name"] for each in plain.accepted) == names
    assert len({each.headers["webhook-id"] for each in plain.deliveries}) == 4
    assert [each["data"]["party"] for each in own.accepted] == [scouts.id] * 2


async def test_discord_hears_of_a_split_a_merge_and_an_undo_once(world):
    home = await world.party(members=MEMBERS)
    with Receiver() as discord, Receiver() as own:
        await home.add_webhook(discord.url, format="discord", whole_campaign=True)
        scouts = await home.link("bren", name="Scouts", supplies="share")
        await scouts.add_webhook(own.url, format="discord")
        await home.merge(scouts)
        await home.undo()
        await world.settle()
    for receiver, expected in ((discord, ["leaves", "joins", "takes back"]), (own, ["joins", "takes back"])):
        assert [words in each["content"] for words, each in zip(expected, receiver.accepted, strict=True)] == [
            True
        ] * len(expected)
