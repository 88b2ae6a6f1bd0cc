"""Months as people write them, and the calendars that are ready-made."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, structs

from waterskin.rules.input.fields import Input
from waterskin.rules.input.form import Form
from waterskin.rules.model.dice import Dice
from waterskin.rules.party_rules.calendar_years import (
    MOST_DAYS_IN_A_MONTH,
    MOST_MONTHS,
    Day,
    LeapYears,
    Month,
    MonthRef,
    Months,
    index_of,
    names_of,
    numbers_of,
    with_feasts_marked,
)
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Calculator

LONGEST_NAME = 200
LONGEST_LINE = 300

WrittenMonths = Annotated[str, Meta(min_length=1, max_length=MOST_MONTHS * LONGEST_LINE)]

_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]|\d+(?=\t| ?\|))[\s|]+")
_GAP = r"[\s,:=|()\[\]\u2013\u2014-]"
_LINE = re.compile(
    rf"(?P<name>.*?(?:\)|(?!{_GAP}).))(?!\)){_GAP}+(?P<days>\d{{1,9}})(?:\s*d(?:ays?)?)?"
    rf"(?:(?:\s*(?:/|or)\s*|{_GAP}+(?:or\s)?(?=\d+\D*leap))(?P<leap>\d{{1,9}})(?:\s*d(?:ays?)?)?)?"
    rf"(?:{_GAP}+(?:in\s(?:a\s)?)?(?P<leap_word>leap)(?:\syears?)?(?:\sonly)?)?"
    rf"(?:{_GAP}+(?P<kind>feast|festival|holiday|intercalary|month)(?:\sdays?)?)?(?:{_GAP}|\.)*",
    re.IGNORECASE,
)
# Months on one line are parted by a comma that comes after a figure and before a name with its own figure.
_BETWEEN = re.compile(r"(?:(?<=[\d)])|(?<=day)|(?<=days)),\s*(?=[^\W\d][^,\d]{0,200}\d)(?!or\s)")


def read_months(given: list[Month] | str, at: str) -> list[Month]:
    """The months with their feasts marked, from a list or from text."""
    if isinstance(given, str):
        lines = [line.strip() for part in re.split(r"[\r\n;]", given) for line in _BETWEEN.split(part)]
        lines = [line for line in lines if line]
        if not 1 <= len(lines) <= MOST_MONTHS:
            raise NotAllowed(f"`{at}`: a calendar has from 1 to {MOST_MONTHS} months.")
        given = [_read_line(line, at) for line in lines]
    months = with_feasts_marked(given)
    if all(month.feast for month in months):
        raise NotAllowed(f"`{at}`: a calendar needs a month that isn't a feast.")
    if not all(any(month.length(leap) for month in months) for leap in (False, True)):
        raise NotAllowed(f"`{at}`: a year needs at least one day.")
    return months


def _read_line(line: str, at: str) -> Month:
    bare = " ".join(_LIST_MARK.sub("", line.strip("| ")).split())
    # Runs of punctuation are cut short, since the pattern is slow to refuse a long one.
    found = len(bare) <= LONGEST_LINE and _LINE.fullmatch(re.sub(rf"({_GAP}{{3}}){_GAP}+", r"\1", bare))
    if not found or len(found["name"]) > LONGEST_NAME:
        raise NotAllowed(f"`{at}`: “{line[:60]}” needs a name, and then its number of days.")
    days, leap_days = int(found["days"]), int(found["leap"]) if found["leap"] else None
    if found["leap_word"] and leap_days is None:
        days, leap_days = 0, days
    if max(days, leap_days or 0) > MOST_DAYS_IN_A_MONTH:
        raise NotAllowed(f"`{at}`: “{line[:60]}” is longer than a month may be, which is {MOST_DAYS_IN_A_MONTH} days.")
    feast = found["kind"].lower() != "month" if found["kind"] else None
    return Month(name=found["name"], days=days, leap_days=leap_days, feast=feast)


def written(months: list[Month]) -> str:
    """Text that reads as these months. It says which are feasts only where their lengths don't."""
    by_length = with_feasts_marked([structs.replace(month, feast=None) for month in months])
    lines = []
    for month, usual in zip(months, by_length, strict=True):
        leap = "" if month.leap_days is None else f"/{month.leap_days}"
        kind = "" if month.feast == usual.feast else ", feast" if month.feast else ", month"
        lines.append(f"{month.name} {month.days}{leap}{kind}")
    return "\n".join(lines)


