"""Every screen, on a desk and on a phone, with names that try to be markup."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import AXE
from tests.support.programs import need
from tests.support.server import ADMIN_KEY, ok

MARKUP = '<img src=x onerror="alert(1)"><b>Bold</b> &amp; co'
LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch" * 2


@pytest.fixture
def weary(server):
    names = [MARKUP, LONG, "Corvin", "Dessa", "Edric"]
    members = [{"name": name, "stats": {"con": 12}} for name in names]
    supplies = {"items": [{"item": "ration", "quantity": 8, "name": MARKUP}, {"item": "water", "quantity": 40}]}
    party = server.party(name=MARKUP, ruleset="dnd5e-2014", members=members, supplies=supplies, conditions={})
    party.advance()
    ok(party.gm.post("/actions", {"type": "forage", "member": MARKUP}))
    for name, level in zip(names, (1, 3, 5, 6, 0), strict=True):
        ok(party.gm.post("/actions", {"type": "set-status", "member": name, "status": {"exhaustion": level}}))
    return party


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1280, "light")])
def test_every_screen_is_accessible_fits_and_keeps_names_as_text(server, visitor, weary, width, scheme):
    need("node")
    assert AXE.exists(), "Run `npm ci` first."
    gm = visitor(viewport={"width": width, "height": 800}, color_scheme=scheme)

    def check(words):
        expect(gm.page.get_by_text(words).filter(visible=True).first).to_be_visible()
        assert gm.serious_findings() == [], words
        assert not gm.scrolls_sideways(), words
        assert gm.page.locator("img[src=x], b:text('Bold')").count() == 0

    gm.page.goto(server.url)
    check("Link or key")
    gm.open(server.url, ADMIN_KEY)
    check(MARKUP)
    gm.page.get_by_role("button", name="Make a new party").click()
    check("Members, one to a line")
    gm.page.goto(f"{server.url}/#/party/{weary.id}")
    check(f"The game master sets the status of {MARKUP}")
    expect(gm.panel("Members").get_by_role("heading", level=3).first).to_have_text(MARKUP)
    gm.press(LONG)
    check("Effects now")
    gm.press("Own conditions")
    check("Only for so many hours")
    gm.press("Cancel")
    gm.go("Forecast")
    gm.unfold("More options")
    gm.enter({"Times to play it": 20})
    gm.press("Run the forecast")
    gm.page.get_by_text("As a table").first.click()
    check("From 20 journeys")
    gm.go("Set-up")
    gm.press("Make a players' link")
    gm.page.locator("details").evaluate_all("folds => folds.forEach(fold => { fold.open = true })")
    check("It is shown only this once")
    gm.press("Split the party")
    gm.enter({"They take their share of the supplies": False})
    gm.press("Add a line")
    gm.press("Split")
    check("Choose somebody")
    gm.submit({LONG: True})
    gm.press("Bring here from " + LONG + "'s group")
    check("Who joins")
    gm.press("Cancel")
    gm.go("Calculators")
    gm.press("Work it out")
    check("The answer")
    gm.page.goto(f"{server.url}/docs#advance")
    check("An hour already reached changes nothing")


def test_a_word_for_the_supplies_stays_on_one_line_on_a_small_phone(server, gm_of):
    party = server.party(supplies={"kind": "supply-dice", "dice": 3})
    word = gm_of(party, viewport={"width": 320, "height": 600}).page.locator(".gauge.water strong")
    expect(word).to_have_text("Bountiful")
    assert word.evaluate("word => word.scrollWidth <= word.clientWidth")
    assert word.evaluate("word => word.clientHeight < 2 * parseFloat(getComputedStyle(word).fontSize)")


def test_the_pages_forbid_inline_code_and_other_hosts(server):
    for path in ("/", "/docs"):
        policy = server.anyone.get(path).headers["content-security-policy"]
        assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'self'", "'none'"}
        assert policy.startswith("default-src 'none'")
