"""How sentences give temperatures, distances, weights and volumes. Fields keep their own measures."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.input.fields import aliases
from waterskin.rules.model.diet import Diet, Resource
from waterskin.rules.model.units import PINTS_IN, POUNDS_IN, convert
from waterskin.rules.phrases import counted, measured

Units = Annotated[Literal["imperial", "metric"], aliases({"us": "imperial", "si": "metric"})]

KM_IN_A_MILE = 1.609344
MM_IN_AN_INCH = 25.4


def fahrenheit(celsius: float) -> float:
    return round(celsius * 9 / 5 + 32, 6)


def celsius(fahrenheit: float) -> float:
    return (fahrenheit - 32) * 5 / 9


class Measures(Struct, frozen=True, cache_hash=True):
    """Puts figures into words, in a party's units."""

    metric: bool = False

    def temperature(self, degrees_f: float) -> str:
        return f"{round(celsius(degrees_f))} °C" if self.metric else f"{round(degrees_f, 1):g} °F"

    def distance(self, miles: Amount) -> str:
        figure = round(miles / ONE * (KM_IN_A_MILE if self.metric else 1), 1)
        return counted(figure, "kilometre" if self.metric else "mile")

    def rain(self, inches: float) -> str:
        return f"{round(inches * MM_IN_AN_INCH)} mm" if self.metric else counted(inches, "inch")

    def weight(self, pounds: Amount) -> str:
        return self.amount(pounds, "pound")

    def amount(self, amount: Amount, unit: str) -> str:
        """Rations, calories and whatever else is neither a weight nor a volume stay as they are."""
        if self.metric and (unit in POUNDS_IN or unit in PINTS_IN):
            own = "kilogram" if unit in POUNDS_IN else "litre"
            figure = convert(amount, unit, own) / ONE
            return counted(round(figure, 1) or figure, own)
        return measured(amount, unit)


@lru_cache(maxsize=1024)
def say_intake(resource: Resource, amount: Amount, diet: Diet, measures: Measures) -> str:
    """Rations or pints in the ruleset's own measure, or its metric one: `2 quarts`."""
    amount, unit = diet.in_units(resource, amount)
    # Some games weigh their water, but nobody says that they drank two pounds.
    return measures.amount(amount, "pint" if resource == "water" and unit == "pound" else unit)


MEASURES: dict[str, Measures] = {"imperial": Measures(), "metric": Measures(metric=True)}
