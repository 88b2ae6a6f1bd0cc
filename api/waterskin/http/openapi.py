"""The OpenAPI document. `python -m waterskin.http.openapi` prints it."""

import re
import sys
from typing import Any

import msgspec

from waterskin import __version__
from waterskin.http import event_stream, examples, problems
from waterskin.http.headers import KEY, MOST_KEY_CHARACTERS
from waterskin.http.operation import Operation
from waterskin.http.problems import Problem
from waterskin.http.routes import OPERATIONS, SECTIONS
from waterskin.http.schemas import Schema, Schemas, example_of, ref
from waterskin.party import Forecast, PartyView
from waterskin.party.building import NewParty
from waterskin.party.event_types import EVENT_TYPES
from waterskin.rules.input.fields import Id
from waterskin.rules.registry import RULESETS
from waterskin.service.core.playing import Change, MinimalChange
from waterskin.service.forecasts import ForecastProgress
from waterskin.service.parties.parties import CreatedParty
from waterskin.service.parties.tokens import CreatedToken
from waterskin.service.webhooks.webhooks import CreatedWebhook

_INTRODUCTION = """\
Waterskin keeps a tabletop party's food, water and hardship. Create a party, advance its clock, and read what happened.

Send the admin key or a party's token as `Authorization: Bearer`. The admin may do everything, a `gm` token everything \
on its party, a `player` token may only read, and a `member` token may also act for one member.

Every write takes an `Idempotency-Key`, which makes it safe to send again, and `If-Match`. Every error is an RFC 9457 \
problem whose `detail` says how to mend it, and a refused request changes nothing. Unknown fields in a request are \
refused; put up with fields, ruleset ids and event types in an answer that you don't know.

Types of event:

"""
_NEEDS = {
    "nothing": "Needs no token.",
    "anyone": "A token is optional.",
    "player": "Needs a player's token or better.",
    "member": "Needs a member's token or better.",
    "gm": "Needs a game master's token or the admin key.",
    "admin": "Needs the admin key.",
}
_WRITE_HEADERS = {
    "Idempotency-Key": f"Up to {MOST_KEY_CHARACTERS} characters. For 24 hours, sending it again changes nothing, "
    "and the answer is the original one without its secrets.",
}
_IF_MATCH = {"If-Match": 'Only if the party is still at this version, such as `"3"`.'}
_PREFER = {"Prefer": "With `return=minimal` the answer is a `MinimalChange`: only `events`, `last_seq` and `version`."}
_STREAMED = {
    "description": "Each server-sent event.",
    "type": "object",
    "properties": {
        "id": {"type": "string", "description": "The event's `seq`."},
        "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": ref("Event")},
    },
    "required": ["id", "data"],
}
_PATH_MEANINGS = {"member": "The member's id.", "token": "The token's `id`.", "webhook": "The webhook's `id`."}


def document() -> dict[str, Any]:
    declared = (shape for each in OPERATIONS for shape in (each.body, each.query, each.answer))
    others = Problem, MinimalChange, ForecastProgress
    schemas = Schemas([*others, *(shape for shape in declared if shape and not _is_function(shape))])
    paths: dict[str, dict[str, Any]] = {}
    shown: dict[str, Any] = {}
    for operation in OPERATIONS:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _operation(operation, schemas, shown)
    refusals = _refusals()
    events = "\n".join(f"- `{name}`: {info.meaning}" for name, info in EVENT_TYPES.items())
    whole = {
        "openapi": "3.1.0",
        "info": {"title": "Waterskin", "version": __version__, "description": _INTRODUCTION + events},
        "tags": [{"name": section.tag, "description": section.description} for section in SECTIONS],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "A key or token."}},
            "responses": refusals,
            "examples": shown,
            "schemas": schemas.used_by([paths, refusals]),
        },
    }
    # Schemas' names become the clients' types, and msgspec would call `Page[ItemView]` `Page_ItemView_`.
    plain: dict[str, Any] = msgspec.json.decode(re.sub(rb"\bPage_(\w+)_\b", rb"\1Page", msgspec.json.encode(whole)))
    return plain


def _is_function(value: Any) -> bool:
    return callable(value) and not isinstance(value, type) and not hasattr(value, "__origin__")


def _made(example: Any) -> Any:
    return example() if callable(example) else example


def _operation(operation: Operation, schemas: Schemas, shown: dict[str, Any]) -> dict[str, Any]:
    security: dict[str, list[Any]] = {"nothing": [], "anyone": [{"token": []}, {}]}
    entry: dict[str, Any] = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": f"{operation.description} {_NEEDS[operation.needs]}",
        "security": security.get(operation.needs, [{"token": []}]),
        "x-needs": operation.needs,
        "parameters": _parameters(operation, schemas),
    }
    if body := operation.body:
        schema = body(schemas) if _is_function(body) else schemas.of(body)
        example = example_of(body) if operation.example is None else _made(operation.example)
        required = example != {} and (_is_function(body) or schemas.needs_fields(body))
        content = {"application/json": {"schema": schema, "example": example}}
        entry["requestBody"] = {"required": required, "content": content}
    responses = {str(operation.status): _success(operation, schemas, shown)}
    if "If-None-Match" in operation.headers:
        responses["304"] = {"description": "The party hasn't changed."}
    responses |= {str(status): {"$ref": f"#/components/responses/Refused{status}"} for status in _statuses(operation)}
    return entry | {"responses": responses}


