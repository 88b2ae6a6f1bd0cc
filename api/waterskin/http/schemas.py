"""JSON Schemas of everything that is sent and answered, with each ruleset's own shapes filled in.

They come from msgspec rather than litestar, whose schemas drop tags, docstrings, constraints and closed objects.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, Literal, TypeAlias, get_args, get_origin

import msgspec
from msgspec import Struct

from waterskin.party.building import NewParty
from waterskin.party.engine import ALL_ACTIONS, Batch
from waterskin.party.joining import NewMember
from waterskin.party.regrouping import FAIR_SHARE
from waterskin.rules.input.fields import Input
from waterskin.rules.input.reading import read
from waterskin.rules.refusal import Invalid
from waterskin.rules.registry import DEFAULT_SUPPLIES, PARTY_RULES, RULESETS, SUPPLIES
from waterskin.rules.seam.ruleset import Ruleset

Schema: TypeAlias = dict[str, Any]

PREFIX = "#/components/schemas/"


def ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


_NAMED_VARIANTS: dict[str, Schema] = {
    "action": ref("Action"),
    "action-or-null": _or_null(ref("Action")),
    "step": {"anyOf": [ref("Action"), ref("Batch")]},
    "party": ref(NewParty.__name__),
    "ruleset": {"enum": list(RULESETS)},
}


def _choices() -> dict[str, list[Any]]:
    """The shapes that may fill each slot."""
    rulesets, kinds = RULESETS.values(), SUPPLIES.values()
    return {
        "stats": [ruleset.stats_type for ruleset in rulesets],
        "options": [ruleset.options_type for ruleset in rulesets],
        "status": [ruleset.status_type for ruleset in rulesets],
        "effects": [ruleset.effects_type for ruleset in rulesets],
        "supplies-setup": [kind.setup_type for kind in kinds],
        "supplies": [kind.view_type for kind in kinds],
        "supplies-share": [kind.share_type for kind in kinds],
        "action": ALL_ACTIONS,
        **{name: [rule.setup_type] for name, rule in PARTY_RULES.items() if isinstance(rule.setup_type, type)},
    }


class Schemas:
    """The named schemas of some shapes, and of all that those refer to."""

    def __init__(self, shapes: Iterable[Any]) -> None:
        self._choices = _choices()
        shapes = [*shapes, NewParty, Batch, *(shape for choices in self._choices.values() for shape in choices)]
        own, self._named = msgspec.json.schema_components(shapes, ref_template=PREFIX + "{name}")
        self._own = dict(zip(shapes, own, strict=True))
        self._structs: dict[str, type[Struct]] = {}
        self._add_what_msgspec_leaves_out(shapes)
        self._named[NewParty.__name__] = {
            "description": NewParty.__doc__,
            "anyOf": [self._new_party(ruleset) for ruleset in RULESETS.values()],
        }
        self._named["Action"] = {"description": "One change to a party.", **self._fill("action")}
        for node in list(_nodes(self._named)):
            if variant := node.pop("x-varies", None):
                node.update(deepcopy(_NAMED_VARIANTS[variant]) if variant in _NAMED_VARIANTS else self._fill(variant))

    def _add_what_msgspec_leaves_out(self, shapes: list[Any]) -> None:
        orders: dict[frozenset[Any], list[Any]] = {}
        for shape in _shapes_within(shapes, set()):
            if get_origin(shape) is Literal:
                orders[frozenset(get_args(shape))] = list(get_args(shape))
            elif self._structs.setdefault(shape.__name__, shape) is not shape:
                raise TypeError(f"Two Structs are called {shape.__name__}; a schema's name must be its own.")
        # Forms should offer calm, breeze, windy, and not the alphabet's order.
        for node in _nodes(self._named):
            if isinstance(node.get("enum"), list):
                node["enum"] = orders.get(frozenset(node["enum"]), node["enum"])
        for name, shape in self._structs.items():
            if issubclass(shape, Input):
                self._named[name] |= deepcopy(shape.schema_rules)
                if "example" in vars(shape):
                    self._named[name]["examples"] = [example_of(shape)]
        self._named[DEFAULT_SUPPLIES.setup_type.__name__]["required"].remove("kind")

    def _new_party(self, ruleset: type[Ruleset]) -> Schema:
        """A party names its ruleset, so its schema can say exactly which stats and options go with it."""
        member, party = deepcopy(self._named[NewMember.__name__]), deepcopy(self._named[NewParty.__name__])
        member["properties"]["stats"] = ref(ruleset.stats_type.__name__)
        try:
            read({}, ruleset.stats_type)
        except Invalid:
            # A `kind` fills in whatever stats are left out.
            whole = {"required": ["stats"], "properties": {"stats": member["properties"]["stats"]}}
            member["properties"]["stats"] = {"type": "object"}
            member["anyOf"] = [whole, {"required": ["kind"], "properties": {"kind": {"type": "string"}}}]
        party["properties"] |= {
            "ruleset": {"enum": [ruleset.info.id]},
            "options": ref(ruleset.options_type.__name__),
        }
        party["properties"]["members"]["items"] = self._name(f"{ruleset.__name__}NewMember", member)
        return self._name(f"{ruleset.__name__}NewParty", party)

    def _name(self, name: str, schema: Schema) -> Schema:
        schema.pop("examples", None)
        self._named[name] = schema | {"title": name}
        return ref(name)

    def _fill(self, variant: str) -> Schema:
        names = dict.fromkeys(
            shape.__name__ for shape in self._choices[variant.removesuffix("-patch").removesuffix("-view")]
        )
        ways = [self._patch(name) if variant.endswith("-patch") else ref(name) for name in names]
        if variant == "supplies-share":
            ways.append({"enum": [FAIR_SHARE], "description": "Their share of the common packs, by their needs."})
        can_be_off = variant.removesuffix("-patch") in PARTY_RULES
        return {"anyOf": [*ways, {"type": "null"}] if can_be_off else ways}

    def _patch(self, name: str) -> Schema:
        """The same fields, each optional, and null for its default."""
        fields = {key: _or_null(self._within_patch(each)) for key, each in self._named[name]["properties"].items()}
        description = f"Some of the fields of {name}. Null puts one back to its default."
        patch = {"description": description, "type": "object", "properties": fields, "additionalProperties": False}
        return self._name(f"{name}Patch", patch)

    def _within_patch(self, schema: Schema) -> Schema:
        """Objects are merged at every depth, so null may stand for any field or entry that they can do without."""
        schema = deepcopy(schema)
        if "anyOf" in schema:
            schema["anyOf"] = [self._within_patch(way) for way in schema["anyOf"]]
        if isinstance(entry := schema.get("additionalProperties"), dict):
            schema["additionalProperties"] = _or_null(self._within_patch(entry))
        name = schema.get("$ref", "").removeprefix(PREFIX)
        if name and "properties" in (whole := self._named[name]):
            fields = {key: self._within_patch(each) for key, each in whole["properties"].items()}
            for key, each in fields.items():
                if key not in whole["required"] and {"type": "null"} not in each.get("anyOf", ()):
                    fields[key] = _or_null(each)
            if fields != whole["properties"]:
                schema |= self._name(f"{name}Patch", deepcopy(whole) | {"properties": fields})
        return schema

    def of(self, shape: Any) -> Schema:
        schema: Schema = self._own[shape]
        return schema

    def fields_of(self, shape: type[Struct]) -> dict[str, Schema]:
        fields: dict[str, Schema] = self._named[shape.__name__]["properties"]
        return fields

    def needs_fields(self, shape: type[Struct]) -> bool:
        schema = self._named[shape.__name__]
        return any(schema.get(keyword) for keyword in ("required", "oneOf", "anyOf", "then"))

    def untagged(self, shape: type[Struct], name: str) -> Schema:
        """An action's schema for a route of its own, where `type` goes without saying."""
        schema = deepcopy(self._named[shape.__name__])
        schema["required"].remove("type")
        return self._name(name, schema)

    def used_by(self, schema: Any) -> dict[str, Schema]:
        """The named schemas that `schema` refers to, however indirectly, by name."""
        used: dict[str, Schema] = {}
        waiting = [schema]
        while waiting:
            for node in _nodes(waiting.pop()):
                name = str(node.get("$ref", "")).partition(PREFIX)[2]
                if name and name not in used:
                    waiting.append(used.setdefault(name, self._named[name]))
        return dict(sorted(used.items()))

    def standalone(self, shape: type[Struct]) -> Schema:
        """A schema that carries its own definitions and its hints for forms, as a form builder wants it."""
        schema = self._named[shape.__name__]
        whole: Schema = deepcopy(schema | {"$defs": self.used_by(schema)})
        for name, part in {shape.__name__: whole, **whole["$defs"]}.items():
            for base in reversed(self._structs[name].__mro__ if name in self._structs else ()):
                if "form" in vars(base):
                    vars(base)["form"].add_to(part)
        for node in _nodes(whole):
            if "$ref" in node:
                node["$ref"] = node["$ref"].replace(PREFIX, "#/$defs/")
        return whole


def example_of(shape: type[Input]) -> dict[str, Any]:
    config = shape.__struct_config__
    return {config.tag_field: config.tag, **shape.example} if config.tag_field else shape.example


def _nodes(schema: Any) -> Iterator[Schema]:
    if isinstance(schema, dict):
        yield schema
    for child in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _nodes(child)


def _shapes_within(shapes: Iterable[Any], seen: set[type]) -> Iterator[Any]:
    """Every Struct and Literal in these types."""
    for shape in shapes:
        if get_origin(shape) is Literal:
            yield shape
        elif not (isinstance(shape, type) and issubclass(shape, Struct)):
            yield from _shapes_within(get_args(shape), seen)
        elif shape not in seen:
            seen.add(shape)
            yield shape
            yield from _shapes_within((field.type for field in msgspec.structs.fields(shape)), seen)
