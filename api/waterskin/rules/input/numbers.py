"""Numbers and flags as people type them: `1/2`, `2.`, `50%`, `yes`."""

import re
import unicodedata
from fractions import Fraction

from waterskin.rules.refusal import Invalid

FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
# The units that may follow a number, by the last word of the name of a field that counts in them.
UNITS_OF_FIELDS = {
    "f": ("f", "°f", "degreesf", "fahrenheit", "degreesfahrenheit"),
    "c": ("c", "°c", "degreesc", "celsius", "degreescelsius"),
    "lb": ("lb", "lbs", "pound", "pounds"),
    "in": ("in", "inch", "inches"),
    "miles": ("mi", "mile", "miles"),
    "hexes": ("hex", "hexes"),
    "days": ("d", "day", "days"),
    "hours": ("h", "hr", "hrs", "hour", "hours"),
    "km": ("km",),
    "mm": ("mm",),
    "ft": ("ft", "feet"),
    "speed": ("ft", "feet"),
    "pints": ("pt", "pint", "pints"),
    "quarts": ("qt", "quart", "quarts"),
    "gallons": ("gal", "gallon", "gallons"),
    "rations": ("ration", "rations"),
    "points": ("point", "points"),
    "hp": ("hp",),
    "mph": ("mph",),
    "humidity": ("%",),
}

_SHARES = {"none": 0, "quarter": 0.25, "half": 0.5, "full": 1}
_DEGREES = ("°", "degree", "degrees")

_LONGEST = 60
_WITH_ITS_MODIFIER = re.compile(r"([0-9]+) ?\([+-]?[0-9]+\)")  # as a stat block gives a score: `14 (+2)`
_SIGNED = re.compile(r"([+-]?) ?([0-9.,/ ]*[0-9.](?:e[+-]?[0-9]{1,3})?) ?([^0-9]*)")
_DECIMAL = re.compile(r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?([1-9][0-9]*)")
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([, ])[0-9]{3}(\1[0-9]{3})*(\.[0-9]+)?")


def read_number(typed: str, at: str, *, share: bool = False, score: bool = False) -> int | float:
    """A `share` may be given in percent. A `score` may not have a sign, which marks a modifier."""
    quoted, plain = repr(typed[:_LONGEST]), _plain(typed) if len(typed) <= _LONGEST else ""
    if share and plain in _SHARES:
        return _SHARES[plain]
    if score and (both := _WITH_ITS_MODIFIER.fullmatch(plain)):
        return int(both[1])
    found = _SIGNED.fullmatch(plain)
    if not found or (number := _magnitude(found[2], quoted, at)) is None:
        raise Invalid(f"{quoted} isn't a number. Write it like 3, 2.5 or 1/2.", at)
    sign, unit = found[1], found[3].replace(" ", "").rstrip(".")
    if sign and score:
        raise Invalid(f"{quoted} looks like a modifier, and this is the score itself, such as 14.", at)
    if unit == "%" and share:
        number /= 100
    elif unit:
        _check_unit(unit, quoted, at)
    number = -number if sign == "-" else number
    return number.numerator if number.denominator == 1 else float(number)


def _plain(typed: str) -> str:
    """Without what a phone's keyboard or a word processor puts in: `½`, long dashes, and odd spaces."""
    spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", typed.replace("º", "°"))
    text = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/")
    return " ".join(re.sub("[\u2212\u2013\u2014]", "-", text).lower().split())


def _magnitude(digits: str, quoted: str, at: str) -> Fraction | None:
    if _THOUSANDS_OR_DECIMAL.fullmatch(digits):
        whole, decimal = digits.replace(",", ""), f"{float(digits.replace(',', '.')):g}"
        raise Invalid(f"{quoted} could be {whole} or {decimal}. Write the one that you mean, without the comma.", at)
    if fraction := _FRACTION.fullmatch(digits):
        return int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3]))
    if _THOUSANDS.fullmatch(digits):
        return Fraction(re.sub("[, ]", "", digits))
    return Fraction(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None


def _check_unit(unit: str, quoted: str, at: str) -> None:
    """Lets a unit pass if it is the field's own. Any other may mean that the number is in the wrong measure."""
    field = re.sub(r"\[[0-9]+\]$", "", at).rpartition(".")[2]
    stem, _, last_word = field.rpartition("_")
    if unit in UNITS_OF_FIELDS.get(last_word, ()) or (last_word in ("f", "c") and unit in _DEGREES):
        return
    for theirs, scale, own in (("c", "Celsius", "f"), ("f", "Fahrenheit", "c")):
        if last_word == own and unit in UNITS_OF_FIELDS[theirs]:
            # Only conditions and climates have a field for each scale.
            twin = f", or give it as `{stem}_{theirs}`" if stem in ("temperature", "high", "low") else ""
            raise Invalid(f"{quoted} is in {scale}, and this is in °{own.upper()}. Convert it{twin}.", at)
    raise Invalid(f"{quoted} has a unit or a word after the number. Give the number alone.", at)


def read_flag(typed: str, at: str) -> bool:
    if (flag := FLAGS.get(typed.strip().rstrip(".").lower())) is None:
        raise Invalid(f"{typed[:_LONGEST]!r} is neither yes nor no. Give true or false.", at)
    return flag
