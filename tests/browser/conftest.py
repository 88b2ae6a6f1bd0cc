import pytest

from tests.support.engine import BROWSERS, Browser


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request, site, tmp_path_factory):
    with Browser(request.param, tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture(scope="session")
def engine(browser, site):
    """Shared by many tests, once in each browser."""
    return browser.engine(site)
