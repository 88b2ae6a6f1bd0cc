"""Whatever players do, the game master's changes stay within undo's reach and their events stay in the journal."""

import json
import random

import msgspec
import pytest

from tests.support.server import ADMIN_KEY, LARDER
from tests.support.world import World
from waterskin.rules.refusal import NotAllowed
from waterskin.service import record
from waterskin.service.core import allowances, undo
from waterskin.service.core.calls import Call
from waterskin.service.core.journal import Search
from waterskin.service.core.processes import ProcessRunner
from waterskin.service.service import Service
from waterskin.service.webhooks.sender import WebhookSender

pytestmark = pytest.mark.anyio

HOUR = 3600
NOTE = {"type": "note", "text": "Here."}
MEMBERS = [{"id": "ayla", "name": "Ayla"}, {"id": "bren", "name": "Bren"}]


async def player(world, party, member):
    """Gives a function that acts with a new token of that member's."""
    made = await world.service.tokens.create(party.id, world.call({"role": "member", "member": member}))
    credential = world.service.access.credential(json.loads(made.body)["token"])
    return lambda action: world.service.parties.act(
        party.id, Call(credential, json.dumps(action).encode(), needs="member")
    )


def notes(count):
    return {"type": "batch", "actions": [NOTE] * count}


async def rations(party):
    return (await party.read())["supplies"]["items"][0]["quantity"]


async def next_undo(world, party):
    return json.loads((await world.service.parties.events(party.id, world.call(), Search(limit=1))).body)["undo"]


async def undone(world, party, **body):
    return json.loads((await world.service.parties.undo(party.id, world.call(body))).body)["events"][0]


async def test_undo_reaches_the_game_masters_change_and_says_what_each_step_takes_back(store):
    world = World(store)
    party = await world.party()
    ayla = await player(world, party, "ayla")
    await party.act("use-stock", id="food", quantity=1000)
    for _ in range(70):
        await ayla({"type": "use-stock", "id": "food", "quantity": 1})
    for _ in range(60):
        assert (await undone(world, party))["data"]["changes"] == 1
    assert (await rations(party), (await next_undo(world, party))["changes"]) == (100_000 - 1010, 10)
    assert "takes back 10 changes by players." in (await undone(world, party))["text"]
    assert await rations(party) == 100_000 - 1000
    assert "takes back the latest change." in (await undone(world, party))["text"]
    assert (await rations(party), await next_undo(world, party)) == (100_000, None)


@pytest.mark.parametrize("seed", range(3))
async def test_in_any_mix_of_changes_each_undo_takes_back_just_what_it_says(store, monkeypatch, seed):
    monkeypatch.setattr(undo, "DEPTH", depth := 3)
    world, dice = World(store), random.Random(seed)
    party = await world.party()
    ayla, use = await player(world, party, "ayla"), {"type": "use-stock", "id": "food", "quantity": 1}
    for _ in range(3):
        made, left = dice.choices(["gm", "player"], [1, 3], k=30), await rations(party)
        for who in made:
            await (ayla(use) if who == "player" else party.act(**use))
        assert len(record.existing_record(await store.load(party.id)).history.marks) <= 3 * depth + 1
        reached = 0
        while made and reached < depth:
            changes = (await next_undo(world, party))["changes"]
            assert (await undone(world, party))["data"]["changes"] == changes
            made, taken = made[:-changes], made[-changes:]
            assert taken == ["gm"] or set(taken) == {"player"}
            assert await rations(party) == left - len(made)
            reached += taken == ["gm"]


def test_the_snapshots_of_an_older_history_are_found_in_their_ring():
    stored = b'{"versions": [9], "marks": [[0, [6]], [0, [7], 3], [0, [8], 4]], "first_slot": 58}'
    history = msgspec.json.decode(stored, type=record.History)
    assert [mark.slot for mark in history.marks] == [58, 59, 0]
    assert undo.remember(history, 0, 5, 10, by_player=False) not in (58, 59, 0)


async def test_players_events_do_not_count_toward_what_the_journal_keeps(store, monkeypatch):
    monkeypatch.setattr(record, "_BLOCK", 10)
    world = World(store)
    world.service = Service(
        store, ADMIN_KEY, ProcessRunner(), WebhookSender(), clock=lambda: world.now, events_kept=100
    )
    party = await world.party()
    ayla = await player(world, party, "ayla")
    await party.act("advance", days=99)
    for _ in range(8):
        await ayla(notes(20))
    await party.act("advance", days=1)
    assert [event["seq"] for event in await party.journal()] == list(range(1, 261))
    # The notes go with the events around them, and then take up no room.
    await party.act("advance", days=122)
    assert [event["data"]["day"] for event in await party.journal()] == list(range(123, 223))


async def test_each_member_has_200_events_in_a_real_day(store):
    world = World(store)
    party = await world.party(LARDER, members=MEMBERS)
    phone, laptop, bren = [await player(world, party, member) for member in ("ayla", "ayla", "bren")]
    for count in (*[20] * 9, 19, 1):
        await phone(notes(count))
    await party.act("advance", days=2)
    world.now += 21 * HOUR
    with pytest.raises(NotAllowed, match=r"200 entries .* within 3 hours"):
        await laptop(NOTE)
    await bren(NOTE)
    await party.act(**NOTE, member="ayla")
    world.now += 3 * HOUR
    await laptop(NOTE)
    assert sum(event["type"] == "note.added" for event in await party.journal()) == 203


async def test_players_cannot_grow_the_journal_without_end(store, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_PLAYERS_EVENTS", 20)
    world = World(store)
    party = await world.party()
    ayla = await player(world, party, "ayla")
    await ayla(notes(20))
    world.now += 48 * HOUR
    with pytest.raises(NotAllowed, match="holds 20 entries by players"):
        await ayla(NOTE)
