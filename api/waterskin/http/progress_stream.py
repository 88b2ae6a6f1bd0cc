"""Long work's progress and then its answer, as lines of JSON."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import anyio
import msgspec
from litestar.response.base import ASGIResponse
from litestar.types import Receive, Send

from waterskin.http.event_stream import STALLED_SECONDS
from waterskin.http.headers import COMMON_HEADERS
from waterskin.http.problems import kind_of
from waterskin.http.uploads import hung_up
from waterskin.service.core.calls import Answer

MEDIA_TYPE = "application/x-ndjson"

Work: TypeAlias = Callable[[Callable[[Any], Awaitable[None]]], Awaitable[Answer]]


class ProgressStream(ASGIResponse):
    """Each line has one field: `progress`, or at last `answer` or `problem`. The work stops if the caller hangs up."""

    _should_set_content_length = False

    def __init__(self, work: Work) -> None:
        # The last header tells nginx to pass each line on at once.
        super().__init__(headers=COMMON_HEADERS | {"x-accel-buffering": "no"}, media_type=MEDIA_TYPE)
        self._work = work

    async def send_body(self, send: Send, receive: Receive) -> None:
        async with anyio.create_task_group() as group:

            async def write(line: dict[str, Any], *, more: bool = True) -> None:
                with anyio.move_on_after(STALLED_SECONDS) as waited:
                    body = msgspec.json.encode(line) + b"\n"
                    await send({"type": "http.response.body", "body": body, "more_body": more})
                if waited.cancelled_caught or not more:
                    group.cancel_scope.cancel()

            async def work() -> None:
                try:
                    answer = await self._work(lambda progress: write({"progress": progress}))
                except Exception as error:
                    if (kind := kind_of(error)).status == 500:
                        raise
                    await write({"problem": kind.problem(str(error))}, more=False)
                else:
                    await write({"answer": msgspec.Raw(answer.body)}, more=False)

            group.start_soon(work)
            await hung_up(receive)
            group.cancel_scope.cancel()
