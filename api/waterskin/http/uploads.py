"""Reading a request's body, within bounds on time and memory, and noticing when its caller hangs up."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio
from litestar.types import Receive

from waterskin.rules.refusal import Invalid, TooMuch
from waterskin.service.core.shares import ADMINS, current_tenant
from waterskin.service.refusals import Busy

T = TypeVar("T")

MIB = 2**20
PATIENCE_SECONDS = 10
_SLOWEST_BYTES_A_SECOND = 8 * 1024
# A body that is no larger counts toward no limit, since the number of connections bounds those.
SMALL_BYTES = 16 * 1024
_BYTES_FOR_A_TENANT, _BYTES_FOR_ADMINS = 32 * MIB, 192 * MIB
_BYTES_IN_ALL = 256 * MIB  # Past this, a tenant has room for one body of the usual limit.


class Uploads:
    """The large bodies that this process holds, from their first bytes until their requests are answered."""

    def __init__(self) -> None:
        self._held = Counter[str]()

    def hold(self, tenant: str, size: int) -> None:
        most = _BYTES_FOR_A_TENANT if self._held.total() < _BYTES_IN_ALL else MIB
        if self._held[tenant] + size > (_BYTES_FOR_ADMINS if tenant == ADMINS else most):
            raise Busy("Waterskin has too many large requests in hand for you already. Try again in a moment.")
        self._held[tenant] += size

    def release(self, tenant: str, size: int) -> None:
        self._held -= Counter({tenant: size})


class Upload:
    """One request's body. Close it once the request has been answered."""

    def __init__(self, uploads: Uploads) -> None:
        self._uploads = uploads
        self._tenant, self._held = "", 0

    async def read(
        self, receive: Receive, length: int | None, most_bytes: int, check_caller: Callable[[], Awaitable[None]]
    ) -> bytes:
        """`check_caller` runs before a large body is kept, so that a made-up token gets no tenant's room."""
        if length and length > most_bytes:
            raise _too_large(most_bytes)
        chunks, size = [], 0
        began = asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                while (message := await receive())["type"] == "http.request":
                    chunks.append(message["body"])
                    size += len(message["body"])
                    if size > most_bytes:
                        raise _too_large(most_bytes)
                    if size > SMALL_BYTES:
                        if not self._held:
                            await check_caller()
                            self._tenant = current_tenant.get()
                        self._uploads.hold(self._tenant, size - self._held)
                        self._held = size
                    # granian reports the end in a message of its own, and fetching that is a trip to another thread.
                    if size == length or not message.get("more_body"):
                        return b"".join(chunks)
                    patience.reschedule(began + PATIENCE_SECONDS + size / _SLOWEST_BYTES_A_SECOND)
        except TimeoutError:
            raise Invalid("The body took too long to arrive. Send it again.") from None
        raise Invalid("The body was cut off. Send it again.")

    def close(self) -> None:
        if self._held:
            self._uploads.release(self._tenant, self._held)


def _too_large(most_bytes: int) -> TooMuch:
    return TooMuch(f"This request's body may be at most {most_bytes // MIB} MiB.")


async def hung_up(receive: Receive) -> None:
    """Returns when the caller has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def unless_hung_up(receive: Receive, work: Callable[[], Awaitable[T]]) -> T:
    """Stops the work if its caller goes, so it is only for work that stores nothing."""
    with anyio.CancelScope() as scope:
        watcher = asyncio.create_task(hung_up(receive))
        watcher.add_done_callback(lambda _: scope.cancel())
        try:
            return await work()
        finally:
            watcher.cancel()
    raise Invalid("The caller hung up before the answer was ready.")
