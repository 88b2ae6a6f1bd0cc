"""Serving the application with granian, in this process, until a signal says to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.server.embed import Server
from litestar import Litestar
from litestar.types import Receive, Scope, Send

from waterskin.service.common.gc_tuning import tune_garbage_collector
from waterskin.service.streams import MOST_READERS

_CONNECTIONS = MOST_READERS + 11_000
SILENT_SECONDS = 10
_MOST_HEADER_BYTES = 32 * 1024
FINISH_SECONDS = 3


def claim(host: str, port: int) -> tuple[str, int]:
    """The address to listen on, or an `OSError`. granian would share a port that is in use, without a word."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    with socket.create_server(address, family=family) as trial:
        own_host, own_port = trial.getsockname()[:2]
    return own_host, own_port


class _Requests:
    """Counts the requests being answered, since granian stops without waiting for them."""

    def __init__(self, app: Litestar) -> None:
        self._app = app
        self._in_hand = 0

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._in_hand += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._in_hand -= 1

    async def finish(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    # The pause lets requests that granian has just accepted arrive, and the last answers leave.
                    in_hand = self._in_hand
                    await asyncio.sleep(0.05)
                    if not (in_hand or self._in_hand):
                        return


async def serve(
    app: Litestar,
    address: tuple[str, int],
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
    overdue: Callable[[], None] = lambda: None,
) -> None:
    """`stopping` ends the requests that never would by themselves, and `overdue` those that then take too long."""
    _allow_connections()
    requests = _Requests(app)
    server = Server(
        requests.answer,
        *address,
        interface=Interfaces.ASGINL,
        # Where HTTP/2 is also on offer, granian waits for ever to learn which of them a connection speaks.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * SILENT_SECONDS, max_buffer_size=_MOST_HEADER_BYTES),
        websockets=False,
        backlog=_CONNECTIONS,
        backpressure=_CONNECTIONS,
        log_enabled=False,
    )
    loop, stop, listening = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no `add_signal_handler`.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    server.on_startup(listening.set)
    serving = asyncio.create_task(server.serve())
    serving.add_done_callback(lambda _: listening.set())
    serving.add_done_callback(lambda _: stop.set())
    await listening.wait()
    if not serving.done():
        await _accepting(address)
        tune_garbage_collector()
        started()
    async with app.lifespan():
        await stop.wait()
    server.stop()  # type: ignore[no-untyped-call]
    await stopping()
    await requests.finish(FINISH_SECONDS)
    overdue()
    await requests.finish(1)
    await serving


async def _accepting(address: tuple[str, int]) -> None:
    """granian's hook comes before its socket listens, and whoever reads the start-up lines may call at once."""
    host, port = address
    for _ in range(200):
        with suppress(OSError):
            _, writer = await asyncio.open_connection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
            writer.close()
            return
        await asyncio.sleep(0.01)


def _allow_connections() -> None:
    """Each stream is an open file, of which a process often gets only 1,024 unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * _CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * _CONNECTIONS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
