"""The calendar: what date it is, and how far through the year."""

from functools import cached_property, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field, json, structs, to_builtins

from waterskin.rules.input.fields import Input, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import merged_or_new
from waterskin.rules.model.event import EventInfo
from waterskin.rules.party_rules.calendar_months import (
    OURS,
    READY_MADE,
    MonthsQuestion,
    WrittenMonths,
    read_months,
    ready_made_like,
    written,
)
from waterskin.rules.party_rules.calendar_years import (
    Day,
    LeapYears,
    Month,
    MonthRef,
    Months,
    Year,
    Years,
    index_of,
    names_of,
    numbers_of,
)
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import DayNote, PartyRule, Viewer
from waterskin.rules.seam.party_rule_protocols import PartOfWorld, as_setting
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class StartDate(Input, kw_only=True):
    """A date. A calendar that has no year has no leap days."""

    year: Year | None = None
    month: MonthRef = 1
    day: Day = 1


class Midwinter(Input, kw_only=True):
    """The day that has the weather of 1 January in the north."""

    month: MonthRef
    day: Day = 1


class CalendarView(Input, kw_only=True):
    """A calendar, as a party keeps it."""

    start: StartDate = field(default_factory=StartDate)
    months: Months
    leap_years: LeapYears | None = None
    midwinter: Midwinter | None = None
    southern: bool = False


class CalendarSetup(Input, kw_only=True):
    """A calendar. Weekdays and moons are the tabletop's business."""

    start: Annotated[StartDate, Meta(description="The date at the party's hour 0.")] = field(default_factory=StartDate)
    today: Annotated[StartDate | None, Meta(description="The date now. If given, `start` is worked out from it.")] = (
        None
    )
    months: Annotated[
        Months | WrittenMonths, Meta(description="A list, or text such as `Frost 30; Thaw 28/29`. Ours, if absent.")
    ] = field(default_factory=lambda: list(OURS.months))
    leap_years: Annotated[
        LeapYears | None, Meta(description="If absent, our rule for our months, and every fourth year for others.")
    ] = None
    midwinter: Annotated[
        Midwinter | None, Meta(description="If absent, the year's first day, or 1 Navek in Hârn's months.")
    ] = None
    southern: Annotated[bool, Meta(description="Turns the seasons round, unless `midwinter` is given.")] = False

    example = {"start": {"year": 1492, "month": 6, "day": 1}}
    form = Form(
        labels={"start": "The first day", "southern": "South of the equator"},
        rare=("months", "leap_years", "midwinter", "southern"),
    )


class Date(Struct, frozen=True):
    """Today's date. Months and days count from 1."""

    year: int
    month: Annotated[int, Meta(description="Feasts aren't counted. During one, it is the month before, or else 0.")]
    month_name: Annotated[str, Meta(description="Of the month or the feast.")]
    day: int
    day_of_year: int
    text: Annotated[str, Meta(description="Such as `3 June 1492`. The year is left out if the calendar gave none.")]


class SetCalendar(Action, tag="set-calendar", kw_only=True):
    """Sets the calendar. Objects merge, lists replace, and null turns it off."""

    calendar: Annotated[Any, varies("calendar-patch", "What to change.")]

    world_rule = "calendar"
    example = {"calendar": CalendarSetup.example}

    def perform(self, scene: Scene) -> None:
        was = Calendar.of(scene)
        if self.calendar is None:
            scene.set_party_rule(Calendar, None)
        else:
            Calendar.set_up(self._merged(was, scene), scene)
        if Calendar.of(scene) != was:
            _tell_date(scene)

    def _merged(self, was: "Calendar | None", scene: Scene) -> CalendarSetup:
        if was is None:
            return merged_or_new(None, self.calendar, CalendarSetup, "calendar")
        kept = CalendarSetup(**structs.asdict(was.setup))
        setup = merged_or_new(kept, self.calendar, CalendarSetup, "calendar")
        if setup.today is None:
            return setup
        # What `today` leaves out stays as it is now, as with any other object.
        now = was.date(scene.hour)
        kept.today = StartDate(year=None if kept.start.year is None else now.year, month=now.month_name, day=now.day)
        return merged_or_new(kept, self.calendar, CalendarSetup, "calendar")


def _tell_date(scene: Scene) -> None:
    now = Calendar.of(scene)
    scene.tell("calendar.changed", f"Today is {now.date(scene.hour).text}." if now else "The calendar is turned off.")


