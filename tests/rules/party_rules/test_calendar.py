from datetime import date, timedelta

import pytest
from msgspec.structs import astuple

from tests.support.table import Table
from waterskin.rules.party_rules.calendar_months import read_months, written
from waterskin.rules.refusal import NotAllowed

HARPTOS = [{"name": "Hammer", "days": 30}, {"name": "Midwinter", "days": 1}, {"name": "Alturiak", "days": 30}]
TUZYN = (
    "Nuzyael 30, Peonu 30, Kelen 30, Nolus 30, Larane 30, Agrazhar 30, "
    "Azura 30, Halane 30, Savor 30, Ilvin 30, Navek 30, Morgat 30"
)


def dated(**calendar):
    return Table("none", calendar=calendar)


@pytest.mark.parametrize("year", [1899, 1999, 2023])
def test_our_calendar_agrees_with_pythons(year):
    table, day = dated(start={"year": year, "month": 11, "day": 20}), date(year, 11, 20)
    for _ in range(40):
        assert table.view["date"] == {
            "year": day.year,
            "month": day.month,
            "month_name": f"{day:%B}",
            "day": day.day,
            "day_of_year": day.timetuple().tm_yday,
            "text": f"{day.day} {day:%B %Y}",
        }
        table.advance(13)
        day += timedelta(13)


def test_the_date_turns_at_midnight_and_the_day_that_ended_is_told():
    table = dated(start={"month": 6, "day": 30})
    table.advance(hours=23)
    assert table.view["date"]["text"] == "30 June"
    table.advance(hours=1)
    assert table.view["date"]["text"] == "1 July"
    assert table.told("day.ended")[0]["data"]["date"] == "30 June"


def test_a_worlds_own_months_with_a_feast_day():
    table, seen = dated(months=HARPTOS, start={"year": 1492, "month": "Hammer", "day": 30}), []
    for days in (1, 1, 30):
        table.advance(days)
        seen.append(table.view["date"]["text"])
    assert seen == ["Midwinter 1492", "1 Alturiak 1492", "1 Hammer 1493"]


@pytest.mark.parametrize("typed", [9, "9", "September", " september ", "Sept."])
def test_a_month_is_read_as_people_type_it(typed):
    assert dated(start={"month": typed}).view["date"]["month"] == 9


@pytest.mark.parametrize(
    ("start", "complaint"),
    [
        ({"month": 2, "day": 30}, "the last day of February is 28"),
        ({"year": 1900, "month": 2, "day": 29}, "is 28. That date needs a leap year"),
        ({"month": 13}, "from 1 to 12"),
        ({"month": "Ju"}, "no one month is called 'Ju'"),
    ],
)
def test_a_date_that_the_calendar_lacks_is_refused(start, complaint):
    with pytest.raises(NotAllowed, match=complaint):
        dated(start=start)


def test_setting_it_merges_counts_from_hour_0_and_null_turns_it_off():
    table = dated(start={"year": 1492, "month": 6, "day": 1})
    table.advance(2)
    (event,) = table.do("set-calendar", calendar={"start": {"day": 10}})
    assert event["text"] == "Today is 12 June 1492."
    assert table.do("set-calendar", calendar={"start": {"day": 10}}) == []
    table.do("set-calendar", calendar=None)
    assert table.view["date"] is None


@pytest.mark.parametrize(("calendar", "high"), [
    ({"start": {"month": 1, "day": 15}}, 20),
    ({"start": {"month": 7, "day": 15}}, 80),
    ({"start": {"month": 1, "day": 15}, "southern": True}, 80),
    ({"months": HARPTOS, "start": {"month": "Midwinter"}}, 80),
    ({"start": {"month": 7, "day": 15}, "midwinter": {"month": 7}}, 20),
    ({"start": {"month": 7, "day": 15}, "midwinter": {"month": "July"}, "southern": True}, 20),
    ({"start": {"month": 1, "day": 15}, "midwinter": {"month": 7}}, 80),
    ({"months": TUZYN, "start": {"month": "Savor", "day": 15}}, 20),
    ({"months": TUZYN, "start": {"month": "Kelen", "day": 15}}, 80),
    ({"months": TUZYN, "start": {"month": "Savor", "day": 15}, "southern": True}, 80),
])  # fmt: skip
def test_seasons_go_by_the_fraction_of_the_year(calendar, high):
    climate = {"high_f": [20] * 3 + [80] * 6 + [20] * 3, "low_f": 0, "spread_f": 0}
    table = Table("none", calendar=calendar, weather={"climate": climate})
    assert table.view["weather"]["today"]["high_f"] == pytest.approx(high, abs=2)


