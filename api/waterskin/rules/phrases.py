"""Pieces of the sentences that events carry."""

from collections.abc import Sequence
from functools import lru_cache

from waterskin.rules.amounts import ONE, Amount

PLURALS = {"cubic foot": "cubic feet", "loaf": "loaves", "die": "dice", "inch": "inches", "hex": "hexes"}


@lru_cache(maxsize=1024)
def counted(count: float, noun: str) -> str:
    """`1 day`, `2.5 days`."""
    figure = f"{count:,.2f}".rstrip("0").rstrip(".")
    return f"{figure} {noun if figure == '1' else PLURALS.get(noun, noun + 's')}"


def measured(amount: Amount, unit: str) -> str:
    """`3 cubic feet`."""
    return counted(amount / ONE, unit.replace("-", " "))


def whole_days(days: Amount) -> str:
    """How long something lasts. It is rounded down, since only whole days can be counted on."""
    return counted(days // ONE, "day") if days >= ONE else "less than a day"


def out_of(part: str, whole: str) -> str:
    """`3 quarts` out of `8 quarts` is `3 of 8 quarts`."""
    return f"{part.partition(' ')[0]} of {whole}"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of a name alone."""
    return words[:1].upper() + words[1:]


def listed(words: Sequence[str], joiner: str = "and", most: int = 8) -> str:
    """`Ayla, Bren and Cora`, cut short when the list is long."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)
