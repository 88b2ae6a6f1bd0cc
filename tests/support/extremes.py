"""Bodies that fit a shape's JSON Schema, with their numbers at the ends of their ranges."""

from functools import cache

import jsonschema_rs
import msgspec

from waterskin.rules.input.fields import Input

MEMBERS = ["a", "b", "c"]  # and the ids of stock lines
NAMED = {
    "item": [None, "ration", "water", "snow", "salt-water", "ale", "brandy", "butter", "beef"],
    "unit": [None, None, "pint", "pound", "dram", "cubic-foot"],
}


def _inputs(shape=Input):
    for each in shape.__subclasses__():
        yield each
        yield from _inputs(each)


@cache
def _schema_and_validator(shape):
    schema = msgspec.json.schema(shape)
    for each in _inputs():
        if each.__name__ in schema["$defs"]:
            schema["$defs"][each.__name__] |= each.schema_rules
    return schema, jsonschema_rs.validator_for(schema)


def extreme_body(shape, random):
    schema, validator = _schema_and_validator(shape)
    for _ in range(1000):
        if validator.is_valid(body := _value(schema, schema["$defs"], random)):
            return body
    raise AssertionError(f"no body was found that fits {shape.__name__}")


def _value(schema, named, random):
    if "$ref" in schema:
        return _value(named[schema["$ref"].rpartition("/")[2]], named, random)
    if schema.get("x-ref") in NAMED:
        return random.choice(NAMED[schema["x-ref"]])
    if "enum" in schema:
        return random.choice(schema["enum"])
    match schema.get("type"):
        case "object" if "propertyNames" in schema:
            keys = [_value(schema["propertyNames"], named, random) for _ in range(random.choice([0, 1, 30]))]
            return {key: _value(schema["additionalProperties"], named, random) for key in keys}
        case "object":
            fields, required, odds = schema.get("properties", {}), schema.get("required", []), random.random()
            chosen = [name for name in fields if name in required or random.random() < odds]
            return {name: _value(fields[name], named, random) for name in chosen}
        case "array":
            least = schema.get("minItems", 0)
            length = random.choice([least, least + 1, least + 3, min(schema["maxItems"], 30)])
            return [_value(schema["items"], named, random) for _ in range(length)]
        case "integer" | "number":
            step = 1 if schema["type"] == "integer" else 1e-9
            least = schema["minimum"] if "minimum" in schema else schema["exclusiveMinimum"] + step
            most = schema["maximum"]
            return random.choice([least, least, least + step, min(least + 2, most), most - step, most, most])
        case "string":
            return random.choice(MEMBERS)
        case "boolean":
            return random.random() < 0.5
    return _value(random.choice(schema["anyOf"]), named, random) if "anyOf" in schema else None
