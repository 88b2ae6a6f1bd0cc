"""Turning decoded JSON, as people really type it, into Structs, or saying which field is wrong and why."""

import re
from collections.abc import Iterable
from copy import deepcopy
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from waterskin.rules.input.complaints import invalid, within
from waterskin.rules.input.tidying import read_tag, tidy
from waterskin.rules.refusal import Invalid, NotAllowed

__all__ = ["invalid", "merged_or_new", "patched", "read", "read_own", "read_tag", "tidy", "within"]

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

_MOST_KEYS_TRIED = 50


def read(data: Any, shape: type[T], at: str = "") -> T:
    """`data` as a `shape`. `at` is where it stood in the request, for the error."""
    tidied = tidy(data, shape, at)
    try:
        return msgspec.convert(tidied, shape, strict=False)
    except msgspec.ValidationError as error:
        fault = invalid(error, "")
        raise Invalid(fault.reason, within(at, _with_keys_named(fault.field, tidied, shape))) from None


def _with_keys_named(place: str, tidied: Any, shape: Any) -> str:
    """msgspec writes `[...]` for a key of a map. The key is found by trying the map with one entry at a time."""
    data, found = deepcopy(tidied) if "[...]" in place else None, ""
    part: Any = data
    for step in re.findall(r"\[[^]]*\]|[^.[]+", place) if data else ():
        if step != "[...]":
            found = within(found, step)
            part = part[int(step[1:-1])] if step.startswith("[") else part.get(step)
            continue
        for key, value in list(islice(part.items(), _MOST_KEYS_TRIED)):
            part.clear()
            part[key] = value
            if _place_of_fault(data, shape) == place:
                found, part = within(found, key[:60]), value
                break
        else:
            return place
    return found or place


def _place_of_fault(data: Any, shape: Any) -> str | None:
    try:
        msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        return invalid(error, "").field
    return None


def read_own(data: Any, own: type[T], others: Iterable[Any], at: str = "", reader: Any = read) -> T:
    """Reads what depends on the party's rules. What would suit other rules is well formed, only not allowed here."""
    try:
        result: T = reader(data, own, at)
    except Invalid as error:
        if any(_suits(data, other, reader) for other in others):
            raise NotAllowed(f"That doesn't suit this party's rules. {error}") from None
        raise
    return result


def patched(current: S, patch: Any, others: Iterable[Any], at: str) -> S:
    """`current` with the fields of `patch` merged in. A null puts a field back to its default."""
    shape = type(current)
    changes = read_own(patch, shape, others, at, reader=_read_patch)
    try:
        return read(_merged(msgspec.to_builtins(current), changes), shape, at)
    except Invalid as error:
        raise NotAllowed(f"That doesn't go with what is already there. {error}") from None


def merged_or_new(current: S | None, patch: Any, shape: type[S], at: str) -> S:
    """What a `set-` action makes of some settings: `patch` merged into them, or the whole of them if there are none."""
    if current is not None:
        return patched(current, patch, (), at)
    given = tidy(patch, shape, at)  # This comes first, since merging drops a null even if its field is misspelt.
    try:
        return read(_merged({}, given), shape, at)
    except Invalid as error:
        for name in (field.encode_name for field in msgspec.structs.fields(shape) if field.required):
            # The same request would suit a party that had these settings, so it is well formed.
            if error.field == within(at, name) and given.get(name) is None:
                raise NotAllowed(f"`{error.field}`: the party has no {at} yet, so this must be given.") from None
        raise


def _suits(data: Any, shape: Any, reader: Any) -> bool:
    try:
        reader(data, shape, "")
    except Invalid:
        return False
    return True


def _read_patch(patch: Any, shape: type[Struct], at: str) -> Any:
    if not isinstance(patch, dict):
        raise Invalid("give an object with the fields to change.", at)
    changes = tidy(patch, shape, at)
    for field in msgspec.structs.fields(shape):
        if changes.get(field.encode_name) is not None:
            read(_merged({}, changes[field.encode_name]), field.type, within(at, field.encode_name))
    return changes


def _merged(current: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    current = current if isinstance(current, dict) else {}
    merged = current | {key: _merged(current.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
