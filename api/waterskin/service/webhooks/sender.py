"""Posting to addresses that users chose, and so never to a private one that the owner hasn't allowed."""

import asyncio
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from AntiSSRF import AntiSSRFError, AntiSSRFPolicy, PolicyConfigOptions
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from waterskin.rules.refusal import NotAllowed
from waterskin.service.webhooks.posting import TIMEOUT_SECONDS, Outcome

T = TypeVar("T")

_CONNECT_SECONDS = 3  # for each of a name's addresses but the last
_MOST_OF_A_REFUSAL = 2048  # bytes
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


class _PinnedAdapter(HTTPAdapter):
    """Connects to an address that was judged, so that a second look-up of the name can't lead elsewhere."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        # The certificate must still be the name's.
        named = {"server_hostname": host["host"]} if host["scheme"] == "https" else {}
        return {**host, "host": self._address}, {**pool, **named}


class _Canceller:
    """A way to end a request from outside its thread, which requests doesn't offer."""

    def __init__(self) -> None:
        self._sockets: list[socket.socket] = []
        self._cancelled = False

    @property
    def has_sent_nothing(self) -> bool:
        """Whether another address may be tried, with no risk of a request that comes twice or late."""
        return not (self._sockets or self._cancelled)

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
                await _in_own_thread(lambda: self._look_up(_prepared(url)))
        except AntiSSRFError:
            raise NotAllowed(f"`url`: {_PRIVATE}") from None
        except ValueError:
            raise NotAllowed("`url`: its host or port can't be used. Copy the whole address again.") from None
        except OSError:
            pass

    async def post(self, url: str, body: bytes, headers: dict[str, str], detailed: bool = False) -> Outcome:
        canceller = _Canceller()
        try:
            # The socket's own timeout starts afresh with each byte, so the whole request needs another.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await _in_own_thread(lambda: self._post(_prepared(url, body, headers), detailed, canceller))
        except Exception as error:
            return Outcome(None, next(fault for kind, fault in _FAULTS.items() if isinstance(error, kind)))
        finally:
            canceller.cancel()

    def _look_up(self, request: requests.PreparedRequest) -> list[str]:
        """The host's addresses that may be called. The policy's own client would try only the first."""
        found = socket.getaddrinfo(urlsplit(request.url or "").hostname, None, type=socket.SOCK_STREAM)
        addresses = dict.fromkeys(str(place[0]) for *_, place in found)
        if allowed := [address for address in addresses if self._allows(address)]:
            return allowed
        raise AntiSSRFError(_PRIVATE)

    def _allows(self, address: str) -> bool:
        request = _prepared(f"http://[{address}]" if ":" in address else f"http://{address}")
        with self._policy.get_antissrf_session() as session:
            try:
                # This is where the policy judges an address. Nothing connects.
                session.get_adapter(request.url).build_connection_pool_key_attributes(request, verify=True)
            except AntiSSRFError:
                return False
        return True

    def _post(self, request: requests.PreparedRequest, detailed: bool, canceller: _Canceller) -> Outcome:
        def send(address: str, connect_seconds: float) -> Outcome:
            with closing(_PinnedAdapter(address)) as adapter:
                canceller.watch(adapter)
                # An adapter follows no redirect, reads no body, and uses no proxy, which would escape the policy.
                with adapter.send(request, stream=True, timeout=(connect_seconds, TIMEOUT_SECONDS)) as response:
                    return _outcome(response, detailed)

        *others, last = self._look_up(request)
        for address in others:
            try:
                return send(address, _CONNECT_SECONDS)
            except requests.ConnectionError as error:
                if isinstance(error, requests.exceptions.SSLError) or not canceller.has_sent_nothing:
                    raise
        return send(last, TIMEOUT_SECONDS)


def _prepared(url: str, body: bytes = b"", headers: dict[str, str] | None = None) -> requests.PreparedRequest:
    request = requests.Request("POST", url, headers, data=body).prepare()
    request.headers["Host"] = urlsplit(request.url or "").netloc.rpartition("@")[2]
    return request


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


def _outcome(response: requests.Response, detailed: bool) -> Outcome:
    status, retry_after = response.status_code, None
    if 200 <= status < 300:
        return Outcome(status, headers=response.headers)
    with suppress(InvalidHeader, KeyError, OverflowError, ValueError):
        retry_after = Retry().parse_retry_after(response.headers["Retry-After"])
    refusal = b""
    if detailed and 400 <= status < 500:
        with suppress(HTTPError):
            refusal = response.raw.read(_MOST_OF_A_REFUSAL)
    advice = " Redirects aren't followed: use the final address." if 300 <= status < 400 else ""
    return Outcome(status, f"It answered {status}.{advice}", retry_after, refusal, response.headers)
