"""The stores' own tests, on IndexedDB. They run here, and each call that they make is passed into the browser."""

import asyncio
import pickle
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest

from tests.store.test_stores import *  # noqa: F403
from tests.support.engine import Tab
from waterskin.store import base
from waterskin.store.base import Receipt, Stored, Write

LOAD = """async ([url, source]) => {
  globalThis.python = await (await import(`${url}/clients/browser/src/python.js`)).loadPython();
  globalThis.Database = (await import(`${url}/clients/browser/src/database.js`)).Database;
  python.runPython(source);
}"""
OPEN = "([name, database]) => python.globals.get('open_store')(name, new Database(database)).then(() => {})"
CALL = "(pickled) => python.globals.get('call')(pickled).then(String)"


class RemoteStore:
    def __init__(self, tab, name):
        self._tab, self._name = tab, name

    def __getattr__(self, method):
        return partial(self._call, self._name, method)

    async def changes(self):
        while True:
            yield await self._call(f"{self._name} changes", "__anext__")

    async def _call(self, name, method, *arguments):
        # Some tests lower these.
        limits = {"RECEIPT_SECONDS": base.RECEIPT_SECONDS, "RECEIPT_BYTES": base.RECEIPT_BYTES}
        answer = await asyncio.wrap_future(self._tab.start(CALL, pickle.dumps((name, method, arguments, limits)).hex()))
        if isinstance(result := pickle.loads(bytes.fromhex(answer)), Exception):
            raise result
        return result


@pytest.fixture(scope="module")
def tab(browser, site):
    tab = Tab(browser, site)
    tab.run(LOAD, [site.url, Path(__file__).with_name("remote_store.py").read_text("utf-8")])
    yield tab
    tab.close()


@pytest.fixture
async def open_store(tab):
    database, opened = uuid4().hex, []

    async def open_one():
        tab.run(OPEN, [name := uuid4().hex, database])
        opened.append(RemoteStore(tab, name))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


async def test_a_commit_that_damage_stops_writes_nothing_and_stops_no_other(store):
    """A test can't damage a browser's files, so here the last step fails on a key that IndexedDB doesn't take."""
    await store.commit([Write(party, 0, b"1", 1, [b"one"]) for party in "ab"])
    writes = [Write("a", 1, b"2", 2, [b"two"]), Write("b", 1, b"2", snapshot=(None, b"in no slot"))]
    of_both = store.commit(writes, Receipt("key", b"answer"))
    failed, won = await asyncio.gather(of_both, store.commit([Write("c", 0, b"1")]), return_exceptions=True)
    assert (type(failed), won) == (base.Unavailable, True)
    assert [await store.load(party, "key") for party in "abc"] == [Stored(1, b"1")] * 3
    assert await store.events("a", 0, 9) == [(1, b"one")]
