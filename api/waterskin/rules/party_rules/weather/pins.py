"""Pins: what the game master has decided about a day's weather. The rest of that day is left as it was rolled."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, structs

from waterskin.rules.model.conditions import FREEZING_F, Wind
from waterskin.rules.model.measures import Measures
from waterskin.rules.party_rules.weather.day import (
    BLINDING_SKIES,
    BLINDING_WINDS,
    WARMEST_SLEET_F,
    WARMEST_SNOW_F,
    WIND_WORDS,
    Day,
    Sky,
    wet_sky,
)
from waterskin.rules.party_rules.weather.generator import COLDEST_F, HOTTEST_F

MOST_PINS = 400


class _Needs(NamedTuple):
    """What a day must be like to have some sky, and what it is given if it was rolled otherwise."""

    rain_in: float = 0
    least_high_f: float = COLDEST_F
    most_high_f: float = HOTTEST_F
    usual_high_f: float = 0


_ABOVE_FREEZING = FREEZING_F + 1
_NEEDS: dict[Sky, _Needs] = {
    "drizzle": _Needs(0.05, _ABOVE_FREEZING, HOTTEST_F, 45),
    "rain": _Needs(0.4, _ABOVE_FREEZING, HOTTEST_F, 45),
    "downpour": _Needs(1.5, _ABOVE_FREEZING, HOTTEST_F, 45),
    "thunderstorm": _Needs(0.8, _ABOVE_FREEZING, HOTTEST_F, 60),
    "sleet": _Needs(0.2, 28, WARMEST_SLEET_F, 38),
    "snow": _Needs(0.3, COLDEST_F, WARMEST_SNOW_F, 28),
    "blizzard": _Needs(0.8, COLDEST_F, WARMEST_SNOW_F, 20),
}
_DRY = _Needs()


class WeatherPin(Struct, frozen=True, omit_defaults=True):
    """The figures that are fixed for one day."""

    day: Annotated[int, Meta(description="The party's first day is 1.")]
    high_f: float | None = None
    low_f: float | None = None
    rain_in: float | None = None
    humidity: float | None = None
    wind: Wind | None = None
    sky: Sky | None = None
    text: str | None = None

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value is not None and name != "day"}

    def contradiction(self) -> str | None:
        """Why no day could be like this, if none could."""
        if self.high_f is not None and self.low_f is not None and self.low_f > self.high_f:
            return "the low is above the high"
        if self.sky is None:
            return None
        needs = _NEEDS.get(self.sky, _DRY)
        if self.rain_in is not None and bool(self.rain_in) != bool(needs.rain_in):
            return f"a day of {self.sky} can't be dry" if needs.rain_in else f"a sky that is {self.sky} gives no rain"
        if any(degrees is not None and degrees > needs.most_high_f for degrees in (self.high_f, self.low_f)):
            return f"that is too warm for {self.sky}"
        if self.high_f is not None and self.high_f < needs.least_high_f:
            return f"that is too cold for {self.sky}"
        if self.sky in BLINDING_SKIES and self.wind not in (None, *BLINDING_WINDS):
            return f"a {self.sky} needs a gale or a storm"
        return None

    def added_to(self, earlier: "WeatherPin") -> "WeatherPin":
        """Two pins for one day add up. If they can't both hold, this one stands alone."""
        both = structs.replace(earlier, **self.figures())
        return self if both.contradiction() else both

    def over(self, rolled: Day) -> Day:
        high, low = self._temperatures(rolled)
        wind, night_wind = (self.wind, self.wind) if self.wind else (rolled.wind, rolled.night_wind)
        if self.sky in BLINDING_SKIES and not self.wind:
            wind = night_wind = "gale"
        usual_rain = _NEEDS.get(self.sky, _DRY).rain_in if self.sky else rolled.rain_in
        rain = float(usual_rain if self.rain_in is None else self.rain_in)
        if self.sky:
            sky = self.sky
        elif rain:
            sky = wet_sky(high, low, rain, wind, rolled.sky == "thunderstorm")
        elif rolled.sky == "sandstorm" and wind not in BLINDING_WINDS:
            sky = "clear"
        else:
            sky = "cloudy" if rolled.rain_in else rolled.sky
        humidity = rolled.humidity if self.humidity is None else self.humidity
        return Day(high, low, rain, humidity, wind, night_wind, sky, self.text)

    def _temperatures(self, rolled: Day) -> tuple[float, float]:
        """A figure that was rolled gives way to those that are pinned, and the day keeps its range if it can."""
        needs, range_ = _NEEDS.get(self.sky, _DRY) if self.sky else _DRY, rolled.high_f - rolled.low_f
        high, low = self.high_f, self.low_f
        if high is None:
            high = rolled.high_f if needs.least_high_f <= rolled.high_f <= needs.most_high_f else needs.usual_high_f
            if low is not None and low > high:
                high = min(low + range_, needs.most_high_f)
        if low is None:
            low = rolled.low_f if rolled.low_f < high else max(high - range_, COLDEST_F)
        return float(high), float(low)

    def described(self, measures: Measures) -> str:
        """`snow, a high of 20 °F`."""
        phrases: dict[str, Callable[[Any], str]] = {
            "sky": str,
            "high_f": lambda degrees: f"a high of {measures.temperature(degrees)}",
            "low_f": lambda degrees: f"a low of {measures.temperature(degrees)}",
            "rain_in": lambda inches: f"{measures.rain(inches)} of rain" if inches else "no rain",
            "humidity": lambda percent: f"{percent:g}% humidity",
            "wind": lambda wind: WIND_WORDS[wind],
            "text": lambda text: f'"{text}"',
        }
        figures = self.figures()
        return ", ".join(say(figures[name]) for name, say in phrases.items() if name in figures)
