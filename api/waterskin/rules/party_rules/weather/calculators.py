"""Weather that needs no party."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Seed
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.measures import MEASURES, Units
from waterskin.rules.party_rules.climate import Climate, Warmer, Wetter, normals
from waterskin.rules.party_rules.weather.day import DayWeather
from waterskin.rules.party_rules.weather.generator import make_day, spell_before
from waterskin.rules.seam.action import Calculator

DAYS_IN_A_YEAR = 365
FIRST_OF_APRIL = 91
MOST_DAYS = 3660


def season_of(day_of_year: int) -> float:
    """How far through our year the middle of that day is. A day past the year's end falls in the next."""
    return ((day_of_year - 1) % DAYS_IN_A_YEAR + 0.5) / DAYS_IN_A_YEAR


class WeatherDays(Struct):
    """A run of days."""

    days: list[DayWeather]


class WeatherDaysQuestion(Calculator, kw_only=True):
    """Makes a run of days in a climate: the same that a new party would have, with that seed for its weather."""

    climate: Climate
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)] = 7
    day_of_year: Annotated[int, Meta(ge=1, le=366, description="Of the first day, from midwinter.")] = FIRST_OF_APRIL
    seed: Annotated[Seed | None, Meta(description="The same seed gives the same days. Random if absent.")] = None
    warmer_f: Warmer = 0
    wetter: Wetter = 1
    units: Annotated[Units, Meta(description="For each day's `text`.")] = "imperial"

    calculator = "days"
    example = {"climate": "rainforest", "days": 3, "day_of_year": 152, "seed": 7}

    def calculate(self, dice: Dice) -> WeatherDays:
        seed, measures = dice.seed if self.seed is None else self.seed, MEASURES[self.units]
        year = [
            normals(self.climate, self.warmer_f, self.wetter, season_of(self.day_of_year + index))
            for index in range(min(self.days, DAYS_IN_A_YEAR))
        ]
        days, spell = [], spell_before(seed, 1, year[0])
        for index in range(self.days):
            day, spell = make_day(seed, index + 1, spell, year[index % DAYS_IN_A_YEAR])
            days.append(day.shown(measures))
        return WeatherDays(days)
