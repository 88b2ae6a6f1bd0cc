"""The server's health, metrics and contract."""

from typing import Any, Literal

from litestar.response.base import ASGIResponse
from msgspec import Struct

from waterskin.http.operation import RequestContext, Routes
from waterskin.http.replies import reply

routes = Routes("Server", "For whoever runs it.")


class Health(Struct):
    """All is well."""

    status: Literal["ok"]


@routes.add("GET", "/healthz", answer=Health, answer_example=Health("ok"), counted=False)
async def get_health(context: RequestContext) -> Health:
    """Check that the server is alive.

    It answers even while the store is away.
    """
    return Health("ok")


@routes.add("GET", "/readyz", answer=Health, answer_example=Health("ok"), refusals=(503,), counted=False)
async def get_readiness(context: RequestContext) -> Health:
    """Check that the server can reach its store.

    It answers 503 if it can't.
    """
    await context.service.store.ping()
    return Health("ok")


@routes.add("GET", "/metrics", needs="admin", media_type="text/plain", answer_example="waterskin_ticks_due 0.0\n")
async def get_metrics(context: RequestContext) -> ASGIResponse:
    """Read metrics.

    Prometheus text: tick lag, webhook backlog and damaged parties across the store, and this process's requests.
    """
    return reply(await context.site.metrics.text(), "text/plain; version=0.0.4")


@routes.add("GET", "/openapi.json", answer=dict[str, Any], answer_example={"openapi": "3.1.0", "paths": {}})
async def get_openapi(context: RequestContext) -> ASGIResponse:
    """Read this document.

    OpenAPI 3.1.
    """
    return reply(context.site.contract())
