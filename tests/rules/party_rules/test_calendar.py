from datetime import date, timedelta

import pytest

from tests.support.table import Table
from waterskin.rules.refusal import NotAllowed

HARPTOS = [{"name": "Hammer", "days": 30}, {"name": "Midwinter", "days": 1}, {"name": "Alturiak", "days": 30}]


def dated(**calendar):
    return Table("none", calendar=calendar)


def test_our_calendar_agrees_with_pythons_through_years_without_a_leap_day():
    table, day = dated(start={"year": 2021, "month": 11, "day": 20}), date(2021, 11, 20)
    for _ in range(60):
        assert table.view["date"] == {
            "year": day.year,
            "month": day.month,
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
])  # fmt: skip
def test_seasons_go_by_the_fraction_of_the_year(calendar, high):
    climate = {"high_f": [20] * 3 + [80] * 6 + [20] * 3, "low_f": 0, "spread_f": 0}
    table = Table("none", calendar=calendar, weather={"climate": climate})
    assert table.view["weather"]["today"]["high_f"] == pytest.approx(high, abs=2)
