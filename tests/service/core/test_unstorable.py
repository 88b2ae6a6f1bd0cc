"""A rule that leaves a value past its field's bound costs nobody their party."""

import json

import pytest

from tests.support.world import World
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.registry import RULESETS
from waterskin.service.refusals import Damaged
from waterskin.store.base import Write

pytestmark = pytest.mark.anyio


async def test_a_change_that_could_not_be_opened_again_is_refused(store, monkeypatch):
    party = await World(store).party()
    before = await party.read()
    monkeypatch.setattr(
        RULESETS["none"], "end_day", lambda _, member, __: setattr(member.body, "days_without_food", -1)
    )
    with pytest.raises(NotAllowed, match=r"members\[0\].body.days_without_food past what can be stored"):
        await party.act("advance", days=1)
    assert (await party.read(), await party.journal()) == (before, [])


@pytest.mark.parametrize("how_far", [{}, {"to_hour": 24}, {"to_version": 2}])
async def test_undo_rescues_a_party_that_cannot_be_opened(store, how_far):
    world = World(store)
    party = await world.party()
    for _ in range(2):
        await party.act("advance", days=1)
    stored = await store.load(party.id)
    record = json.loads(stored.record)
    record["party"]["members"][0]["body"]["days_without_food"] = -1
    assert await store.commit([Write(party.id, stored.revision, json.dumps(record).encode())])
    with pytest.raises(Damaged):
        await party.read()
    await world.service.parties.undo(party.id, world.call(how_far))
    assert await party.day() == 1
