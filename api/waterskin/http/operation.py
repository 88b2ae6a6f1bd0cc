"""An operation is declared once. Its route, its checks and its entry in the OpenAPI document all follow from that."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeAlias

from litestar import Request
from msgspec import Struct

from waterskin.http.metrics import Metrics
from waterskin.rules.input.fields import Input
from waterskin.service.auth.access import Rank
from waterskin.service.core.calls import Call
from waterskin.service.service import Service

MOST_BODY_BYTES = 2**20

Method: TypeAlias = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]


class Site(Struct):
    """What one process serves."""

    service: Service
    metrics: Metrics
    contract: Callable[[], bytes]  # The OpenAPI document is handed in, because it is made from the routes.
    public_url: str | None = None


class RequestContext(Struct):
    """A request that has passed the checks which its operation declares."""

    site: Site
    request: Request[Any, Any, Any]
    path: dict[str, str]
    query: Any
    body: bytes
    signed: Call | None  # None without a credential

    @property
    def service(self) -> Service:
        return self.site.service

    @property
    def party(self) -> str:
        return self.path["id"]

    @property
    def call(self) -> Call:
        assert self.signed, "only an operation that needs a credential has a call"
        return self.signed

    def address(self) -> str:
        """The server as the caller reaches it, without a closing slash."""
        return (self.site.public_url or str(self.request.base_url)).rstrip("/")


# It gives an `Answer`, anything else that can be JSON, or a whole response.
Handler: TypeAlias = Callable[[RequestContext], Awaitable[Any]]


class Operation(Struct, frozen=True, kw_only=True):
    """One method on one path, with all that the pipeline and the OpenAPI document need to know of it."""

    method: Method
    path: str
    id: str
    tag: str
    summary: str
    description: str
    handler: Handler
    needs: Rank | Literal["anyone", "nothing"] = "nothing"  # "anyone" may send a credential, and gets more if so
    body: Any = None  # an Input, or a function from the schemas to its schema
    example: Any = None  # of the body, if not its Input's own
    most_bytes: int = MOST_BODY_BYTES
    query: type[Input] | None = None
    headers: dict[str, str] = {}  # optional request headers of its own, and what they mean
    answer: Any = None
    answer_example: Any = None  # if not the one for its type; a function, if it takes work
    status: int = 200
    media_type: str = "application/json"
    refusals: tuple[int, ...] = ()  # beyond those that follow from the rest
    stores: bool = False  # it takes an Idempotency-Key
    counted: bool = True  # toward the rate limit
    server_only: bool = False  # It is refused when the API runs inside a browser.

    @property
    def weakest_role(self) -> Rank:
        """What a credential must have, if one is sent."""
        return "player" if self.needs == "anyone" or self.needs == "nothing" else self.needs

    @property
    def on_party(self) -> bool:
        return self.path.startswith("/v1/parties/{id}")


class Routes:
    """The operations under one heading."""

    def __init__(self, tag: str, description: str, *, server_only: bool = False) -> None:
        self._server_only = server_only
        self.tag = tag
        self.description = description
        self.operations: list[Operation] = []

    def add(self, method: Method, path: str, **declared: Any) -> Callable[[Handler], Handler]:
        """The handler's name becomes the `operationId`, so it may never change. Its docstring is published."""

        def declare(handler: Handler) -> Handler:
            summary, _, description = (inspect.getdoc(handler) or "").partition("\n\n")
            usual: dict[str, Any] = {
                "id": camel_case(handler.__name__),
                "summary": summary.rstrip("."),
                "description": " ".join((description or summary).split()),
                "stores": method != "GET" and declared.get("needs") in ("member", "gm", "admin"),
                "server_only": self._server_only,
            }
            self.operations.append(
                Operation(method=method, path=path, tag=self.tag, handler=handler, **usual | declared)
            )
            return handler

        return declare


def camel_case(name: str) -> str:
    first, *rest = name.replace("-", "_").split("_")
    return first + "".join(word.capitalize() for word in rest)