class ReadyMade(NamedTuple):
    name: str
    months: list[Month]
    leap_years: LeapYears
    midwinter: int  # the number of the month that begins then


def _months(days: dict[str, int], **leap_days: int) -> list[Month]:
    return [Month(name=name, days=each, leap_days=leap_days.get(name), feast=False) for name, each in days.items()]


_OUR_DAYS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
_TUZYN_NAMES = (
    "Nuzyael", "Peonu", "Kelen", "Nolus", "Larane", "Agrazhar", "Azura", "Halane", "Savor", "Ilvin", "Navek", "Morgat",
)  # fmt: skip
OURS = ReadyMade("Our own", _months(_OUR_DAYS, February=29), LeapYears(skips_centuries=True), midwinter=1)
# Its winter is Ilvin, Navek and Morgat, which so get the weather of December, January and February.
TUZYN = ReadyMade("Hârn's", _months(dict.fromkeys(_TUZYN_NAMES, 30)), LeapYears(), midwinter=11)
READY_MADE = (OURS, TUZYN)


def ready_made_like(months: list[Month]) -> ReadyMade | None:
    """The calendar whose months these are. Most of the names must agree, which allows for a few misspelt."""
    names = [month.name.casefold() for month in months if not month.feast]
    for known in READY_MADE:
        if len(names) == len(known.months):
            agreeing = sum(name == month.name.casefold() for name, month in zip(names, known.months, strict=True))
            if agreeing > len(names) // 2:
                return known
    return None


class DateInMonths(Input, kw_only=True):
    """A date, with the months by which it is counted."""

    months: Months
    month: MonthRef
    day: Day = 1


class MonthAndDay(Struct):
    """A date in any year."""

    month: str
    day: int


def same_time_of_year(date: DateInMonths, months: list[Month]) -> MonthAndDay:
    """The date in other months that is as far from midwinter. If they have its month, it stays as it is."""
    old, names = read_months(date.months, "date.months"), names_of(months)
    index = index_of(date.month, old, "date.month")
    if (name := names_of(old)[index]) in names:
        return MonthAndDay(name, date.day)
    (old_firsts, old_midwinter), (firsts, midwinter) = _usual_year(old), _usual_year(months)
    season = (old_firsts[index] + date.day - 0.5 - old_midwinter) / old_firsts[-1] % 1
    day_of_year = int(midwinter + season * firsts[-1]) % firsts[-1]
    index = bisect_right(firsts, day_of_year) - 1
    return MonthAndDay(names[index], day_of_year - firsts[index] + 1)


def _usual_year(months: list[Month]) -> tuple[list[int], int]:
    """The days before each month and in the whole year, and the days before midwinter."""
    firsts, known = [0, *accumulate(month.days for month in months)], ready_made_like(months)
    return firsts, firsts[numbers_of(months).index(known.midwinter)] if known else 0


class MonthChoice(Struct):
    """How a date can name a month."""

    name: str
    number: Annotated[int | None, Meta(description="Null for a feast.")]


class MonthsRead(Struct):
    """The same months, as a list and as text."""

    months: list[Month]
    text: str
    choices: list[MonthChoice]
    date: Annotated[MonthAndDay | None, Meta(description="The same time of year as the `date` that was given.")]


class MonthsQuestion(Calculator, kw_only=True):
    """Reads months as people write them, such as `Hammer (30 days)` or `Calistril 28/29`, as a calendar would."""

    months: Annotated[Months | WrittenMonths, Meta(description="A list, or text with one on each line.")]
    date: Annotated[DateInMonths | None, Meta(description="A date in other months, to carry over to these.")] = None

    calculator = "months"
    example = {"months": "Frost (30 days)\nMidwinter 1\nThaw 28/29"}
    form = Form(hidden=("date",))

    def calculate(self, dice: Dice) -> MonthsRead:
        months = read_months(self.months, "months")
        each = zip(months, names_of(months), numbers_of(months), strict=True)
        choices = [MonthChoice(name, None if month.feast else number) for month, name, number in each]
        return MonthsRead(months, written(months), choices, same_time_of_year(self.date, months) if self.date else None)
