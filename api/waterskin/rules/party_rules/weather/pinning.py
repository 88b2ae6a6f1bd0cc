"""The action that fixes a day's weather."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import Celsius, Fahrenheit, Inches, Percent, Wind
from waterskin.rules.model.measures import MM_IN_AN_INCH, fahrenheit
from waterskin.rules.party_rules.calendar import Calendar
from waterskin.rules.party_rules.climate.figures import Millimetres, not_both, refuse_twins
from waterskin.rules.party_rules.weather.day import Sky
from waterskin.rules.party_rules.weather.pins import WeatherPin
from waterskin.rules.party_rules.weather.state import WeatherState, day_number
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class PinWeather(Action, tag="pin-weather", kw_only=True):
    """Fixes some of the weather of today or a coming day, and rerolls no other. With no figures, it frees the day."""

    day: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_HOURS // HOURS_IN_A_DAY + 1)] | None,
        Meta(description="The party's first day is 1. Today, if absent."),
    ] = None
    sky: Annotated[Sky | None, Meta(description="The figures that are left out are made to suit it.")] = None
    high_f: Fahrenheit | None = None
    high_c: Annotated[Celsius | None, Meta(description="In place of `high_f`.")] = None
    low_f: Fahrenheit | None = None
    low_c: Annotated[Celsius | None, Meta(description="In place of `low_f`.")] = None
    rain_in: Inches | None = None
    rain_mm: Annotated[Millimetres | None, Meta(description="In place of `rain_in`.")] = None
    humidity: Percent | None = None
    wind: Annotated[Wind | None, Meta(description="It blows all day and all night.")] = None
    text: Annotated[
        Annotated[str, Meta(max_length=500)] | None, Meta(description="What the day is told as, in place of our words.")
    ] = None

    world_rule = "weather"
    turns_rule_on = False
    example = {"day": 40, "sky": "thunderstorm", "wind": "gale"}
    schema_rules = {"allOf": not_both("high_f", "low_f", "rain_in")}
    form = Form(
        title="Fix a day's weather",
        labels={
            "high_f": "High, °F",
            "low_f": "Low, °F",
            "rain_in": "Rain, inches",
            "humidity": "Humidity, %",
            "text": "In your own words",
        },
        hidden=("high_c", "low_c", "rain_mm"),
    )

    def __post_init__(self) -> None:
        refuse_twins(self)

    def holds_secret(self) -> bool:
        return True

    def perform(self, scene: Scene) -> None:
        if (weather := scene.find(WeatherState)) is None:
            raise NotAllowed("The party has no weather to pin. Give it a climate first, with `set-weather`.")
        today = day_number(scene)
        pin = self._pin(self.day or today)
        if pin.day < today:
            raise NotAllowed(f"`day`: day {pin.day} is over. Today is day {today}.")
        if why := pin.contradiction():
            raise NotAllowed(f"That weather can't be: {why}.")
        if not weather.pin(pin):
            return
        if pin.day == today:
            weather.pin_today(scene)
            weather.tell_today(scene)
        else:
            tell_pin(pin, scene)

    def _pin(self, day: int) -> WeatherPin:
        high = self.high_f if self.high_c is None else fahrenheit(self.high_c)
        low = self.low_f if self.low_c is None else fahrenheit(self.low_c)
        rain = self.rain_in if self.rain_mm is None else round(self.rain_mm / MM_IN_AN_INCH, 6)
        return WeatherPin(day, high, low, rain, self.humidity, self.wind, self.sky, (self.text or "").strip() or None)


def tell_pin(pin: WeatherPin, scene: Scene) -> None:
    fixed = f"is fixed: {pin.described(scene.measures)}" if pin.figures() else "is left to chance again"
    scene.tell("weather.pinned", f"The weather for {_day_name(pin.day, scene)} {fixed}.", day=pin.day)
    scene.keep_secret()


def _day_name(day: int, scene: Scene) -> str:
    calendar = Calendar.of(scene)
    return calendar.date((day - 1) * HOURS_IN_A_DAY).text if calendar else f"day {day}"
