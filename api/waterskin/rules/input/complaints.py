"""msgspec's complaints, in words for whoever typed the value."""

import re

import msgspec

from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid

_COMPLAINT = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.*)`")
_WRONG_KIND = re.compile(r"Expected `([a-z| ]+)`, got `([a-z]+)`")
_BOUND = re.compile(r"Expected `(\w+)`( of length)? (<=|>=|<|>) (\S+)")
_MULTIPLE = re.compile(r"Expected `\w+` that's a multiple of (\S+)")
_LONGEST_REASON = 1000  # A complaint may quote what was sent.

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object with fields",
    "null": "null",
}
_NUMBER_BOUNDS = {"<=": "{} or less", ">=": "{} or more", "<": "less than {}", ">": "more than {}"}


def within(at: str, field: str) -> str:
    return f"{at}.{field}" if at and field and not field.startswith("[") else at + field


def invalid(error: msgspec.ValidationError, at: str) -> Invalid:
    """`at` is where the value that was being read stood in the request."""
    complaint = _COMPLAINT.fullmatch(str(error))
    assert complaint is not None
    reason, field = complaint[1][:_LONGEST_REASON], within(at, complaint[2] or "")
    if missing := _MISSING.fullmatch(reason):
        return Invalid("this field is required.", within(field, missing[1]))
    return Invalid(f"{_reworded(reason)}.", field)


def _reworded(reason: str) -> str:
    if "matching regex" in reason:
        return "use only letters, digits, '-', '_' and '.', starting with a letter or digit"
    if wrong := _WRONG_KIND.fullmatch(reason):
        wanted = listed([_KINDS.get(kind, kind) for kind in wrong[1].split(" | ") if kind != "null"], "or")
        return f"give {wanted}" + ("" if wrong[2] == "float" else f", not {_KINDS.get(wrong[2], wrong[2])}")
    if bound := _BOUND.fullmatch(reason):
        kind, of_length, sign, limit = bound.groups()
        figure = f"{float(limit):,.10g}" if "." in limit or "e" in limit else f"{int(limit):,}"
        if not of_length:
            return f"give {_NUMBER_BOUNDS[sign].format(figure)}"
        if (sign, limit) == (">=", "1"):
            return "this can't be empty"
        return f"give at {'most' if sign == '<=' else 'least'} {figure} {'characters' if kind == 'str' else 'entries'}"
    if multiple := _MULTIPLE.fullmatch(reason):
        return f"give a multiple of {float(multiple[1]):g}"
    if reason == "Number out of range":
        return "that number is too large"
    return f"{reason[0].lower()}{reason[1:].rstrip('.')}"
