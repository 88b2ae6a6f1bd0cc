"""A Struct's fields, each with its type, range, default and meaning in words."""

from collections.abc import Callable, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT, UNSET, Meta, Struct, UnsetType, structs

from scripts.reference.markdown import code, table
from waterskin.rules.input.form import Form

Link = Callable[[type[Struct]], str]

_PLAIN = {bool: "true or false", int: "whole number", float: "number", str: "text", NoneType: "null", Any: "anything"}
_VARIANTS = {"action": "action", "action-or-null": "action or null", "step": "action", "ruleset": "a ruleset's id"}


def fields_table(shape: type[Struct], link: Link) -> str:
    """`link` gives the Markdown that stands for a Struct within this one."""
    sent = shape.__struct_config__.forbid_unknown_fields
    rows, ignored = [], []
    for field in structs.fields(shape):
        if _mark(field.type, "x-ignored"):
            ignored.append(code(field.encode_name))
        else:
            default = [_default(field)] if sent else []
            rows.append((code(field.encode_name), type_in_words(field.type, link), *default, _meaning(shape, field)))
    headings = ("Field", "Type", *(["Default"] if sent else []), "Meaning")
    parts = [table(headings, rows) if rows else "It has no fields."]
    if ignored:
        parts.append(f"These are ignored, so that what was read can be sent back: {', '.join(ignored)}.")
    return "\n\n".join(parts)


def type_in_words(shape: Any, link: Link) -> str:
    origin, args = get_origin(shape), get_args(shape)
    if origin is Annotated:
        if variant := _mark(shape, "x-varies"):
            return _VARIANTS.get(variant, "some fields of an object" if variant.endswith("-patch") else "object")
        limits = ", ".join(limit for meta in args[1:] for limit in _limits(meta))
        words = type_in_words(args[0], link)
        if not limits:
            return words
        return words.replace("list", f"list ({limits})", 1) if words.startswith("list") else f"{words} ({limits})"
    if origin in (Union, UnionType):
        ways = [type_in_words(way, link) for way in args if way is not UnsetType]
        # Whatever followed a list would be read as a kind of entry.
        return " or ".join(sorted(ways, key=lambda words: words.startswith("list")))
    if origin is Literal:
        return ", ".join(map(code, args))
    if origin is dict:
        keys, values = (type_in_words(each, link) for each in args)
        return "object" if args[1] is Any else f"object of {values}, by {keys}"
    if origin is tuple and ... not in args:
        return f"list: {'; '.join(type_in_words(each, link) for each in args)}"
    if origin in (list, tuple, set, frozenset):
        return f"list, each {type_in_words(args[0], link)}"
    return _PLAIN.get(shape) or link(shape)


def _metas(shape: Any) -> Iterator[Meta]:
    """Those of the field itself, from the outermost, and not those of the entries within it."""
    origin, args = get_origin(shape), get_args(shape)
    if origin is Annotated:
        yield from reversed(args[1:])
        yield from _metas(args[0])
    elif origin in (Union, UnionType):
        for way in args:
            yield from _metas(way)


def _mark(shape: Any, keyword: str) -> Any:
    return next(filter(None, ((meta.extra_json_schema or {}).get(keyword) for meta in _metas(shape))), None)


def _limits(meta: Meta) -> Iterator[str]:
    if meta.ge is not None and meta.le is not None:
        yield f"{meta.ge:,} to {meta.le:,}"
    else:
        bounds = {"over": meta.gt, "at least": meta.ge, "under": meta.lt, "at most": meta.le}
        yield from (f"{words} {bound:,}" for words, bound in bounds.items() if bound is not None)
    if meta.max_length is not None:
        yield f"{meta.min_length or 0:,} to {meta.max_length:,} long"


def _default(field: structs.FieldInfo) -> str:
    if field.required:
        return "required"
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    if isinstance(value, Struct) and value == _with_no_arguments(type(value)):
        return code({})
    return "" if value is UNSET else code(value)


def _with_no_arguments(shape: type[Struct]) -> Struct | None:
    return None if any(field.required for field in structs.fields(shape)) else shape()


def _meaning(shape: type[Struct], field: structs.FieldInfo) -> str:
    """Its description, or else what a form says of it."""
    forms: list[Form] = [vars(base)["form"] for base in shape.__mro__ if "form" in vars(base)]
    candidates = [
        *(meta.description for meta in _metas(field.type)),
        *(form.notes.get(field.encode_name) for form in forms),
        *(form.labels.get(field.encode_name) for form in forms),
    ]
    return next(filter(None, candidates), "").replace("The default is ours.", "The default is *ours*.")
