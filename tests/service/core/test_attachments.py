"""An atlas is stored apart from its party, for just as long as the party or a snapshot names it."""

import json

import pytest

from tests.support.world import Party, World
from waterskin.service.core import undo
from waterskin.service.refusals import Damaged
from waterskin.store.base import Write

pytestmark = pytest.mark.anyio

TWO = [{"name": "Ayla"}, {"name": "Bren"}]


def atlas(place):
    return {"places": [{"name": place}]}


async def hash_of(party):
    return (await party.read())["atlas"]["hash"]


async def places_elsewhere(store, party_id):
    """As another process reads them, which has nothing in its cache."""
    world = World(store)
    return [
        each["name"] for each in json.loads((await world.service.atlases.whole(party_id, world.call())).body)["places"]
    ]


async def test_it_is_kept_while_a_snapshot_names_it(store, monkeypatch):
    monkeypatch.setattr(undo, "DEPTH", 2)
    world = World(store)
    party = await world.party(atlas=atlas("Ash"))
    first = await hash_of(party)
    assert b"Ash" not in (await store.load(party.id)).record
    await party.act("set-atlas", atlas=atlas("Birch"))
    undone = await hash_of(party)
    await World(store).service.parties.undo(party.id, world.call())
    assert (await places_elsewhere(store, party.id), await store.attachment(party.id, undone)) == (["Ash"], None)

    await party.act("set-atlas", atlas=atlas("Cedar"))
    await party.act("advance", days=1)
    assert await store.attachment(party.id, first)
    await party.act("advance", days=1)
    assert (await places_elsewhere(store, party.id), await store.attachment(party.id, first)) == (["Cedar"], None)


async def test_those_who_split_off_or_are_imported_have_their_own(store):
    world = World(store)
    party = await world.party(atlas=atlas("Ash"), members=TWO)
    await party.act("set-atlas", atlas=atlas("Birch"))
    answer = await world.service.regrouping.split(party.id, world.call({"members": ["bren"]}))
    file = await World(store).service.transfer.export(party.id, world.call())
    file.turn.close()
    imported = await world.service.transfer.import_party(world.call(json.loads(file.body)))
    await world.service.parties.remove(party.id, world.call())
    for new in (json.loads(answer.body)["new_party"], json.loads(imported.body)["party"]):
        assert await places_elsewhere(store, new["id"]) == ["Birch"]


async def test_a_tick_and_work_in_another_process_have_it(store):
    world = World(store)
    party = await world.party(atlas=atlas("Ash"), route={"at": "Ash"})
    await party.set_schedule(every_seconds=60, days=1)
    await World(store).wait(60)
    await party.act("batch", actions=[{"type": "note", "text": "x" * 2000}] * 10)
    assert (await party.day(), await places_elsewhere(store, party.id)) == (1, ["Ash"])


async def test_undo_rescues_a_party_whose_atlas_is_damaged(store):
    party = await World(store).party(atlas=atlas("Ash"))
    await party.act("set-atlas", atlas=atlas("Birch"))
    stored = await store.load(party.id)
    await store.commit([Write(party.id, stored.revision, stored.record, attachments={await hash_of(party): b"{}"})])
    world = World(store)
    with pytest.raises(Damaged):
        await Party(world, party.id).act("advance", days=1)
    await world.service.parties.undo(party.id, world.call())
    assert await places_elsewhere(store, party.id) == ["Ash"]
