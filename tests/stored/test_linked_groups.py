"""Groups that the last release linked, which it makes here itself."""

import json
import sys

import pytest

from tests.support.receiver import Receiver
from tests.support.releases import LAST_RELEASE, check_out
from tests.support.server import LARDER, Server, ok
from tests.support.world import Party, World
from waterskin.data_folder import DATABASE
from waterskin.service.parties.listing import PartySearch
from waterskin.store.sqlite import SqliteStore

pytestmark = pytest.mark.anyio

HOUR = 3600
MEMBERS = [{"id": name.lower(), "name": name, "external_id": f"Actor.{name}"} for name in ("Ayla", "Bren", "Cade")]


def store_groups(folder, home_url, scouts_url):
    """Each of two has its own climate, schedule and webhook. A third is left at an inn."""
    old = check_out(LAST_RELEASE, folder / "old", "api", "workers", "clients", "openapi")
    start = (
        f"import sys; sys.path[:0] = {[str(old / 'api'), str(old / 'workers')]}; import waterskin.cli as c; c.main()"
    )
    with Server(folder, command=[sys.executable, "-c", start]) as server:
        home = server.party(LARDER, members=MEMBERS, weather={"climate": "continental"})
        scouts, inn = home.link("bren"), home.link("cade", conditions={"temperature_f": 70})
        assert "world" not in ok(home.gm.get("/linked"))["data"][0]
        inn.advance()
        scouts.act("set-weather", weather={"warmer_f": 9})
        for group, url, days in (home, home_url, 1), (scouts, scouts_url, 2):
            schedule = ok(group.gm.put("/schedule", {"every_seconds": HOUR, "days": days, "pause_on": []}))
            ok(group.gm.post("/webhooks", {"url": url, "types": ["day.ended"]}))
    return server.data / DATABASE, schedule["next_at"], [home.id, scouts.id, inn.id]


async def weathers(groups):
    found = [(await group.read())["weather"] for group in groups]
    return [each and (each["warmer_f"], [pin["day"] for pin in each["pins"]]) for each in found]


async def test_they_play_on_as_they_did_until_the_game_master_chooses_a_world(tmp_path):
    with Receiver() as for_home, Receiver() as for_scouts:
        database, due, ids = store_groups(tmp_path, for_home.url, for_scouts.url)
        world = World(store := SqliteStore(database), due)
        home, scouts, inn = groups = [Party(world, id) for id in ids]
        await world.wait(1)
        assert [await group.day() for group in groups] == [1, 2, 1]
        assert [[each["data"]["party"] for each in hook.accepted] for hook in (for_home, for_scouts)] == [
            [home.id],
            [scouts.id] * 2,
        ]
    await home.act("pin-weather", day=9, sky="fog")
    assert await weathers(groups) == [(0, [9]), (9, []), None]
    found = await world.service.listing.search(PartySearch(external_id="Actor.Bren"))
    assert [each.id for each in found.data] == [scouts.id]

    chosen = json.loads((await world.service.parties.share_world(home.id, world.call())).body)
    assert [event["type"] for event in chosen["events"]] == ["world.shared"]
    await scouts.act("pin-weather", day=8, sky="fog")
    assert await weathers(groups) == [(0, [8, 9]), (0, [8, 9]), None]
    await scouts.undo()
    await scouts.undo(to_hour=0)
    await home.undo()
    await inn.undo()
    assert await weathers(groups) == [(0, [9]), (0, [9]), None]
    assert [(await group.schedule()).days for group in (home, scouts)] == [1, 2]
    await store.close()
