"""A fortnight of play by post: thirty players in a town, and three expeditions that lead themselves."""

import re
from collections import Counter

import httpx
import pytest

from tests.support.receiver import Receiver
from tests.support.server import ADMIN_KEY, ok
from tests.support.world import World
from waterskin.http.app import make_app

pytestmark = pytest.mark.anyio

PLAYERS = [
    first + last for first in ("Al", "Bre", "Cor", "Da", "El", "Fen") for last in ("da", "mar", "na", "ric", "wyn")
]
SITES = {"The Barrow": ("plains", 48), "The Tower": ("hills", 72), "The Mere": ("forest", 36)}
ATLAS = {
    "places": [{"name": "Town", "land": "town"}, *({"name": site, "land": land} for site, (land, _) in SITES.items())],
    "ways": [
        {"from": "Town", "to": site, "legs": [{"land": land, "miles": miles, "road": True}]}
        for site, (land, miles) in SITES.items()
    ],
}
PACK = [
    {"item": "ration", "quantity": 10},
    {"item": "water", "quantity": 8, "unit": "gallon"},
    {"item": "bedroll", "quantity": 1},
]
CAMPAIGN = {
    "name": "Town",
    "ruleset": "dnd5e-2024",
    "seed": 20300101123,
    "members": [{"id": name.lower(), "name": name, "stats": {"con": 12}} for name in PLAYERS],
    "supplies": {"items": [line | {"owner": name.lower()} for name in PLAYERS for line in PACK]},
    "weather": {"climate": "oceanic"},
    "camp": {},
    "atlas": ATLAS,
    "route": {"at": "Town"},
    "encounters": {
        "checks": [{"at": [14], "dice": "1d6", "at_least": 6, "table": "Wilds"}],
        "tables": [{"name": "Wilds", "rows": [{"from": 1, "text": "2d4 ghouls"}]}],
    },
}
# By the day on which each sets out. Its first member leads it.
EXPEDITIONS = {
    1: ("The Delvers", PLAYERS[:6], "The Barrow"),
    2: ("The Wardens", PLAYERS[6:11], "The Tower"),
    7: ("The Waders", [*PLAYERS[11:15], PLAYERS[1]], "The Mere"),
}


class Marches:
    """The campaign through its API. `steps` counts the game master's requests that change something."""

    def __init__(self, world, http):
        self.world, self.http, self.steps, self.key = world, http, Counter(), ADMIN_KEY

    async def ask(self, key, method, path, body=None):
        headers = {"authorization": f"Bearer {key}"}
        return ok(await self.http.request(method, f"/v1/parties{path}", json=body, headers=headers))

    async def step(self, kind, path, body, method="POST"):
        self.steps[kind] += 1
        return await self.ask(self.key, method, path, body)

    async def set_up(self, discord):
        made = await self.step("set-up", "", CAMPAIGN)
        self.town, self.key = f"/{made['party']['id']}", made["tokens"]["gm"]
        everywhere = {"whole_campaign": True}
        await self.step("set-up", f"{self.town}/webhooks", {"url": discord.url, "format": "discord"} | everywhere)
        await self.step("set-up", f"{self.town}/schedule", {"every_seconds": 86_400} | everywhere, "PUT")
        self.links = {}
        for name in PLAYERS:
            link = {"role": "member", "member": name, "may": ["lead"], "sees": "own-group"}
            self.links[name] = (await self.step("link", f"{self.town}/tokens", link))["token"]

    async def send_out(self, name, members, site):
        split = {"name": name, "members": members, "supplies": "share", "linked": True}
        group = f"/{(await self.step('split', f'{self.town}/split', split))['new_party']['id']}"
        await self.go(group, members[0], site)
        return group

    async def go(self, group, leader, place):
        await self.ask(self.links[leader], "POST", f"{group}/actions", {"type": "go", "to": place})

    async def evening(self, group, leader):
        """Whether the group is still out, after its encounters are run and its leader has read where it is."""
        while (await self.ask(self.key, "GET", group))["interrupted"]:
            schedule = await self.ask(self.key, "GET", f"{group}/schedule")
            await self.step("encounter", f"{group}/schedule", schedule | {"paused": False}, "PUT")
            await self.world.settle()
        place = (await self.ask(self.links[leader], "GET", group))["route"]["place"]
        if place in SITES:
            await self.go(group, leader, "Town")
        elif place == "Town":
            await self.step("merge", f"{self.town}/merge", {"party": group[1:]})
        return place != "Town"


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_an_expedition_costs_the_game_master_a_split_a_merge_and_its_encounters(store):
    world, out = World(store), {}
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(make_app(world.service)), base_url="http://test"
    ) as http:
        marches = Marches(world, http)
        with Receiver() as discord:
            await marches.set_up(discord)
            for day in range(1, 15):
                if plan := EXPEDITIONS.get(day):
                    out[await marches.send_out(*plan)] = plan[1][0]
                await world.wait(86_400)
                out = {group: leader for group, leader in out.items() if await marches.evening(group, leader)}
                await world.settle()
        town = await marches.ask(marches.key, "GET", marches.town)
    reports = [each["content"] for each in discord.accepted]
    assert (out, town["day"]) == ({}, 14)
    assert [(each["name"], each["severity"]) for each in town["members"]] == [(name, "fine") for name in PLAYERS]

    told = "\n".join(reports)
    halts = told.count("because the party has halted")
    assert halts > 0
    assert marches.steps == {"set-up": 3, "link": 30, "split": 3, "merge": 3, "encounter": halts}

    # At 24 miles a day, there and back. Each day is reported once, under its group's name.
    days = Counter(re.match(r"\*\*(.+?)\*\*", each)[1] for each in reports if re.search(r"Day \d+ ends", each))
    assert days == {"Town": 14, "The Delvers": 4, "The Wardens": 6, "The Waders": 4}
    for _, members, site in EXPEDITIONS.values():
        assert f"The party makes for {site}. (Chosen by {members[0]})" in told
    # Players read no secret, no list of each other's packs, and none of the server's words set as a name.
    assert re.findall("ghouls|bedroll|`", told) == []
