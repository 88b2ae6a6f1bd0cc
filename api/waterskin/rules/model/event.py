"""An entry in the journal."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.rules.model.dice import Roll


class PublicPart(Struct):
    """All that players see of an event that holds a secret, in place of its `text`, `rolls` and `data`."""

    text: str = ""
    data: dict[str, Any] = {}


class Event(Struct):
    """Something that happened, with its explanation."""

    seq: Annotated[int, Meta(description="Its place in the journal, from 1, without gaps.")]
    hour: Annotated[int, Meta(description="Hours passed. What happens during an hour bears the hour's end.")]
    type: Annotated[str, Meta(description="Such as `day.ended`. Put up with types that you don't know.")]
    text: Annotated[str, Meta(description="A sentence for the table. Plain text: escape it to display it.")]
    member: Annotated[str | None, Meta(description="The id of the member whom it concerns.")] = None
    rolls: list[Roll] = []
    data: dict[str, Any] = {}
    by: Annotated[str | None, Meta(description="The name of the token that caused it. Null for the clock.")] = None
    quiet: Annotated[bool, Meta(description="It is no news, like a roll that changed nothing, and may be folded.")] = (
        False
    )
    public: (
        Annotated[PublicPart, Meta(description="Only in a secret event, as a game master reads it.")] | UnsetType
    ) = UNSET
