"""The litestar application, made from the declared operations."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from contextlib import asynccontextmanager
from functools import cache

import msgspec
from litestar import Litestar
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from litestar.types import Method

from waterskin.http.compression import compress
from waterskin.http.headers import PREFLIGHT_HEADERS
from waterskin.http.metrics import Metrics
from waterskin.http.openapi import document
from waterskin.http.operation import Operation, Site
from waterskin.http.pipeline import AnyRequest, RequestPipeline
from waterskin.http.problems import answer_problem
from waterskin.http.replies import reply
from waterskin.http.routes import OPERATIONS
from waterskin.http.routes.browser import FILES
from waterskin.service.service import Service


def make_app(
    service: Service,
    rate_limit: int = 0,
    public_url: str | None = None,
    operations: Iterable[Operation] = (*OPERATIONS, FILES),
) -> Litestar:
    pipeline = RequestPipeline(Site(service, Metrics(service), _contract, public_url), rate_limit)
    paths = defaultdict[str, dict[Method, Operation]](dict)
    for operation in operations:
        paths[operation.path][operation.method] = operation
        if operation.method == "GET":
            paths[operation.path]["HEAD"] = operation
    handlers = [_handler(pipeline, path, by_method) for path, by_method in paths.items()]
    return Litestar(
        handlers,
        exception_handlers={Exception: answer_problem},
        lifespan=[lambda _: _warming_up(service)],
        openapi_config=None,
        logging_config=None,
    )


@asynccontextmanager
async def _warming_up(service: Service) -> AsyncGenerator[None]:
    warming = asyncio.create_task(service.warm_up())
    try:
        yield
    finally:
        warming.cancel()


@cache
def _contract() -> bytes:
    return msgspec.json.encode(document())


def _handler(pipeline: RequestPipeline, path: str, operations: dict[Method, Operation]) -> HTTPRouteHandler:
    """One for all of a path's methods, because litestar's own answer to OPTIONS lists only some."""
    methods: list[Method] = [*operations, "OPTIONS"]
    preflight = PREFLIGHT_HEADERS | dict.fromkeys(("allow", "access-control-allow-methods"), ", ".join(methods))

    async def handle(request: AnyRequest) -> ASGIResponse:
        if request.method == "OPTIONS":
            return reply(status=204, headers=preflight)
        operation = operations[request.method]
        response = await pipeline.serve(operation, request)
        if operation.method == "GET" and operation.needs == "nothing":
            compress(response, request.headers.get("accept-encoding", ""))
        response.is_head_response = request.method == "HEAD"
        return response

    typed_path = re.sub(r"\{(\w+)\}", r"{\1:str}", path)
    return HTTPRouteHandler(typed_path, http_method=methods, status_code=200)(handle)
