"""Turning decoded JSON, as people really type it, into Structs, or saying which field is wrong and why."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct, inspect

from waterskin.rules.input.words import Vocabulary, hint
from waterskin.rules.refusal import Invalid, NotAllowed

T = TypeVar("T")
S = TypeVar("S", bound=Struct)
_Tidier: TypeAlias = Callable[[Any, str], Any]

_COMPLAINT = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.*)`")
_LONGEST_REASON = 1000  # one may quote what was sent


def read(data: Any, shape: type[T], at: str = "") -> T:
    """`data` as a `shape`. `at` is where it stood in the request, for the error."""
    try:
        return msgspec.convert(tidy(data, shape, at), shape, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(error, at) from None


def tidy(data: Any, shape: Any, at: str = "") -> Any:
    """`data` with its field names and words spelt as `shape` spells them."""
    return _tidier_for(shape)(data, at)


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
    return read(_merged({}, patch), shape, at) if current is None else patched(current, patch, (), at)


def read_tag(data: Any, field: str, words: Vocabulary, at: str, default: str | None = None) -> tuple[str, Any]:
    """Which of several shapes `data` says that it has, and `data` with that spelt properly."""
    if not isinstance(data, dict):
        raise Invalid(f"expected an object with a `{field}`.", at)
    key = next((key for key in data if key.strip().lower() == field), field)
    tag = words.pick(data.get(key, default), within(at, field))
    return tag, data | {key: tag}


def within(at: str, field: str) -> str:
    return f"{at}.{field}" if at and field and not field.startswith("[") else at + field


def invalid(error: msgspec.ValidationError, at: str) -> Invalid:
    """msgspec's complaint, as one of ours."""
    complaint = _COMPLAINT.fullmatch(str(error))
    assert complaint is not None
    reason, field = complaint[1][:_LONGEST_REASON], within(at, complaint[2] or "")
    if missing := _MISSING.fullmatch(reason):
        return Invalid("this field is required.", within(field, missing[1]))
    if "matching regex" in reason:
        reason = "use only letters, digits, '-', '_' and '.', starting with a letter or digit"
    return Invalid(f"{reason[0].lower()}{reason[1:].rstrip('.')}.", field)


def _suits(data: Any, shape: Any, reader: Any) -> bool:
    try:
        reader(data, shape, "")
    except Invalid:
        return False
    return True


def _read_patch(patch: Any, shape: type[Struct], at: str) -> Any:
    if not isinstance(patch, dict):
        raise Invalid("expected an object with the fields to change.", at)
    changes = tidy(patch, shape, at)
    for field in msgspec.structs.fields(shape):
        if changes.get(field.encode_name) is not None:
            read(_merged({}, changes[field.encode_name]), field.type, within(at, field.encode_name))
    return changes


