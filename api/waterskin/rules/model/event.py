"""An entry in the journal."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.rules.model.dice import Roll

Importance = Annotated[
    Literal["bookkeeping", "routine", "news", "health", "milestone", "alarm", "death"],
    Meta(description="How much an event of its type matters. The values are listed from the least to the most."),
]
IMPORTANCES: tuple[Importance, ...] = get_args(get_args(Importance)[0])


class EventInfo(NamedTuple):
    """What a rule declares of a type of event that it tells. `docs/reference/parties.md` explains each importance."""

    importance: Importance
    meaning: str
    undoable: bool = True
    usual: bool = False  # It is quiet when it comes of a chore, which the day's summary tells instead.


class PublicPart(Struct):
    """All that players see of an event that holds a secret, in place of its `text`, `rolls` and `data`."""

    text: str = ""
    data: dict[str, Any] = {}
    known: (
        Annotated[bool, Meta(description="True if the rest was no secret then: players could read it from the party.")]
        | UnsetType
    ) = UNSET


class Event(Struct):
    """Something that happened, with its explanation."""

    seq: Annotated[int, Meta(description="Its place in the journal, from 1, without gaps.")]
    hour: Annotated[
        int, Meta(description="Hours passed. Orders and finding the way bear an hour's start, and all else its end.")
    ]
    day: Annotated[int, Meta(description="The game day, from 1. Midnight is the old day's up to its `day.ended`.")]
    type: Annotated[str, Meta(description="Such as `day.ended`. Put up with types that you don't know.")]
    text: Annotated[str, Meta(description="A sentence for the table. Plain text: escape it to display it.")]
    importance: Importance
    undoable: Annotated[bool, Meta(description="False if an undo passes over it, as it does a note.")]
    member: Annotated[str | None, Meta(description="The id of the member whom it concerns.")] = None
    rolls: list[Roll] = []
    data: Annotated[
        dict[str, Any],
        Meta(description="The facts as fields. Any `warnings` are of input that was allowed but looks mistaken."),
    ] = {}
    by: Annotated[
        str | None,
        Meta(
            description="The name of the token that caused it. Null for the clock, the admin key and a nameless token."
        ),
    ] = None
    quiet: Annotated[bool, Meta(description="It is no news, like a roll that changed nothing, and may be folded.")] = (
        False
    )
    public: (
        Annotated[PublicPart, Meta(description="Only in a secret event, as a game master reads it.")] | UnsetType
    ) = UNSET
