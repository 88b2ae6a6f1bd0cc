"""What goes into a request, and when to send it again."""

import random
import uuid
from contextlib import suppress
from urllib.parse import quote

import httpx

from ._error import invalid

# 0 is no answer. A proxy gives 502 and 504 while the server restarts.
PASSING_STATUSES = {0, 429, 502, 503, 504}
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 8.0
LONGEST_RETRY_AFTER_SECONDS = 60
# The server allows a forecast three minutes, and giving up sooner would only start it again.
HEAVY_TIMEOUT_FACTOR = 4
# Three of the server's heartbeats.
SILENT_STREAM_SECONDS = 45.0


def base_url(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        parsed = httpx.URL(url.strip())
        if parsed.scheme in ("http", "https") and parsed.host:
            return parsed.copy_with(query=None, fragment=None)
    raise invalid(f"{url!r} isn't a server's address. Write it like http://localhost:8640.")


def authorization(token: str | None) -> dict[str, str]:
    token = (token or "").strip()
    return {"authorization": f"Bearer {_header_text(token, 'token')}"} if token else {}


def write_headers(if_match: int | None, idempotency_key: str | None, minimal: bool) -> dict[str, str]:
    key = str(uuid.uuid4()) if idempotency_key is None else _header_text(idempotency_key.strip(), "idempotency key")
    headers = {"idempotency-key": key} | ({} if if_match is None else {"if-match": f'"{if_match}"'})
    return headers | ({"prefer": "return=minimal"} if minimal else {})


def segment(id: str) -> str:
    # Even when escaped, these can name another address: removing the member ".." would delete the party.
    if id in ("", ".", "..") or "/" in id:
        raise invalid(f"{id!r} isn't an id.")
    return quote(id, safe="")


def is_worth_retrying(status: int, retry_after: str) -> bool:
    too_long = retry_after.isdecimal() and int(retry_after) > LONGEST_RETRY_AFTER_SECONDS
    return status in PASSING_STATUSES and not too_long


def is_worth_reconnecting(status: int) -> bool:
    """Only a refusal ends a stream that has once opened. A proxy may report a restart with any 5xx."""
    return status in PASSING_STATUSES or status >= 500


def pause(failures: int, retry_after: str = "") -> float:
    """Seconds to wait after so many failures before. It varies, so that clients don't all come back at once."""
    if retry_after.isdecimal():
        return min(int(retry_after), LONGEST_RETRY_AFTER_SECONDS) + random.uniform(0, FIRST_PAUSE_SECONDS)
    return min(FIRST_PAUSE_SECONDS * 2.0 ** min(failures, 10), LONGEST_PAUSE_SECONDS) * random.uniform(0.75, 1)


def _header_text(text: str, name: str) -> str:
    # httpx would report this as a connection's fault, and quote the secret.
    if not (text.isascii() and text.isprintable()):
        raise invalid(f"The {name} may hold only printable ASCII characters.")
    return text
