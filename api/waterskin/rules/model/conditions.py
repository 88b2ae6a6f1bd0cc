"""Weather, effort and rationing: what the party is going through, and for how long."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from waterskin.rules.input.fields import Hour, Input, Share
from waterskin.rules.input.form import Form
from waterskin.rules.model.measures import Measures, fahrenheit

MOST_PASSING = 10  # values of one condition that wait beneath each other, for the party or for one member
FREEZING_F = 32
STRONG_SUN_F = 75  # From this high, the sun of a clear day is strong enough to burn.

Fahrenheit = Annotated[float, Meta(ge=-238, le=302)]
Celsius = Annotated[float, Meta(ge=-150, le=150)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Inches = Annotated[float, Meta(ge=0, le=100)]
Wind = Literal["calm", "breeze", "windy", "gale", "storm"]
Sun = Literal["none", "mild", "strong", "fierce"]
Activity = Literal["rest", "normal", "hard", "extreme"]
Sleep = Literal["full", "half", "none"]
Terrain = Literal["lush", "ordinary", "sparse", "barren", "settled"]

WINDS: tuple[Wind, ...] = get_args(Wind)  # from the lightest
EFFORT: dict[Activity, int] = {"rest": 0, "normal": 1, "hard": 2, "extreme": 3}


class Conditions(Struct, frozen=True, cache_hash=True, gc=False, forbid_unknown_fields=True):
    """The conditions in force."""

    temperature_f: Fahrenheit = 65
    humidity: Percent = 50
    wind: Wind = "calm"
    sun: Sun = "none"
    exposed: bool = False
    activity: Activity = "normal"
    sleep: Sleep = "full"
    terrain: Terrain = "ordinary"
    food_at_hand: bool = False
    water_at_hand: bool = False
    food_ration: Share = 1
    water_ration: Share = 1
    rain_in: Inches = 0
    snow: bool = False


DEFAULTS = Conditions()


class ConditionChanges(Input, kw_only=True):
    """Conditions to change. Null puts one back: to the party's for a member, to the default for the party."""

    temperature_f: Annotated[Fahrenheit | None, Meta(description="65 by default.")] | UnsetType = UNSET
    temperature_c: Annotated[Celsius | None, Meta(description="In place of `temperature_f`.")] | UnsetType = UNSET
    humidity: Annotated[Percent | None, Meta(description="Percent; 50 by default.")] | UnsetType = UNSET
    wind: Wind | UnsetType | None = UNSET
    sun: Sun | UnsetType | None = UNSET
    exposed: Annotated[bool | None, Meta(description="No shelter, shade or fire.")] | UnsetType = UNSET
    activity: Activity | UnsetType | None = UNSET
    sleep: Annotated[Sleep | None, Meta(description="Read in the day's last hour.")] | UnsetType = UNSET
    terrain: Terrain | UnsetType | None = UNSET
    food_at_hand: Annotated[bool | None, Meta(description="An inn: fed, and no food is drawn.")] | UnsetType = UNSET
    water_at_hand: Annotated[bool | None, Meta(description="A river: no water is drawn.")] | UnsetType = UNSET
    food_ration: Annotated[Share | None, Meta(description="The share of the need to draw.")] | UnsetType = UNSET
    water_ration: Annotated[Share | None, Meta(description="The share of the need to draw.")] | UnsetType = UNSET
    rain_in: Annotated[Inches | None, Meta(description="Inches of rain in the day.")] | UnsetType = UNSET
    snow: Annotated[bool | None, Meta(description="It lies on the ground, for a camp to melt.")] | UnsetType = UNSET

    schema_rules = {"not": {"required": ["temperature_f", "temperature_c"]}}
    form = Form(
        labels={
            "temperature_f": "Temperature, °F",
            "temperature_c": "Or in °C",
            "humidity": "Humidity, %",
            "rain_in": "Rain, inches",
            "snow": "Snow on the ground",
        },
        notes={
            "temperature_f": "",
            "temperature_c": "",
            "humidity": "",
            "rain_in": "In the day.",
            "food_ration": "Of what is needed.",
            "water_ration": "Of what is needed.",
        },
    )

    def __post_init__(self) -> None:
        if self.temperature_f is not UNSET and self.temperature_c is not UNSET:
            raise ValueError("give `temperature_f` or `temperature_c`, not both")

    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = msgspec.to_builtins(self)
        if "temperature_c" in values:
            celsius = values.pop("temperature_c")
            values["temperature_f"] = None if celsius is None else fahrenheit(celsius)
        return values

    def given(self) -> dict[str, Any]:
        """The values that aren't null."""
        values = self.values()
        return _given(values) if None in values.values() else values

    def are_as_read(self) -> bool:
        """Whether they name every condition, as those that were read from a party do."""
        return len(self.values()) == len(Conditions.__struct_fields__)

    def over(self, base: Conditions = DEFAULTS) -> Conditions:
        return msgspec.structs.replace(base, **self.given())


