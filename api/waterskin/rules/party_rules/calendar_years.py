"""A calendar's months and leap years, and counting days in them."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import lcm
from statistics import median
from typing import Annotated

from msgspec import Meta, structs

from waterskin.rules.input.fields import Input, Name
from waterskin.rules.input.words import hint
from waterskin.rules.refusal import NotAllowed

MOST_MONTHS = 100
MOST_DAYS_IN_A_MONTH = 1000
MOST_YEARS = 1_000_000
FEASTS_TO_A_MONTH = 4

Days = Annotated[int, Meta(ge=0, le=MOST_DAYS_IN_A_MONTH)]
Day = Annotated[int, Meta(ge=1, le=MOST_DAYS_IN_A_MONTH)]
Year = Annotated[int, Meta(ge=-MOST_YEARS, le=MOST_YEARS)]
MonthRef = Annotated[
    Annotated[int, Meta(ge=1, le=MOST_MONTHS)] | Annotated[str, Meta(min_length=1, max_length=210)],
    Meta(description="By number or name. A feast has only its name."),
]


class Month(Input, kw_only=True):
    """A month, or a feast that stands between two."""

    name: Name
    days: Days
    leap_days: Annotated[
        Days | None, Meta(description="All its days in a leap year. If absent, the same as `days`, or 1 if that is 0.")
    ] = None
    feast: Annotated[
        bool | None,
        Meta(description="It has no number. If absent, so is one of at most a day, or a quarter of the usual month."),
    ] = None

    def length(self, leap: bool) -> int:
        if not leap:
            return self.days
        return self.days or 1 if self.leap_days is None else self.leap_days


Months = Annotated[list[Month], Meta(min_length=1, max_length=MOST_MONTHS)]


class LeapYears(Input, kw_only=True):
    """Which years are leap years."""

    every: Annotated[int, Meta(ge=1, le=1000, description="The years from one to the next.")] = 4
    from_year: Annotated[Year, Meta(description="The year that they are counted from, which is one itself.")] = 0
    skips_centuries: Annotated[bool, Meta(description="As we do: of every hundredth year, only one in four.")] = False

    def before(self, year: int) -> int:
        """How many there are from `from_year` until this year begins. It is negative for an earlier year."""

        def multiples(step: int) -> int:
            return -((self.from_year - year) // step)

        skipped = multiples(lcm(self.every, 100)) - multiples(lcm(self.every, 400)) if self.skips_centuries else 0
        return multiples(self.every) - skipped


def with_feasts_marked(months: list[Month]) -> list[Month]:
    longer = [month.days for month in months if month.days > 1]
    longest_feast = max(median(longer) / FEASTS_TO_A_MONTH, 1) if longer else 0
    return [
        structs.replace(month, feast=month.days <= longest_feast) if month.feast is None else month for month in months
    ]


def numbers_of(months: list[Month]) -> list[int]:
    """Each month's number. A feast has that of the month before it, or 0."""
    return list(accumulate(int(not month.feast) for month in months))


def names_of(months: list[Month]) -> list[str]:
    """Each month's name, with a count after one that has come before: `Festival`, `Festival (2)`."""
    seen: Counter[str] = Counter()
    names = []
    for month in months:
        seen[key := month.name.casefold()] += 1
        names.append(month.name if seen[key] == 1 else f"{month.name} ({seen[key]})")
    return names


def index_of(typed: int | str, months: list[Month], at: str) -> int:
    """Where a month stands in the list. A name may be cut short, as in `Sept.`, so long as only one month begins so."""
    word = _plain(str(typed))
    if isinstance(typed, str):
        names = names_of(months)
        if typed in names:
            return names.index(typed)
        names = [_plain(name) for name in names]
        begun = [index for index, name in enumerate(names) if name.startswith(word)]
        if word in names:
            return names.index(word)
        if not word.isdecimal():
            if len(begun) != 1:
                raise NotAllowed(f"`{at}`: no one month is called {typed!r}. {hint(word, names)}")
            return begun[0]
    numbers = numbers_of(months)
    if not 1 <= int(word) <= numbers[-1]:
        raise NotAllowed(f"`{at}`: the calendar's months go from 1 to {numbers[-1]}.")
    return numbers.index(int(word))


def _plain(name: str) -> str:
    return name.strip().rstrip(".").casefold()


class Years:
    """Counts days. A day's count is from the start of year 0, and months and days within a year count from 0."""

    def __init__(self, months: list[Month], leap_years: LeapYears | None) -> None:
        self._leap_years = leap_years
        self._firsts = [[0, *accumulate(month.length(leap) for month in months)] for leap in (False, True)]
        self._common, self._leap = (firsts[-1] for firsts in self._firsts)

    def firsts(self, year: int) -> list[int]:
        """The day of that year on which each month begins, and last the year's length."""
        return self._firsts[self._leaps_before(year + 1) - self._leaps_before(year)]

    def count(self, year: int, day_of_year: int = 0) -> int:
        return year * self._common + self._leaps_before(year) * (self._leap - self._common) + day_of_year

    def place(self, count: int) -> tuple[int, int]:
        """The year, and the day of that year."""
        bounds = [(count - self.count(0)) // length for length in (self._common, self._leap)]
        years = range(min(bounds), max(bounds) + 1)
        year = years[bisect_right(years, count, key=self.count) - 1]
        return year, count - self.count(year)

    def date(self, count: int) -> tuple[int, int, int]:
        """The year, the month's place in the list, and the day of that month."""
        year, day_of_year = self.place(count)
        firsts = self.firsts(year)
        index = bisect_right(firsts, day_of_year) - 1
        return year, index, day_of_year - firsts[index]

    def _leaps_before(self, year: int) -> int:
        return self._leap_years.before(year) if self._leap_years else 0
