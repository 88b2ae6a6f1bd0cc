"""Makes the guide's pictures again, from the real page: `python -m tests.pictures`."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, Visitor
from tests.support.programs import need
from tests.support.server import ADMIN_KEY, Server

PICTURES = Path(__file__).parents[1] / "docs/guide/pictures"
CARAVAN = {
    "name": "The Salt Road",
    "ruleset": "dnd5e-2014",
    "starter": "desert",
    "seed": 271828182845,
    "members": [
        {"name": name, "stats": {"con": con}}
        for name, con in {"Ayla": 14, "Bren": 17, "Corvin": 12, "Dessa": 15}.items()
    ],
}


class Stage:
    """A browser and a server, on which each picture's scene is set."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def visitor(self, token, width, height=900):
        return Visitor(self.browser, viewport={"width": width, "height": height}).open(self.server.url, token)

    def caravan(self, days):
        party = self.server.party(CARAVAN)
        party.act("advance", days=days, play_through=True)
        return party


def keep(name, part):
    """With a palette, which makes the file a third of the size."""
    picture = Image.open(BytesIO(part.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


def new_party(stage):
    owner = stage.visitor(ADMIN_KEY, 620)
    owner.page.get_by_role("button", name="Make a new party").click()
    owner.unfold("Desert")
    owner.enter({"Members, one to a line": "Ayla, Con 14, Wis 16\nBren 12\n2 mules"})
    expect(owner.page.get_by_text("Bren: Constitution 12")).to_be_visible()
    keep("new-party", owner.page.get_by_role("main"))


def house_rule(stage):
    owner = stage.visitor(ADMIN_KEY, 620)
    owner.page.get_by_role("button", name="Make a new party").click()
    owner.unfold("House rules")
    owner.enter({"Start from": "Nothing"})
    owner.press("Add a track")
    owner.enter({"Track": "damage", "Fatal at": 10})
    owner.press("Add a rule")
    owner.enter({"Free days at first": 3, "Damage changes by": "1d4", "No healing meanwhile": True})
    owner.press("Add a rule")
    owner.enter({"When a member is": "Fed", "Damage changes by": -1})
    expect(owner.page.get_by_text("damage falls by 1")).to_be_visible()
    keep("house-rule", owner.page.get_by_role("heading", name="What the rule says").locator(".."))


def play(stage):
    gm = stage.visitor(stage.caravan(days=3).tokens["gm"], 1100, 1040)
    expect(gm.panel("Journal")).to_contain_text("Day 3 ends.")
    keep("play", gm.page)


def encounter(stage):
    party = stage.caravan(days=1)
    party.act("set-encounters", encounters={"checks": [{"at": [23], "dice": "1d12", "at_least": 1}]})
    party.advance()
    keep("encounter", stage.visitor(party.tokens["gm"], 680).panel("The encounter"))


def forecast(stage):
    party = stage.caravan(days=1)
    party.act("lose", food=0.8)
    gm = stage.visitor(party.tokens["gm"], 620)
    gm.go("Forecast")
    gm.press("Run the forecast")
    expect(gm.page.get_by_text(re.compile(r"From [\d,]+ journeys"))).to_be_visible(timeout=4 * PATIENCE_MS)
    expect(gm.page.locator(".progress")).to_be_empty(timeout=4 * PATIENCE_MS)
    keep("forecast", gm.panel("Plan A").first)


def setting_out(stage):
    party = stage.server.party(CARAVAN)
    party.act("lose", food=0.5)
    keep("setting-out", stage.visitor(party.tokens["gm"], 680).panel("Before setting out"))


def player(stage):
    ayla = stage.visitor(stage.caravan(days=3).member("ayla", may=["forage"]).token, 390, 560)
    expect(ayla.page.get_by_role("button", name="Forage")).to_be_visible()
    keep("player", ayla.page)


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        # Text without coloured fringes needs fewer colours.
        flags = ["--no-proxy-server", "--disable-lcd-text"]
        stage = Stage(playwright.chromium.launch(executable_path=need("chromium"), args=flags), server)
        for take in (new_party, house_rule, play, encounter, forecast, setting_out, player):
            take(stage)
