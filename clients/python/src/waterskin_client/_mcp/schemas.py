"""JSON Schemas, cut down to what an assistant needs to read."""

import json
from typing import Any

from .answers import Line, public

_NULL = {"type": "null"}
_PLAIN = {"integer": "whole number", "boolean": "true or false", "string": "text"}
_MOST_CHOICES = 40


def compact(schema: dict[str, Any]) -> dict[str, Any]:
    """A tool's own schema, without titles, and with no null offered where a field can simply be left out."""
    properties = {}
    for name, field in schema["properties"].items():
        ways = [way for way in field.get("anyOf", [{}]) if way != _NULL]
        whole = ways[0] | {key: value for key, value in field.items() if key != "anyOf"}
        properties[name] = {key: value for key, value in whole.items() if key != "title" and value is not None}
    return {key: value for key, value in schema.items() if key != "title"} | {"properties": properties}


def explained(schema: dict[str, Any]) -> list[Line]:
    """One of the server's schemas as a nested list of fields, with its example."""
    about = public(filter(None, [schema.get("description")]))
    examples = public(f"Example: {json.dumps(each)}" for each in schema.get("examples", ()))
    return [*about, *_Explaining(schema.get("$defs", {})).fields(schema, 0), *examples]


class _Explaining:
    """Spells out each kind of object once, where it first appears."""

    def __init__(self, definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._seen: set[str] = set()

    def fields(self, schema: dict[str, Any], depth: int) -> list[Line]:
        lines = []
        for name, field in schema.get("properties", {}).items():
            if any(way.get("x-ignored") for way in (field, *field.get("anyOf", ()))) or (name == "type" and not depth):
                continue
            inner: list[Line] = []
            notes = [self._kind(field, inner, depth + 1)]
            notes += ["required"] if name in schema.get("required", ()) else []
            notes += [f"default {json.dumps(field['default'])}"] if field.get("default") not in (None, [], {}) else []
            lines += [
                Line(f"{name} ({'; '.join(notes)}) {self._description(field)}", secret=False, depth=depth),
                *inner,
            ]
        return lines

    def _description(self, field: dict[str, Any]) -> str:
        return str(field.get("description") or next(filter(None, map(self._description, field.get("anyOf", ()))), ""))

    def _kind(self, field: dict[str, Any], inner: list[Line], depth: int) -> str:
        """What a field holds. The fields of any object in it are added to `inner`."""
        if "$ref" in field:
            name = field["$ref"].rpartition("/")[2]
            if name == "Action":
                return "an action, as take_action takes it"
            if name in self._seen:
                return "object, as above"
            self._seen.add(name)
            return self._kind(self._definitions[name], inner, depth)
        if "properties" in field:
            inner += self.fields(field, depth)
            return "object"
        if ways := field.get("anyOf") or field.get("oneOf"):
            return " or ".join(dict.fromkeys(self._kind(way, inner, depth) for way in ways if way != _NULL))
        if "const" in field:
            return json.dumps(field["const"])
        if 0 < len(field.get("enum", ())) <= _MOST_CHOICES:
            return " | ".join(map(str, field["enum"]))
        if field.get("type") == "array":
            return f"list of {self._kind(field.get('items', {}), inner, depth)}"
        kind = str(field.get("type", "text" if "enum" in field else "anything"))
        return _PLAIN.get(kind, kind)
