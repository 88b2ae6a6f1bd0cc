"""The one error, made from a refusal or from the lack of any answer."""

from contextlib import suppress

import httpx

from .types import Problem


class WaterskinError(Exception):
    """A call failed. `problem` is the server's RFC 9457 problem, or one like it if the server gave none.

    `status` is 0 if no answer came. A write may then have been applied: to repeat it safely, pass this error's
    `idempotency_key`. If a stream was open as its party or its token went, `ended` is "deleted" or "revoked".
    """

    def __init__(self, problem: Problem, idempotency_key: str | None = None) -> None:
        super().__init__(problem, idempotency_key)
        self.problem = problem
        self.status = problem["status"]
        self.idempotency_key = idempotency_key
        self.ended: str | None = None

    def __str__(self) -> str:
        return self.problem["detail"]


def refused(response: httpx.Response) -> WaterskinError:
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        with suppress(ValueError, KeyError, TypeError):
            return WaterskinError(response.json(), _key(response.request))
    return unexpected(response)


def unexpected(response: httpx.Response) -> WaterskinError:
    """An answer from something else, such as a proxy or another program at that address."""
    advice = f"It redirects to {response.headers['location']}" if response.has_redirect_location else "Check the URL."
    detail = f"{response.url} answered {response.status_code}, and not as Waterskin does. {advice}"
    problem = _problem("not-waterskin", "Not an answer from Waterskin", detail, response.status_code)
    return WaterskinError(problem, _key(response.request))


def unanswered(request: httpx.Request, cause: httpx.RequestError) -> WaterskinError:
    timed_out = isinstance(cause, httpx.TimeoutException)
    why = "it timed out" if timed_out else str(cause).rstrip(".") or "the connection broke"
    kind, title = ("timeout", "No answer in time") if timed_out else ("unreachable", "No answer")
    error = WaterskinError(_problem(kind, title, f"No answer from {request.url}: {why}."), _key(request))
    error.__cause__ = cause
    return error


def invalid(detail: str) -> WaterskinError:
    """For what can't be sent at all."""
    return WaterskinError(_problem("invalid", "Not sent", detail))


def _problem(kind: str, title: str, detail: str, status: int = 0) -> Problem:
    return {
        "type": f"urn:waterskin:client:{kind}",
        "title": title,
        "status": status,
        "detail": detail,
        "message": detail,
    }


def _key(request: httpx.Request) -> str | None:
    key: str | None = request.headers.get("idempotency-key")
    return key
