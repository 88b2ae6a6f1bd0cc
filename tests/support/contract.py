"""The OpenAPI document's operations, and parties on which each of their examples can succeed."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import httpx
import jsonschema_rs

from tests.support.server import ok
from waterskin.http.schemas import example_of
from waterskin.rules.input.numbers import FLAGS, read_number
from waterskin.rules.party_rules.atlas.shapes import AtlasSetup
from waterskin.rules.refusal import Invalid
from waterskin.rules.registry import RULESETS, SUPPLIES

FILE = Path(__file__).parents[2] / "openapi" / "openapi.json"
DOCUMENT = json.loads(FILE.read_bytes())


class Operation(NamedTuple):
    method: str
    path: str
    entry: dict

    @property
    def id(self):
        return self.entry["operationId"]

    @property
    def on_party(self):
        return self.path.startswith("/v1/parties/{id}")

    @property
    def example(self):
        return self.entry.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")


OPERATIONS = [
    Operation(method.upper(), path, entry)
    for path, methods in DOCUMENT["paths"].items()
    for method, entry in methods.items()
]
BY_ID = {operation.id: operation for operation in OPERATIONS}


def validator(schema):
    whole = schema | {"components": {"schemas": DOCUMENT["components"]["schemas"]}}
    return jsonschema_rs.validator_for(whole, validate_formats=True)


def _tidyings(value, field=""):
    """A copy for each text in it, with that text as the number, flag or lower-case word that it spells."""
    if isinstance(value, dict):
        yield from (value | {key: copy} for key, each in value.items() for copy in _tidyings(each, key))
    elif isinstance(value, list):
        yield from (
            [*value[:at], copy, *value[at + 1 :]] for at, each in enumerate(value) for copy in _tidyings(each, field)
        )
    elif isinstance(value, str):
        word = value.strip().lower()
        if word in FLAGS:
            yield FLAGS[word]
        with suppress(Invalid):
            yield read_number(value, field, share=True)
        if word == "null":
            yield None
        elif word != value:
            yield word


def _body_validator(operation):
    return validator(operation.entry["requestBody"]["content"]["application/json"]["schema"])


def fits(body, operation):
    return _body_validator(operation).is_valid(body)


def fits_once_tidied(body, operation):
    """Whether a body's only fault is one number sent as text, or one word in another case."""
    return any(map(_body_validator(operation).is_valid, _tidyings(body)))


def example_party(ruleset, kind):
    """A new party's body, with the members and lines that the examples name."""
    stats = RULESETS[ruleset].stats_type.example
    return {
        "name": "Salt Road",
        "ruleset": ruleset,
        "supplies": example_of(SUPPLIES[kind].setup_type),
        "members": [{"id": name.lower(), "name": name, "stats": stats} for name in ("Ayla", "Bren")],
    }


class Furnished:
    """A party with something to undo, a schedule, a spare token and a webhook, and another that could join it.

    The server posts to a webhook's URL, so `sink` is a receiver of the test's own, and takes the example's place.
    """

    def __init__(self, server, sink, **changes):
        self.server, self.sink = server, sink
        body = BY_ID["createParty"].example | {"atlas": AtlasSetup.example, "route": {"at": "Port"}} | changes
        self.party, self.other = server.party(body), server.party(body, members=[])
        gm = self.party.gm
        ok(gm.post("/actions", {"type": "feed", "water": 1}))
        ok(gm.put("/schedule", {"every_seconds": 86_400}))
        self.token = ok(gm.post("/tokens", {"role": "player"}))
        self.webhook = ok(gm.post("/webhooks", {"url": sink}))

    def example(self, operation):
        """Its address and body, with ids that exist in place of the document's made-up ones."""
        values = {each["name"]: each["example"] for each in operation.entry["parameters"] if each["in"] == "path"}
        if operation.on_party:
            values |= {"id": self.party.id, "token": self.token["id"], "webhook": self.webhook["id"]}
        own = {
            "createWebhook": {"url": self.sink},
            "mergeParty": {"party": self.other.id, "token": self.other.tokens["gm"]},
        }
        own["checkMerge"] = own["previewMerge"] = own["mergeParty"]
        body = operation.example | own[operation.id] if operation.id in own else operation.example
        needed = [each for each in operation.entry["parameters"] if each["in"] == "query" and each.get("required")]
        query = urlencode({each["name"]: each["example"] for each in needed})
        return re.sub(r"\{(\w+)\}", lambda name: values[name[1]], operation.path) + (query and f"?{query}"), body

    def send(self, operation, token, content=None):
        """The answer to its example, or to other `content`. A stream is left as soon as it has opened."""
        path, body = self.example(operation)
        headers = {"authorization": f"Bearer {token}"} if token else {}
        sent = {"json": body} if content is None else {"content": content}
        with self.server.anyone.stream(operation.method, path, headers=headers, **sent) as response:
            if response.headers.get("content-type", "").startswith("text/event-stream"):
                return httpx.Response(response.status_code, headers=response.headers)
            response.read()
            return response
