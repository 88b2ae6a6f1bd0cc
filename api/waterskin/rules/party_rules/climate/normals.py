"""What a climate's weather is on average, at any time of the year."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from waterskin.rules.party_rules.climate.figures import FIGURES, MONTHS, Climate, ClimateFigures, shifted

_CORRECTIONS = 8
# The humidity tells a desert from a steppe or an ice cap, which have as little rain.
_DESERT_BELOW_IN, _DESERT_BELOW_HUMIDITY = 15, 45
_DAYS_IN_A_MONTH = 365 / MONTHS


class Normals(NamedTuple):
    """The means for one day of the year."""

    high_f: float
    low_f: float
    spread_f: float
    wet_days: float
    rain_in: float
    humidity: float
    wind_mph: float
    desert: bool = False  # The year as a whole is dry enough for sandstorms.


def whole_year(climate: Climate, warmer_f: float = 0, wetter: float = 1) -> dict[str, Sequence[float]]:
    """Twelve of each figure, in imperial measure, after the climate's own shifts and these."""
    figures = ClimateFigures(preset=climate) if isinstance(climate, str) else climate
    return shifted(figures.by_month(), figures.warmer_f + warmer_f, figures.wetter * wetter)


@lru_cache(maxsize=4096)
def normals(climate: Climate, warmer_f: float, wetter: float, season: float) -> Normals:
    """The figures run in straight lines between mid-months. `season` goes from 0 in midwinter up to 1."""
    month, part = divmod(season * MONTHS - 0.5, 1)
    before, after = int(month) % MONTHS, (int(month) + 1) % MONTHS
    high, low, spread, wet_days, rain, humidity, wind = (
        knots[before] + (knots[after] - knots[before]) * part for knots in _knots(climate, warmer_f, wetter)
    )
    share, percent = min(max(wet_days, 0), 1), min(max(humidity, 0), 100)
    desert = _is_desert(climate, warmer_f, wetter)
    return Normals(high, min(low, high), max(spread, 0), share, max(rain, 0), percent, max(wind, 0), desert)


@lru_cache(maxsize=256)
def _is_desert(climate: Climate, warmer_f: float, wetter: float) -> bool:
    months = whole_year(climate, warmer_f, wetter)
    inches = _DAYS_IN_A_MONTH * sum(map(mul, months["wet_days"], months["rain_in"]))
    return inches < _DESERT_BELOW_IN and sum(months["humidity"]) / MONTHS < _DESERT_BELOW_HUMIDITY


@lru_cache(maxsize=256)
def _knots(climate: Climate, warmer_f: float, wetter: float) -> list[Sequence[float]]:
    months = whole_year(climate, warmer_f, wetter)
    return [_sharpened(months[name]) for name in FIGURES]


def _sharpened(means: Sequence[float]) -> Sequence[float]:
    """Straight lines would flatten the peaks, so each mid-month is moved until its month has the right mean."""
    knots = means
    for _ in range(_CORRECTIONS if len(set(means)) > 1 else 0):
        knots = [
            knots[month] + mean - (knots[month - 1] + 6 * knots[month] + knots[(month + 1) % MONTHS]) / 8
            for month, mean in enumerate(means)
        ]
    return knots
