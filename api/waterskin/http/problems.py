"""Every error as an RFC 9457 problem."""

import asyncio
import logging
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from litestar import Request, Response
from litestar.background_tasks import BackgroundTask
from litestar.exceptions import HTTPException, MethodNotAllowedException, NotFoundException
from litestar.types import Receive
from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.http.headers import COMMON_HEADERS
from waterskin.party.permissions import Forbidden
from waterskin.rules.model.dice import NeededRoll, RollNeeded
from waterskin.rules.refusal import Invalid, Missing, NotAllowed, TooMuch, explained
from waterskin.service.common import outages
from waterskin.service.refusals import Busy, Damaged, Gone, KeyReused, MemberLeft, Stale, TooFast, Unauthorized
from waterskin.store.base import Unavailable

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
_HEAR_OUT_SECONDS = 10


class Problem(Struct):
    """Why a request was refused. A refused request changes nothing."""

    type: Annotated[str, Meta(description="Stable, such as `urn:waterskin:not-allowed`.")]
    title: str
    status: int
    detail: Annotated[str, Meta(description="For people: what is wrong, and what to do about it. Plain text.")]
    message: Annotated[str, Meta(description="The same for those who don't program, to show beside the `field`.")]
    mentions: (
        Annotated[dict[str, str], Meta(description="The names that `message` quotes, and its words for each.")]
        | UnsetType
    ) = UNSET
    field: Annotated[str, Meta(description="Where the fault is, such as `members[0].stats.con`.")] | UnsetType = UNSET
    first_seq: Annotated[int, Meta(description="With 410: the oldest event that is kept.")] | UnsetType = UNSET
    roll: Annotated[NeededRoll, Meta(description="With `roll-needed`: what to roll.")] | UnsetType = UNSET
    member_left: Annotated[bool, Meta(description="With 401: the token's member has left.")] | UnsetType = UNSET


class Kind(NamedTuple):
    status: int
    name: str
    title: str

    def problem(self, detail: str) -> Problem:
        field, message, mentions = explained(detail)
        return Problem(
            f"urn:waterskin:{self.name}", self.title, self.status, detail, message, mentions or UNSET, field or UNSET
        )


KINDS: dict[type[Exception], Kind] = {
    Invalid: Kind(400, "invalid", "The request is malformed"),
    Unauthorized: Kind(401, "unauthorized", "There is no valid key or token"),
    Forbidden: Kind(403, "forbidden", "The token's role is too weak"),
    Missing: Kind(404, "not-found", "There is no such thing"),
    MethodNotAllowedException: Kind(405, "method-not-allowed", "The address doesn't take that method"),
    NotAllowed: Kind(409, "not-allowed", "The party or its rules don't allow that now"),
    RollNeeded: Kind(409, "roll-needed", "The table must roll some dice first"),
    Damaged: Kind(409, "damaged", "The stored party is damaged"),
    Gone: Kind(410, "gone", "The journal no longer reaches back that far"),
    Stale: Kind(412, "stale", "The party has changed since that version"),
    TooMuch: Kind(413, "too-much", "The request is past a limit on size or work"),
    KeyReused: Kind(422, "key-reused", "The idempotency key came with another request before"),
    TooFast: Kind(429, "too-fast", "There have been too many requests"),
    Unavailable: Kind(503, "unavailable", "The store is away or full"),
    Busy: Kind(503, "busy", "The server is too busy"),
    Exception: Kind(500, "internal", "The server has a fault"),
}


def kind_of(error: Exception) -> Kind:
    return next(KINDS[each] for each in type(error).__mro__ if each in KINDS)


def answer_problem(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, NotFoundException):
        error = Missing("There is nothing at this address. /docs lists what there is.")
    elif isinstance(error, HTTPException) and error.status_code == 400:
        error = Invalid(f"{error.detail}.")
    kind, headers = kind_of(error), dict(COMMON_HEADERS)
    problem = kind.problem(str(error))
    match error:
        case Invalid(field=field) if field:
            problem.field = field
        case RollNeeded():
            problem.roll = error.roll
        case Gone():
            problem.first_seq = error.first_seq
        case Unauthorized():
            headers["www-authenticate"] = "Bearer"
            problem.member_left = isinstance(error, MemberLeft) or UNSET
        case TooFast():
            headers["retry-after"] = str(error.seconds)
        case Busy():
            headers["retry-after"] = "1"
        case Unavailable(for_caller=False):
            # The store's own words may name its host or file, which is for the log alone.
            outages.report("requests", "Requests are being refused with 503.", error)
            problem = kind.problem(
                "The server can't use its store just now. Try again, with the same `Idempotency-Key`."
            )
            headers["retry-after"] = "1"
        case MethodNotAllowedException():
            headers |= error.headers or {}
            problem = kind.problem(
                f"This address doesn't take {request.method}. The `Allow` header lists what it takes."
            )
        case _ if kind.status == 500:
            log.error("%s %r failed.", request.method, request.scope["path"], exc_info=error)
            problem = kind.problem("Something went wrong inside Waterskin. Its log has the details.")
    # The traceback's frames hold the request's body in a cycle, which the garbage collector would free only much later.
    error.__traceback__ = None
    return Response(
        problem,
        status_code=kind.status,
        headers=headers,
        media_type=MEDIA_TYPE,
        background=BackgroundTask(_hear_out, request.receive),
    )


async def _hear_out(receive: Receive) -> None:
    """Drops the rest of a refused body. Hanging up on a caller who is still sending would lose them the answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_HEAR_OUT_SECONDS):
            while (await receive()).get("more_body"):
                pass