class PassingConditions(Struct):
    """Conditions that hold until an hour, and then give way to those beneath."""

    until_hour: Hour
    conditions: dict[str, Any]


class Overrides(Struct):
    """The conditions that were set for the party, or for one member. Passing ones lie on top of lasting ones."""

    lasting: dict[str, Any] = {}
    passing: list[PassingConditions] = []

    def passing_values(self) -> dict[str, Any]:
        return Overrides({}, self.passing).values() if self.passing else {}

    def values(self) -> dict[str, Any]:
        values = self.lasting
        for layer in self.passing:
            values = values | layer.conditions
        return _given(values) if values else {}

    def get(self, name: str) -> Any:
        return self.values().get(name) if self.passing else self.lasting.get(name)

    def over(self, base: Conditions) -> Conditions:
        return msgspec.structs.replace(base, **self.values()) if self.lasting or self.passing else base

    def set(self, values: dict[str, Any], until_hour: int | None = None) -> None:
        # What the new values outlast can never show again. Dropping it also keeps the layers few.
        for layer in self.passing:
            if until_hour is None or layer.until_hour <= until_hour:
                layer.conditions = {name: value for name, value in layer.conditions.items() if name not in values}
        if until_hour is None:
            self.lasting = _given(self.lasting | values)
        else:
            self.passing.append(PassingConditions(until_hour, dict(values)))
        self.passing = [layer for layer in self.passing if layer.conditions]

    def is_full(self, name: str, until_hour: int) -> bool:
        """Whether too many passing values of this condition would outlast one more."""
        return sum(each.until_hour > until_hour and name in each.conditions for each in self.passing) >= MOST_PASSING

    def copy(self) -> "Overrides":
        return Overrides(self.lasting, [PassingConditions(each.until_hour, each.conditions) for each in self.passing])

    def expire(self, hour: int) -> bool:
        """Drops what has run its time, and says whether anything had."""
        before = len(self.passing)
        self.passing = [layer for layer in self.passing if layer.until_hour > hour]
        return len(self.passing) < before


def describe(values: dict[str, Any], measures: Measures) -> str:
    """`105 °F, hard activity, water at hand`."""
    return ", ".join(_describe(name, value, measures) for name, value in values.items())


def label_of(name: str) -> str:
    """What a sentence calls a condition."""
    return name.removesuffix("_f").removesuffix("_in").replace("_", " ")


def _describe(name: str, value: Any, measures: Measures) -> str:
    label = label_of(name)
    if value is None:
        return f"{label} as for the party"
    if name == "snow":
        return "snow on the ground" if value else "no snow on the ground"
    if isinstance(value, bool):
        return label if value else "sheltered" if name == "exposed" else f"no {label}"
    if name == "temperature_f":
        return measures.temperature(value)
    if name == "rain_in":
        return f"{measures.rain(value)} of rain" if value else "no rain"
    if name == "humidity":
        return f"{value:g}% humidity"
    if not isinstance(value, str):
        return f"{label} {100 * value:.3g}%"
    if value == "none":
        return f"no {label}"
    return value if name == "wind" or value == "rest" else f"{value} {label}"


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
