"""The base of everything that users send, and the kinds of field that recur in it."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

MOST_MEMBERS = 500
MOST_LINES = 2000
MOST_QUANTITY = 1_000_000_000
LEAST_SAFE_SEED = 10**10  # A player could try every smaller one.
MOST_HOURS = 1_000_000_000
MOST_ADVANCE_DAYS = 366


class Input(Struct, forbid_unknown_fields=True, kw_only=True):
    """Something that a user sends."""

    example: ClassVar[dict[str, Any]]
    # JSON Schema keywords that say what `__post_init__` checks, so that the published schema is the whole truth.
    schema_rules: ClassVar[dict[str, Any]] = {}

    def warnings(self) -> list[str]:
        """Sentences on values that are allowed but were probably meant otherwise, which the event then tells."""
        return []


def varies(name: str, description: str) -> Meta:
    """Marks a field whose shape depends on the ruleset or supplies. The published schema lists the choices."""
    return Meta(description=description, extra_json_schema={"x-varies": name})


def ours(description: str, *, ge: float | None = None, le: float | None = None) -> Meta:
    """Marks an option that holds a number which no source gives."""
    return Meta(description=f"{description} The default is ours.", ge=ge, le=le)


def aliases(names: dict[str, str]) -> Meta:
    """Other names that people use for the words of a `Literal`."""
    return Meta(extra={"aliases": names})


def named(numbers: dict[str, int]) -> Meta:
    """Words that people may give in place of a number."""
    return Meta(extra={"named": numbers})


# An ability score. Text with a sign, such as "+2", is a modifier, and is refused in its place.
SCORE = Meta(extra={"number": "score"})
# A share that may pass 1, and so isn't known for one by its bound. It may be typed in percent.
SHARE = Meta(extra={"number": "share"})

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$(?!\n)", max_length=64)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
MemberRef = Annotated[
    str,
    Meta(min_length=1, max_length=200, description="A member's id, or name.", extra_json_schema={"x-ref": "member"}),
]
Quantity = Annotated[float, Meta(ge=0, le=MOST_QUANTITY)]
Share = Annotated[float, Meta(ge=0, le=1)]
Hour = Annotated[int, Meta(ge=0, le=MOST_HOURS)]
Seed = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Faces = Annotated[
    list[Annotated[int, Meta(ge=1, le=100)] | None],
    Meta(
        max_length=1000,
        description="What the table's own dice showed, first die first. Null leaves one whole roll to the server.",
    ),
]
ReadOnly = Annotated[
    Any, Meta(description="Ignored, so that what was read can be sent back.", extra_json_schema={"x-ignored": True})
]
