"""A browser's storage can be full, forbidden, cleared, or from a newer release."""

import secrets
from urllib.parse import urljoin

import pytest

from tests.support.engine import Browser, NotStarted, Tab
from tests.support.server import LARDER, ok, problem
from tests.support.site import SUB_PATH, hosted
from waterskin.store.base import FORMAT

NO_SITE_DATA = {
    "chromium": {"profile": {"default_content_setting_values": {"cookies": 2}}},
    "firefox": {"network.cookie.cookieBehavior": 2},
}
QUOTA_KIB = 3072
TAKE_ROOM = """async (bytes) => {
  const file = await (await navigator.storage.getDirectory()).getFileHandle("ballast", { create: true });
  const writer = await file.createWritable();
  await writer.write(new Uint8Array(bytes));
  await writer.close();
}"""
FREE_ROOM = 'async () => (await navigator.storage.getDirectory()).removeEntry("ballast")'
UPGRADE = """(version) => new Promise((resolve) => {
  indexedDB.open("waterskin", version).onsuccess = ({ target }) => resolve(target.result.close());
})"""


@pytest.fixture
def own_site(site):
    """It is on another port, so a browser gives it storage of its own."""
    with hosted(site.folder.parents[SUB_PATH.count("/")]) as other:
        yield other


@pytest.mark.parametrize("name", NO_SITE_DATA)
def test_a_browser_that_forbids_storage_is_told_how_to_allow_it(site, name, tmp_path):
    with Browser(name, tmp_path, NO_SITE_DATA[name]) as browser, pytest.raises(NotStarted, match="Allow cookies and"):
        browser.engine(site)


@pytest.mark.parametrize("name", NO_SITE_DATA)
def test_a_full_store_says_so_loses_nothing_and_goes_on_once_there_is_room(site, name, tmp_path):
    with Browser(name, tmp_path, {"dom.quotaManager.temporaryStorage.fixedLimit": QUOTA_KIB}) as browser:
        if name == "chromium":
            origin = urljoin(site.url, "/").rstrip("/")
            Tab(browser, site).devtools("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=1024 * QUOTA_KIB)
        engine = browser.engine(site)
        engine.tab.run(TAKE_ROOM, 2 * 2**20)
        party, filler = engine.party(LARDER), engine.party(LARDER)
        party.advance()
        answered = []
        # Random notes can't be compressed, so a thousand or so overfill the quota.
        for _ in range(QUOTA_KIB):
            notes = [{"type": "note", "text": secrets.token_urlsafe(350)} for _ in range(20)]
            if not (answer := filler.gm.post("/actions", {"type": "batch", "actions": notes})).is_success:
                break
            answered += notes
        assert "storage is full" in problem(answer, 503)["message"]
        kept = ok(filler.gm.get("/export"))["events"]
        assert [event["text"] for event in kept] == [note["text"] for note in answered] != []
        engine.tab.run(FREE_ROOM)
        assert party.advance()["party"]["hour"] == 48


def test_storage_from_a_newer_release_is_left_alone(browser, own_site):
    engine = browser.engine(own_site)
    party = engine.party(LARDER)
    engine.tab.run(UPGRADE, FORMAT + 1)
    assert "Reload the page" in problem(party.gm.post("/advance", {"days": 1}), 503)["message"]
    with pytest.raises(NotStarted, match=rf"newer release of Waterskin \(format {FORMAT + 1}\)"):
        browser.engine(own_site)
    engine.tab.close()


def test_storage_that_is_cleared_under_an_open_tab_is_begun_again(engine):
    party = engine.party(LARDER)
    engine.tab.run(
        "() => new Promise((resolve) => { indexedDB.deleteDatabase('waterskin').onsuccess = () => resolve(); })"
    )
    problem(party.admin.post("/advance", {"days": 1}), 404)
    assert engine.party(LARDER).advance()["party"]["hour"] == 24
