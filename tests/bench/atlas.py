"""What an atlas at its limits adds to a day, and what finding three ways through it costs, in the service on SQLite.

These are processor times. The library's `pack` and `unpack` carry the whole atlas, so those do slow down.
"""

import asyncio
import json
from random import Random
from time import process_time

from tests.bench.load import PARTY, scratch
from tests.support.world import World
from waterskin.rules.party_rules.atlas.shapes import MOST_LEGS_IN_ALL, MOST_PLACES, MOST_REGIONS
from waterskin.rules.party_rules.route.lands import GROUND
from waterskin.store.sqlite import SqliteStore

TIMES, REPEATS, WIDTH = 50, 7, 20
ROUTE = {"legs": [{"miles": 100_000}]}
PROVIDED = {"food_at_hand": True, "water_at_hand": True}


def largest_atlas(legs_in_a_way):
    """Its places lie on a grid, and its ways join neighbours, so the way across it is a long one."""
    random = Random(1)
    pairs = [(n, n + step) for n in range(MOST_PLACES) for step in (1, WIDTH) if n + step < MOST_PLACES]
    pairs = [(start, to) for start, to in pairs if to - start == WIDTH or to % WIDTH]

    def leg():
        return {"miles": random.randint(1, 30), "region": f"Region {random.randrange(MOST_REGIONS)}"}

    ends = (pairs * MOST_LEGS_IN_ALL)[: MOST_LEGS_IN_ALL // legs_in_a_way]
    return {
        "regions": [{"name": f"Region {n}", "land": random.choice(list(GROUND))} for n in range(MOST_REGIONS)],
        "places": [{"name": f"Place {n}", "land": "town"} for n in range(MOST_PLACES)],
        "ways": [
            {"from": f"Place {start}", "to": f"Place {to}", "legs": [leg() for _ in range(legs_in_a_way)]}
            for start, to in ends
        ],
    }


def run():
    with scratch() as folder:
        return asyncio.run(_rows(folder))


async def _rows(folder):
    world = World(store := SqliteStore(folder / "bench.db"))
    body = PARTY | {"conditions": PROVIDED, "route": ROUTE}
    plain, mapped = await world.party(body), await world.party(body, atlas=largest_atlas(5))
    work = [lambda party=party: party.act("advance", days=1) for party in (plain, mapped)]
    for legs in (5, 1):
        party = await world.party(body, atlas=largest_atlas(legs), route={"at": "Place 0"})
        work.append(lambda party=party: world.service.atlases.ways(party.id, f"Place {MOST_PLACES - 1}", world.call()))
        assert len(json.loads((await work[-1]()).body)["data"]) == 3
    # They are timed in turn, so that all meet the same machine, and the best of each counts.
    timings = [[await _seconds(each) for each in work] for _ in range(REPEATS)]
    day, with_atlas, *searches = map(min, zip(*timings, strict=True))
    await world.service.close()
    await store.close()
    rows = [
        (
            "A day with an atlas at its limits",
            f"{with_atlas / day:.2f} of one with none",
            "at most 1.5",
            with_atlas <= 1.5 * day,
        )
    ]
    for ways, search in zip((400, 2000), searches, strict=True):
        rows.append(
            (
                f"Finding three ways across it, among {ways:,}",
                f"{search / day:.1f} days",
                "at most 10",
                search <= 10 * day,
            )
        )
    return rows


async def _seconds(work):
    start = process_time()
    for _ in range(TIMES):
        await work()
    return process_time() - start
