"""With every rule of the party on, a tick, an advance, an undo and an import all lead to the same day."""

import json
from itertools import product
from random import Random

import pytest

from tests.support.parties import some_body, some_order, some_route
from tests.support.world import Party, World
from waterskin.rules.registry import PARTY_RULES, RULESETS, SUPPLIES
from waterskin.store.sqlite import SqliteStore

pytestmark = pytest.mark.anyio

DAYS = 4


async def state(party):
    return await party.read() | {"id": "", "version": 0}


async def story(party):
    return [(event["hour"], event["text"], event["rolls"]) for event in await party.journal()]


@pytest.mark.parametrize(("ruleset", "kind"), list(product(RULESETS, SUPPLIES)))
async def test_every_way_of_passing_days_gives_the_same_journey(ruleset, kind, tmp_path):
    random, world = Random(f"{ruleset} {kind}"), World(SqliteStore(tmp_path / "waterskin.db"))
    body = some_body(ruleset, kind, random) | {"seed": 5, "route": some_route(random)}
    body |= {name: PARTY_RULES[name].setup_example for name in ("calendar", "weather")}
    body |= {"routine": [some_order(ruleset, kind, random) for _ in range(3)]}
    ticked, advanced = await world.party(body), await world.party(body)

    await ticked.set_schedule(every_seconds=60, pause_on=[])
    for _ in range(DAYS):
        await world.wait(60)
    await advanced.act("advance", days=DAYS)
    assert (await state(ticked), await story(ticked)) == (await state(advanced), await story(advanced))

    for _ in range(2):
        await world.service.parties.undo(ticked.id, world.call())
    export = await world.service.transfer.export(ticked.id, world.call())
    created = await world.service.transfer.import_party(world.call(json.loads(export.body)))
    for party in (ticked, Party(world, json.loads(created.body)["party"]["id"])):
        await party.act("advance", days=2)
        assert await state(party) == await state(advanced)
    await world.store.close()
