"""JSON Schemas, cut down to what an assistant needs to read."""

import json
from typing import Any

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


def explained(schema: dict[str, Any]) -> str:
    """One of the server's schemas as an indented list of fields, with its example."""
    lines = [*filter(None, [schema.get("description")]), *_Explaining(schema.get("$defs", {})).fields(schema, "")]
    return "\n".join([*lines, *(f"Example: {json.dumps(each)}" for each in schema.get("examples", ()))])


class _Explaining:
    """Spells out each kind of object once, where it first appears."""

    def __init__(self, definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._seen: set[str] = set()

    def fields(self, schema: dict[str, Any], indent: str) -> list[str]:
        lines = []
        for name, field in schema.get("properties", {}).items():
            if any(way.get("x-ignored") for way in (field, *field.get("anyOf", ()))) or (name == "type" and not indent):
                continue
            inner: list[str] = []
            notes = [self._kind(field, inner, f"{indent}  ")]
            notes += ["required"] if name in schema.get("required", ()) else []
            notes += [f"default {json.dumps(field['default'])}"] if field.get("default") not in (None, [], {}) else []
            lines += [f"{indent}- {name} ({'; '.join(notes)}) {self._description(field)}".rstrip(), *inner]
        return lines

    def _description(self, field: dict[str, Any]) -> str:
        return str(field.get("description") or next(filter(None, map(self._description, field.get("anyOf", ()))), ""))

    def _kind(self, field: dict[str, Any], inner: list[str], indent: str) -> str:
        """What a field holds. The fields of any object in it are added to `inner`."""
        if "$ref" in field:
            name = field["$ref"].rpartition("/")[2]
            if name == "Action":
                return "an action, as take_action takes it"
            if name in self._seen:
                return "object, as above"
            self._seen.add(name)
            return self._kind(self._definitions[name], inner, indent)
        if "properties" in field:
            inner += self.fields(field, indent)
            return "object"
        if ways := field.get("anyOf") or field.get("oneOf"):
            return " or ".join(dict.fromkeys(self._kind(way, inner, indent) for way in ways if way != _NULL))
        if "const" in field:
            return json.dumps(field["const"])
        if 0 < len(field.get("enum", ())) <= _MOST_CHOICES:
            return " | ".join(map(str, field["enum"]))
        if field.get("type") == "array":
            return f"list of {self._kind(field.get('items', {}), inner, indent)}"
        kind = str(field.get("type", "text" if "enum" in field else "anything"))
        return _PLAIN.get(kind, kind)
