"""Richardson's weather generator, with one set of constants for all climates. See `docs/reference/weather.md`."""

from bisect import bisect, bisect_left
from hashlib import shake_256
from math import gamma, log
from statistics import NormalDist
from struct import unpack

from msgspec import Struct

from waterskin.rules.model.conditions import WINDS
from waterskin.rules.party_rules.climate import Normals
from waterskin.rules.party_rules.weather.day import BLINDING_WINDS, Day, Sky, wet_sky

WET_DAY_IN = 0.04
COLDEST_F, HOTTEST_F, MOST_RAIN_IN = -238, 302, 100  # These are the limits of the conditions.
# How much of yesterday carries over into today. The noise beside each keeps its deviation at 1.
_WETNESS_KEPT = 0.25
_WARMTH_KEPT, _WARMTH_NOISE = 0.7, 0.714
_OTHERS_KEPT, _OTHERS_NOISE = 0.35, 0.937

_RANGE_DEVIATION, _RANGE_LOST_TO_RAIN, _LEAST_RANGE_F = 0.3, 0.25, 1.8
_STEADY_BELOW_SPREAD_F = 1.5  # Below this spread the day's range varies less too, and with none it is exact.
_HUMIDITY_OF_RAIN, _WIND_OF_RAIN = 12, 0.13
_PEAK_WIND = 2.3  # A day's wind is named by its highest, which is this many times its mean.
_WINDS_FROM_MPH = (8, 25, 39, 55)
_THUNDER_UP_TO_F, _THUNDER_CHANCES = (50, 68, 81), (0.05, 0.24, 0.49, 0.7)
_FOG_UP_TO_HUMIDITY, _FOG_CHANCES = (60, 70, 80, 90), (0.01, 0.05, 0.1, 0.23, 0.43)
_WARMEST_FOG_F = 77
_SANDSTORM_CHANCE = 0.5  # in a desert's dry gale

# Each draw picks one of these quantiles. Looking them up is quick, and rounding makes them the same on every machine.
_DRAWS = 4096
_CHANCES = [(index + 0.5) / _DRAWS for index in range(_DRAWS)]
_NORMAL = [round(NormalDist().inv_cdf(chance), 4) for chance in _CHANCES]
_RAIN_SHAPE = 0.81  # This Weibull distribution varies as much as a gamma of shape 0.65, and can be inverted.
_RAIN = [round((-log(chance)) ** (1 / _RAIN_SHAPE) / gamma(1 + 1 / _RAIN_SHAPE), 4) for chance in _CHANCES]


class Spell(Struct, frozen=True, gc=False):
    """What one day hands on to the next. The numbers have no units, so a warm spell carries into another climate."""

    wet: bool
    warmth: float
    range: float
    wind: float


def spell_before(seed: int, day: int, normal: Normals) -> Spell:
    """A spell for weather that starts on `day`, as if it had been running for ever."""
    wet, warmth, range_, wind, _, _ = _draws(seed, -day)
    return Spell(_CHANCES[wet] < normal.wet_days, _NORMAL[warmth], _NORMAL[range_], _NORMAL[wind])


def make_day(seed: int, day: int, yesterday: Spell, normal: Normals) -> tuple[Day, Spell]:
    high, low, spread, wet_days, rain, humidity, wind_mph, desert = normal
    wet_draw, warmth_draw, range_draw, wind_draw, rain_draw, sky_draw = _draws(seed, day)

    # A climate in which it always or never rains takes no notice of yesterday.
    chance = wet_days + _WETNESS_KEPT * (yesterday.wet - wet_days) if 0 < wet_days < 1 else wet_days
    wet = _CHANCES[wet_draw] < chance
    warmth = _WARMTH_KEPT * yesterday.warmth + _WARMTH_NOISE * _NORMAL[warmth_draw]
    range_ = _OTHERS_KEPT * yesterday.range + _OTHERS_NOISE * _NORMAL[range_draw]
    wind = _OTHERS_KEPT * yesterday.wind + _OTHERS_NOISE * _NORMAL[wind_draw]
    wetness = wet - wet_days  # Its mean is 0, so what rain does to the other figures leaves their means alone.

    if spread:
        mean, usual = (high + low) / 2 + spread * warmth, high - low
        change = _RANGE_DEVIATION * range_ - _RANGE_LOST_TO_RAIN * wetness
        if spread < _STEADY_BELOW_SPREAD_F:
            change *= spread / _STEADY_BELOW_SPREAD_F
        if (width := usual * (1 + change)) < _LEAST_RANGE_F:
            width = max(width, min(usual, _LEAST_RANGE_F))
        high, low = round(mean + width / 2), round(mean - width / 2)
    else:
        high, low = round(high, 2), round(low, 2)
    if low < COLDEST_F or high > HOTTEST_F:
        high, low = (min(max(degrees, COLDEST_F), HOTTEST_F) for degrees in (high, low))

    humidity = round(humidity + _HUMIDITY_OF_RAIN * wetness)
    humidity = 0 if humidity < 0 else 100 if humidity > 100 else humidity
    # The square has a mean of 1.04, a deviation of 0.4, and the long tail that real winds have.
    gust = 1 + 0.2 * wind
    wind_mph *= gust * gust / 1.04 * (1 + _WIND_OF_RAIN * wetness)
    by_day, by_night = WINDS[bisect(_WINDS_FROM_MPH, _PEAK_WIND * wind_mph)], WINDS[bisect(_WINDS_FROM_MPH, wind_mph)]

    luck = _CHANCES[sky_draw]
    if wet:
        rain = min(round(WET_DAY_IN + max(rain - WET_DAY_IN, 0) * _RAIN[rain_draw], 2), MOST_RAIN_IN)
        sky = wet_sky(high, low, rain, by_day, luck < _THUNDER_CHANCES[bisect_left(_THUNDER_UP_TO_F, high)])
    elif desert and by_day in BLINDING_WINDS and luck < _SANDSTORM_CHANCE:
        rain, sky = 0, "sandstorm"
    else:
        may_fog = high <= _WARMEST_FOG_F and by_night == "calm"
        rain, sky = 0, _dry_sky(luck, wet_days, humidity if may_fog else None)
    weather = Day(float(high), float(low), float(rain), float(humidity), by_day, by_night, sky)
    return weather, Spell(wet, warmth, range_, wind)


def _dry_sky(luck: float, wet_days: float, foggy_humidity: float | None) -> Sky:
    """The more often it rains, the cloudier the days between are."""
    if foggy_humidity is not None and luck < _FOG_CHANCES[bisect_left(_FOG_UP_TO_HUMIDITY, foggy_humidity)]:
        return "fog"
    return "overcast" if luck < 0.7 * wet_days else "cloudy" if luck < 0.1 + 1.4 * wet_days else "clear"


def _draws(seed: int, day: int) -> list[int]:
    """Never change this: every stored party's coming weather depends on it."""
    return [word >> 4 for word in unpack(">6H", shake_256(b"%d|weather|%d" % (seed, day)).digest(12))]
