"""Calls the application as an ASGI server would, for requests that come from JavaScript."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, cast
from urllib.parse import unquote

from litestar import Litestar
from litestar.types import Scope
from pyodide.ffi import to_js

log = logging.getLogger(__name__)


class Gateway:
    """`clients/browser/src/messages.js` describes the requests, and the replies that `post` is given."""

    def __init__(self, app: Litestar) -> None:
        self._app = app
        self._in_hand: dict[int, tuple[asyncio.Event, asyncio.Task[None]]] = {}

    def serve(self, request: Any, post: Callable[[Any], None]) -> None:
        """Returns at once. The request can be hung up from then on, even before its task has begun."""
        hung_up = asyncio.Event()
        self._in_hand[request.id] = hung_up, asyncio.ensure_future(self._answer(request, post, hung_up))

    async def _answer(self, request: Any, post: Callable[[Any], None], hung_up: asyncio.Event) -> None:
        request_id, body = request.id, request.body.to_bytes()
        unread = [{"type": "http.request", "body": body}]
        head: dict[str, Any] = {}
        ended = False

        async def receive() -> Any:
            if unread:
                return unread.pop()
            if not ended:
                await hung_up.wait()
            return {"type": "http.disconnect"}

        async def send(message: Any) -> None:
            nonlocal ended
            if message["type"] == "http.response.start":
                headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in message["headers"]]
                head["head"] = {"status": message["status"], "headers": headers}
                if any(name == "content-length" for name, _ in headers):
                    return  # The body is ready too, so one message takes both.
                post(to_js({"id": request_id, **head}))
            else:
                ended = not message.get("more_body")
                post(to_js({"id": request_id, **head, "chunk": message["body"], "ended": ended}))
            head.clear()

        try:
            await self._app(_scope(request, len(body)), receive, send)
        except Exception:
            log.exception("%s %r failed after its answer had begun.", request.method, request.path)
        finally:
            del self._in_hand[request_id]
            if not ended:
                post(to_js({"id": request_id, "broken": True}))

    def hang_up(self, request_id: int) -> None:
        """As on a server, this ends a stream or a forecast, and a change that has begun is finished."""
        if request_id in self._in_hand:
            hung_up, _ = self._in_hand[request_id]
            hung_up.set()


def _scope(request: Any, length: int) -> Scope:
    headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in request.headers.to_py()]
    scope = {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": "http",
        "path": unquote(request.path),
        "raw_path": request.path.encode(),
        "root_path": "",
        "query_string": request.query.encode(),
        "headers": [*headers, (b"content-length", b"%d" % length)],
        "client": None,
        "server": None,
    }
    return cast(Scope, scope)
