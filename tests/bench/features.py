"""How long a game master waits for each feature through the API, MCP and the page, in a small and a large campaign.

Each is the median of three, by the clock, through a server on SQLite. On the page it is from the press to the last
change on the screen, in Chromium at a phone's width. The yardstick is a bare party's day through the same interface.
"""

import asyncio
from random import Random
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.bench.load import PARTY, scratch
from tests.support.assistant import assistant
from tests.support.browser import Visitor
from tests.support.programs import need
from tests.support.server import ok, running

TIMES = 3
GOAL, DETOUR, REGION = "The Hollow Tower", "The Nine Barrows", "the Old Tangle"
PEOPLE = [{"name": name, "kind": "person"} for name in ("Ayla", "Bren", "Cade", "Dara")]
SMALL = {"name": "Small", "ruleset": "dnd5e-2024", "starter": "frontier", "seed": 2**40, "members": PEOPLE}
A_DAY = {"days": 1, "play_through": True}
UNDO = "Undo"

# Presses the last button or choice of that name, and gives the seconds until the screen last changed.
_PRESS = """async (name) => {
  const named = (each) => [each.ariaLabel, each.textContent.trim()].includes(name);
  const target = [...document.querySelectorAll("button, a, option")].findLast(named);
  const start = performance.now();
  let last = start;
  const watch = new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => (last = performance.now()))));
  watch.observe(document.body, {subtree: true, childList: true});
  if (target.localName === "option") {
    target.selected = true;
    target.parentNode.dispatchEvent(new Event("change", {bubbles: true}));
  } else target.click();
  do await new Promise((wake) => setTimeout(wake, 50));
  while (last === start || window.waitingFor > 0 || performance.now() - last < 700);
  watch.disconnect();
  return (last - start) / 1000;
}"""
_COUNT_REQUESTS = """{
  const send = fetch;
  window.waitingFor = 0;
  window.fetch = async (url, options) => {
    if (String(url).includes("/stream")) return send(url, options);
    window.waitingFor++;
    try {
      const answer = await send(url, options);
      await answer.clone().arrayBuffer();
      return answer;
    } finally {
      window.waitingFor--;
    }
  };
}"""


def large_campaign(server):
    """Six groups, two years into play. The first has 132 members and 145 lines. All share a big atlas and tables."""
    random = Random(2)
    scouts = [{"name": f"Scout {number}", "kind": "person"} for number in range(5)]
    crowd = [{"name": "porters", "kind": "person", "count": 100}, {"name": "mules", "kind": "mule", "count": 26}]
    party = server.party(SMALL, name="Large", members=[*PEOPLE, *scouts, *crowd], route={"at": "Hearthwick"})
    atlas = {name: entries for name, entries in ok(party.gm.get("/atlas")).items() if isinstance(entries, list)}
    for number in range(150):
        neighbours = random.sample(atlas["places"], 3)
        atlas["places"].append({"name": f"Hamlet {number}", "land": "town"})
        for place in neighbours:
            legs = [{"region": random.choice(atlas["regions"])["name"], "miles": random.randint(15, 40)} for _ in "ab"]
            atlas["ways"].append({"from": f"Hamlet {number}", "to": place["name"], "legs": legs})
    party.act("set-atlas", atlas=atlas)
    rows = [{"from": face, "text": f"2d4 beasts of kind {face}"} for face in range(1, 101)]
    tables = [*ok(party.gm.get("/encounters"))["tables"], *({"name": f"Lair {n}", "rows": rows} for n in range(30))]
    party.act("set-encounters", encounters={"tables": tables})
    party.act("add-stock", items=[{"name": f"Trade good {n}", "item": "gear", "quantity": 2} for n in range(140)])
    for _ in range(24):
        ok(party.gm.post("/advance", A_DAY | {"days": 30}))
    for scout in scouts:
        party.link(scout["name"], name=f"{scout['name']}'s group")
    party.act("go", to=GOAL)
    return party


def _timed(work, then=lambda: None):
    seconds = []
    for _ in range(TIMES):
        start = perf_counter()
        work()
        seconds.append(perf_counter() - start)
        then()
    return median(seconds)


def _through_the_api(party):
    def changing(path, body):
        return _timed(lambda: ok(party.gm.post(path, body)), lambda: ok(party.gm.post("/undo")))

    yield "A day", changing("/advance", A_DAY)
    if party.read()["route"]:
        yield "Opening the party", _timed(party.read)
        yield "A hex", changing("/actions", {"type": "travel", "hexes": 1, "region": REGION, "play_through": True})
        yield "Going to a place", changing("/actions", {"type": "go", "to": DETOUR})
        yield "A split", changing("/split", {"members": ["Bren"], "linked": True})
        yield "A forecast", _timed(lambda: ok(party.gm.post("/forecast", {"until": "arrival"})))


async def _through_mcp(server, party):
    async with assistant(server.url, party.tokens["gm"]) as helper:

        async def timed(tool, *, undo=True, **arguments):
            seconds = []
            for _ in range(TIMES):
                start = perf_counter()
                await helper.call(tool, party=party.id, **arguments)
                seconds.append(perf_counter() - start)
                if undo:
                    ok(party.gm.post("/undo"))
            return median(seconds)

        found = {"A day": await timed("pass_time", **A_DAY)}
        if party.read()["route"]:
            found["Opening the party"] = await timed("get_party", undo=False)
            found["A hex"] = await timed("travel", hexes=1, region=REGION, play_through=True)
            found["Going to a place"] = await timed("take_action", actions=[{"type": "go", "to": DETOUR}])
            found["A split"] = await timed("split", members=["Bren"])
            found["A forecast"] = await timed("forecast", undo=False)
        return found


def _on_the_page(browser, server, party):
    gm = Visitor(browser, viewport={"width": 375, "height": 667})
    gm.context.add_init_script(_COUNT_REQUESTS)
    page = gm.open(server.url, party.tokens["gm"]).page

    def timed(name, *then):
        seconds = []
        for _ in range(TIMES):
            seconds.append(page.evaluate(_PRESS, name))
            for each in then:
                page.evaluate(_PRESS, each)
        return median(seconds)

    page.get_by_role("button", name="Advance a day").wait_for()
    yield "A day", timed("Advance a day", UNDO)
    if party.read()["route"]:
        yield "Opening the party", _timed(lambda: (page.reload(), page.locator(".gauge.time").wait_for()))
        yield "A hex", timed(f"Travel one hex of {REGION}", UNDO)
        yield "Going to a place", timed(DETOUR, UNDO)
        yield "A split", timed("Split the party", "Cancel")
        page.evaluate(_PRESS, "Forecast")
        yield "A forecast", timed("Run the forecast")
    gm.context.close()


def run():
    with scratch() as folder, running("sqlite", folder) as server:
        parties = {"bare": server.party(PARTY), "small": server.party(SMALL), "large": large_campaign(server)}
        found = {"API": {size: dict(_through_the_api(party)) for size, party in parties.items()}}
        found["MCP"] = {size: asyncio.run(_through_mcp(server, party)) for size, party in parties.items()}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=need("chromium"), args=["--no-proxy-server"])
            found["page"] = {size: dict(_on_the_page(browser, server, party)) for size, party in parties.items()}
    for feature in found["API"]["small"]:
        for size in ("small", "large"):
            waits = [(name, by_size[size][feature], by_size["bare"]["A day"]) for name, by_size in found.items()]
            measured = "; ".join(f"{name} {wait / day:.1f} ({wait * 1000:,.0f} ms)" for name, wait, day in waits)
            yield f"{feature}, in the {size} campaign", f"Bare days: {measured}", "none", None
