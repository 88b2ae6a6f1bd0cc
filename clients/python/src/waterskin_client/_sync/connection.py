# Written by scripts/generate from _async/connection.py. Don't edit it.
"""The connection to a server: requests that are tried again, lists that are paged, and streams that reconnect."""

import itertools
import json
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from typing import Any, cast

import httpx
from httpx_sse import EventSource

from .. import _policy
from .._error import WaterskinError, invalid, refused, unanswered, unexpected
from ..types import Event, Forecast, ForecastProgress

_LINES = "application/x-ndjson"


def _lines_of(response: httpx.Response) -> Iterator[Any]:
    """httpx's own `lines` would also break at a Unicode line separator within somebody's name."""
    unfinished = b""
    for chunk in response.iter_bytes():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            yield json.loads(line)


class Connection:
    """Answers aren't checked against their types, so whatever a newer server adds passes through."""

    def __init__(self, http: httpx.Client, timeout: float, retries: int) -> None:
        self._http, self._timeout, self._retries = http, timeout, retries

    def close(self) -> None:
        self._http.close()

    def text(self, path: str) -> str:
        return (self._send(self._http.build_request("GET", path), self._retries)).text

    def get(self, path: str, query: Mapping[str, str | int] | None = None, heavy: bool = False) -> Any:
        return self._json("GET", path, heavy, params=query)

    def ask(self, path: str, body: Mapping[str, object]) -> Any:
        """A question that changes nothing, and so needs no key."""
        return self._json("POST", path, heavy=True, json=body)

    def forecast(
        self, path: str, plan: Mapping[str, object], on_progress: Callable[[ForecastProgress], object] | None
    ) -> Forecast:
        """With a listener, the server sends lines of `progress`, and then one with the `answer` or a `problem`."""
        if on_progress is None:
            return cast(Forecast, self.ask(path, plan))
        request = self._request("POST", path, heavy=True, json=plan, headers={"accept": _LINES})
        with closing(self._send(request, self._retries, stream=True)) as response:
            if not response.headers.get("content-type", "").startswith(_LINES):
                raise unexpected(response)
            try:
                for line in _lines_of(response):
                    if "answer" in line:
                        return cast(Forecast, line["answer"])
                    if "problem" in line:
                        raise WaterskinError(line["problem"])
                    on_progress(line["progress"])
            except httpx.RequestError as cause:
                raise unanswered(request, cause) from cause
        raise unanswered(request, httpx.ReadError("the connection ended before the answer came"))

    def write(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None,
        if_match: int | None,
        key: str | None,
        heavy: bool = False,
        minimal: bool = False,
    ) -> Any:
        return self._json(method, path, heavy, json=body, headers=_policy.write_headers(if_match, key, minimal))

    def pages(self, path: str, cursor: str = "id", **asked: str | int | None) -> Iterator[Any]:
        query = {name: value for name, value in asked.items() if value is not None}
        while True:
            page = self.get(path, query)
            yield from page["data"]
            if not page["has_more"]:
                return
            query["after"] = page["data"][-1][cursor]

    def follow(self, path: str, after: int | None) -> Generator[Event, None]:
        timeout = httpx.Timeout(self._timeout, read=_policy.SILENT_STREAM_SECONDS)
        # A wrong address must fail, so only a stream that has once opened is tried without end.
        retries: int | None = self._retries
        ended = None
        while True:
            query = {} if after is None else {"after": after}
            request = self._http.build_request("GET", path, params=query, timeout=timeout)
            try:
                response = self._send(request, retries, stream=True)
            except WaterskinError as error:
                error.ended = ended
                raise
            with closing(response):
                if "waterskin-after" not in response.headers:
                    raise unexpected(response)
                after, retries, ended = int(response.headers["waterskin-after"]), None, None
                with suppress(httpx.RequestError):
                    for message in EventSource(response).iter_sse():
                        if message.data:  # a heartbeat has none
                            after = int(message.id)
                            yield message.json()
                        elif message.event in ("deleted", "revoked"):
                            ended = message.event
            time.sleep(_policy.pause(0))

    def _request(self, method: str, path: str, heavy: bool, **parts: Any) -> httpx.Request:
        timeout = httpx.Timeout(self._timeout, read=self._timeout * (_policy.HEAVY_TIMEOUT_FACTOR if heavy else 1))
        try:
            return self._http.build_request(method, path, timeout=timeout, **parts)
        except (TypeError, ValueError) as cause:
            raise invalid(f"That can't be sent as JSON: {cause}") from cause

    def _json(self, method: str, path: str, heavy: bool, **parts: Any) -> Any:
        response = self._send(self._request(method, path, heavy, **parts), self._retries)
        try:
            return None if response.status_code == 204 else response.json()
        except ValueError:
            raise unexpected(response) from None

    def _send(self, request: httpx.Request, retries: int | None, stream: bool = False) -> httpx.Response:
        """Each try sends the very same request, so a write keeps its key and applies once."""
        for failures in itertools.count():
            try:
                response = self._http.send(request, stream=stream)
                if response.is_success:
                    return response
                with closing(response):
                    response.read()
                error, retry_after = refused(response), response.headers.get("retry-after", "")
            except httpx.RequestError as cause:
                error, retry_after = unanswered(request, cause), ""
            if retries is None:
                if not _policy.is_worth_reconnecting(error.status):
                    break
            elif failures >= retries or not _policy.is_worth_retrying(error.status, retry_after):
                break
            time.sleep(_policy.pause(failures, retry_after))
        raise error
