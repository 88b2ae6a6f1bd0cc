"""A day's weather, and the words for it. The words follow from the numbers, so the two never disagree."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from waterskin.rules.input.fields import aliases
from waterskin.rules.model.conditions import FREEZING_F, STRONG_SUN_F, WINDS, Sun, Wind
from waterskin.rules.model.layers import Layer, Timetable
from waterskin.rules.model.measures import Measures

Sky = Annotated[
    Literal[
        "clear", "cloudy", "overcast", "fog", "drizzle", "rain", "downpour", "thunderstorm", "sleet", "snow",
        "blizzard", "sandstorm",
    ],
    aliases(
        {"sunny": "clear", "cloud": "cloudy", "foggy": "fog", "mist": "fog", "rainy": "rain", "heavy rain": "downpour"}
        | {"thunder": "thunderstorm", "snowy": "snow", "snowstorm": "blizzard", "whiteout": "blizzard"}
        | dict.fromkeys(("partly cloudy", "mostly cloudy", "partly sunny", "light clouds"), "cloudy")
        | {"light rain": "drizzle", "showers": "rain", "dust storm": "sandstorm"}
    ),
]  # fmt: skip

DAWN, DUSK = 8, 20  # The temperature is the high between these hours, and the low otherwise.
BLINDING_SKIES = ("blizzard", "sandstorm")
BLINDING_WINDS = WINDS[3:]  # Those skies need one of these.
DRIZZLE_BELOW_IN, DOWNPOUR_FROM_IN = 0.1, 1
# Snow and sleet go by the day's mean, but neither falls on a day whose high is above its limit.
SLEET_BELOW_F, WARMEST_SNOW_F, WARMEST_SLEET_F = 37.5, 38, 45
FIERCE_SUN_F = 95

_SUNS: tuple[Sun, ...] = ("none", "mild", "strong", "fierce")
_SKY_WORDS = {
    "downpour": "Heavy rain",
    "thunderstorm": "Thunderstorms",
    "blizzard": "A blizzard",
    "sandstorm": "A sandstorm",
}
WIND_WORDS = {
    "calm": "still air",
    "breeze": "a breeze",
    "windy": "a strong wind",
    "gale": "a gale",
    "storm": "a storm wind",
}


class DayWeather(Struct):
    """The weather of one day."""

    high_f: Annotated[float, Meta(description="The temperature from hour 8 to hour 20.")]
    low_f: Annotated[float, Meta(description="The temperature in the other hours.")]
    rain_in: Annotated[float, Meta(description="Snow is measured melted.")]
    humidity: float
    wind: Annotated[Wind, Meta(description="From hour 8 to hour 20. The night may be calmer.")]
    sky: Sky
    text: str


class Day(Struct, frozen=True, cache_hash=True, gc=False):
    """A day's weather as it is stored."""

    high_f: float
    low_f: float
    rain_in: float
    humidity: float
    wind: Wind
    night_wind: Wind
    sky: Sky
    own_text: str | None = None  # The game master pinned it, in place of our words.

    def leaves_snow(self, *, lay_yesterday: bool) -> bool:
        """Whether snow lies through this day. It thaws on one whose mean is above freezing."""
        return self.sky in ("snow", "blizzard") or (lay_yesterday and self.high_f + self.low_f <= 2 * FREEZING_F)

    def sun(self) -> Sun:
        strength = (self.high_f >= STRONG_SUN_F) + (self.high_f >= FIERCE_SUN_F)
        return _SUNS[strength + 1 if self.sky == "clear" else strength if self.sky == "cloudy" else 0]

    def text(self, measures: Measures) -> str:
        """`Heavy rain (1.2 inches), 88 °F by day and 76 °F by night, with a breeze.`"""
        return self.own_text or _described(self, measures)

    def shown(self, measures: Measures) -> DayWeather:
        return DayWeather(
            self.high_f, self.low_f, self.rain_in, self.humidity, self.wind, self.sky, self.text(measures)
        )


# A day's weather is asked for again after each action, and worded as it begins, as it ends and at each read.
@lru_cache(maxsize=64)
def timetable_of(day: Day, snow: bool) -> Timetable:
    def layers(degrees: float, wind: Wind, sun: Sun) -> list[Layer]:
        given = {"temperature_f": degrees, "humidity": day.humidity, "wind": wind, "sun": sun, "rain_in": day.rain_in}
        # It never says that there is no snow, since the game master may have put the party on a glacier.
        return [Layer("weather", given | {"snow": True} if snow else given)]

    night = layers(day.low_f, day.night_wind, "none")
    return {0: night, DAWN: layers(day.high_f, day.wind, day.sun()), DUSK: night}


@lru_cache(maxsize=64)
def _described(day: Day, measures: Measures) -> str:
    sky = _SKY_WORDS.get(day.sky) or day.sky.capitalize()
    if day.rain_in and day.sky not in ("snow", "blizzard"):
        sky += f" ({measures.rain(day.rain_in)}{' of rain' if day.sky == 'thunderstorm' else ''})"
    high, low = measures.temperature(day.high_f), measures.temperature(day.low_f)
    warmth = f"{high} day and night" if high == low else f"{high} by day and {low} by night"
    wind = "" if day.wind == "calm" else f", with {WIND_WORDS[day.wind]}"
    return f"{sky}, {warmth}{wind}."


def wet_sky(high_f: float, low_f: float, rain_in: float, wind: Wind, thunder: bool) -> Sky:
    mean = (high_f + low_f) / 2
    if mean <= FREEZING_F and high_f <= WARMEST_SNOW_F:
        return "blizzard" if wind in BLINDING_WINDS else "snow"
    if mean < SLEET_BELOW_F and high_f <= WARMEST_SLEET_F:
        return "sleet"
    if rain_in < DRIZZLE_BELOW_IN:
        return "drizzle"
    return "thunderstorm" if thunder else "downpour" if rain_in >= DOWNPOUR_FROM_IN else "rain"
