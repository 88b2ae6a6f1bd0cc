"""The page on the browser's own engine, where it differs. stories.test.js and offline.test.js play it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.programs import need
from tests.support.server import ADMIN_KEY, LARDER, Server, StoredParty, ok

PHONE = {"viewport": {"width": 375, "height": 740}}
TRIO = LARDER | {"members": [{"name": name} for name in ("Ayla", "Bren", "Corvin")]}
WATCH_PERSIST = "navigator.storage.persist = async () => window.askedToKeep = true"


def is_fit_to_show(gm):
    assert (gm.programmers_words(), gm.serious_findings(), gm.scrolls_sideways()) == ([], [], False)


def arrive(gm, site):
    gm.page.goto(f"{site.url}/")
    expect(gm.page.get_by_role("button", name="Make a new party")).to_be_visible(timeout=120_000)
    return gm


def whole(server):
    """Each party's members, hour, journal and linked groups, in the server's order."""
    found = []
    for each in ok(server.admin.get("/v1/parties"))["data"]:
        party = StoredParty(server, {"party": each, "tokens": {"gm": ADMIN_KEY, "player": ADMIN_KEY}})
        view, linked = party.read(), [group["name"] for group in ok(party.gm.get("/linked"))["data"]]
        found.append((view["name"], view["members"], view["hour"], party.journal(), linked))
    return found


def test_all_the_parties_move_from_a_server_to_the_browser_and_on_to_another(visitor, site, tmp_path):
    with Server(tmp_path / "first") as first, Server(tmp_path / "second") as second:
        party = first.party(TRIO)
        party.advance(2)
        party.link("Bren", name="Scouts").advance()
        ok(first.party(LARDER, name="Alone").gm.put("/schedule", {"every_seconds": 3600, "paused": True}))
        from_first = visitor().open(first.url, ADMIN_KEY).saves("Save all parties")

        gm = visitor(**PHONE)
        gm.context.add_init_script(WATCH_PERSIST)
        arrive(gm, site)
        is_fit_to_show(gm)
        assert gm.page.evaluate("window.askedToKeep") is None
        gm.imports(from_first)
        expect(gm.page.locator(".parties strong")).to_have_text(["Alone", "Scouts", "Larder"])
        foot = gm.page.get_by_role("contentinfo")
        expect(foot).to_contain_text("clearing its data deletes them. Last download started: never.")
        assert gm.page.evaluate("window.askedToKeep")

        gm.page.get_by_role("link", name="Alone").click()
        expect(gm.panel("The clock")).not_to_contain_text("schedule", ignore_case=True)
        expect(gm.page.get_by_role("banner")).not_to_contain_text("Live")
        is_fit_to_show(gm)
        gm.press("Ayla")
        expect(gm.dialog.get_by_role("button", name="Edit")).to_be_visible()
        expect(gm.dialog).not_to_contain_text("Player's link")
        gm.press("Close")
        gm.go("Set-up")
        expect(gm.page.get_by_role("heading", level=2)).to_have_text(["This party", "Split and merge"])
        expect(gm.page.get_by_role("main")).not_to_contain_text("link")
        expect(foot.get_by_role("link")).to_have_text(["Your parties", "Calculators"])
        expect(foot.get_by_role("button")).to_have_text(["Save them to a file"])
        expect(foot).to_contain_text("A Waterskin server adds")
        from_browser = gm.saves("Save them to a file")
        expect(foot).not_to_contain_text("never")
        expect(gm.page.locator("#notice")).to_contain_text("is among your downloads")

        gm.page.goto(f"{site.url}/#/party/{party.id}")
        expect(gm.page.get_by_role("alert")).to_contain_text("That party isn't in this browser.")
        gm.page.get_by_role("link", name="Your parties").click()
        gm.page.get_by_role("button", name="Try a sample party").click()
        gm.press("Advance a day")
        expect(gm.panel("Journal")).to_contain_text("Encounter check")
        expect(gm.panel("Journal")).not_to_contain_text("Partly secret")

        owner = visitor().open(second.url, ADMIN_KEY)
        owner.imports(from_browser)
        expect(owner.page.locator("#notice")).to_have_text("Imported 3 parties.")
        assert whole(second) == whole(first)
        alone = ok(second.admin.get("/v1/parties"))["data"][-1]["id"]
        assert ok(second.admin.get(f"/v1/parties/{alone}/schedule"))["every_seconds"] == 3600
        for page in [page for context in gm.context.browser.contexts for page in context.pages]:
            page.close()


def test_one_damaged_party_in_a_file_keeps_no_other_out(visitor, tmp_path):
    with Server(tmp_path) as server:
        exports = [ok(server.party(LARDER, name=name).gm.get("/export")) for name in ("Torn", "Whole")]
        exports[0]["party"]["members"] = "torn"
        (tmp_path / "all.json").write_text(json.dumps({"exports": exports}))
        owner = visitor().open(server.url, ADMIN_KEY)
        owner.imports(tmp_path / "all.json")
        owner.page.get_by_role("button", name="Keep both").click()
        expect(owner.page.get_by_role("alert")).to_contain_text("Torn is left out. This export is damaged.")
        expect(owner.page.locator(".parties strong")).to_have_text(["Whole", "Whole", "Torn"])
        owner.was_refused(409)


def test_a_lost_party_comes_back_without_doubling_the_others(visitor, tmp_path):
    with Server(tmp_path) as server:
        kept, *lost = (server.party(LARDER, name=name) for name in ("Kept", "Lost", "Gone"))
        owner = visitor().open(server.url, ADMIN_KEY)
        file = owner.saves("Save all parties")
        kept.advance(2)
        for party in lost:
            party.admin.delete()

        held = []
        owner.context.route("**/import", lambda request: held.append(request), times=1)
        owner.imports(file)
        expect(owner.dialog).to_contain_text("Kept is at day 3 here, and at day 1 in the file. Nothing")
        with owner.page.expect_request("**/import"):
            owner.press("Import only the others")
        expect(owner.page.get_by_role("progressbar", name="Importing")).to_be_visible()
        held.pop().continue_()
        expect(owner.page.locator("#notice")).to_contain_text("Imported 2 parties.")
        expect(owner.page.locator(".parties strong")).to_have_text(["Gone", "Lost", "Kept"])

        owner.imports(file)
        expect(owner.dialog).to_be_visible()
        owner.press("Import nothing")
        (tmp_path / "half.json").write_bytes(file.read_bytes()[:500])
        owner.imports(tmp_path / "half.json")
        expect(owner.page.locator("#notice")).to_contain_text("“half.json” is cut short or damaged.")
        assert len(ok(server.admin.get("/v1/parties"))["data"]) == 3


def test_a_lost_group_comes_back_alone_with_its_atlas_and_can_rejoin_the_rest(visitor, tmp_path):
    with Server(tmp_path) as server:
        home = server.party(TRIO, seed=1, atlas={"places": [{"name": "Port"}]})
        scouts = home.link("Bren", name="Scouts")
        owner = visitor(**PHONE).open(server.url, ADMIN_KEY)
        file = owner.saves("Save all parties")
        scouts.admin.delete()
        owner.imports(file)
        expect(owner.dialog).to_contain_text("Larder is at day 1 here, and at day 1 in the file.")
        expect(owner.dialog).to_contain_text("Without the rest, Scouts will be apart from the campaign")
        owner.press("Import only the others")
        expect(owner.page.get_by_role("heading", level=1)).to_have_text("Scouts")
        expect(owner.page.get_by_role("button", name="Go to Port")).to_be_visible()
        owner.page.close()
        kept, restored = ok(server.admin.get("/v1/parties"))["data"]
        assert (kept["id"], restored["name"]) == (home.id, "Scouts")
        ok(home.admin.post("/merge", {"party": restored["id"]}))
        assert {member["name"] for member in home.read()["members"]} == {"Ayla", "Bren", "Corvin"}


def test_saving_says_so_when_a_journal_did_not_fit(visitor, tmp_path):
    with Server(tmp_path) as server:
        cut_short = ok(server.party(LARDER).gm.get("/export")) | {"warnings": ["The file is full."]}
        owner = visitor().open(server.url, ADMIN_KEY)
        owner.context.route("**/export*", lambda request: request.fulfill(json=cut_short))
        owner.saves("Save all parties")
        expect(owner.page.locator("#notice")).to_have_text("Larder: The file is full.")


def test_it_can_be_installed_and_a_full_store_is_a_clear_message(visitor, site):
    gm = arrive(visitor(**PHONE), site)
    devtools = gm.context.new_cdp_session(gm.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    # The tests' profiles count as private windows.
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}

    quota = {"origin": gm.page.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", quota | {"quotaSize": 1})
    gm.page.get_by_role("button", name="Try a sample party").click()
    expect(gm.page.locator("#notice")).to_contain_text("This browser's storage is full, so nothing was changed.")


@pytest.fixture
def unkept(visitor):
    """A visitor whose browser has no service workers, so that the test can hold up a file."""
    gm = visitor(**PHONE)
    gm.context.add_init_script("delete Navigator.prototype.serviceWorker")
    return gm


def test_the_first_screen_shows_before_python_and_says_so_if_it_never_comes(unkept, site):
    held = []
    unkept.context.route("**/python/pyodide.mjs", lambda request: held.append(request))
    with unkept.context.expect_event("request", lambda request: request.url.endswith("pyodide.mjs")):
        unkept.page.goto(f"{site.url}/")
    expect(unkept.page.get_by_role("progressbar", name="Starting")).to_be_in_viewport()
    is_fit_to_show(unkept)
    held.pop().abort()
    expect(unkept.page.get_by_role("alert")).to_contain_text("Check the connection")
    is_fit_to_show(unkept)

    unkept.context.unroute("**/python/pyodide.mjs")
    unkept.press("Try again")
    expect(unkept.page.get_by_role("contentinfo")).to_contain_text("won't open offline", timeout=120_000)

    # From here on, the engine crashes at every request.
    unkept.page.evaluate("() => { Worker.prototype.postMessage = function () { this.onerror({}); }; }")
    unkept.context.route("**/worker.js", lambda request: request.abort())
    unkept.page.get_by_role("button", name="Try a sample party").click()
    expect(unkept.page.locator("#notice")).to_contain_text("Waterskin has stopped answering. Reload the page")
    unkept.forget_errors("pyodide.mjs", "ERR_FAILED", "engine didn't start")


def test_a_browser_that_forbids_storage_is_told_what_to_allow(playwright, site, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    settings = {"executable_path": need("chromium"), "args": ["--no-proxy-server"]}
    with playwright.chromium.launch_persistent_context(tmp_path, **settings) as context:
        context.pages[0].goto(f"{site.url}/")
        expect(context.pages[0].get_by_role("alert")).to_contain_text("Allow cookies and site data", timeout=120_000)