def _parameters(operation: Operation, schemas: Schemas) -> list[dict[str, Any]]:
    parameters = [_in_path(operation, name) for name in re.findall(r"\{(\w+)\}", operation.path)]
    needed = [each.name for each in msgspec.structs.fields(operation.query) if each.required] if operation.query else []
    for name, schema in schemas.fields_of(operation.query).items() if operation.query else ():
        parameters.append({"name": name, "in": "query", "description": schema["description"], "schema": schema})
        if name in needed:
            parameters[-1] |= {"required": True, "example": schema["examples"][0]}
    headers = dict(operation.headers)
    if operation.stores:
        headers |= _WRITE_HEADERS | (_IF_MATCH if operation.on_party else {})
        headers |= _PREFER if operation.answer is Change else {}
    limits: dict[str, Schema] = {
        "Idempotency-Key": {"type": "string", "pattern": KEY},
        "Last-Event-ID": {"anyOf": [{"type": "integer", "minimum": 0, "maximum": 2**53 - 1}, {"const": ""}]},
    }
    for name, meaning in headers.items():
        schema = limits.get(name, {"type": "string"})
        parameters.append({"name": name, "in": "header", "description": meaning, "schema": schema})
    return parameters


def _in_path(operation: Operation, name: str) -> dict[str, Any]:
    schema = msgspec.json.schema(Id)
    if name != "id":
        meaning, example = _PATH_MEANINGS[name], examples.PATH_EXAMPLES[name]
    elif operation.on_party:
        meaning, example = "The party's id.", examples.PARTY_ID
    else:
        meaning, example = f"The ruleset's id: {', '.join(RULESETS)}.", NewParty.example["ruleset"]
    return {"name": name, "in": "path", "required": True, "description": meaning, "schema": schema, "example": example}


def _success(operation: Operation, schemas: Schemas, shown: dict[str, Any]) -> dict[str, Any]:
    if operation.status == 204:
        return {"description": "Done."}
    answer = operation.answer
    media: dict[str, Any] = {"schema": schemas.of(answer) if answer else {"type": "string"}}
    if operation.media_type == event_stream.MEDIA_TYPE:
        media["schema"] = _STREAMED
    if operation.answer_example is None:
        name = media["schema"]["$ref"].rpartition("/")[2]
        shown[name] = {"value": examples.answers()[answer]}
        media["examples"] = {"example": {"$ref": f"#/components/examples/{name}"}}
    else:
        media["example"] = _made(operation.answer_example)
    response = {
        "description": "Created." if operation.status == 201 else "Done.",
        "content": {operation.media_type: media},
    }
    if answer is PartyView or (operation.stores and isinstance(answer, type) and issubclass(answer, Change)):
        response["headers"] = {"ETag": {"description": "The party's version, in quotes.", "schema": {"type": "string"}}}
    if operation.stores and answer is Change:
        response["x-minimal"] = schemas.of(MinimalChange)
    if answer is Forecast:
        response["x-progress"] = schemas.of(ForecastProgress)
    return response | ({"links": links} if (links := _links(answer)) else {})


def _links(answer: Any) -> dict[str, Any]:
    """Where the ids in an answer can be used."""
    made = {"id": "$request.path.id"}
    given = {
        CreatedParty: {"id": "$response.body#/party/id", "member": "$response.body#/party/members/0/id"},
        CreatedToken: made | {"token": "$response.body#/id"},
        CreatedWebhook: made | {"webhook": "$response.body#/id"},
    }.get(answer, {})
    links = {}
    for operation in OPERATIONS:
        names = re.findall(r"\{(\w+)\}", operation.path)
        if operation.on_party and set(names) <= set(given) and (answer is CreatedParty or len(names) > 1):
            links[operation.id] = {"operationId": operation.id, "parameters": {name: given[name] for name in names}}
    return links


def _statuses(operation: Operation) -> list[int]:
    statuses = {*operation.refusals}
    for applies, those in (
        (operation.counted, (429,)),
        (operation.query or operation.stores, (400,)),
        (operation.body, (400, 409, 413, 503)),
        (operation.needs != "nothing", (401, 409, 503)),
        (operation.on_party or operation.needs in ("member", "gm", "admin"), (403,)),
        ("{" in operation.path, (404,)),
        (operation.stores, (422,)),
        (operation.stores and operation.on_party, (412,)),
    ):
        statuses.update(those if applies else ())
    return sorted(statuses)


def _refusals() -> dict[str, Any]:
    used = {status for operation in OPERATIONS for status in _statuses(operation)}
    responses: dict[str, Any] = {}
    for status in sorted(used):
        kinds = [kind for kind in problems.KINDS.values() if kind.status == status]
        media = {"schema": ref("Problem"), "example": kinds[0].problem("What was wrong, and how to mend it.")}
        description = " ".join(f"`urn:waterskin:{kind.name}`: {kind.title}." for kind in kinds)
        response: dict[str, Any] = {"description": description, "content": {problems.MEDIA_TYPE: media}}
        if status in (429, 503):
            wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
            response["headers"] = {"Retry-After": wait}
        responses[f"Refused{status}"] = response
    return responses


def as_file() -> bytes:
    return msgspec.json.format(msgspec.json.encode(document()), indent=1) + b"\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(as_file())
