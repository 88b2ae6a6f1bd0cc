"""An ordinary person and the common animals, in the terms that every game shares."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from waterskin.rules.input.fields import aliases

OTHER_NAMES = {
    **dict.fromkeys(("donkey", "burro", "pack mule"), "mule"),
    **dict.fromkeys(("riding horse", "pack horse", "draft horse", "draught horse", "warhorse"), "horse"),
    **dict.fromkeys(("sled dog", "sledge dog", "husky", "mastiff", "hound"), "dog"),
    "ship's cat": "cat",
    "dromedary": "camel",
    "oxen": "ox",
}
KindName = Annotated[Literal["person", "mule", "horse", "pony", "camel", "ox", "dog", "cat"], aliases(OTHER_NAMES)]
MemberKind = Annotated[
    KindName | None,
    Meta(description="Whatever is left out is an ordinary one's: the stats, and an animal's appetite and load."),
]


class Kind(NamedTuple):
    """`food` and `water` are multiples of a person's, for the games in which a need doesn't go by size."""

    weight_lb: int
    carries_lb: int
    food: float = 1
    water: float = 1
    grazes: bool = False
    bears: tuple[str, ...] = ()  # `cold`, `heat`


# The loads are those of the fifth edition's System Reference Document. The rest is ours.
KINDS: dict[str, Kind] = {
    "person": Kind(160, 150),
    "mule": Kind(700, 420, 2, 2, grazes=True, bears=("cold",)),
    "horse": Kind(1000, 480, 3, 4, grazes=True, bears=("cold",)),
    "pony": Kind(500, 225, 2, 2, grazes=True, bears=("cold",)),
    "camel": Kind(1000, 450, 3, 2, grazes=True, bears=("cold", "heat")),
    "ox": Kind(1200, 540, 3, 4, grazes=True, bears=("cold",)),
    "dog": Kind(75, 195, 0.5, 0.5, bears=("cold",)),
    "cat": Kind(10, 5, 0.1, 0.1, bears=("cold",)),
}
