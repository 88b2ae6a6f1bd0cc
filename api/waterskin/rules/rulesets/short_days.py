"""Days in a row that ended short of food or water, for the rulesets that count them."""

from typing import Annotated, Protocol

from msgspec import Meta

from waterskin.rules.amounts import ONE
from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.model.member import Today
from waterskin.rules.phrases import counted, listed

ShortDays = Annotated[int, Meta(ge=0, le=MOST_HOURS, description="Days in a row that ended short.")]


class GoingShort(Protocol):
    days_without_food: int
    days_without_water: int


def count_day(body: GoingShort, today: Today) -> None:
    body.days_without_food = 0 if today.food.share == ONE else min(body.days_without_food + 1, MOST_HOURS)
    body.days_without_water = 0 if today.water.share == ONE else min(body.days_without_water + 1, MOST_HOURS)


def shortages(body: GoingShort) -> str:
    """`2 days short of food and 1 day short of water`, or nothing."""
    days = {"food": body.days_without_food, "water": body.days_without_water}
    return listed([f"{counted(count, 'day')} short of {resource}" for resource, count in days.items() if count])