class Calendar(PartyRule, PartOfWorld, tag="calendar", kw_only=True, dict=True):
    """The calendar that a party keeps. The start's month is stored by its number, or a feast by its name."""

    setup: CalendarView

    info = RulesInfo(
        id="calendar",
        name="Calendar",
        description="The date, in our months or a world's own. The weather's seasons follow it.",
        credit="Waterskin's own.",
        tables={
            "months": to_builtins(OURS.months),
            "calendars": [{"name": each.name, "months": written(each.months)} for each in READY_MADE],
        },
        calculators=(MonthsQuestion,),
        actions=(SetCalendar,),
        events={"calendar.changed": EventInfo("bookkeeping", "The calendar was set, or turned off.")},
    )
    setup_type = CalendarSetup
    setup_example = CalendarSetup.example
    view_fields = {"calendar": CalendarView, "date": Date}

    @classmethod
    def set_up(cls, setup: CalendarSetup, scene: Scene) -> None:
        months = read_months(setup.months, "calendar.months")
        if setup.midwinter:
            month = months[index_of(setup.midwinter.month, months, "calendar.midwinter.month")]
            if setup.midwinter.day > (last := max(month.days, month.length(leap=True))):
                raise NotAllowed(f"`calendar.midwinter.day`: the last day of {month.name} is {last}.")
        given, at = (setup.today, "calendar.today") if setup.today else (setup.start, "calendar.start")
        kept = CalendarView(
            start=given, months=months, leap_years=setup.leap_years, midwinter=setup.midwinter, southern=setup.southern
        )
        years, days_gone = _years_of(kept), scene.hour // HOURS_IN_A_DAY if setup.today else 0
        year, index, day = years.date(_count_of(given, months, years, at) - days_gone)
        named = names_of(months)[index] if months[index].feast else numbers_of(months)[index]
        kept.start = StartDate(year=None if given.year is None else year, month=named, day=day + 1)
        scene.set_party_rule(cls, cls(setup=kept))

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        calendar = cls.of(scene)
        return {"calendar": calendar.setup, "date": calendar.date(scene.hour)} if calendar else {}

    @classmethod
    def world_settings(cls, scene: Scene) -> dict[str, Any]:
        return {"setup": as_setting(calendar.setup)} if (calendar := cls.of(scene)) else {}

    @classmethod
    def take_world_settings(cls, settings: dict[str, Any], scene: Scene) -> None:
        scene.set_party_rule(cls, cls(setup=convert(settings["setup"], CalendarView)) if settings else None)
        _tell_date(scene)

    def report_day(self, scene: Scene) -> DayNote:
        """The date heads the day wherever a journal is shown, so no sentence repeats it."""
        return DayNote("", {"date": self.date(scene.hour - 1).text})

    def date(self, hour: int) -> Date:
        return _date(self._reckoning, hour // HOURS_IN_A_DAY)

    def season(self, hour: int) -> float:
        """How far through the seasons the middle of that day is, from 0 in midwinter up to 1."""
        return _season(self._reckoning, hour // HOURS_IN_A_DAY)

    @cached_property
    def _reckoning(self) -> "_Reckoning":
        return _reckoning_of(json.encode(self.setup))


class _Reckoning:
    """What follows from a calendar's setup. Every request and every trial with that setup shares it."""

    def __init__(self, setup: CalendarView) -> None:
        self.setup, self.years = setup, _years_of(setup)
        self.first_day = _count_of(setup.start, setup.months, self.years, "calendar.start")
        self.numbers, self.names = numbers_of(setup.months), names_of(setup.months)

    @cached_property
    def midwinter(self) -> tuple[int | None, int, float]:
        """Its month's place and its day, from 0, and the share of a year by which the south turns the seasons."""
        months, given, turn = self.setup.months, self.setup.midwinter, 0.5 * self.setup.southern
        if given:
            return index_of(given.month, months, "calendar.midwinter.month"), given.day - 1, 0
        known = ready_made_like(months)
        return self.numbers.index(known.midwinter) if known else None, 0, turn


@lru_cache(maxsize=256)
def _reckoning_of(setup: bytes) -> _Reckoning:
    return _Reckoning(json.decode(setup, type=CalendarView))


@lru_cache(maxsize=256)
def _date(reckoning: _Reckoning, days_gone: int) -> Date:
    year, index, day = reckoning.years.date(reckoning.first_day + days_gone)
    month, firsts = reckoning.setup.months[index], reckoning.years.firsts(year)
    # A feast of one day goes by its name alone.
    text = month.name if firsts[index + 1] - firsts[index] == 1 else f"{day + 1} {month.name}"
    text = text if reckoning.setup.start.year is None else f"{text} {year}"
    return Date(year, reckoning.numbers[index], reckoning.names[index], day + 1, firsts[index] + day + 1, text)


@lru_cache(maxsize=256)
def _season(reckoning: _Reckoning, days_gone: int) -> float:
    year, day_of_year = reckoning.years.place(reckoning.first_day + days_gone)
    firsts, (index, day, turn) = reckoning.years.firsts(year), reckoning.midwinter
    midwinter = 0 if index is None else firsts[index] + day
    return ((day_of_year - midwinter + 0.5) / firsts[-1] + turn) % 1


def _years_of(setup: CalendarView) -> Years:
    if setup.start.year is None:
        return Years(setup.months, None)
    known = ready_made_like(setup.months)
    return Years(setup.months, setup.leap_years or (known.leap_years if known else LeapYears()))


def _count_of(date: StartDate, months: list[Month], years: Years, at: str) -> int:
    year, index = 1 if date.year is None else date.year, index_of(date.month, months, f"{at}.month")
    firsts, month = years.firsts(year), months[index]
    if date.day > (last := firsts[index + 1] - firsts[index]):
        why = f"the last day of {month.name} is {last}." if last else f"{month.name} has no days."
        if date.day <= month.length(leap=True):
            why += " That date needs a leap year."
        raise NotAllowed(f"`{at}.day`: {why}")
    return years.count(year, firsts[index] + date.day - 1)
