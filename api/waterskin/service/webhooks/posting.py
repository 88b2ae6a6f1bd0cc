"""The seam between webhooks and whatever makes their requests."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

TIMEOUT_SECONDS = 10


class Outcome(NamedTuple):
    """How one request went."""

    status: int | None
    error: str | None = None
    retry_after: float | None = None
    refusal: bytes = b""  # The start of a 4xx answer's body, if the caller asked for a `detailed` outcome.
    headers: Mapping[str, str] = {}  # Any letter case finds them.
    gone: bool = False  # The endpoint will take no message, so it is disabled at once.
    rejected: bool = False  # The endpoint won't take this message, but may take another.
    rest: float = 0  # The endpoint wants no other request for this many seconds.


class Sender(Protocol):
    """Makes one request to a webhook's address. `WebhookSender` is the server's."""

    async def check(self, url: str) -> None:
        """Refuses now what `post` would refuse later."""

    async def post(self, url: str, body: bytes, headers: dict[str, str], detailed: bool = False) -> Outcome:
        """It ends within `TIMEOUT_SECONDS`, and reports a failure in its outcome."""
