"""A large answer, sent a part at a time so that it is known when its memory is free again."""

import asyncio
from contextlib import suppress

from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send

from waterskin.http.event_stream import STALLED_SECONDS
from waterskin.http.headers import COMMON_HEADERS
from waterskin.service.parties.transfer import Exported

_PART_BYTES = 256 * 1024
_LONGEST_SECONDS = 10 * 60


class Download(ASGIResponse):
    """The export's turn ends once it has been sent, or its reader has been given up on."""

    def __init__(self, file: Exported) -> None:
        super().__init__(body=file.body, media_type="application/json", headers=COMMON_HEADERS)
        self._turn = file.turn

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.body = b""
            self._turn.close()

    async def send_body(self, send: Send, receive: Receive) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_SECONDS):
                for start in range(0, len(self.body), _PART_BYTES):
                    end = start + _PART_BYTES
                    part, more = self.body[start:end], end < len(self.body)
                    async with asyncio.timeout(STALLED_SECONDS):
                        await send({"type": "http.response.body", "body": part, "more_body": more})
