import pytest

from tests.support.world import World

pytestmark = pytest.mark.anyio


async def test_a_merge_is_judged_on_both_parties_as_they_stood_at_one_moment(open_store, monkeypatch):
    world, rival = World(await open_store()), World(await open_store())
    one, other = [await world.party(members=[{"name": name}]) for name in ("Ayla", "Bren")]
    load = world.store.load

    async def load_after_a_rival_merge(party_id, receipt=None):
        if party_id == other.id:
            monkeypatch.undo()
            await rival.service.regrouping.merge(other.id, rival.call({"party": one.id}))
        return await load(party_id, receipt)

    # Between its two loads, Ayla is in both parties.
    monkeypatch.setattr(world.store, "load", load_after_a_rival_merge)
    await world.service.regrouping.merge(one.id, world.call({"party": other.id}))
    assert [[member["name"] for member in (await side.read())["members"]] for side in (one, other)] == [
        ["Bren", "Ayla"],
        [],
    ]