def _merged(current: Any, patch: Any) -> Any:
    if not (isinstance(current, dict) and isinstance(patch, dict)):
        return patch
    merged = current | {key: _merged(current.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}


@cache
def _tidier_for(shape: Any) -> _Tidier:
    return _tidier(inspect.type_info(shape), {}, {})


def _tidier(info: inspect.Type, aliases: dict[str, str], begun: dict[Any, _Tidier]) -> _Tidier:
    """`begun` holds the tidier of each Struct met so far, so that a Struct which holds itself is built only once."""
    match info:
        case inspect.Metadata(extra={"named": numbers}):
            return partial(_tidy_named_number, Vocabulary(numbers), numbers)
        case inspect.Metadata():
            return _tidier(info.type, (info.extra or {}).get("aliases", aliases), begun)
        case inspect.LiteralType() if all(isinstance(value, str) for value in info.values):
            return partial(_tidy_word, Vocabulary(map(str, info.values), aliases))
        case inspect.StructType():
            return begun.get(info.cls) or _struct_tidier(info, begun)
        case inspect.CollectionType():
            return partial(_tidy_list, _tidier(info.item_type, {}, begun), info.max_length)
        case inspect.DictType():
            return partial(_tidy_dict, _tidier(info.key_type, {}, begun), _tidier(info.value_type, {}, begun))
        case inspect.UnionType():
            return _union_tidier(info, aliases, begun)
        case inspect.IntType() | inspect.FloatType():
            return _tidy_number
        case inspect.BoolType():
            return _tidy_flag
    return _untouched


def _struct_tidier(info: inspect.StructType, begun: dict[Any, _Tidier]) -> _Tidier:
    fields: dict[str, _Tidier] = {}
    begun[info.cls] = partial(_tidy_struct, fields)
    fields |= {field.encode_name: _tidier(field.type, {}, begun) for field in info.fields}
    if info.tag_field:
        fields[info.tag_field] = _untouched
    return begun[info.cls]


def _union_tidier(info: inspect.UnionType, aliases: dict[str, str], begun: dict[Any, _Tidier]) -> _Tidier:
    choices, tagged, tag_field = [], {}, ""
    for choice in info.types:
        bare = choice.type if isinstance(choice, inspect.Metadata) else choice
        if isinstance(bare, inspect.StructType) and bare.tag_field:
            tagged[str(bare.tag)], tag_field = _tidier(choice, aliases, begun), bare.tag_field
        else:
            choices.append(_tidier(choice, aliases, begun))
    # A Struct that is alone in its union may leave its tag out.
    choices += [partial(_tidy_tagged, tag_field, Vocabulary(tagged), tagged)] if len(tagged) > 1 else tagged.values()
    return partial(_tidy_union, choices)


# Each tidier passes over what isn't its own kind of value: msgspec then says what it expected.


def _untouched(value: Any, at: str) -> Any:
    return value


def _tidy_word(vocabulary: Vocabulary, value: Any, at: str) -> Any:
    return vocabulary.pick(value, at) if isinstance(value, str) else value


def _tidy_number(value: Any, at: str) -> Any:
    return value.strip().removeprefix("+") if isinstance(value, str) else value


def _tidy_named_number(names: Vocabulary, numbers: dict[str, int], value: Any, at: str) -> Any:
    if isinstance(value, str) and not any(map(str.isdigit, value)):
        return numbers[names.pick(value, at)]
    return _tidy_number(value, at)


def _tidy_flag(value: Any, at: str) -> Any:
    if type(value) is int:
        raise Invalid("expected true or false.", at)
    return value


def _tidy_list(item: _Tidier, most: int | None, value: Any, at: str) -> Any:
    if not isinstance(value, list):
        return value
    if most is not None and len(value) > most:
        raise Invalid(f"this lists {len(value):,}, and the most is {most:,}.", at)
    return [item(each, f"{at}[{index}]") for index, each in enumerate(value)]


def _tidy_dict(key: _Tidier, item: _Tidier, value: Any, at: str) -> Any:
    if not isinstance(value, dict):
        return value
    tidied = {}
    for typed, each in value.items():
        if (name := key(typed, at)) in tidied:
            raise Invalid("one of these is given twice, in different spellings.", at)
        tidied[name] = item(each, within(at, typed[:60]))
    return tidied


def _tidy_union(choices: list[_Tidier], value: Any, at: str) -> Any:
    for choice in choices:
        value = choice(value, at)
    return value


def _tidy_tagged(field: str, tags: Vocabulary, by_tag: dict[str, _Tidier], value: Any, at: str) -> Any:
    if not isinstance(value, dict):
        return value
    tag, value = read_tag(value, field, tags, at)
    return by_tag[tag](value, at)


def _tidy_struct(fields: dict[str, _Tidier], value: Any, at: str) -> Any:
    if not isinstance(value, dict):
        return value
    tidied = {}
    for key, each in value.items():
        name = key if key in fields else key.strip().lower().replace("-", "_").replace(" ", "_")
        if name not in fields:
            raise Invalid(f"there is no such field. {hint(name, fields)}", within(at, key[:60]))
        if name in tidied:
            raise Invalid("this field is given twice, in different spellings.", within(at, name))
        tidied[name] = fields[name](each, within(at, name))
    return tidied
