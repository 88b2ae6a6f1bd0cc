"""Sleep, the lack of it, and staying awake."""

import pytest

from tests.support.table import Table, calculate


def after(nights, **stats):
    table = Table("lur-asko", {"con": 8, **stats}, conditions={"food_at_hand": True, "water_at_hand": True})
    for night in nights.split():
        table.set(sleep=night)
        table.advance(1)
    return table


@pytest.mark.parametrize(
    ("nights", "missed"),
    [
        ("none", 1),
        ("half", 0),
        ("half half", 1),
        ("half none half", 2),
        ("half full half", 0),
        ("none none full", 1),
        ("full full none", 1),
        ("none none none", 3),
        ("none none none none", 4),
    ],
)
def test_each_missed_night_costs_two_int_and_dex(nights, missed):
    table = after(nights)
    assert table.status()["missed_nights"] == missed
    change = -2 * missed
    assert table.effects() == {"min_exhaustion": 0, "int": change, "dex": change, "sleep_irresistible": missed == 4}


def test_only_sleepers_miss_sleep():
    assert after("none", sleeps=False).status()["missed_nights"] == 0
    assert after("none", organic=False).status()["missed_nights"] == 1


@pytest.mark.parametrize(("missed", "dice"), [(1, "1d6"), (2, "1d8"), (3, "1d10")])
def test_staying_awake_is_hindered_after_the_first_night(missed, dice):
    table = after("none " * missed, will=4)
    events = [table.do("stay-awake", member="a", rolls=[face])[0] for face in (4, 5)]
    assert [(event["rolls"][0]["dice"], event["data"]["success"]) for event in events] == [(dice, True), (dice, False)]


@pytest.mark.parametrize(("missed", "kept", "awake"), [(0, False, True), (3, True, True), (4, True, False)])
def test_no_roll_when_rested_in_company_or_past_three_nights(missed, kept, awake):
    (event,) = after("none " * missed, will=100).do("stay-awake", member="a", kept_awake=kept)
    assert (event["rolls"], event["data"]["success"]) == ([], awake)


@pytest.mark.parametrize(
    ("night", "sleep"),
    [
        ({"hours": 6}, "full"),
        ({"hours": 4}, "half"),
        ({"hours": 3}, "none"),
        ({"interrupted": True}, "none"),
        ({"vehicle": "stopped", "crewing": True, "te5": False}, "full"),
        ({"vehicle": "stopped", "seats": 1}, "half"),
        ({"vehicle": "land", "good_weather": False}, "full"),
        ({"vehicle": "land", "te5": False}, "none"),
        ({"vehicle": "aircraft", "good_weather": False}, "none"),
        ({"vehicle": "watercraft", "crewing": True}, "none"),
        ({"vehicle": "ship", "seats": 1, "good_weather": False}, "full"),
        ({"vehicle": "airship", "in_combat": True}, "none"),
        ({"heat": 1, "hours": 4}, "half"),
        ({"heat": 2}, "none"),
        ({"cold": 1}, "half"),
        ({"cold": 2, "missed_nights": 3}, "none"),
        ({"cold": 2, "missed_nights": 4}, "full"),
        ({"hours": 4, "missed_nights": 4}, "half"),
        ({"psychic": 1}, "full"),
        ({"psychic": 2}, "half"),
        ({"psychic": 3}, "none"),
    ],
)
def test_sleep_quality(night, sleep):
    answer = calculate("lur-asko", "sleep-quality", **night)
    assert (answer["sleep"], bool(answer["reasons"])) == (sleep, sleep != "full")


@pytest.mark.parametrize(("degrees", "missed"), [(0, 2), (1, 1), (32, 1), (33, 0), (94, 0), (95, 1), (110, 2)])
def test_exposure_spoils_the_nights_sleep(degrees, missed):
    table = after("")
    table.set(temperature_f=degrees)
    table.advance(1)
    table.set(exposed=True)
    table.advance(2)
    assert table.status()["missed_nights"] == missed


@pytest.mark.parametrize("night", [{"sleep": "none"}, {"exposed": True, "temperature_f": -40}])
def test_a_member_who_cannot_stay_awake_sleeps_whatever_the_night(night):
    table = after("")
    table.set(**night)
    assert [table.advance(1) and table.status()["missed_nights"] for _ in range(7)] == [1, 2, 3, 4, 3, 4, 3]
