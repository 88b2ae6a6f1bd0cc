"""The store inside a browser. It runs only under Pyodide.

An IndexedDB transaction ends as soon as Python awaits anything, so each one is a method in JavaScript, in
`clients/browser/src/database.js`.
"""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from typing import Any

from msgspec.structs import asdict
from pyodide.ffi import JsException, create_proxy, to_js

from waterskin.store import base
from waterskin.store.base import Backlog, Receipt, Store, Stored, Unavailable, Unusable, Write

_WHERE = "This browser's storage"
_WONT_OPEN = (
    "This browser doesn't let Waterskin use its storage. Allow cookies and site data for this site, or leave private "
    "browsing, and reload the page."
)
_FAILED = "This browser's storage failed. Reload the page, and try again."
# These go by the name of the browser's error.
_FAULTS = {
    # Deleting a party is no remedy, since that is a write too, and Chromium doesn't give the room back at once.
    "QuotaExceededError": "This browser's storage is full, so nothing was changed. Free some space on this device, and "
    "try again.",
    "VersionError": "A newer release of Waterskin has upgraded the stored parties. Reload the page to get it.",
}


class IndexedDbStore(Store):
    """Each tab has its own, as each of a server's processes does."""

    where = _WHERE

    def __init__(self, database: Any) -> None:
        self._database = database
        self._listeners: set[asyncio.Queue[str | None]] = set()
        self._on_change = database.onChange = create_proxy(self._tell_listeners)

    @classmethod
    async def open(cls, database: Any) -> "IndexedDbStore":
        """`database` is JavaScript's `Database`."""
        try:
            found = await database.open(base.FORMAT)
        except JsException as error:
            raise Unusable(_explained(error, _WONT_OPEN)) from error
        base.check_format(found, _WHERE)
        return cls(database)

    async def load(self, party: str, receipt: str | None = None) -> Stored:
        revision, record, content = await self._call("load", party, receipt)
        return Stored(revision, _bytes(record), _bytes(content))

    async def commit(self, writes: Sequence[Write], receipt: Receipt | None = None) -> bool:
        plain = [asdict(write) | {"attachments": [*write.attachments.items()]} for write in writes]
        limits = {"seconds": base.RECEIPT_SECONDS, "most_bytes": base.RECEIPT_BYTES}
        return bool(await self._call("commit", plain, receipt and receipt._asdict() | {"size": receipt.size} | limits))

    async def hold(self, party: str, seconds: float) -> bool:
        return bool(await self._call("hold", party, seconds))

    async def events(self, party: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        return [(seq, bytes(event)) for seq, event in (await self._call("events", party, after, limit)).to_py()]

    async def snapshot(self, party: str, slot: int) -> bytes | None:
        return _bytes(await self._call("snapshot", party, slot))

    async def attachment(self, party: str, key: str) -> bytes | None:
        return _bytes(await self._call("attachment", party, key))

    async def parties(self, after: str, limit: int, before: str = base.NOT_A_PARTY) -> list[str]:
        return list(await self._call("parties", after, before, limit))

    async def lease(self, queue: str, now: float, until: float, limit: int) -> list[str]:
        return list(await self._call("lease", queue, now, until, limit))

    async def soonest(self, queue: str, limit: int) -> list[str]:
        return list(await self._call("soonest", queue, limit))

    async def backlog(self, queue: str, now: float) -> Backlog:
        return Backlog(*await self._call("backlog", queue, now))

    async def changes(self) -> AsyncGenerator[str | None]:
        listener: asyncio.Queue[str | None] = asyncio.Queue()
        self._listeners.add(listener)
        try:
            yield None
            while True:
                yield await listener.get()
        finally:
            self._listeners.discard(listener)

    async def ping(self) -> None:
        await self.load("")

    async def close(self) -> None:
        await self._call("close")
        self._on_change.destroy()

    def _tell_listeners(self, party: str) -> None:
        for listener in self._listeners:
            listener.put_nowait(party)

    async def _call(self, method: str, *arguments: Any) -> Any:
        try:
            return await getattr(self._database, method)(*to_js(arguments, create_pyproxies=False))
        except JsException as error:
            raise Unavailable(_explained(error, _FAILED), for_caller=True) from error


def _bytes(array: Any) -> bytes | None:
    return None if array is None else bytes(array.to_bytes())


def _explained(error: Any, otherwise: str) -> str:
    return _FAULTS.get(error.name, f"{otherwise} The browser says: {error.message}")
