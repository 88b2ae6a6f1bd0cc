"""Recognising a word however it was typed: in any case, singular or plural, with spaces or hyphens."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from waterskin.rules.phrases import listed
from waterskin.rules.refusal import Invalid

_SEPARATORS = re.compile(r"[^a-z0-9]+")
_PLURAL = re.compile(r"(?<=..)(ie|y|ve|f|e)?s?$")
_LONGEST = 60
_MOST_SUGGESTED = 4
_MOST_COMPARED = 30


def _parts(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:_LONGEST]) if not unicodedata.combining(c))
    return [part for part in _SEPARATORS.split(plain.lower()) if part]


def _gist(text: str) -> str:
    """What `Rye Breads` and `bread-rye` have in common."""
    return " ".join(sorted(_PLURAL.sub("", part, count=1) for part in _parts(text)))


@lru_cache(maxsize=2048)
def _singular(name: str) -> list[str]:
    return [_PLURAL.sub("", word, count=1) for word in comparable(name).replace("-", " ").split()]


def same_name(one: str, other: str) -> bool:
    """Whether they differ only in case, spacing, or being singular or plural."""
    return _singular(one) == _singular(other)


def _run_together(text: str) -> str:
    """What `D&D 5e (2014)` and `dnd5e-2014` have in common."""
    return "".join(_parts(text[:_LONGEST].replace("&", "n")))


class Vocabulary:
    """A closed set of words, and other names for some of them."""

    def __init__(self, words: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.words = tuple(words)
        self._exact = frozenset(self.words)
        names = {**(aliases or {}), **{word: word for word in self.words}}
        self._by_gist = {_gist(name): word for name, word in names.items()}
        self._by_letters = {_run_together(name): word for name, word in names.items()}

    def find(self, typed: str) -> str | None:
        if typed in self._exact:
            return typed
        return self._by_gist.get(_gist(typed)) or self._by_letters.get(_run_together(typed))

    def pick(self, typed: object, field: str) -> str:
        if not isinstance(typed, str):
            raise Invalid(f"give one of {listed(self.words, 'or', most=20)}.", field)
        if (word := self.find(typed)) is None:
            raise Invalid(f"{typed[:_LONGEST]!r} isn't known. {hint(typed, self.words)}", field)
        return word


def hint(typed: str, choices: Iterable[str]) -> str:
    """What to write in place of an unknown word."""
    known, word = list(choices), typed[:_LONGEST].strip().lower()
    near = [each for each in known if _is_part_of(word, each)]
    near = near or [each for each in get_close_matches(word, known, cutoff=0.7) if _could_be_slip(word, each)][:1]
    if 0 < len(near) <= _MOST_SUGGESTED:
        return f"Did you mean {listed([f'`{each}`' for each in near], 'or')}?"
    return f"Use {listed(known, 'or', most=20)}." if known else "Leave it out."


def neighbours(typed: str, choices: Iterable[str]) -> list[str]:
    """The choices worth comparing with an unknown word, which is slow. Of many, those nearest in the alphabet."""
    known = list(dict.fromkeys(choices))
    if len(known) <= _MOST_COMPARED:
        return known
    known.sort(key=str.lower)
    first = max(bisect_left(known, typed.strip().lower(), key=str.lower) - _MOST_COMPARED // 2, 0)
    return known[first : first + _MOST_COMPARED]


def _is_part_of(word: str, choice: str) -> bool:
    """`rain` is part of `rain_in`, and `meat` of `dried-meat`, but `rain` is no part of `terrain`."""
    if re.search("[0-9]", word) and len(word) >= 2 and word in choice.lower():
        return True  # an edition, such as `5e`
    return len(word) >= 3 and (choice.lower().startswith(word) or _gist(word) in _gist(choice).split())


def _could_be_slip(word: str, choice: str) -> bool:
    """Another first letter or number makes another word, and so does one other letter in a very short word."""
    choice = choice.lower()
    other_short_word = len(word) == len(choice) <= 4 and sorted(word) != sorted(choice)
    same_numbers = re.findall("[0-9]", word) == re.findall("[0-9]", choice)
    return word[:1] == choice[:1] and same_numbers and not other_short_word


@lru_cache(maxsize=2048)  # Finding one member by name compares every member's.
def comparable(name: str) -> str:
    """A name without its case, accents, spacing, or the curly quotes that a phone puts in."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.sub("[\u2018\u2019\u02bc]", "'", plain).casefold().split())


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
