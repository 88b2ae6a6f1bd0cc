"""What the rules can offer a party that a forecast finds in trouble."""

from typing import Any, NamedTuple


class Remedy(NamedTuple):
    """One thing that a party could do or get."""

    text: str  # such as `buy 4 ration points`
    steps: list[dict[str, Any]]  # as users send them
    oversight: str = ""  # a sentence on what it puts right, such as `Nobody has winter clothes.`
