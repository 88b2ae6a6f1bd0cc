"""Posting to a Discord webhook, and what Discord's answers mean."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from waterskin import __version__
from waterskin.service.webhooks.posting import Outcome, Sender

# Discord's answers for a webhook that was reset or deleted. It restricts an address that keeps calling one.
GONE = (401, 404)
_BAD_REQUEST = 400
# Its codes for a forum that was given no post, and for a post that isn't there.
_NO_THREAD = (220001, 10003)
_THREAD_ADVICE = "For a forum or a thread, add the webhook again with ?thread_id= and the post's id after its address."
# Discord asks for this form, with a URL and a version, and may block other agents.
_USER_AGENT = f"DiscordBot (pkg:generic/waterskin, {__version__})"
_MOST_OF_A_MESSAGE = 400
_LONGEST_WAIT_SECONDS = 24 * 60 * 60
_SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")


class _Refusal(msgspec.Struct):
    message: str
    code: int | None = None  # A 429 may have none.
    retry_after: float | None = None


async def post(sender: Sender, copied: str, body: bytes, headers: dict[str, str]) -> Outcome:
    outcome = await sender.post(address(copied), body, headers | {"user-agent": _USER_AGENT}, detailed=True)
    outcome = outcome._replace(
        gone=outcome.status in GONE, rejected=outcome.status == _BAD_REQUEST, rest=_until_reset(outcome.headers)
    )
    try:
        refusal = msgspec.json.decode(outcome.refusal, type=_Refusal)
    except (msgspec.DecodeError, UnicodeError):
        return outcome
    error = f"Discord answered {outcome.status}: {' '.join(refusal.message.split())[:_MOST_OF_A_MESSAGE].rstrip('.')}."
    if refusal.retry_after is not None:
        return outcome._replace(error=error, retry_after=max(refusal.retry_after, outcome.retry_after or 0))
    if refusal.code in _NO_THREAD:
        return outcome._replace(error=f"{error} {_THREAD_ADVICE}", gone=True, rejected=False)
    return outcome if refusal.code is None else outcome._replace(error=error)


def address(copied: str) -> str:
    """Where to post, from the address that Discord's settings give."""
    parts = urlsplit(copied)
    # Without a version Discord uses an old one, whose `Retry-After` is in milliseconds.
    path = re.sub("^/api/webhooks/", "/api/v10/webhooks/", parts.path)
    # Without `wait`, it answers with success even for a message that it didn't save.
    query = [*(pair for pair in parse_qsl(parts.query) if pair[0] != "wait"), ("wait", "true")]
    return parts._replace(path=path, query=urlencode(query)).geturl()


def _until_reset(headers: Mapping[str, str]) -> float:
    """The seconds until the rate limit allows another request. Discord bans an IP address that gets too many 429s."""
    seconds = headers.get("x-ratelimit-reset-after", "")
    used_up = headers.get("x-ratelimit-remaining") == "0" and _SECONDS.fullmatch(seconds)
    return min(float(seconds), _LONGEST_WAIT_SECONDS) if used_up else 0
