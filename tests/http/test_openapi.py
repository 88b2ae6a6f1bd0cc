"""The OpenAPI document is current, valid, and enough to call the API from."""

import re

import jsonschema_rs
import pytest
import schemathesis

from tests.support.contract import BY_ID, DOCUMENT, FILE, OPERATIONS, Furnished, example_party, fits, validator
from tests.support.server import ADMIN_KEY, ok
from waterskin.http import openapi
from waterskin.http.schemas import example_of
from waterskin.party.actions import COMMON_ACTIONS
from waterskin.party.engine import Batch
from waterskin.rules.registry import RULES_INFO, RULESETS, SUPPLIES

SCHEMAS = DOCUMENT["components"]["schemas"]
each_operation = pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)


def resolved(node):
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].removeprefix("#/components/").split("/")
    return DOCUMENT["components"][kind][name]


def check(value, schema):
    validator(schema).validate(value)


def examples_in(holder):
    named = [resolved(example)["value"] for example in holder.get("examples", {}).values()]
    return [holder["example"], *named] if "example" in holder else named


def test_the_file_is_not_stale():
    current = FILE.read_bytes() == openapi.as_file()
    assert current, "Run scripts/generate."


def test_the_server_hands_out_the_same_document(sqlite_server):
    same = ok(sqlite_server.anyone.get("/openapi.json")) == DOCUMENT
    assert same


def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["openapi"].startswith("3.1.")
    schemathesis.openapi.from_dict(DOCUMENT).validate()
    for schema in SCHEMAS.values():  # the check above takes any object for a schema
        jsonschema_rs.meta.validate(schema)


def test_operation_ids_are_unique_and_links_lead_to_them():
    ids = [operation.id for operation in OPERATIONS]
    assert len(set(ids)) == len(ids)
    responses = [response for operation in OPERATIONS for response in operation.entry["responses"].values()]
    linked = {link["operationId"] for response in responses for link in response.get("links", {}).values()}
    assert linked == {operation.id for operation in OPERATIONS if operation.on_party}


@each_operation
def test_an_operation_is_described_with_examples_that_fit(operation):
    entry = operation.entry
    assert entry["summary"]
    said, admits = re.fullmatch(r"(.*) ((?:Needs|A token is) [^.]+\.)", entry["description"]).groups()
    assert said.rstrip(".") != entry["summary"], "Its docstring needs a second paragraph."
    assert (admits == "Needs no token.") == (entry["security"] == [])
    assert all(parameter["description"] for parameter in entry["parameters"])
    holders = [parameter for parameter in entry["parameters"] if parameter.get("required")]
    for message in (entry.get("requestBody", {}), *map(resolved, entry["responses"].values())):
        holders += message.get("content", {}).values()
    assert holders
    for holder in holders:
        assert examples_in(holder)
        for example in examples_in(holder):
            check(example, holder["schema"])


def test_a_body_is_optional_only_where_an_empty_one_fits():
    bodies = {each.id: each.entry["requestBody"] for each in OPERATIONS if "requestBody" in each.entry}
    assert [id for id, body in bodies.items() if not (body["required"] or fits({}, BY_ID[id]))] == []


def test_the_examples_within_schemas_fit_them():
    examples = [(example, schema) for schema in SCHEMAS.values() for example in schema.get("examples", ())]
    assert len(examples) >= sum(len(info.actions) + len(info.calculators) for info in RULES_INFO)
    for example, schema in examples:
        check(example, schema)


@each_operation
def test_an_operations_example_succeeds_and_is_answered_as_documented(sqlite_server, sink, operation):
    response = Furnished(sqlite_server, sink).send(operation, ADMIN_KEY)
    assert response.is_success, response.text
    content = operation.entry["responses"][str(response.status_code)].get("content")
    if content is None:
        assert not response.content
        return
    media_type = response.headers["content-type"].partition(";")[0]
    assert media_type in content
    if media_type == "application/json":
        check(response.json(), content[media_type]["schema"])


FOR_THE_THIRSTY = ("resist-water", "treat")
ACTIONS = [
    *(("dragon107", "stock", action) for action in (*COMMON_ACTIONS, Batch)),
    *((id, "stock", action) for id, ruleset in RULESETS.items() for action in ruleset.info.actions),
    *(("none", id, action) for id, kind in SUPPLIES.items() for action in kind.info.actions),
]


@pytest.mark.parametrize(("ruleset", "kind", "action"), ACTIONS)
def test_an_actions_example_succeeds(sqlite_server, ruleset, kind, action):
    party = sqlite_server.party(example_party(ruleset, kind), seed=7)
    if action.action_type() in FOR_THE_THIRSTY:
        ok(party.gm.post("/actions", {"type": "set-conditions", "conditions": {"water_ration": 0}}))
        party.advance(3)
    if action.action_type() == "refill":
        party.act("edit-stock", id="skins", capacity=20)
    if action.action_type() == "cure":
        party.act("afflict", **action.example)
    check(ok(party.gm.post("/actions", example_of(action))), {"$ref": "#/components/schemas/Change"})


@pytest.mark.parametrize(
    ("ruleset", "action", "allowed"),
    [
        ("harn", {"type": "set-status", "member": "ayla", "status": {"frost": {"hand": None}}}, True),
        ("harn", {"type": "set-status", "member": "ayla", "status": {"frost": {"hnad": None}}}, False),
        ("none", {"type": "set-calendar", "calendar": {"start": {"day": None}}}, True),
        ("none", {"type": "set-calendar", "calendar": {"start": {"dya": None}}}, False),
        ("none", {"type": "set-calendar", "calendar": {"months": [{"name": "Thaw", "days": None}]}}, False),
        ("none", {"type": "set-weather", "weather": {"climate": {"preset": "desert", "wetter": None}}}, True),
        ("none", {"type": "set-route", "route": {"legs": [{}], "navigator": {"member": None}}}, False),
    ],
)
def test_the_document_allows_a_null_deep_in_a_patch_where_the_server_does(sqlite_server, ruleset, action, allowed):
    party = sqlite_server.party(example_party(ruleset, "stock"))
    assert party.gm.post("/actions", action).status_code == (200 if allowed else 400)
    assert fits(action, BY_ID["act"]) == allowed
