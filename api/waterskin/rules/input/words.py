"""Recognising a word however it was typed: in any case, singular or plural, with spaces or hyphens."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping
from difflib import get_close_matches

from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid

_SEPARATORS = re.compile(r"[^a-z0-9]+")
_PLURAL = re.compile(r"(?<=..)(ie|y|ve|f|e)?s?$")
_LONGEST = 60


def _parts(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:_LONGEST]) if not unicodedata.combining(c))
    return [part for part in _SEPARATORS.split(plain.lower()) if part]


def _gist(text: str) -> str:
    """What `Rye Breads` and `bread-rye` have in common."""
    return " ".join(sorted(_PLURAL.sub("", part, count=1) for part in _parts(text)))


class Vocabulary:
    """A closed set of words, and other names for some of them."""

    def __init__(self, words: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.words = tuple(words)
        self._exact = frozenset(self.words)
        names = {**(aliases or {}), **{word: word for word in self.words}}
        self._by_gist = {_gist(name): word for name, word in names.items()}

    def find(self, typed: str) -> str | None:
        return typed if typed in self._exact else self._by_gist.get(_gist(typed))

    def pick(self, typed: object, field: str) -> str:
        if not isinstance(typed, str):
            raise Invalid(f"expected one of {listed(self.words, 'or', most=20)}.", field)
        if (word := self.find(typed)) is None:
            raise Invalid(f"{typed[:_LONGEST]!r} isn't known. {hint(typed, self.words)}", field)
        return word


def hint(typed: str, choices: Iterable[str]) -> str:
    """What to write in place of an unknown word."""
    known = list(choices)
    if near := get_close_matches(typed[:_LONGEST].lower(), known, n=1, cutoff=0.7):
        return f"Did you mean `{near[0]}`?"
    return f"Use {listed(known, 'or', most=20)}." if known else "Leave it out."


def fresh_id(name: str, taken: Container[str], otherwise: str) -> str:
    """An id made from a name, numbered if need be: `ayla`, `ayla-2`."""
    stem = "-".join(_parts(name))[:48].rstrip("-") or otherwise
    if stem not in taken:
        return stem
    # By doubling and halving: counting up takes millions of steps over a stock full of namesakes.
    free = 2
    while f"{stem}-{free}" in taken:
        free *= 2
    return f"{stem}-{bisect_left(range(free), True, free // 2 + 1, key=lambda n: f'{stem}-{n}' not in taken)}"
