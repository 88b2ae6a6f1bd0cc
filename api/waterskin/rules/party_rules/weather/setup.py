"""The weather as users set it and read it."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.rules.input.fields import Input, ReadOnly, Seed
from waterskin.rules.input.reading import merged_or_new, tidy
from waterskin.rules.party_rules.climate import Climate, Warmer, Wetter
from waterskin.rules.party_rules.climate.figures import merged_climate
from waterskin.rules.party_rules.weather.day import DayWeather
from waterskin.rules.party_rules.weather.pins import WeatherPin


class WeatherSetup(Input, kw_only=True):
    """Weather that is made each day from a climate. `warmer_f` and `wetter` shift the climates of legs too."""

    climate: Annotated[Climate, Meta(description="A preset's id, or figures.")]
    warmer_f: Warmer = 0
    wetter: Wetter = 1
    seed: Annotated[Seed | None, Meta(description="Decides the weather. It follows from the party's if absent.")] = None
    today: ReadOnly = None
    pins: ReadOnly = None

    example = {"climate": "continental"}


class WeatherView(Struct, kw_only=True):
    """The weather. Players see neither the seed nor the pins."""

    climate: Annotated[Climate, Meta(description="A leg of the route may have its own instead.")]
    warmer_f: float
    wetter: float
    today: DayWeather
    seed: int | UnsetType = UNSET
    pins: list[WeatherPin] | UnsetType = UNSET


def changed_setup(current: WeatherSetup | None, patch: Any) -> WeatherSetup:
    """`current` with `patch` merged in."""
    patch = tidy(patch, WeatherSetup, "weather")
    if current is None or not isinstance(patch, dict) or not isinstance(patch.get("climate"), dict):
        return merged_or_new(current, patch, WeatherSetup, "weather")
    # The climate is merged by its own rules, so the usual merge must find none there.
    kept = {"warmer_f": current.warmer_f, "wetter": current.wetter, "seed": current.seed}
    climate = merged_climate(current.climate, patch["climate"])
    return merged_or_new(None, kept | patch | {"climate": climate}, WeatherSetup, "weather")
