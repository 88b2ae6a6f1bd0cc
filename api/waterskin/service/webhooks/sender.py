"""Posting to addresses that users chose, and so never to a private one that the owner hasn't allowed."""

import asyncio
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import requests
from AntiSSRF import AntiSSRFError, AntiSSRFPolicy, PolicyConfigOptions
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from waterskin.rules.refusal import NotAllowed

T = TypeVar("T")

TIMEOUT_SECONDS = 10
_LOOK_UP_SECONDS = 3
_LOOK_UPS_AT_ONCE = 40
_PRIVATE = "That address is private, and the server's owner hasn't listed it in WATERSKIN_WEBHOOK_ALLOW."
# The libraries' own messages quote the URL, which often holds a secret.
_FAULTS: dict[type[Exception], str] = {
    AntiSSRFError: _PRIVATE,
    TimeoutError: f"There was no answer within {TIMEOUT_SECONDS} seconds.",
    requests.Timeout: f"There was no answer within {TIMEOUT_SECONDS} seconds.",
    requests.exceptions.SSLError: "Its HTTPS certificate isn't valid, or it doesn't speak HTTPS.",
    Exception: "It couldn't be reached. Check the address, and that it is running.",
}


class Outcome(NamedTuple):
    status: int | None
    error: str | None = None
    retry_after: float | None = None


class _Canceller:
    """A way to end a request from outside its thread, which requests doesn't offer."""

    def __init__(self) -> None:
        self._sockets: list[socket.socket] = []
        self._cancelled = False

    def watch(self, adapter: HTTPAdapter) -> None:
        pools = adapter.poolmanager.pool_classes_by_scheme
        adapter.poolmanager.pool_classes_by_scheme = {scheme: self._watched(pool) for scheme, pool in pools.items()}

    def _watched(self, pool: Any) -> type:
        def connect(connection: Any) -> None:
            pool.ConnectionCls.connect(connection)
            self._sockets.append(connection.sock)
            if self._cancelled:
                raise TimeoutError  # A request sent this late could arrive after the events that follow it.

        return type("Pool", (pool,), {"ConnectionCls": type("Connection", (pool.ConnectionCls,), {"connect": connect})})

    def cancel(self) -> None:
        self._cancelled = True
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


class WebhookSender:
    """Makes one HTTP request to a webhook's address, and reports how it went."""

    def __init__(self, allowed: Sequence[str] = ()) -> None:
        self._policy = AntiSSRFPolicy(PolicyConfigOptions.EXTERNAL_ONLY_LATEST)
        self._policy.allow_plain_text_http = True
        self._policy.add_xff_header = False
        if allowed:
            self._policy.add_allowed_addresses(list(allowed))
        self._look_ups = asyncio.Semaphore(_LOOK_UPS_AT_ONCE)

    async def check(self, url: str) -> None:
        """Refuses now what `post` would refuse later. A name that can't be looked up yet may be by then."""
        try:
            async with self._look_ups, asyncio.timeout(_LOOK_UP_SECONDS):
                await _in_own_thread(lambda: self._look_up(url))
        except AntiSSRFError:
            raise NotAllowed(f"`url`: {_PRIVATE}") from None
        except ValueError:
            raise NotAllowed("`url`: its host or port can't be used. Copy the whole address again.") from None
        except OSError:
            pass

    async def post(self, url: str, body: bytes, headers: dict[str, str]) -> Outcome:
        canceller = _Canceller()
        try:
            # The socket's own timeout starts afresh with each byte, so the whole request needs another.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await _in_own_thread(lambda: self._post(url, body, headers, canceller))
        except Exception as error:
            return Outcome(None, next(fault for kind, fault in _FAULTS.items() if isinstance(error, kind)))
        finally:
            canceller.cancel()

    def _session(self) -> requests.Session:
        session: requests.Session = self._policy.get_antissrf_session()
        session.trust_env = False  # a proxy would connect where the policy can't see
        return session

    def _look_up(self, url: str) -> None:
        with self._session() as session:
            request = requests.Request("POST", url).prepare()
            # This is where the policy resolves the host and judges it. Nothing connects.
            _adapter(session, url).build_connection_pool_key_attributes(request, verify=True)

    def _post(self, url: str, body: bytes, headers: dict[str, str], canceller: _Canceller) -> Outcome:
        with self._session() as session:
            request = session.prepare_request(requests.Request("POST", url, headers, data=body))
            adapter = _adapter(session, url)
            canceller.watch(adapter)
            # The request goes straight to the adapter, which follows no redirect and reads no body.
            with adapter.send(request, stream=True, timeout=TIMEOUT_SECONDS) as response:
                return _outcome(response)


async def _in_own_thread(work: Callable[[], T]) -> T:
    """Each request has its own thread, so a dead endpoint holds up no other. A pool would also delay exiting."""
    done = Future[T]()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(done)


def _adapter(session: requests.Session, url: str) -> HTTPAdapter:
    adapter = session.get_adapter(url)
    assert isinstance(adapter, HTTPAdapter)
    return adapter


def _outcome(response: requests.Response) -> Outcome:
    status, retry_after = response.status_code, None
    if 200 <= status < 300:
        return Outcome(status)
    with suppress(InvalidHeader, KeyError, OverflowError, ValueError):
        retry_after = Retry().parse_retry_after(response.headers["Retry-After"])
    advice = " Redirects aren't followed: use the final address." if 300 <= status < 400 else ""
    return Outcome(status, f"It answered {status}.{advice}", retry_after)
