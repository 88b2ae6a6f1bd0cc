"""A fair share of the requests that one process has open to webhooks. Each takes a thread, for ten seconds at worst."""

import asyncio
from contextlib import ExitStack
from weakref import WeakValueDictionary

from waterskin.service.common.locks import acquire_all

TENANTS_AT_ONCE = 400
EXTRA_CONNECTIONS = 100


class Connections:
    """Each tenant has one connection of its own. Any more come from a pool that all tenants share.

    So endpoints that never answer can use up the pool, but not another tenant's own connection.
    """

    def __init__(self) -> None:
        self._own: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tenants = asyncio.Semaphore(TENANTS_AT_ONCE)
        self._extra = asyncio.Semaphore(EXTRA_CONNECTIONS)

    async def take(self, tenant: str, patience_seconds: float) -> ExitStack:
        """Closing the result gives the connection back. Raises `TimeoutError` if none comes free in that time."""
        own = self._own.setdefault(tenant, asyncio.Lock())
        if own.locked() and not self._extra.locked():
            return await acquire_all(patience_seconds, self._extra)
        return await acquire_all(patience_seconds, own, self._tenants)
