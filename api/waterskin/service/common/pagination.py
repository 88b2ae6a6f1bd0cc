"""Lists come a page at a time."""

from collections.abc import Sequence
from typing import Annotated, Generic, Protocol, TypeVar

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input

Limit = Annotated[int, Meta(ge=1, le=1000, description="The most to give.")]


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_HasId)


class Paging(Input, kw_only=True):
    after: Annotated[str, Meta(max_length=200, description="The `id` of the last entry of the page before.")] = ""
    limit: Limit = 100


class Page(Struct, Generic[T]):
    """Part of a list."""

    data: list[T]
    has_more: Annotated[bool, Meta(description="Whether to ask again, with the last entry's `id` as `after`.")]


def page_of(entries: Sequence[T], paging: Paging) -> Page[T]:
    ids = [entry.id for entry in entries]
    if paging.after in ids:
        rest = list(entries[ids.index(paging.after) + 1 :])
    else:
        # The entry may have been removed since. Ids that the service makes sort by age.
        rest = [entry for entry in entries if entry.id > paging.after]
    return Page(rest[: paging.limit], len(rest) > paging.limit)
