"""The calendar: what date it is, and how far through the year."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, field, structs

from waterskin.rules.input.fields import Input, Name, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import merged_or_new
from waterskin.rules.input.words import hint
from waterskin.rules.model.event import EventInfo
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import DayNote, PartyRule, Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

OUR_MONTHS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
MOST_MONTHS = 100
MOST_DAYS_IN_A_MONTH = 1000


class Month(Input, kw_only=True):
    """A month, or a feast day that stands between two."""

    name: Name
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS_IN_A_MONTH)]


class StartDate(Input, kw_only=True):
    """The date at the party's hour 0."""

    year: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] | None = None
    month: Annotated[Annotated[int, Meta(ge=1, le=MOST_MONTHS)] | Name, Meta(description="By number or name.")] = 1
    day: Annotated[int, Meta(ge=1, le=MOST_DAYS_IN_A_MONTH)] = 1


def _our_months() -> list[Month]:
    return [Month(name=name, days=days) for name, days in OUR_MONTHS.items()]


class CalendarSetup(Input, kw_only=True):
    """A calendar. Its year begins in midwinter. Leap years and moons are the tabletop's business."""

    start: StartDate = field(default_factory=StartDate)
    months: Annotated[list[Month], Meta(min_length=1, max_length=MOST_MONTHS, description="Our twelve, if absent.")] = (
        field(default_factory=_our_months)
    )
    southern: Annotated[bool, Meta(description="The year begins in midsummer instead.")] = False

    example = {"start": {"year": 1492, "month": 6, "day": 1}}
    form = Form(labels={"start": "The first day", "southern": "South of the equator"}, rare=("months", "southern"))


class Date(Struct):
    """Today's date. Each number counts from 1."""

    year: int
    month: int
    day: int
    day_of_year: int
    text: Annotated[str, Meta(description="Such as `3 June 1492`. The year is left out if the calendar gave none.")]


class SetCalendar(Action, tag="set-calendar", kw_only=True):
    """Sets the calendar. Objects merge, lists replace, and null turns it off."""

    calendar: Annotated[Any, varies("calendar-patch", "What to change.")]

    example = {"calendar": CalendarSetup.example}

    def perform(self, scene: Scene) -> None:
        was = Calendar.of(scene)
        if self.calendar is None:
            scene.set_party_rule(Calendar, None)
        else:
            Calendar.set_up(merged_or_new(was.setup if was else None, self.calendar, CalendarSetup, "calendar"), scene)
        if (now := Calendar.of(scene)) != was:
            text = f"Today is {now.date(scene.hour).text}." if now else "The calendar is turned off."
            scene.tell("calendar.changed", text)


class Calendar(PartyRule, tag="calendar", kw_only=True, dict=True):
    """The calendar that a party keeps. The start's month is stored by its number."""

    setup: CalendarSetup

    info = RulesInfo(
        id="calendar",
        name="Calendar",
        description="The date, in our months or a world's own. The weather's seasons follow it.",
        credit="Waterskin's own.",
        tables={"months": [{"name": name, "days": days} for name, days in OUR_MONTHS.items()]},
        actions=(SetCalendar,),
        events={"calendar.changed": EventInfo("bookkeeping", "The calendar was set, or turned off.")},
    )
    setup_type = CalendarSetup
    setup_example = CalendarSetup.example
    view_fields = {"calendar": CalendarSetup, "date": Date}

    @classmethod
    def set_up(cls, setup: CalendarSetup, scene: Scene) -> None:
        number = _month_number(setup.start.month, setup.months)
        month = setup.months[number - 1]
        if setup.start.day > month.days:
            raise NotAllowed(f"`calendar.start.day`: the last day of {month.name} is {month.days}.")
        start = structs.replace(setup.start, month=number)
        scene.set_party_rule(cls, cls(setup=structs.replace(setup, start=start)))

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        calendar = cls.of(scene)
        return {"calendar": calendar.setup, "date": calendar.date(scene.hour)} if calendar else {}

    def report_day(self, scene: Scene) -> DayNote:
        date = self.date(scene.hour - 1).text
        return DayNote(f"It was {date}.", {"date": date})

    def date(self, hour: int) -> Date:
        years, day_of_year, _ = self._place_in_year(hour)
        months, first_year = self.setup.months, self.setup.start.year
        index, day = 0, day_of_year
        while day >= months[index].days:
            index, day = index + 1, day - months[index].days
        year, month = (1 if first_year is None else first_year) + years, months[index]
        # A month of one day is a feast, which goes by its name alone.
        text = month.name if month.days == 1 else f"{day + 1} {month.name}"
        return Date(year, index + 1, day + 1, day_of_year + 1, text if first_year is None else f"{text} {year}")

    def season(self, hour: int) -> float:
        """How far through the year the middle of that day is, from 0 in midwinter up to 1."""
        _, day_of_year, length = self._place_in_year(hour)
        return ((day_of_year + 0.5) / length + 0.5 * self.setup.southern) % 1

    def _place_in_year(self, hour: int) -> tuple[int, int, int]:
        """The years that have turned since the start, the day of the year from 0, and the year's length."""
        first_day, length = self._year
        years, day_of_year = divmod(first_day + hour // HOURS_IN_A_DAY, length)
        return years, day_of_year, length

    @cached_property
    def _year(self) -> tuple[int, int]:
        """The day of the year on which the party started, from 0, and the year's length."""
        start, lengths = self.setup.start, [month.days for month in self.setup.months]
        return sum(lengths[: int(start.month) - 1]) + start.day - 1, sum(lengths)


def _month_number(typed: int | str, months: list[Month]) -> int:
    """A name may be cut short, as in `Sept.`, so long as only one month begins so."""
    word, names = str(typed).strip().rstrip(".").casefold(), [month.name.casefold() for month in months]
    if word in names:
        return names.index(word) + 1
    if word.isdecimal():
        if not 1 <= int(word) <= len(months):
            raise NotAllowed(f"`calendar.start.month`: the calendar's months go from 1 to {len(months)}.")
        return int(word)
    if len(begun := [number for number, name in enumerate(names, 1) if name.startswith(word)]) == 1:
        return begun[0]
    raise NotAllowed(f"`calendar.start.month`: no one month is called {typed!r}. {hint(word, names)}")
