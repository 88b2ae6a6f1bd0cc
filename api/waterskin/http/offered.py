"""The actions that one token may take on one party, as JSON Schemas."""

from typing import Any

from msgspec import Struct

from waterskin.http import catalogue
from waterskin.http.catalogue import Actions, JsonSchema
from waterskin.party.permissions import Actor
from waterskin.rules.seam.action import MemberRight
from waterskin.service.parties.parties import Offer


class OfferedActions(Struct):
    """JSON Schemas, each whole in itself. Any of them may also be sent together, in a `batch`."""

    actions: Actions


def offered(offer: Offer) -> OfferedActions:
    (kind,) = (each for each in catalogue.supplies() if each.id == offer.supplies)
    schemas = catalogue.ruleset(offer.ruleset).schemas.actions | kind.schemas.actions
    for rule in catalogue.party_rules():
        schemas |= rule.schemas.actions
    if offer.actor is None:
        return OfferedActions({name: schemas[name] for name in offer.types})
    return OfferedActions({name: _for_member(schemas[name], each, offer.actor) for name, each in offer.rights.items()})


def _for_member(schema: JsonSchema, right: MemberRight, actor: Actor) -> JsonSchema:
    """Only the fields that a member's token may give, with only themselves to name."""
    narrowed = _keeping(schema, ("type", *right.fields))
    own: dict[str, Any] = {"member": {"enum": [actor.member]}, "members": {"const": [actor.member]}}
    narrowed["properties"] |= {field: own[field] for field in own if field in narrowed["properties"]}
    if right.conditions:
        narrowed["required"] = schema["required"] if actor.leads else [*schema["required"], "member"]
        narrowed["$defs"] = {"ConditionChanges": _keeping(schema["$defs"]["ConditionChanges"], right.conditions)}
    if right.route:
        (whole,) = (rule.schemas.setup for rule in catalogue.party_rules() if rule.id == "route")
        fields = {name: whole["properties"][name] for name in right.route}
        narrowed["properties"]["route"] = {"type": "object", "properties": fields, "additionalProperties": False}
        narrowed.pop("$defs", None)
    return narrowed


def _keeping(schema: JsonSchema, fields: tuple[str, ...]) -> JsonSchema:
    kept = {keyword: value for keyword, value in schema.items() if keyword != "examples"}
    return kept | {"properties": {name: each for name, each in schema["properties"].items() if name in fields}}
