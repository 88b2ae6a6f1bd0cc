"""A request's body as JSON, however it was saved, or a refusal that says why it can't be read."""

import json
from itertools import chain
from typing import Any

import msgspec
from msgspec import Raw

from waterskin.rules.input.reading import invalid
from waterskin.rules.refusal import Invalid

_MOST_DEPTH = 32
_TOO_DEEP = f"The body is nested more than {_MOST_DEPTH} deep."
_NOT_TEXT = "The body isn't Unicode text. Save or send it as UTF-8."


def decode(body: bytes) -> Any:
    text = as_utf8(body)
    value = parse(text, Any)
    # Pickle and our own readers walk a value by recursion, so deep nesting would overflow the stack.
    if text.count(b"[") + text.count(b"{") > _MOST_DEPTH and _is_too_deep(value):
        raise Invalid(_TOO_DEEP)
    return value


def as_utf8(body: bytes) -> bytes:
    """Windows editors and shells save JSON with a byte-order mark, or as UTF-16."""
    encoding = json.detect_encoding(body)
    try:
        return (body if encoding == "utf-8" else body.decode(encoding).encode()) or b"{}"
    except UnicodeError:
        raise Invalid(_NOT_TEXT) from None


def parse(text: bytes | Raw, shape: Any, at: str = "") -> Any:
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except UnicodeError:
        raise Invalid(_NOT_TEXT) from None
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise invalid(error, at) from None
    except msgspec.DecodeError as error:
        raise Invalid(f"The body isn't JSON that can be read. {error}.") from None


def _is_too_deep(value: Any) -> bool:
    level = [value] if type(value) in (dict, list) else []
    for _ in range(_MOST_DEPTH):
        inside = chain.from_iterable(each.values() if type(each) is dict else each for each in level)
        level = [each for each in inside if type(each) in (dict, list)]
    return bool(level)
