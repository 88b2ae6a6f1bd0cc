"""Reading the names on a character sheet, such as `Rations (1 week)`, `Torches (6)` and `10 torches`."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from waterskin.rules.amounts import exact, shown
from waterskin.rules.input.words import Vocabulary
from waterskin.rules.model.units import PINTS_IN, POUNDS_IN, SIZES, VESSELS
from waterskin.rules.supplies.stock.catalogue import CAMP_GEAR, CATALOGUE, FODDER, RATION, UNIT_WORDS, Item
from waterskin.rules.supplies.stock.worth import recognise

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: Fraction(number) for number, word in enumerate(_NUMBERS.split(), 1)} | {
    "twenty": Fraction(20),
    "dozen": Fraction(12),
    "half": Fraction(1, 2),
    "\N{VULGAR FRACTION ONE HALF}": Fraction(1, 2),
}
_DAYS_IN = {"day": 1, "night": 1, "use": 1, "week": 7, "tenday": 10, "fortnight": 14, "month": 30}
# How inns and shops serve things. The sizes are ours.
_PINTS_IN = {"mug": 1, "bottle": 1.5, "pitcher": 4, "jug": 8}
_POUNDS_IN = {"hunk": 0.5, "chunk": 0.5}
_SLEEPERS = ("person", "people", "man", "men")
_PLACES_IN_A_TENT = 2
# A figure that comes with one of these is a price or a description, and says nothing of how much there is.
_ASIDES = ("gp", "sp", "cp", "pp", "hour", "hr", "minute", "slot", "bulk", "ft", "feet", "foot")
_MEASURES = Vocabulary([*_DAYS_IN, *_PINTS_IN, *_POUNDS_IN, *_SLEEPERS, *_ASIDES], {"wk": "week"})
_FILLERS = {"a", "an", "of", "per", "for", "worth", "s", "x", "full", "pack", "bundle", "bundles", "box", "set", "sets"}
# These may come with a known name, and leave it the same thing. "Holy" and "magic" don't.
_KINDS = {"common", "fine", "standard", "iron", "trail", "travel", "fresh", "small", "large", "pup", "tallow", "wax"}
_DRIED = {"dry", "dried", "preserved"}
_BESIDE_THE_POINT = {*_KINDS, *_DRIED, "empty"}
# Measures that are the thing as well, as in `3 waterskins`.
_NAMES_ITSELF: dict[str, tuple[str, str | None]] = {"waterskin": ("water", "waterskin"), "ration": (RATION.id, None)}
_TOKEN = re.compile(r"\d+/\d+|\d{1,3}(?:,\d{3})+(?!\d)|\d*[.,]\d+|\d+|[^\W\d_]+")
_BULLET = re.compile(r"^\s*(?:[-*\N{BULLET}\N{EN DASH}]|\d+[.)])\s+")
_TIMES = "[x\N{MULTIPLICATION SIGN}]"
_COUNT_FIRST = re.compile(rf"(?P<count>\d{{1,9}})(?:\s*{_TIMES}\s+|\s+)(?P<name>[^\W\d].*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(?P<name>.*?\S)(?: \(?{_TIMES} ?| ?\(|[,:] )(?P<count>\d{{1,9}})\)?", re.IGNORECASE)


class Reading(Struct, frozen=True):
    """One of what a name stands for is `count` of the item's `unit`. None is the item's own unit."""

    item: str
    unit: str | None = None
    count: Fraction = Fraction(1)
    empty: bool = False  # It is containers with no water in them.

    def amounts(self, quantity: float) -> dict[str, float]:
        """The fields of a line that holds so many of it."""
        amount = shown(round(exact(quantity) * self.count))
        return {"quantity": 0, "capacity": amount} if self.empty else {"quantity": amount}


_Measures = list[tuple[Fraction, str]]


def tidy(typed: str) -> str:
    """Without the bullet or the spacing of a list."""
    return " ".join(_BULLET.sub("", typed).split())


@lru_cache(maxsize=4096)
def read_name(typed: str) -> Reading | None:
    """None if it is nothing that the catalogue has, or comes in a measure that makes no sense for it."""
    item, unit = recognise(typed)
    if item:
        return Reading(item, unit)
    words, count, measures = _take_apart(tidy(typed))
    item, unit = recognise(" ".join(words))
    if not item:
        item, unit = recognise(" ".join(word for word in words if word not in _BESIDE_THE_POINT))
        # Dried fish keeps and fish doesn't, so the catalogue's figures would be wrong for it.
        if item and CATALOGUE[item].keeps_days and _DRIED & {*words}:
            return None
    if (
        not item
        and not {*words} - _BESIDE_THE_POINT
        and (named := [each for each in measures if each[1] in _NAMES_ITSELF])
    ):
        measures = [each for each in measures if each is not named[0]]
        (item, unit), count = _NAMES_ITSELF[named[0][1]], count * named[0][0]
    if words == ["meat"] and measures:
        item = "beef"
    if item == "food" and any(measure in _DAYS_IN for _, measure in measures):
        item = RATION.id
    if item == RATION.id and count != 1:
        measures = [each for each in measures if each[1] not in POUNDS_IN]  # as in `10 rations, 20 lb`
    if not item or item == "gear" or not (size := _size(CATALOGUE[item], unit, measures)):
        return None
    return Reading(item, size[1], count * size[0], item == "water" and "empty" in words)


def camp_gear_called(name: str, unit: str) -> str | None:
    """The item that a line of plain `gear` really is, if the rules have a use for it."""
    reading = read_name(name)
    return reading.item if reading and reading.item in CAMP_GEAR and reading.count == 1 and unit == "each" else None


def count_and_name(typed: str) -> tuple[int, str]:
    """For what the catalogue lacks: `10 pitons`, `Arrows (20)`. `50 feet of rope` is one thing."""
    text = tidy(typed)
    if (found := _COUNT_FIRST.fullmatch(text)) and not _measure(re.split(r"\W", found["name"].lower())[0]):
        return int(found["count"]), found["name"]
    if found := _COUNT_LAST.fullmatch(text):
        return int(found["count"]), found["name"]
    return 1, text


def pounds_named(typed: str) -> Fraction | None:
    """The one weight that a name gives, as `Rope (10 lb)` does."""
    has_figure = any(each.isdecimal() for each in typed)  # "Stone" and "Pound cake" give none.
    weights = [number * POUNDS_IN[unit] for number, unit in _take_apart(tidy(typed))[2] if unit in POUNDS_IN]
    return weights[0] if has_figure and len(weights) == 1 else None


def _number(token: str) -> Fraction | None:
    if not token[-1].isdecimal():
        return _NUMBER_WORDS.get(token)
    plain = token.replace(",", "" if re.fullmatch(r"\d{1,3}(,\d{3})+", token) else ".")
    return None if re.search("/0+$", plain) else Fraction(plain)


def _measure(word: str) -> str | None:
    return _MEASURES.find(word) or UNIT_WORDS.find(word)


def _take_apart(text: str) -> tuple[list[str], Fraction, _Measures]:
    """The other words, the count and the measures. A number goes with the measure that follows it. Others multiply."""
    text = re.sub(r"\b(water|horse)[ -]skin", r"\1skin", re.sub(r"bull.?s.eye", "bullseye", text.lower()))
    tokens = _TOKEN.findall(text)
    words, measures, count, number = [], [], Fraction(1), None
    for index, token in enumerate(tokens):
        if (figure := _number(token)) is not None:
            if number is not None and "/" in token and tokens[index - 1].isdecimal():
                figure += number  # as in `1 1/2`
            elif number is not None:
                count *= number
            number = figure
        elif token in _FILLERS:
            continue
        elif measure := _measure(token):
            measures.append((Fraction(1) if number is None else number, measure))
            number = None
        else:
            count, number = count if number is None else count * number, None
            words.append(token)
    return words, count if number is None else count * number, measures


def _size(item: Item, unit: str | None, measures: _Measures) -> tuple[Fraction, str | None] | None:
    """How many of which unit the measures come to. The first that says how much is taken, and weights come last."""
    count = Fraction(1)
    given: _Measures = []
    for number, measure in measures:
        if measure in _SLEEPERS and item.id == "tent":
            count *= -(-number // _PLACES_IN_A_TENT)
        elif measure in _SLEEPERS:
            count *= number
        elif measure == "each":
            count *= number
            given = [each for each in given if each[1] not in POUNDS_IN]
        elif measure not in _ASIDES:
            given.append((number, measure))
    given.sort(key=lambda each: each[1] in POUNDS_IN)
    vessel = next((each for each in given if each[1] in VESSELS), None)
    if vessel and (volume := next((each for each in given if each is not vessel and each[1] in PINTS_IN), None)):
        # `2 flasks (1 pint)`
        count, unit, given = count * vessel[0], vessel[1] if item.id == "water" else unit, [volume]
    if not given:
        return count, unit
    size = _in_units_of(item, unit, *given[0])
    return size and (count * size[0], size[1])


def _in_units_of(item: Item, unit: str | None, number: Fraction, measure: str) -> tuple[Fraction, str | None] | None:
    if measure in _DAYS_IN:
        if item in (RATION, FODDER) or item.id == "firewood" or (item.gear and measure == "use"):
            return number * _DAYS_IN[measure], None
        if unit in VESSELS:
            return Fraction(1), unit
        return (number * _DAYS_IN[measure], "gallon") if item.id == "water" else None
    for served, base in ((_PINTS_IN, "pint"), (_POUNDS_IN, "pound")):
        if measure in served:
            number, measure = number * Fraction(served[measure]), base
    if unit in VESSELS:
        # A waterskin that holds a gallon is counted as two of ours. Its weight says nothing new.
        return number * PINTS_IN[measure] / SIZES[unit] if measure in PINTS_IN else Fraction(1), unit
    if item.gear and item.unit in ("each", "set") and measure in POUNDS_IN:
        return Fraction(1), None
    if measure not in item.units():
        return None
    if item.gear:
        return number * item.sizes()[measure] / item.sizes()[item.unit], None
    return number, measure
