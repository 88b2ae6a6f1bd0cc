"""Respelling decoded JSON, as people really type it, in the way that a Struct spells its fields, words and numbers."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias

from msgspec import inspect

from waterskin.rules.input.complaints import within
from waterskin.rules.input.numbers import read_flag, read_number
from waterskin.rules.input.words import Vocabulary, hint
from waterskin.rules.refusal import Invalid

_Tidier: TypeAlias = Callable[[Any, str], Any]

# What character sheets and shopping lists call some fields. Each applies only to a Struct that has such a field.
OTHER_FIELD_NAMES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "endurance": "end",
    "hp": "max_hp",
    "hit_points": "max_hp",
    "armour": "armor",
    "qty": "quantity",
    "kilometres": "km",
    "kilometers": "km",
}


def tidy(data: Any, shape: Any, at: str = "") -> Any:
    """`data` with its field names and words spelt as `shape` spells them."""
    return _tidier_for(shape)(data, at)


def read_tag(data: Any, field: str, words: Vocabulary, at: str, default: str | None = None) -> tuple[str, Any]:
    """Which of several shapes `data` says that it has, and `data` with that spelt properly."""
    if not isinstance(data, dict):
        raise Invalid(f"give an object with a `{field}`.", at)
    key = next((key for key in data if key.strip().lower() == field), field)
    tag = words.pick(data.get(key, default), within(at, field))
    return tag, data | {key: tag}


@cache
def _tidier_for(shape: Any) -> _Tidier:
    return _tidier(inspect.type_info(shape), {}, {})


def _tidier(info: inspect.Type, aliases: dict[str, str], begun: dict[Any, _Tidier]) -> _Tidier:
    """`begun` holds the tidier of each Struct met so far, so that a Struct which holds itself is built only once."""
    match info:
        case inspect.Metadata(extra={"named": numbers}):
            return partial(_tidy_named_number, Vocabulary(numbers), numbers)
        case inspect.Metadata(extra={"number": kind}):
            return partial(_tidy_number, share=kind == "share", score=kind == "score")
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
        case inspect.FloatType(le=1):
            return partial(_tidy_number, share=True)
        case inspect.IntType() | inspect.FloatType():
            return _tidy_number
        case inspect.BoolType():
            return _tidy_flag
    return _untouched


def _struct_tidier(info: inspect.StructType, begun: dict[Any, _Tidier]) -> _Tidier:
    fields: dict[str, _Tidier] = {}
    begun[info.cls] = partial(_tidy_struct, fields, _other_names(info))
    fields |= {field.encode_name: _tidier(field.type, {}, begun) for field in info.fields}
    if info.tag_field:
        fields[info.tag_field] = _untouched
    return begun[info.cls]


def _other_names(info: inspect.StructType) -> dict[str, str]:
    """A field also goes by its label on the page."""
    forms = [vars(base)["form"] for base in info.cls.__mro__ if "form" in vars(base)]
    names = OTHER_FIELD_NAMES | {_field_name(label): name for form in forms for name, label in form.labels.items()}
    own = {field.encode_name for field in info.fields}
    return {other: name for other, name in names.items() if name in own and other not in own}


def _field_name(typed: str) -> str:
    """`Max HP`, `max-hp` and `maxHp` are all `max_hp`."""
    return re.sub(r"[ -]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", typed[:60].strip())).lower()


def _union_tidier(info: inspect.UnionType, aliases: dict[str, str], begun: dict[Any, _Tidier]) -> _Tidier:
    choices: list[_Tidier] = []
    tagged, tag_field = {}, ""
    bares = [choice.type if isinstance(choice, inspect.Metadata) else choice for choice in info.types]
    takes_text = any(isinstance(bare, inspect.StrType | inspect.LiteralType) for bare in bares)
    for choice, bare in zip(info.types, bares, strict=True):
        if takes_text and isinstance(bare, inspect.IntType | inspect.FloatType):
            choices.append(_trim)  # Text that isn't a number is for the other choice to read.
        elif isinstance(bare, inspect.StructType) and bare.tag_field:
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


def _trim(value: Any, at: str) -> Any:
    return value.strip().removeprefix("+") if isinstance(value, str) else value


def _tidy_number(value: Any, at: str, *, share: bool = False, score: bool = False) -> Any:
    # msgspec reads the text `null` as null.
    return read_number(value, at, share=share, score=score) if isinstance(value, str) and not _is_null(value) else value


def _is_null(text: str) -> bool:
    return text.lower() == "null"


def _tidy_named_number(names: Vocabulary, numbers: dict[str, int], value: Any, at: str) -> Any:
    if isinstance(value, str) and (names.find(value) or not any(map(str.isdigit, value))):
        return numbers[names.pick(value, at)]
    return _tidy_number(value, at)


def _tidy_flag(value: Any, at: str) -> Any:
    if type(value) is int:
        raise Invalid("give true or false.", at)
    return read_flag(value, at) if isinstance(value, str) and not _is_null(value) else value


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


def _tidy_struct(fields: dict[str, _Tidier], other_names: dict[str, str], value: Any, at: str) -> Any:
    if not isinstance(value, dict):
        return value
    tidied = {}
    for key, each in value.items():
        name = key if key in fields else key.strip().lower()
        if name not in fields:
            name = _field_name(key)
            name = other_names.get(name, name)
        if name not in fields:
            raise Invalid(f"there is no such field. {hint(name, fields)}", within(at, key[:60]))
        if name in tidied:
            raise Invalid("this field is given twice, in different spellings.", within(at, name))
        tidied[name] = fields[name](each, within(at, name))
    return tidied
