"""What a line or a cell can be: a range of totals, a heading with dice, or words."""

import re
from typing import NamedTuple

from msgspec import Struct

from waterskin.rules.party_rules.encounters.throws import Throw, throw_of

_DASH = r"(?: ?[-\u2010-\u2015\u2212~]{1,2} ?| to |\.\.)"
_RANGE = (
    rf"(?P<before>[<>]=? ?|[\u2264\u2265] ?)?(?P<low>\d{{1,4}})(?:\.0(?!\d))?(?:{_DASH}(?P<high>\d{{1,4}})(?![\dd]))?"
    r"(?P<after>\+| or (?:more|higher|above|less|lower|below)| and (?:up|over|above))?%?"
)
_CELL = re.compile(rf"[(\[]?{_RANGE}[.:)\]]?", re.IGNORECASE)
_START = re.compile(
    rf"[(\[]?{_RANGE}(?:(?P<mark> ?[.:)\]|=](?!\d)|[,;](?!\d{{3}})| ?[-\u2013\u2014](?= |\D)) ?| |$)", re.IGNORECASE
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    rf"(?:\d{{4}}-)(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.]\d{{2,4}}"
    rf"|(\d\d?)[-. ]{{1,2}}({'|'.join(_MONTHS)})|({'|'.join(_MONTHS)})[- ](\d\d?)"
)
_DICE = r"\d{0,2}[dw](?:\d{1,4}|%)(?: ?\+ ?\d{0,2}d\d{1,3})?(?: ?[+-] ?\d{1,2}(?!\w))?"
_HEADING = re.compile(rf"(?:roll )?\(?(?<!\w)({_DICE})(?!\w)\)?(?: roll\b)?", re.IGNORECASE)
_LONGEST_HEADING = 100


class Range(NamedTuple):
    low: int
    high: int
    or_less: bool = False
    or_more: bool = False


class Piece(Struct):
    """A line of the text, or a table's share of one."""

    line: int
    text: str = ""  # A blank line has none.
    range: Range | None = None  # if it begins with one
    rest: str = ""  # what follows the range
    sure: bool = False  # The range stood in a column of its own, so this is no wrapped line.
    heading: bool = False  # It heads a column, and its `text` is the column's name.
    dice: Throw | None = None  # those of a heading
    one_of_several: bool = False  # The heading's table has others beside it, so a title above is not its name.


class Draft(Struct):
    """A table as far as it has been read."""

    name: str = ""
    dice: Throw | None = None
    rows: list[tuple[Range, str]] = []
    numbered: bool = True  # Its ranges were in the text, and weren't made for it.


def _range_of(found: re.Match[str]) -> Range | None:
    def number(digits: str) -> int:
        return 10 ** len(digits) if len(digits) > 1 and not int(digits) else int(digits)

    low, high = number(found["low"]), number(found["high"] or found["low"])
    if found["high"] and not int(found["low"]):
        low = 0
    elif found["high"] == "0":
        high = 10  # A d10 shows 0 for 10.
    before, after = (found["before"] or "").strip(), (found["after"] or "").lower()
    if before in ("<", ">"):
        low = high = low + (1 if before == ">" else -1)
    or_less = before.startswith(("<", "\u2264")) or after.endswith(("less", "lower", "below"))
    return Range(low, high, or_less, bool(before or after) and not or_less) if low <= high else None


def range_in(cell: str) -> Range | None:
    """The range that is the whole of a cell."""
    return _range_of(found) if (found := _CELL.fullmatch(cell)) else None


def range_behind_date(cell: str) -> Range | None:
    """A spreadsheet takes `1-5` for a date, and shows `5-Jan` or the like."""
    if not (found := _DATE.fullmatch(cell.lower())):
        return None
    low, high = sorted(_MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in found.groups() if part)
    return Range(low, high)


def piece_of(line: int, text: str, *, sure: bool = False) -> Piece:
    if (found := _START.match(text)) and (totals := _range_of(found)):
        return Piece(line, text, totals, text[found.end() :].strip(), sure)
    return Piece(line, text)


def heading_in(text: str) -> tuple[Throw, str] | None:
    """The dice and the name, in such as `d8 Thing` and `Forest (2d6)`."""
    if len(text) > _LONGEST_HEADING or not (found := _HEADING.search(text)):
        return None
    if (found.start() and found.end() < len(text.rstrip(":"))) or not (throw := throw_of(found[1])):
        return None
    # With two pairs of columns, the heading is there twice.
    name = text[: found.start()] or _HEADING.split(text[found.end() :])[0]
    return throw, name.strip(" :,-\u2013\u2014|")


def left_out(number: int, line: str) -> str:
    return f'Line {number} has no place in a table, and is left out: "{line[:60]}"'
