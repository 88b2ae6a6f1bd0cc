"""A tick of a campaign of ten groups, against ten ticks of parties that are linked to nothing."""

import asyncio
import gc
import json
from time import process_time

from tests.bench.advancing import endless_journey
from tests.bench.encounters import largest_encounters
from tests.bench.load import scratch
from tests.support.programs import RedisServer
from tests.support.world import Party, World
from waterskin.rules.party_rules.atlas.shapes import AtlasSetup
from waterskin.service.common.pagination import Paging
from waterskin.store.redis import RedisStore
from waterskin.store.sqlite import SqliteStore

GROUPS, INTERVAL, TICKS, REPEATS, MOST = 10, 60, 5, 20, 1.2


async def _ten_groups(world, *, linked):
    """They are imported from one party, so that both kinds play alike."""
    body = endless_journey() | {"atlas": AtlasSetup.example, "encounters": largest_encounters(), "seed": 1}
    exported = await world.service.transfer.export((await world.party(body)).id, world.call())
    group = {"party": json.loads(exported.body)["party"], "world": "shared" if linked else None}
    files = [group | {"linked": [group] * (GROUPS - 1)}] if linked else [group] * GROUPS
    groups = []
    for file in files:
        created = await world.service.transfer.import_party(world.call(file | {"format": 2 if linked else 1}))
        listed = await world.service.listing.linked(json.loads(created.body)["party"]["id"], world.call(), Paging())
        groups += [Party(world, each.id) for each in listed.data]
    for group in groups[:1] if linked else groups:
        await group.set_schedule(every_seconds=INTERVAL, play_through=True, whole_campaign=linked)
    return groups


async def _seconds(world, groups):
    gc.collect()
    start = process_time()
    for _ in range(TICKS):
        world.now += INTERVAL
        for group in groups:
            await world.service.ticks.run(group.id)
    return process_time() - start


async def _ratio(store):
    sides = [(world := World(store), await _ten_groups(world, linked=linked)) for linked in (True, False)]
    # The two are timed in turn, so that both meet the same machine, and the best of each counts.
    pairs = [[await _seconds(*side) for side in sides] for _ in range(REPEATS)]
    for world, groups in sides:
        assert [await group.day() for group in groups] == [TICKS * REPEATS] * GROUPS
        await world.service.close()
    await store.close()
    ours, theirs = map(min, zip(*pairs, strict=True))
    return ours / theirs


async def _ratios(folder, url):
    return {"SQLite": await _ratio(SqliteStore(folder / "bench.db")), "Redis": await _ratio(await RedisStore.open(url))}


def run():
    with scratch() as folder, RedisServer(folder) as redis:
        ratios = asyncio.run(_ratios(folder, redis.url))
    for store, ratio in ratios.items():
        work = f"A tick of a campaign of ten groups, on {store}"
        yield work, f"{ratio:.2f} of ten ticks of one", f"at most {MOST}", ratio <= MOST
