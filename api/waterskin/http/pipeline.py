"""What every request goes through, in order: its credential, the rate limit, its query and body, its handler."""

import time
from functools import partial
from typing import Any

import msgspec
from litestar import Request
from litestar.response.base import ASGIResponse

from waterskin.http import headers
from waterskin.http.operation import Operation, RequestContext, Site
from waterskin.http.problems import kind_of
from waterskin.http.rate_limit import RateLimit
from waterskin.http.replies import reply
from waterskin.http.uploads import Upload, Uploads
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Invalid
from waterskin.service.auth.access import Credential, require
from waterskin.service.core.calls import Answer, Call
from waterskin.service.core.shares import ADMINS, GUESTS, current_tenant
from waterskin.service.refusals import Unauthorized

AnyRequest = Request[Any, Any, Any]


class RequestPipeline:
    """Runs the checks that an operation declares, calls its handler, and turns the result into a response."""

    def __init__(self, site: Site, rate_limit: int) -> None:
        self._site = site
        self._access = site.service.access
        self._rate = RateLimit(rate_limit)
        self._uploads = Uploads()

    async def serve(self, operation: Operation, request: AnyRequest) -> ASGIResponse:
        began = time.perf_counter()
        try:
            response = await self._admit(operation, request)
        except Exception as error:
            self._site.metrics.observe(operation.id, kind_of(error).status, time.perf_counter() - began)
            raise
        self._site.metrics.observe(operation.id, response.status_code, time.perf_counter() - began)
        return response

    async def _admit(self, operation: Operation, request: AnyRequest) -> ASGIResponse:
        sent = {name: value.decode("latin-1") for name, value in request.scope["headers"]}
        credential, upload = None, Upload(self._uploads)
        current_tenant.set(GUESTS)
        try:
            authorization = sent.get(b"authorization")
            if operation.needs != "nothing" and (operation.needs != "anyone" or authorization):
                credential = self._access.credential(headers.bearer(authorization), _address(request))
            if operation.counted:
                self._rate.count(credential.digest if credential else _address(request))
            # On a party's route the repository checks the role, against the record that it loads anyway.
            if credential and not operation.on_party:
                await self._check(operation, credential)
            query = _query(request, operation) if operation.query else None
            body = b""
            if operation.body:
                check = partial(self._check, operation, credential)
                body = await upload.read(request.receive, _body_length(sent), operation.most_bytes, check)
            return await self._handle(operation, request, sent, credential, query, body)
        except Unauthorized:
            # A bad token counts against its address. Otherwise each made-up token would have its own allowance.
            if credential:
                self._rate.forget(credential.digest)
            self._rate.count(_address(request))
            raise
        finally:
            upload.close()

    async def _check(self, operation: Operation, credential: Credential | None) -> None:
        """Checks a credential without any party, and notes whose share of the server the request uses."""
        if credential:
            identity = await self._access.identify(credential)
            if not operation.on_party:
                require(identity.role, operation.weakest_role)
            current_tenant.set(await self._access.tenant_of(identity.party) if identity.party else ADMINS)

    async def _handle(
        self,
        operation: Operation,
        request: AnyRequest,
        sent: dict[bytes, str],
        credential: Credential | None,
        query: Any,
        body: bytes,
    ) -> ASGIResponse:
        call = None
        if credential:
            if_match = headers.acceptable_versions(sent.get(b"if-match"))
            call = Call(credential, body, if_match=if_match, needs=operation.weakest_role)
            if operation.stores:
                call.minimal = headers.prefers_minimal(sent.get(b"prefer"))
                key = sent.get(b"idempotency-key")
                call.idempotency_key = headers.idempotency_key(
                    key, credential, operation.method, request.scope["path"], body
                )
        result = await operation.handler(
            RequestContext(self._site, request, request.scope["path_params"], query, body, call)
        )
        if isinstance(result, ASGIResponse):
            return result
        if not isinstance(result, Answer):
            return reply(msgspec.json.encode(result), status=operation.status)
        own = {"idempotent-replayed": "true"} if result.replayed else {}
        if result.minimal:
            own["preference-applied"] = "return=minimal"
        if result.version is not None:
            own["etag"] = f'"{result.version}"'
            if operation.method == "GET" and headers.already_has(sent.get(b"if-none-match"), result.version):
                return reply(status=304, headers=own)
        return reply(result.body, status=operation.status, headers=own)


def _address(request: AnyRequest) -> str:
    client = request.scope["client"]
    return client[0] if client else ""


def _body_length(sent: dict[bytes, str]) -> int | None:
    """None for a body that comes in chunks, which overrule any `Content-Length`."""
    return None if b"transfer-encoding" in sent else int(sent.get(b"content-length", 0))


def _query(request: AnyRequest, operation: Operation) -> Any:
    assert operation.query
    values = request.query_params.dict()
    for name, each in values.items():
        if len(each) > 1:
            raise Invalid("this is given twice.", name[:60])
    return read({name: each[0] for name, each in values.items()}, operation.query)