def dates(table, *steps):
    seen = []
    for days in steps:
        table.advance(days)
        seen.append(table.view["date"]["text"])
    return seen


def test_a_month_that_has_days_only_in_a_leap_year():
    months, leap_years = "Frost 10; Leapday 0; Thaw 10", {"every": 2, "from_year": 7}
    table = dated(months=months, leap_years=leap_years, start={"year": -2, "day": 10})
    assert dates(table, 1, 20, 1, 20) == ["1 Thaw -2", "Leapday -1", "1 Thaw -1", "1 Thaw 0"]


def test_numbers_skip_the_feasts_and_what_was_read_can_be_sent_back():
    table = dated(months="Fest 7; Frost 28; Fest 7; Thaw 28; Sun 28", start={"month": 2})
    assert table.view["date"]["text"] == "1 Thaw"
    table.do("set-calendar", calendar={"start": {"month": "Fest (2)", "day": 7}})
    assert [table.view["date"][name] for name in ("month", "day_of_year", "text")] == [1, 42, "7 Fest"]
    assert table.do("set-calendar", calendar=table.view["calendar"]) == []


def test_todays_date_sets_the_start_back_over_a_leap_day():
    table = dated()
    table.advance(40)
    table.do("set-calendar", calendar={"today": {"year": 2024, "month": 3, "day": 5}})
    start = date(2024, 3, 5) - timedelta(40)
    assert table.view["calendar"]["start"] == {"year": start.year, "month": start.month, "day": start.day}
    (event,) = table.do("set-calendar", calendar={"today": {"day": 9}})
    assert event["text"] == "Today is 9 March 2024."


@pytest.mark.parametrize(("line", "month"), [
    ("Hammer (30 days)", ("Hammer", 30, None, False)),
    ("1. Hammer - 30", ("Hammer", 30, None, False)),
    ("| 1 | Hammer | 30 |", ("Hammer", 30, None, False)),
    ("Hammer (Deepwinter):\t30 days.", ("Hammer (Deepwinter)", 30, None, False)),
    ("Moon 2 30", ("Moon 2", 30, None, False)),
    ("Calistril 28/29", ("Calistril", 28, 29, False)),
    ("Calistril (28 or 29 days)", ("Calistril", 28, 29, False)),
    ("Calistril, 28 days (29 in leap years)", ("Calistril", 28, 29, False)),
    ("Feast of the Moon, 1 day", ("Feast of the Moon", 1, None, True)),
    ("Shieldmeet 1 (leap years only)", ("Shieldmeet", 0, 1, True)),
    ("Revels 12, feast", ("Revels", 12, None, True)),
    ("Pagume 5/6, month", ("Pagume", 5, 6, False)),
])  # fmt: skip
def test_months_are_read_as_people_write_them_and_written_back(line, month):
    months = read_months(f"{line}\r\n\r\nThaw 30\r\nSun 30", "months")
    assert astuple(months[0]) == month
    assert read_months(written(months), "months") == months


@pytest.mark.parametrize(("calendar", "complaint"), [
    ({"months": "Frost 30\nThaw"}, "“Thaw” needs a name, and then its number of days"),
    ({"months": "Frost 1001"}, "longer than a month may be"),
    ({"months": "Frost 30;" * 101}, "from 1 to 100 months"),
    ({"months": "Frost 0, month"}, "a year needs at least one day"),
    ({"months": "Frost 30, feast"}, "a month that isn't a feast"),
    ({"midwinter": {"month": 2, "day": 30}}, "midwinter.day`: the last day of February is 29"),
    ({"midwinter": {"month": "Navek"}}, "midwinter.month`: no one month is called"),
])  # fmt: skip
def test_a_calendar_that_cannot_be_is_refused(calendar, complaint):
    with pytest.raises(NotAllowed, match=complaint):
        dated(**calendar)
