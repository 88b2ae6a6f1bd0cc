"""Taking apart one pasted line, such as `Ayla, Con 14` or `2 mules`. It knows nothing of any game's rules."""

import re
import unicodedata

from msgspec import Struct

from waterskin.rules.input.words import Vocabulary
from waterskin.rules.model.companies import one_of
from waterskin.rules.model.kinds import KINDS, OTHER_NAMES
from waterskin.rules.phrases import capitalised
from waterskin.rules.refusal import NotAllowed

_ANIMALS = Vocabulary(KINDS.keys() - {"person"}, OTHER_NAMES)
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: count for count, word in enumerate(_SPELT, 1)} | {"a": 1, "an": 1, "twenty": 20, "a dozen": 12}
_LONGEST_LABEL = 3  # words

_BULLET = re.compile(r"^(?:[-*\u2022\u00b7]|[0-9]+[.)](?= ))\s*")
_COUNT_FIRST = re.compile(rf"^([0-9]+|a dozen|{'|'.join(_COUNTS)})(?: ?[x\u00d7])? +(?=[^\W\d])", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?:[ (]x|\u00d7) ?([0-9]+)\b", re.IGNORECASE)
_MODIFIER_OF_A_SCORE = re.compile(r"(?<=[0-9]) ?\([+-]?[0-9]+\)")
_SEPARATOR = re.compile(r"[,;|()\t]| - |(?<=[0-9])/(?= ?[^\W\d])|: ?(?=[^\W\d])|(?<=[0-9])\.(?![0-9])")
_NUMBER = re.compile(r"((?:[+-]|(?<![\w.])|(?<=[^\W\d]))[0-9]+(?:\.[0-9]+)?)(?!\w)")
_EDGES = " :=.-/"


class Pasted(Struct):
    name: str
    count: int
    kind: str
    figures: list[tuple[str, str]]  # each label, which is empty for a number that stood alone, and its number
    remarks: list[str]  # words that are neither the name nor a figure


def take_apart(line: str, labels: Vocabulary) -> Pasted:
    """`labels` are the words that name a figure, by which the end of a name is found in `Ayla Con 14`."""
    text = re.sub("[\u2212\u2013\u2014]", "-", unicodedata.normalize("NFKC", line)).replace("**", "")
    count, text = _count(_BULLET.sub("", re.sub(" +", " ", text.strip())))
    first, *others = _SEPARATOR.split(_MODIFIER_OF_A_SCORE.sub("", text).strip("| "))
    name, rest = _name(first, labels)
    figures, remarks = [], []
    for piece in (rest, *others):
        found, remark = _figures(piece, labels)
        figures += found
        remarks += [remark] if remark else []
    if not re.search(r"[^\W\d]", name):
        raise NotAllowed("It has no name. Begin with one, as in: Ayla, Con 14.")
    last_word = name.rpartition(" " if count > 1 else " the ")[2]
    named = next((words for words in (name, *remarks, last_word) if _animal(words)), "")
    remarks = [each for each in remarks if each != named]
    if count > 1 and _animal(last_word) and one_of(name) == name:
        name = _plural(name)
    return Pasted(capitalised(name), count, _animal(named) or "person", figures, remarks)


def _animal(words: str) -> str | None:
    # A vocabulary passes over letters that it doesn't know, which would find an animal in a name in another script.
    return _ANIMALS.find(re.sub("^(an?|the) ", "", words.lower())) if words.isascii() else None


def _plural(animal: str) -> str:
    if animal.lower().endswith("ox"):
        return f"{animal}en"
    return re.sub("(?<=[^aeiou])y$", "ie", animal) + "s"


def _count(text: str) -> tuple[int, str]:
    if found := _COUNT_LAST.search(text):
        return int(found[1]), text.replace(found[0], " ", 1)
    if not (found := _COUNT_FIRST.match(text)):
        return 1, text
    rest = text[found.end() :]
    if found[1].isdigit():
        return int(found[1]), rest
    # `Two Rivers` and `An Li` are names.
    is_count = rest[0].islower() or _animal(rest)
    return (_COUNTS[found[1].lower()], rest) if is_count else (1, text)


def _name(piece: str, labels: Vocabulary) -> tuple[str, str]:
    """The name, and the figures that follow it without a comma."""
    if not (number := _NUMBER.search(piece)):
        return piece.strip(_EDGES), ""
    words = piece[: number.start()].strip(_EDGES).split()
    for size in range(min(_LONGEST_LABEL, len(words)), 0, -1):
        if labels.find(label := " ".join(words[-size:])) and label.isascii():
            return " ".join(words[:-size]).strip(_EDGES), f"{label} {piece[number.start() :]}"
    if number.start() and piece[number.start() - 1].isalpha():
        return piece.strip(_EDGES), ""  # R2
    return " ".join(words), piece[number.start() :]


def _figures(piece: str, labels: Vocabulary) -> tuple[list[tuple[str, str]], str]:
    """Each number goes with the words before it, or in `14 Con` with those after it. Also returns what is left."""
    parts = [part.strip(_EDGES) if index % 2 == 0 else part for index, part in enumerate(_NUMBER.split(piece))]
    words, numbers = parts[::2], parts[1::2]
    if numbers and not words[0] and labels.find(words[-1]):
        return list(zip(words[1:], numbers, strict=True)), ""
    return list(zip(words, numbers, strict=False)), words[-1]
