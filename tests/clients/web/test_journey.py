"""Signing in, playing, and staying in touch."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAN_HOST
from tests.support.server import ADMIN_KEY, LARDER, Server, ok

BREN = {"id": "bren", "name": "Bren", "stats": {"con": 14}}


def test_from_the_start_up_link_to_a_march_by_clicks_alone(visitor, tmp_path):
    with Server(tmp_path, admin_key=None) as server:
        url, key = server.url, (server.data / "admin-key").read_text().strip()
        gm = visitor().open(url, key)
        assert gm.page.url == f"{url}/"
        gm.page.get_by_role("button", name="Try a sample party").dblclick()
        gm.sees_day(1)
        # An encounter would stop the clock, by chance.
        party = server.client(key, f"/v1/parties/{gm.page.url.rpartition('/')[2]}")
        ok(party.post("/actions", {"type": "set-encounters", "encounters": None}))
        expect(gm.panel("Journal")).to_contain_text("The encounters are turned off.")
        for day in (2, 3, 4):
            gm.clicks("Advance a day", 2, apart_ms=120)
            gm.sees_day(day)
        assert len(ok(server.client(key).get("/v1/parties"))["data"]) == 1
        # The sample sets out on 10 March.
        gm.page.reload()
        expect(gm.panel("Journal").get_by_role("heading", level=3).first).to_have_text("Day 4 · 13 March")
        gm.page.close()


def test_a_die_rolled_at_the_table_decides_and_can_be_undone(server, gm_of):
    gm = gm_of(server.party(ruleset="dnd5e-2024", members=[BREN], conditions={"terrain": "lush"}))
    gm.press("Forced march")
    gm.enter({"Hours": 9, "We roll our own dice": True})
    gm.press("Do it")
    gm.roll("DC 11: roll 1d20", 3)
    expect(gm.panel("Journal").locator(".roll")).to_contain_text("1d20: 3 +2 = 5 against 11")
    expect(gm.card("Bren").get_by_role("listitem")).to_have_text(
        ["D20 tests \N{MINUS SIGN}2", "Speed \N{MINUS SIGN}5 ft"]
    )
    expect(gm.card("Bren")).to_contain_text("Mild")
    gm.press("Undo")
    expect(gm.card("Bren")).to_contain_text("Fine")
    expect(gm.card("Bren").get_by_role("listitem")).to_have_count(0)


def test_the_journal_keeps_midnight_in_its_day_marks_what_was_undone_and_reaches_back(server, gm_of):
    party = server.party(LARDER)
    party.advance(120)
    gm = gm_of(party)
    gm.enter({"Water ration": "Half"})
    expect(gm.panel("Journal").get_by_role("heading", level=3).first).to_have_text("Day 121")
    expect(gm.panel("Journal").get_by_role("list").nth(1)).to_contain_text("Day 120 ends.")
    gm.press("Advance a day")
    gm.sees_day(122)
    gm.press("Undo")
    expect(gm.panel("Journal").locator("s")).to_have_text([re.compile("Day 121 ends.")])
    gm.press("Show earlier")
    gm.unfold("Days 1 to 120 passed quietly")
    expect(gm.panel("Journal").get_by_role("listitem")).to_have_count(len(party.journal()))


def test_a_scheduled_day_reaches_a_player_who_can_change_nothing(server, visitor, gm_of):
    party = server.party(LARDER)
    gm = gm_of(party)
    gm.go("Set-up")
    gm.press("Make a players' link")
    player = visitor()
    player.page.goto(gm.field("The players' link").input_value())
    player.sees_day(1)

    gm.press("Set a schedule")
    gm.submit({"Every so often": True, "Every": 1, "Unit": "seconds"})
    expect(player.panel("Journal")).to_contain_text("Day 1 ends.")
    expect(player.page.get_by_text("By the schedule, the next day passes at")).to_be_visible()
    gm.press("Pause")
    expect(gm.page.get_by_role("button", name="Resume")).to_be_visible()
    player.sees_day(party.read()["day"] + 1)

    expect(player.page.get_by_role("navigation").get_by_role("link")).to_have_text(["Party", "Forecast"])
    player.press("Ayla")
    expect(player.page.locator("button, input, select, textarea")).to_have_text(
        ["Food", "Water", "Ayla", "Sign out", "\N{MULTIPLICATION SIGN}"]
    )

    gm.unfold("Who has been let in")
    gm.page.get_by_role("listitem").filter(has_text="The players' link").get_by_text("Withdraw").click()
    gm.submit()
    expect(player.page.get_by_text("This link has been withdrawn")).to_be_visible()
    expect(gm.page.get_by_role("button", name="Copy the players' link")).to_have_count(0)
    player.forget_errors("status of 401")


def test_it_says_when_it_is_out_of_touch_and_then_catches_up(visitor, tmp_path):
    with Server(tmp_path) as server:
        party = server.party(LARDER)
        gm = visitor().open(server.url, party.tokens["gm"])
        expect(gm.page.get_by_text("Live", exact=True)).to_be_visible()
        server.kill()
        expect(gm.page.get_by_text("Out of touch")).to_be_visible()
        server.start()
        party.advance(2)
        gm.sees_day(3)
        expect(gm.page.get_by_text("Live", exact=True)).to_be_visible()
        expect(gm.panel("Journal").get_by_role("listitem")).to_have_count(len(party.journal()))
        # An hour in which nothing happens tells no event.
        assert ok(party.gm.post("/advance", {"hours": 1}))["events"] == []
        gm.sees_day(3, 1)
        gm.forget_errors("net::ERR_")


def test_it_works_under_a_prefix_on_plain_http_and_asks_no_other_host(server, visitor):
    party, gm = server.party(LARDER), visitor()
    home, strays = f"http://{LAN_HOST}:{server.port}/games/water", []

    def proxy(route):
        if route.request.url.startswith(f"{home}/"):
            return route.continue_(url=route.request.url.replace("/games/water", "", 1))
        strays.append(route.request.url)
        return route.abort()

    gm.context.route("**", proxy)
    gm.open(home, party.tokens["gm"])
    assert gm.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    gm.press("Add a member")
    gm.submit({"Name": "Bren"})
    gm.go("Set-up")
    gm.unfold("Set up Foundry")
    gm.press("Copy the manifest URL")
    gm.press("Add a webhook")
    gm.field("Address").press("ControlOrMeta+v")
    expect(gm.field("Address")).to_have_value(f"{home}/foundry/module.json")
    gm.press("Cancel")
    gm.go("For programmers")
    expect(gm.page.get_by_text("Create a party", exact=True)).to_be_visible()
    assert strays == []


def test_signing_in_and_out(server, visitor):
    owner = visitor().open(server.url, "a-key-cut-short%\N{HORIZONTAL ELLIPSIS}")
    expect(owner.page.get_by_role("alert")).to_contain_text("That link no longer works.")
    owner.was_refused(401)
    party, scouts = server.party(LARDER), server.party(LARDER, name="Scouts")

    # A bookmark leads back to its own party, whatever link was opened since.
    for each in (scouts, party):
        owner.open(server.url, each.tokens["gm"])
        expect(owner.page).to_have_url(f"{server.url}/#/party/{each.id}")
    owner.page.goto(f"{server.url}/#/party/{scouts.id}")
    expect(owner.page.get_by_role("heading", level=1)).to_have_text("Scouts")
    owner.press("Sign out")
    owner.enter({"Link or key": f" {server.url}/#key={ADMIN_KEY} "})
    owner.press("Sign in")
    expect(owner.page.get_by_role("heading", name="Your parties")).to_be_visible()

    # Trying the players' link doesn't cost the owner their key.
    tab = owner.context.new_page()
    tab.goto(f"{server.url}/#key={party.tokens['player']}")
    expect(tab.get_by_text("Live, read-only")).to_be_visible()
    tab.get_by_role("button", name="Go back to your own view").click()
    expect(tab.get_by_role("button", name="Advance a day")).to_be_visible()
    owner.page = owner.context.new_page()
    owner.page.goto(server.url)
    expect(owner.page.get_by_role("heading", name="Your parties")).to_be_visible()

    owner.press("Sign out")
    expect(owner.page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert owner.page.evaluate("localStorage.length + sessionStorage.length") == 0
    # The other tab is signed out too, and reloading it doesn't sign the browser back in.
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert tab.evaluate("localStorage.length + sessionStorage.length") == 0

    # A link at the end of a sentence brings its full stop along.
    owner.enter({"Link or key": f"Here: {server.url}/#key={party.tokens['gm']}. See you!"})
    owner.press("Sign in")
    owner.sees_day(1)
