import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAN_HOST, PATIENCE_MS, Visitor
from tests.support.programs import need

# Each window would load two pages for an address bar that nobody sees. This list replaces Playwright's own, and the
# last two are from that.
UNWANTED = (
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    "PreloadTopChromeWebUI",
    "HttpsUpgrades",
    "PaintHolding",
)


@pytest.fixture
def server(sqlite_server):
    """The page can't tell the stores apart."""
    return sqlite_server


# No longer than a module, because Playwright holds an event loop that would block the async tests.
@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    program, flags = need("chromium"), ["--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"]
    flags.append(f"--disable-features={','.join(UNWANTED)}")
    return playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visitor(browser):
    """Makes visitors. Every test fails on an error in the console of any."""
    visitors = []

    def arrive(**settings):
        visitors.append(Visitor(browser, **settings))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def gm_of(visitor, server):
    return lambda party, **settings: visitor(**settings).open(server.url, party.tokens["gm"])
