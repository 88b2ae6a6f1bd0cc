"""Every answer is written here, so that its secrets are marked and nobody's text can start a line.

A tool gives lines. A `Line` says whether it is secret. A bare string doesn't, and so counts as secret whenever the
party keeps any secret from its players. A tool that forgets about secrets therefore marks too much, and leaks nothing.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..types import PartyView

SECRET = "[Secret]"
_LINE_BREAKS_AND_CONTROLS = {"Cc", "Zl", "Zp"}
# Other format characters can hide or reorder text. Emoji and some scripts need these two.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class Line(NamedTuple):
    text: str
    secret: bool
    depth: int = 0  # in a nested list

    def __str__(self) -> str:
        text = "".join(map(_visible, self.text)).strip()
        return f"{'  ' * self.depth}{SECRET if self.secret else '-'} {text}"


Answer: TypeAlias = Sequence[Line | str]


def public(lines: Iterable[str]) -> list[Line]:
    return [Line(text, secret=False) for text in lines]


def secret(lines: Iterable[str]) -> list[Line]:
    return [Line(text, secret=True) for text in lines]


def compared(whole: Iterable[str], for_players: Iterable[str]) -> list[Line]:
    """Whatever a player wouldn't be told in the same words is secret."""
    known = set(for_players)
    return [Line(text, secret=text not in known) for text in whole]


def keeps_secrets(whole: PartyView, for_players: PartyView) -> bool:
    return bool(_but_for_seeds(whole) != _but_for_seeds(for_players))


def written(answer: Answer, *, party_keeps_secrets: bool) -> str:
    return "\n".join(str(each if isinstance(each, Line) else Line(each, party_keeps_secrets)) for each in answer)


def _but_for_seeds(value: Any) -> Any:
    """Every party has a seed, which no forecast uses. A secret list that is empty, as of pins, tells nothing either."""
    if isinstance(value, dict):
        return {name: _but_for_seeds(each) for name, each in value.items() if name != "seed" and each != []}
    return value


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category in _LINE_BREAKS_AND_CONTROLS:
        return " "
    return "" if category == "Cf" and character not in _JOINERS else character
