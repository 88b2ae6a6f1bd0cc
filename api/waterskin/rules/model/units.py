"""Measures of volume and weight. A pint of water weighs a pound, which is what joins the two."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal

from waterskin.rules.amounts import Amount
from waterskin.rules.input.fields import aliases

_LITRES_IN_A_PINT = Fraction("0.473176473")

PINTS_IN: dict[str, Fraction] = {
    "pint": Fraction(1),
    "quart": Fraction(2),
    "gallon": Fraction(8),
    "litre": 1 / _LITRES_IN_A_PINT,
    "millilitre": 1 / (1000 * _LITRES_IN_A_PINT),
    "flask": Fraction(1),
    "waterskin": Fraction(4),
    "horse-skin": Fraction(14),
    "barrel": Fraction(320),
    "cubic-foot": 8 * Fraction(1728, 231),
    "imperial-gallon": Fraction("4.54609") / _LITRES_IN_A_PINT,
}
POUNDS_IN: dict[str, Fraction] = {
    "pound": Fraction(1),
    "ounce": Fraction(1, 16),
    "dram": Fraction(1, 256),
    "kilogram": 1 / Fraction("0.45359237"),
}
SIZES = PINTS_IN | POUNDS_IN
VESSELS = ("flask", "waterskin", "horse-skin", "barrel")  # These are counted alike in imperial and metric.
OTHER_NAMES = {
    "pt": "pint",
    "qt": "quart",
    "gal": "gallon",
    "us gallon": "gallon",
    "l": "litre",
    "ltr": "litre",
    "liter": "litre",
    "ml": "millilitre",
    "milliliter": "millilitre",
    "skin": "waterskin",
    "water skin": "waterskin",
    "horseskin": "horse-skin",
    "cubic feet": "cubic-foot",
    "cu ft": "cubic-foot",
    "ft3": "cubic-foot",
    "imp gal": "imperial-gallon",
    "lb": "pound",
    "oz": "ounce",
    "dr": "dram",
    "kg": "kilogram",
    "kilo": "kilogram",
}

if TYPE_CHECKING:
    Unit = str
else:
    Unit = Annotated[Literal[tuple(SIZES)], aliases(OTHER_NAMES)]


def convert(amount: Amount, source: str, target: str) -> Amount:
    return round(amount * _ratio(source, target))


@cache
def _ratio(source: str, target: str) -> Fraction | int:
    """A whole ratio is an int, which multiplies many times faster."""
    ratio = SIZES[source] / SIZES[target]
    return ratio.numerator if ratio.denominator == 1 else ratio
