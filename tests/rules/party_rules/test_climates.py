"""Generated years against what real stations observed, and against the figures that they were made from."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import correlation, fmean, pstdev
from typing import NamedTuple

import pytest

from tests.support.table import calculate
from waterskin.rules.party_rules.climate import PRESETS, ClimateFigures, whole_year
from waterskin.rules.refusal import Refusal


class Observed(NamedTuple):
    """A station's mean year. An anomaly is how far a day's mean temperature is from the usual for that date."""

    rain_mm: float
    wet_days: float
    wet_after_wet: float
    anomaly_deviation_c: float
    anomaly_correlation: float
    days_from_100_f: float
    days_down_to_32_f: float
    days_down_to_0_f: float


# The presets' credits name the stations and their years.
STATIONS = {
    "desert": Observed(324, 0.084, 0.425, 3.72, 0.76, 53.4, 15.4, 0),
    "high-desert": Observed(227, 0.087, 0.324, 3.19, 0.67, 24.9, 41.9, 0),
    "steppe": Observed(346, 0.142, 0.295, 5.05, 0.65, 2.6, 151.4, 6.7),
    "rainforest": Observed(2095, 0.369, 0.485, 1.12, 0.45, 0, 0, 0),
    "monsoon": Observed(2075, 0.332, 0.635, 1.39, 0.66, 0.2, 0, 0),
    "savanna": Observed(1922, 0.273, 0.619, 1.42, 0.66, 0.2, 0, 0),
    "subtropical": Observed(1244, 0.214, 0.389, 3.65, 0.7, 6.5, 8.4, 0),
    "mediterranean": Observed(685, 0.211, 0.52, 2.72, 0.64, 10.3, 0.2, 0),
    "oceanic": Observed(865, 0.368, 0.546, 3.24, 0.76, 0, 55.2, 0),
    "continental": Observed(832, 0.243, 0.377, 4.77, 0.72, 0.6, 106.1, 3.9),
    "subarctic": Observed(396, 0.203, 0.405, 4.12, 0.78, 0, 184.7, 15.4),
    "tundra": Observed(222, 0.176, 0.373, 4.48, 0.69, 0, 269.4, 111.9),
    "alpine": Observed(1978, 0.563, 0.717, 4.03, 0.81, 0, 296.7, 29.4),
}
# These aren't presets. Each has the monthly figures that a game master would give for it, and what it observed.
OTHER_STATIONS = json.loads(Path(__file__).with_name("other_stations.json").read_bytes())
YEARS = 30


def days_of(climate, days=3650, seed=1, **more):
    return calculate("weather", "days", climate=climate, days=days, day_of_year=1, seed=seed, **more)["days"]


@cache
def years_of(name):
    climate = name if name in PRESETS else OTHER_STATIONS[name]["climate"]
    return [day for seed in range(YEARS // 10) for day in days_of(climate, seed=seed)]


def observe(days):
    years, wet = len(days) / 365, [day["rain_in"] > 0 for day in days]
    means = [(day["high_f"] + day["low_f"]) / 2 / 1.8 for day in days]
    by_date = [fmean(means[date::365]) for date in range(365)]
    usual = [fmean(by_date[(date + near) % 365] for near in range(-7, 8)) for date in range(365)]
    anomalies = [mean - usual[index % 365] for index, mean in enumerate(means)]
    return Observed(
        sum(day["rain_in"] for day in days) * 25.4 / years,
        fmean(wet),
        fmean(today for yesterday, today in pairwise(wet) if yesterday),
        pstdev(anomalies),
        correlation(anomalies[:-1], anomalies[1:]),
        sum(day["high_f"] >= 100 for day in days) / years,
        sum(day["low_f"] <= 32 for day in days) / years,
        sum(day["low_f"] <= 0 for day in days) / years,
    )


@pytest.mark.parametrize("name", [*STATIONS, *OTHER_STATIONS])
def test_a_climate_agrees_with_its_station(name):
    made, real = observe(years_of(name)), STATIONS.get(name) or Observed(**OTHER_STATIONS[name]["observed"])
    # A station also counts days with under a millimetre, which the model leaves dry.
    assert made.rain_mm == pytest.approx(real.rain_mm, rel=0.1)
    assert made.wet_days == pytest.approx(real.wet_days, abs=0.02)
    assert made.anomaly_deviation_c == pytest.approx(real.anomaly_deviation_c, rel=0.1)
    # Every climate has the same persistence, so these two can only be near what each station saw.
    assert made.wet_after_wet == pytest.approx(real.wet_after_wet, abs=0.12)
    assert made.anomaly_correlation == pytest.approx(real.anomaly_correlation, abs=0.25)
    assert 0.6 < made.anomaly_correlation < 0.8
    assert made.days_down_to_32_f == pytest.approx(real.days_down_to_32_f, rel=0.15, abs=6)
    # Real extremes are lopsided, and the model's are not.
    assert made.days_from_100_f == pytest.approx(real.days_from_100_f, rel=0.35, abs=4)
    assert made.days_down_to_0_f == pytest.approx(real.days_down_to_0_f, rel=0.35, abs=4)


@pytest.mark.parametrize("place", [*PRESETS, *OTHER_STATIONS])
def test_each_month_has_the_climates_high_and_low(place):
    climate = place if place in PRESETS else ClimateFigures(**OTHER_STATIONS[place]["climate"])
    days, figures = years_of(place), whole_year(climate)
    for month in range(12):
        within = [day for index, day in enumerate(days) if int((index % 365 + 0.5) / 365 * 12) == month]
        # Days come in spells, so about one in six is an independent sample. This allows four standard errors.
        allowed = 0.3 + 4 * figures["spread_f"][month] / (len(within) / 6) ** 0.5
        for name in ("high_f", "low_f"):
            assert fmean(day[name] for day in within) == pytest.approx(figures[name][month], abs=allowed)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_words_never_contradict_the_numbers(preset):
    for day in years_of(preset):
        assert day["low_f"] < day["high_f"]
        assert (day["rain_in"] == 0) == (day["sky"] in ("clear", "cloudy", "overcast", "fog", "sandstorm"))
        assert day["rain_in"] == 0 or day["rain_in"] >= 0.04
        if day["sky"] in ("snow", "blizzard"):
            assert day["low_f"] <= 32
            assert day["high_f"] <= 38
        elif day["sky"] != "sleet" and day["rain_in"]:
            assert day["high_f"] > 32
        assert day["sky"] not in ("blizzard", "sandstorm") or day["wind"] in ("gale", "storm")


def test_the_shifted_presets_are_what_their_names_say():
    assert not any(day["rain_in"] for day in years_of("rainless-desert"))
    assert max(whole_year("ice-cap")["high_f"]) < 32
    # Koppen's subarctic climate has from one to three months with a mean above 10 °C, and a freezing winter.
    taiga = whole_year("taiga")
    means = [(high + low) / 2 for high, low in zip(taiga["high_f"], taiga["low_f"], strict=True)]
    assert 1 <= sum(mean > 50 for mean in means) <= 3
    assert min(means) < 14


def test_humidity_and_gales_come_as_the_figures_say():
    days = days_of({"high_f": 60, "low_f": 45, "humidity": 70, "wind_mph": 8})
    assert fmean(day["humidity"] for day in days) == pytest.approx(70, abs=1)
    # At eight American airports, with about that mean, the day's highest wind reached 39 mph on 1% of days.
    assert 0.003 < fmean(day["wind"] in ("gale", "storm") for day in days) < 0.04


def test_with_no_spread_the_figures_are_exact_even_in_the_rain():
    days = days_of({"high_c": 21, "low_f": 50, "spread_f": 0, "wet_days": 0.5}, days=60)
    assert {(day["high_f"], day["low_f"]) for day in days} == {(69.8, 50)}


@pytest.mark.parametrize("share", [0, 1])
def test_it_can_rain_always_or_never(share):
    assert {day["rain_in"] > 0 for day in days_of({"high_f": 70, "low_f": 60, "wet_days": share}, 400)} == {bool(share)}


def test_a_climate_can_be_shifted_from_within_or_from_without():
    plain = days_of("oceanic", 400)
    for warmer in (days_of("oceanic", 400, warmer_f=20), days_of({"preset": "oceanic", "warmer_f": 20}, 400)):
        assert [day["high_f"] - 20 for day in warmer] == [day["high_f"] for day in plain]


@pytest.mark.parametrize("factor", [0, 0.5, 2, 10])
def test_wetter_is_a_factor_on_the_years_rain(factor):
    rain = sum(
        day["rain_in"]
        for day in days_of({"high_f": 70, "low_f": 60, "wet_days": 0.4, "rain_in": 0.5, "wetter": factor})
    )
    assert rain == pytest.approx(3650 * 0.4 * 0.5 * factor, rel=0.12)


def test_the_wildest_figures_stay_within_what_conditions_can_hold():
    climate = {"high_f": [302, -238] * 6, "low_f": -238, "spread_f": 45, "wet_days": 1, "rain_in": 100, "wetter": 10}
    for day in days_of(climate, 365, warmer_f=100):
        assert -238 <= day["low_f"] <= day["high_f"] <= 302
        assert 0 < day["rain_in"] <= 100


def test_a_climate_is_read_as_people_type_it():
    assert days_of("Rain Forest", 3) == days_of("jungle", 3) == days_of({"preset": "rainforest"}, 3)
    assert days_of({"High F": "70", "low_f": ["50"] * 12}, 3) == days_of({"high_f": 70, "low_f": 50}, 3)


@pytest.mark.parametrize(
    ("climate", "complaint"),
    [
        ("dessert", "Did you mean `desert`"),
        ({"high_f": 70}, "needs `low_f` or `low_c`"),
        ({"high_f": 70, "high_c": 20, "low_f": 50}, "not both"),
        ({"high_f": [70] * 11 + [40], "low_f": 50}, "low is above its high in month 12"),
        ({"high_f": [70] * 11, "low_f": 50}, "climate.high_f"),
    ],
)
def test_a_bad_climate_is_refused_with_the_reason(climate, complaint):
    with pytest.raises(Refusal, match=complaint):
        days_of(climate, 1)
