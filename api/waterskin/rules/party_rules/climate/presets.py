"""The ready-made climates. Each station's figures are its monthly means, beginning in midwinter."""

from collections.abc import Sequence
from typing import NamedTuple

_AUSTRALIA = "the Australian Bureau of Meteorology"
_EUROPE = "the European Climate Assessment & Dataset (Klein Tank et al. 2002)"
_NOAA = "the US National Oceanic and Atmospheric Administration"
_SINGAPORE = "the Meteorological Service Singapore"
_UNITED_STATES = "the US National Weather Service"


class Preset(NamedTuple):
    """A climate with a name. Its `figures` are named as those of `ClimateFigures` are."""

    name: str
    description: str
    credit: str
    figures: dict[str, float | Sequence[float]]
    warmer_f: float = 0
    wetter: float = 1


def _observed(station: str, years: str, source: str, ours: str = "") -> str:
    return f"{station}, {years}, from observations by {source}." + (f" The {ours} is ours." if ours else "")


_STATIONS = {
    "desert": Preset(
        "Desert",
        "Scorching summers, cold winter nights, and a rare heavy rain.",
        _observed("Alice Springs", "2008 to 2017", _AUSTRALIA),
        {
            "high_c": (20.0, 23.9, 28.0, 31.8, 34.8, 35.2, 36.1, 35.7, 33.4, 28.8, 23.7, 20.1),
            "low_c": (3.8, 5.9, 10.3, 13.8, 18.1, 20.5, 21.8, 20.3, 18.2, 13.0, 7.8, 4.4),
            "spread_c": (3.6, 4.1, 4.6, 4.3, 4.0, 3.6, 3.1, 3.1, 3.6, 3.5, 3.7, 3.2),
            "wet_days": (0.07, 0.04, 0.08, 0.04, 0.09, 0.2, 0.15, 0.13, 0.07, 0.06, 0.06, 0.03),
            "rain_mm": (10.6, 5.1, 5.2, 10.3, 7.9, 9.1, 14.5, 15.5, 9.5, 11.5, 8.2, 5.6),
            "humidity": (43, 29, 25, 19, 21, 30, 33, 31, 32, 32, 40, 45),
            "wind_mph": (7.8, 9.2, 11.4, 12.1, 12.1, 11.6, 11.6, 11.4, 10.7, 9.4, 7.8, 7.8),
        },
    ),
    "high-desert": Preset(
        "High desert",
        "Hot summers with a few storms, and frost in winter.",
        _observed("El Paso", "2001 to 2015", _UNITED_STATES),
        {
            "high_c": (14.5, 17.2, 22.1, 26.8, 31.4, 36.5, 35.1, 34.3, 31.0, 26.4, 19.5, 14.4),
            "low_c": (0.8, 3.1, 7.2, 11.8, 16.5, 21.7, 22.4, 21.9, 18.4, 12.4, 5.3, 0.8),
            "spread_c": (3.5, 4.0, 3.8, 3.6, 3.0, 2.3, 2.3, 2.3, 2.5, 2.7, 3.4, 3.8),
            "wet_days": (0.06, 0.07, 0.03, 0.03, 0.05, 0.07, 0.19, 0.17, 0.14, 0.1, 0.05, 0.07),
            "rain_mm": (4.9, 5.8, 3.7, 4.2, 6.3, 5.4, 7.8, 8.6, 10.5, 5.0, 6.4, 4.8),
            "humidity": (45, 39, 30, 24, 25, 26, 43, 45, 46, 43, 42, 47),
            "wind_mph": (7.4, 8.7, 9.6, 11.0, 10.3, 9.2, 7.8, 7.4, 7.2, 7.2, 7.2, 7.6),
        },
    ),
    "steppe": Preset(
        "Steppe",
        "Dry and changeable, with hot summers and cold winters.",
        _observed("Denver", "2001 to 2015", _UNITED_STATES),
        {
            "high_c": (6.8, 6.4, 12.8, 16.7, 21.5, 28.6, 32.3, 30.9, 26.2, 18.3, 11.9, 6.0),
            "low_c": (-7.3, -7.5, -2.3, 1.5, 6.5, 11.9, 15.9, 14.6, 10.0, 3.2, -3.1, -7.9),
            "spread_c": (6.2, 6.3, 5.7, 5.1, 4.6, 3.8, 2.9, 3.0, 4.0, 5.0, 5.7, 6.5),
            "wet_days": (0.09, 0.1, 0.12, 0.21, 0.21, 0.18, 0.18, 0.17, 0.12, 0.12, 0.1, 0.1),
            "rain_mm": (3.0, 3.1, 4.6, 6.4, 6.9, 8.9, 8.6, 7.6, 7.9, 7.8, 4.0, 3.1),
            "humidity": (56, 59, 51, 53, 55, 50, 47, 48, 48, 51, 52, 57),
            "wind_mph": (9.8, 9.8, 10.7, 11.9, 10.3, 10.5, 9.8, 9.6, 9.4, 9.6, 9.6, 9.6),
        },
    ),
    "rainforest": Preset(
        "Rainforest",
        "Hot and humid all year, with rain on one day in three.",
        _observed("Singapore (Changi)", "1990 to 2019", _SINGAPORE, ours="humidity"),
        {
            "high_c": (30.6, 31.6, 32.2, 32.4, 32.3, 31.9, 31.5, 31.4, 31.6, 31.8, 31.2, 30.5),
            "low_c": (24.3, 24.6, 24.9, 25.3, 25.7, 25.7, 25.4, 25.3, 25.2, 25.0, 24.6, 24.3),
            "spread_c": (1.1, 1.0, 1.2, 1.0, 1.1, 1.2, 1.2, 1.2, 1.1, 1.0, 1.0, 1.1),
            "wet_days": (0.35, 0.23, 0.31, 0.38, 0.36, 0.34, 0.33, 0.36, 0.34, 0.39, 0.51, 0.52),
            "rain_mm": (20.4, 15.9, 15.7, 13.8, 14.3, 12.9, 14.0, 13.0, 12.3, 13.8, 16.4, 20.3),
            "humidity": 84,
            "wind_mph": (5.6, 6.3, 4.9, 3.6, 3.8, 4.5, 5.4, 5.6, 4.7, 3.6, 3.1, 4.3),
        },
    ),
    "monsoon": Preset(
        "Monsoon",
        "Warm all year, and drenched in summer.",
        _observed("Cairns", "2008 to 2017", _AUSTRALIA),
        {
            "high_c": (26.5, 27.4, 29.0, 29.9, 31.0, 31.9, 31.8, 31.6, 31.1, 29.8, 28.1, 26.8),
            "low_c": (17.9, 17.4, 19.3, 20.7, 22.5, 23.7, 24.1, 24.1, 23.7, 22.2, 20.4, 18.5),
            "spread_c": (1.9, 1.7, 1.5, 1.2, 1.0, 1.1, 1.2, 1.3, 1.2, 1.1, 1.4, 1.8),
            "wet_days": (0.19, 0.15, 0.13, 0.24, 0.34, 0.39, 0.55, 0.52, 0.49, 0.43, 0.3, 0.23),
            "rain_mm": (5.1, 4.5, 7.4, 14.5, 10.2, 16.5, 24.7, 31.6, 23.0, 13.7, 9.8, 7.2),
            "humidity": (64, 59, 59, 59, 63, 66, 71, 73, 72, 70, 67, 66),
            "wind_mph": (13.2, 12.5, 12.3, 13.0, 11.4, 10.3, 9.8, 9.6, 11.2, 12.5, 12.8, 12.3),
        },
    ),
    "savanna": Preset(
        "Savanna",
        "Hot all year, with a rainless season and a wet one.",
        _observed("Darwin", "2008 to 2017", _AUSTRALIA),
        {
            "high_c": (31.4, 32.1, 33.4, 34.0, 33.7, 32.7, 32.0, 31.9, 32.5, 33.2, 32.4, 31.2),
            "low_c": (19.4, 19.4, 23.0, 24.4, 25.3, 25.3, 25.2, 25.1, 25.1, 24.4, 22.6, 20.0),
            "spread_c": (1.7, 1.4, 1.1, 1.0, 1.1, 1.3, 1.4, 1.4, 1.1, 1.1, 1.6, 2.2),
            "wet_days": (0.0, 0.0, 0.09, 0.21, 0.34, 0.57, 0.66, 0.61, 0.54, 0.27, 0.07, 0.0),
            "rain_mm": (15.9, 15.9, 8.0, 12.5, 15.3, 19.6, 22.7, 26.0, 16.0, 11.8, 10.8, 15.9),
            "humidity": (45, 46, 56, 58, 64, 72, 75, 75, 73, 62, 54, 45),
            "wind_mph": (11.9, 11.6, 11.2, 11.2, 10.1, 10.1, 12.1, 11.6, 10.3, 10.1, 11.6, 11.9),
        },
    ),
    "subtropical": Preset(
        "Subtropical",
        "Long, humid summers and mild winters.",
        _observed("Houston", "2001 to 2015", _UNITED_STATES),
        {
            "high_c": (17.2, 18.7, 22.7, 26.6, 30.3, 33.4, 33.7, 34.7, 32.0, 28.1, 22.6, 18.4),
            "low_c": (6.5, 8.2, 11.9, 16.3, 20.1, 23.3, 24.2, 24.4, 21.8, 16.4, 11.1, 7.7),
            "spread_c": (5.2, 5.1, 4.2, 3.5, 2.6, 1.7, 1.6, 1.7, 2.1, 3.4, 4.4, 5.2),
            "wet_days": (0.22, 0.22, 0.2, 0.15, 0.18, 0.24, 0.28, 0.21, 0.22, 0.2, 0.22, 0.23),
            "rain_mm": (11.2, 10.0, 13.2, 17.3, 22.1, 19.0, 15.1, 16.8, 14.8, 24.9, 14.0, 13.8),
            "humidity": (72, 73, 71, 72, 72, 72, 73, 71, 72, 72, 73, 73),
            "wind_mph": (8.1, 8.5, 8.3, 8.3, 7.6, 6.0, 5.1, 5.1, 5.8, 6.3, 7.2, 7.8),
        },
    ),
    "mediterranean": Preset(
        "Mediterranean",
        "Hot, dry summers and mild, wet winters.",
        _observed("Perth", "2008 to 2017", _AUSTRALIA),
        {
            "high_c": (18.4, 19.7, 20.7, 24.3, 27.0, 29.4, 32.4, 32.1, 29.8, 26.4, 22.3, 19.7),
            "low_c": (7.4, 8.5, 9.7, 12.1, 14.4, 16.4, 18.9, 18.7, 17.0, 14.2, 10.3, 8.8),
            "spread_c": (2.4, 2.2, 2.4, 2.9, 3.2, 3.1, 3.4, 3.2, 2.9, 2.4, 2.0, 2.2),
            "wet_days": (0.43, 0.38, 0.36, 0.17, 0.14, 0.06, 0.07, 0.04, 0.08, 0.14, 0.28, 0.32),
            "rain_mm": (9.8, 8.4, 7.3, 5.7, 7.0, 8.3, 6.7, 18.8, 7.6, 8.0, 10.8, 11.3),
            "humidity": (68, 63, 58, 52, 48, 45, 45, 46, 49, 55, 61, 66),
            "wind_mph": (6.3, 6.9, 8.3, 8.7, 9.4, 9.6, 9.2, 8.7, 8.3, 6.7, 6.0, 6.0),
        },
    ),
    "oceanic": Preset(
        "Oceanic",
        "Cool, grey and often wet.",
        _observed("De Bilt", "2000 to 2009", _EUROPE),
        {
            "high_c": (6.4, 7.6, 10.2, 15.3, 18.9, 21.4, 22.9, 22.9, 19.8, 15.1, 10.5, 6.2),
            "low_c": (1.1, 1.2, 2.2, 4.7, 8.3, 10.7, 12.9, 12.5, 10.2, 7.2, 4.5, 0.9),
            "spread_c": (4.0, 3.5, 3.3, 3.4, 3.2, 3.1, 2.9, 2.6, 2.5, 3.2, 2.8, 3.9),
            "wet_days": (0.41, 0.41, 0.37, 0.29, 0.35, 0.29, 0.38, 0.36, 0.32, 0.37, 0.46, 0.4),
            "rain_mm": (5.5, 6.1, 5.3, 4.6, 5.9, 6.2, 8.3, 7.9, 7.4, 6.4, 6.0, 5.7),
            "humidity": (87, 84, 81, 74, 74, 75, 78, 81, 84, 86, 89, 89),
            "wind_mph": (9.4, 8.7, 8.5, 7.6, 7.6, 6.7, 6.7, 6.0, 6.3, 7.6, 8.1, 8.1),
        },
    ),
    "continental": Preset(
        "Continental",
        "Four seasons, from warm summers to snowy winters.",
        _observed("Chicago", "2001 to 2015", _UNITED_STATES),
        {
            "high_c": (-0.1, 0.8, 8.2, 15.8, 21.3, 26.7, 29.2, 28.0, 24.3, 16.9, 9.9, 2.7),
            "low_c": (-7.2, -6.6, -0.4, 5.7, 11.1, 16.9, 19.9, 19.3, 15.0, 8.2, 2.2, -3.7),
            "spread_c": (6.1, 5.5, 5.7, 5.0, 4.9, 3.8, 3.2, 2.8, 3.6, 4.4, 4.8, 6.0),
            "wet_days": (0.17, 0.2, 0.22, 0.29, 0.3, 0.31, 0.24, 0.26, 0.22, 0.26, 0.21, 0.25),
            "rain_mm": (5.9, 5.9, 7.0, 9.1, 10.0, 10.1, 11.8, 13.7, 10.3, 9.5, 8.9, 6.5),
            "humidity": (72, 70, 67, 60, 62, 63, 62, 65, 65, 65, 67, 74),
            "wind_mph": (10.5, 10.5, 10.5, 11.0, 9.4, 8.3, 7.8, 7.4, 8.1, 9.4, 10.1, 10.3),
        },
    ),
    "subarctic": Preset(
        "Subarctic",
        "Long, freezing winters and short, cool summers.",
        _observed("Anchorage", "2001 to 2015", _UNITED_STATES),
        {
            "high_c": (-5.2, -2.3, 0.2, 7.0, 13.8, 17.2, 18.8, 17.7, 12.8, 5.7, -2.5, -4.5),
            "low_c": (-10.7, -8.5, -7.6, -1.6, 4.2, 8.8, 11.3, 10.2, 5.7, -0.1, -7.9, -9.9),
            "spread_c": (6.8, 5.3, 4.5, 2.8, 2.4, 2.1, 2.1, 1.8, 2.0, 3.4, 5.7, 5.9),
            "wet_days": (0.18, 0.16, 0.13, 0.1, 0.1, 0.17, 0.25, 0.34, 0.36, 0.26, 0.21, 0.19),
            "rain_mm": (3.6, 3.9, 4.0, 3.9, 3.6, 4.4, 5.5, 5.9, 7.5, 5.1, 4.6, 4.6),
            "humidity": (77, 74, 65, 64, 62, 68, 73, 76, 76, 77, 76, 79),
            "wind_mph": (5.6, 5.8, 6.5, 6.3, 7.2, 6.9, 6.3, 5.6, 5.8, 5.8, 6.0, 5.6),
        },
    ),
    "tundra": Preset(
        "Tundra",
        "Frozen for most of the year, and windy.",
        _observed("Utqiagvik (Barrow)", "2022 to 2026", _NOAA, ours="humidity"),
        {
            "high_c": (-18.2, -18.9, -16.7, -12.7, -2.5, 6.3, 9.6, 8.1, 4.2, -1.3, -7.4, -14.7),
            "low_c": (-24.6, -25.7, -23.8, -19.6, -7.0, 0.1, 3.1, 3.1, 0.7, -6.1, -13.7, -21.8),
            "spread_c": (7.0, 5.7, 6.9, 4.4, 2.5, 3.0, 3.7, 3.3, 1.9, 3.0, 4.0, 5.6),
            "wet_days": (0.13, 0.14, 0.11, 0.1, 0.1, 0.12, 0.17, 0.32, 0.18, 0.31, 0.23, 0.13),
            # A seventh of its total falls on days too dry to count as wet, so that is added to the wet days.
            "rain_mm": (4.1, 4.1, 4.2, 3.1, 2.4, 3.1, 5.5, 3.7, 3.5, 3.3, 2.3, 4.0),
            "humidity": 82,
            "wind_mph": (15.7, 13.4, 12.3, 12.8, 11.2, 11.2, 11.6, 12.5, 12.3, 13.6, 15.0, 12.8),
        },
    ),
    "alpine": Preset(
        "Alpine",
        "A high summit, where it may snow in any month.",
        _observed("Sonnblick", "2000 to 2009", _EUROPE, ours="wind"),
        {
            "high_c": (-9.4, -10.0, -7.7, -4.3, 0.4, 4.1, 5.6, 5.5, 1.4, -0.6, -5.2, -8.5),
            "low_c": (-14.1, -14.6, -12.5, -9.0, -4.1, -0.8, 0.6, 1.0, -2.5, -4.5, -9.7, -12.9),
            "spread_c": (4.5, 4.8, 4.7, 3.3, 3.3, 3.9, 3.3, 3.1, 3.5, 3.9, 4.7, 4.6),
            "wet_days": (0.52, 0.56, 0.62, 0.58, 0.53, 0.64, 0.59, 0.55, 0.51, 0.43, 0.62, 0.59),
            "rain_mm": (9.0, 9.3, 10.7, 9.8, 9.1, 8.8, 9.8, 10.2, 9.4, 10.1, 10.3, 8.3),
            "humidity": (77, 82, 85, 90, 90, 90, 91, 90, 87, 80, 83, 80),
            "wind_mph": 15,
        },
    ),
}


def _shifted(source: str, name: str, description: str, warmer_f: float, wetter: float) -> Preset:
    station = _STATIONS[source]
    shift = f"{warmer_f:+} °F ({warmer_f / 1.8:+.0f} °C)"
    credit = f"Ours: the {station.name.lower()} climate shifted by {shift}, with {wetter:.0%} of its rain."
    return Preset(name, description, credit, station.figures, warmer_f, wetter)


PRESETS = _STATIONS | {
    "rainless-desert": _shifted("desert", "Rainless desert", "A sea of sand, where it never rains.", 9, 0),
    "taiga": _shifted("continental", "Taiga", "Northern forest, with bitter winters and mild summers.", -20, 0.6),
    "ice-cap": _shifted("tundra", "Ice cap", "Deadly cold, with hardly a thaw in the year.", -27, 0.5),
}
