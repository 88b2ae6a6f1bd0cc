"""Standing orders as users send them and read them, and when each applies."""

from typing import Annotated, Any

from msgspec import Meta, field

from waterskin.rules.amounts import exact
from waterskin.rules.input.fields import Input, Name, varies
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import WINDS, Fahrenheit, Inches, Terrain, Wind
from waterskin.rules.model.diet import Resource
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.scene import Scene

MOST_ORDERS = 50

Days = Annotated[float, Meta(ge=0, le=100_000)]


class OrderCondition(Input, kw_only=True, omit_defaults=True):
    """When an order is carried out. All that are given must be true in its hour."""

    food_days_below: Days | None = None
    water_days_below: Days | None = None
    temperature_below_f: Fahrenheit | None = None
    temperature_above_f: Fahrenheit | None = None
    wind_at_least: Wind | None = None
    rain_above_in: Inches | None = None
    terrain: Annotated[list[Terrain], Meta(min_length=1, max_length=10)] | None = None
    marching: Annotated[bool | None, Meta(description="The party has a route, and is neither halted nor arrived.")] = (
        None
    )

    form = Form(
        labels={
            "food_days_below": "Days of food are under",
            "water_days_below": "Days of water are under",
            "temperature_below_f": "It is colder than, °F",
            "temperature_above_f": "It is hotter than, °F",
            "wind_at_least": "The wind is at least",
            "rain_above_in": "The rain is over, inches",
            "terrain": "The terrain is",
            "marching": "The party is under way",
        }
    )

    def holds(self, scene: Scene) -> bool:
        now = scene.conditions
        return (
            (self.temperature_below_f is None or now.temperature_f < self.temperature_below_f)
            and (self.temperature_above_f is None or now.temperature_f > self.temperature_above_f)
            and (self.wind_at_least is None or WINDS.index(now.wind) >= WINDS.index(self.wind_at_least))
            and (self.rain_above_in is None or now.rain_in > self.rain_above_in)
            and (self.terrain is None or now.terrain in self.terrain)
            and (self.marching is None or self.marching == _is_under_way(scene))
            and (self.food_days_below is None or _is_below("food", self.food_days_below, scene))
            and (self.water_days_below is None or _is_below("water", self.water_days_below, scene))
        )


def _is_under_way(scene: Scene) -> bool:
    return (here := scene.find(Located)) is not None and here.is_under_way(scene)


def _is_below(resource: Resource, days: float, scene: Scene) -> bool:
    left = scene.supplies.days_left(resource, scene)
    return left is not None and left < exact(days)


class Order(Input, kw_only=True):
    """An action that the party takes by itself, as the clock leaves an hour of the day."""

    name: Annotated[Name | None, Meta(description="What to call it in the journal and on the page.")] = None
    at: Annotated[int, Meta(ge=0, le=23, description="The hour of the day. It comes before that hour's drawing.")] = 0
    every_days: Annotated[int, Meta(ge=1, le=1000, description="Counted from the day on which it was set.")] = 1
    only_if: OrderCondition | None = field(name="if", default=None)
    do: Annotated[Any, varies("action", "Any action but a few, such as `advance` and `add-member`.")]
    otherwise: Annotated[Any, varies("action-or-null", "What to do if `do` is refused.")] = field(
        name="else", default=None
    )

    form = Form(labels={"at": "At the hour", "if": "Only if", "else": "If that can't be done"})

    @property
    def actions(self) -> list[dict[str, Any]]:
        return [self.do] if self.otherwise is None else [self.do, self.otherwise]


Orders = Annotated[list[Order], Meta(max_length=MOST_ORDERS)]
