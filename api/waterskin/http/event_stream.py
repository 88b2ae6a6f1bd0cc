"""A journal as server-sent events."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from litestar.response.base import ASGIResponse
from litestar.types import Receive, Send

from waterskin.http.headers import COMMON_HEADERS
from waterskin.http.uploads import hung_up
from waterskin.service.core.journal import Entry
from waterskin.service.streams import Ending

MEDIA_TYPE = "text/event-stream"
STALLED_SECONDS = 30.0


class EventStream(ASGIResponse):
    """litestar's own would wait for ever on a reader that has stopped reading."""

    _should_set_content_length = False

    def __init__(self, batches: AsyncGenerator[list[Entry] | Ending], after: int) -> None:
        # The second header tells nginx to pass each event on at once.
        headers = COMMON_HEADERS | {"waterskin-after": str(after), "x-accel-buffering": "no"}
        super().__init__(headers=headers, media_type=MEDIA_TYPE)
        self._batches = batches

    async def send_body(self, send: Send, receive: Receive) -> None:
        tasks = [asyncio.create_task(self._write(send)), asyncio.create_task(hung_up(receive))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    async def _write(self, send: Send) -> None:
        async def write(text: bytes, more: bool = True) -> None:
            async with asyncio.timeout(STALLED_SECONDS):
                await send({"type": "http.response.body", "body": text, "more_body": more})

        # A reader that is dropped loses nothing: it comes back with its last id.
        with suppress(TimeoutError):
            await write(b": open\n\n")
            async with aclosing(self._batches) as batches:
                async for batch in batches:
                    await write(_as_text(batch))
            await write(b"", more=False)


def _as_text(batch: list[Entry] | Ending) -> bytes:
    # The ending has no data, because readers take whatever has any for an entry of the journal.
    if isinstance(batch, str):
        return f"event: {batch}\n\n".encode()
    return b"".join(b"id: %d\ndata: %b\n\n" % (entry.seq, entry.event) for entry in batch) or b": still here\n\n"
