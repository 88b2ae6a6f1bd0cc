"""The weather as a rule of the party, and the action that sets it."""

from copy import deepcopy
from typing import Annotated, Any

from msgspec import convert, structs

from waterskin.rules.input.fields import LEAST_SAFE_SEED, varies
from waterskin.rules.input.reading import tidy
from waterskin.rules.model.conditions import Wind
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.layers import Timetable
from waterskin.rules.party_rules.climate import Climate, normals
from waterskin.rules.party_rules.route import Route
from waterskin.rules.party_rules.turning_off import take_back, turn_off
from waterskin.rules.party_rules.weather.calculators import WeatherDaysQuestion
from waterskin.rules.party_rules.weather.day import BLINDING_SKIES, timetable_of
from waterskin.rules.party_rules.weather.generator import make_day, spell_before
from waterskin.rules.party_rules.weather.pinning import PinWeather, tell_pin
from waterskin.rules.party_rules.weather.pins import WeatherPin
from waterskin.rules.party_rules.weather.setup import WeatherSetup, WeatherView, changed_setup
from waterskin.rules.party_rules.weather.state import WeatherState, day_number, season_now
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import ACTED, IDLE, DayNote, Outcome, Viewer
from waterskin.rules.seam.party_rule_protocols import GivesConditions, PartOfWorld, Seeded, Skies, as_setting
from waterskin.rules.seam.scene import Scene

_SETTINGS = ("climate", "warmer_f", "wetter", "seed")
_MILD: Climate = "oceanic"
_SMALL_SEED = (
    "A player could work out so small a seed from the weather so far, and then foresee every day's. "
    "For real play, give the weather no `seed`, or a random one of fifteen digits."
)


class SetWeather(Action, tag="set-weather", kw_only=True):
    """Sets the climate, and makes today's weather from it. Objects merge, and null turns the weather off."""

    weather: Annotated[Any, varies("weather-patch", "What to change.")]

    world_rule = "weather"
    example = {"weather": WeatherSetup.example}

    def holds_secret(self) -> bool:
        return isinstance(self.weather, dict) and "seed" in tidy(self.weather, WeatherSetup, "weather")

    def perform(self, scene: Scene) -> None:
        was = Weather.of(scene)
        if self.weather is None:
            if was:
                was.turn_off(scene)
            return
        setup = changed_setup(was.setup() if was else None, self.weather)
        if was is None or structs.replace(setup, today=None, pins=None) != was.setup():
            weather = Weather.turn_on(setup, scene)
            weather.tell_today(scene)
            if not was or was.seed != weather.seed:
                _tell_game_master(weather.seed_warnings(), scene)


def _tell_game_master(warnings: list[str], scene: Scene) -> None:
    """Adds warnings to the latest event. Players get it without them, or they would know that guessing pays."""
    if warnings:
        event = scene.events[-1]
        scene.keep_secret(event.text, **event.data)
        event.text, event.data = " ".join([event.text, *warnings]), event.data | {"warnings": warnings}


class Weather(WeatherState, GivesConditions, Skies, Seeded, PartOfWorld, tag="weather", kw_only=True):
    """A climate, and today's weather. A day follows from the seed, its number and the spell of the day before."""

    info = RulesInfo(
        id="weather",
        name="Weather",
        description="Each day's temperature, rain and wind, made from a climate, in spells as real weather comes.",
        credit="After Richardson's weather generator (1981). `GET /v1/climates` credits each climate's station.",
        actions=(SetWeather, PinWeather),
        calculators=(WeatherDaysQuestion,),
        events={
            "weather.changed": EventInfo(
                "routine", "A day's weather was made or changed, or the weather was turned off."
            ),
            "weather.pinned": EventInfo("news", "A coming day's weather was fixed, or freed. Players aren't told."),
        },
    )
    setup_type = WeatherSetup
    setup_example = WeatherSetup.example
    condition_sources = ("weather",)
    view_fields = {"weather": WeatherView}

    @classmethod
    def set_up(cls, setup: WeatherSetup, scene: Scene) -> None:
        # A new party's route isn't there yet, and its first leg may have a climate. `after_action` makes today again.
        cls.turn_on(setup, scene).season = None

    @classmethod
    def turn_on(cls, setup: WeatherSetup, scene: Scene) -> "Weather":
        """Pins outlast any change, and being turned off. Weather that is on keeps its spell unless the seed changes."""
        was, day, season = cls.of(scene), day_number(scene), season_now(scene)
        seed = setup.seed if setup.seed is not None else was.seed if was else scene.secret_seed("weather")
        normal = normals(setup.climate, setup.warmer_f, setup.wetter, season)
        yesterday = was.yesterday if was and was.seed == seed else spell_before(seed, day, normal)
        today, spell = make_day(seed, day, yesterday, normal)
        earlier = was or take_back(cls, scene)
        weather = cls(
            climate=setup.climate,
            warmer_f=setup.warmer_f,
            wetter=setup.wetter,
            seed=seed,
            today=today,
            rolled=today,
            season=season,
            yesterday=yesterday,
            spell=spell,
            pins=[pin for pin in earlier.pins if pin.day >= day] if earlier else [],
            snow_yesterday=was is not None and was.snow_yesterday,
        )
        scene.set_party_rule(cls, weather)
        weather.make_today(scene)
        return weather

    def turn_off(self, scene: Scene) -> None:
        if route := Route.of(scene):
            route.without_weather = True
        turn_off(self, scene, remember=bool(self.pins))
        scene.tell("weather.changed", "The weather is turned off.")

    def setup(self) -> WeatherSetup:
        return WeatherSetup(climate=self.climate, warmer_f=self.warmer_f, wetter=self.wetter, seed=self.seed)

    @classmethod
    def world_settings(cls, scene: Scene) -> dict[str, Any]:
        """Each pin is a setting, under the number of its day."""
        weather = cls.of(scene)
        kept = weather or next((rule for rule in scene.turned_off if isinstance(rule, cls)), None)
        settings = {str(pin.day): pin for pin in kept.pins if pin.day >= day_number(scene)} if kept else {}
        settings |= {name: getattr(weather, name) for name in _SETTINGS} if weather else {}
        return {name: as_setting(value) for name, value in settings.items()}

    @classmethod
    def take_world_settings(cls, settings: dict[str, Any], scene: Scene) -> None:
        """A group that goes without weather gets only some of the settings when they change, and stays without."""
        was = cls.of(scene)
        if not all(name in settings for name in _SETTINGS):
            if was:
                was.turn_off(scene)
            return
        setup = convert({name: settings[name] for name in _SETTINGS}, WeatherSetup)
        today, earlier = was and was.today, {pin.day: pin for pin in was.pins} if was else {}
        weather = was if was and was.setup() == setup else cls.turn_on(setup, scene)
        day = day_number(scene)
        days = sorted(int(name) for name in settings if name not in _SETTINGS and int(name) >= day)
        pins = {each: convert(settings[str(each)], WeatherPin) for each in days}
        weather.pins = list(pins.values())
        weather.pin_today(scene)
        if weather.today != today:
            weather.tell_today(scene)
        for each in sorted(earlier | pins) if was else ():
            if each > day and earlier.get(each) != pins.get(each):
                tell_pin(pins.get(each, WeatherPin(each)), scene)

    @classmethod
    def after_action(cls, scene: Scene) -> Outcome:
        """A change of date takes today's weather with it, so that it is never out of season."""
        if (weather := cls.of(scene)) is None:
            return cls._turn_on_for_the_route(scene)
        if weather.season != season_now(scene):
            was, had_season = weather.today, weather.season is not None
            weather.make_today(scene)
            if had_season and weather.today != was:
                weather.tell_today(scene)
            return ACTED
        return IDLE

    @classmethod
    def _turn_on_for_the_route(cls, scene: Scene) -> Outcome:
        """A leg's climate would otherwise do nothing. The first serves for the legs that have none."""
        if (route := Route.of(scene)) is None or route.without_weather:
            return IDLE
        climate = next((leg.climate for leg in route.settings.legs[route.index :] if leg.climate), None)
        if climate is None:
            return IDLE
        # Players read the weather's own climate, so it mustn't be that of a secret leg.
        own = route.climate or _MILD if route.is_secret else climate
        cls.turn_on(WeatherSetup(climate=own), scene).tell_today(scene)
        return ACTED

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        if (weather := cls.of(scene)) is None:
            return {}
        today = weather.today.shown(scene.measures)
        view = WeatherView(climate=weather.climate, warmer_f=weather.warmer_f, wetter=weather.wetter, today=today)
        if viewer == "gm":
            view.seed, view.pins = weather.seed, weather.pins
        return {"weather": view}

    def timetable(self, scene: Scene) -> Timetable:
        return timetable_of(self.today, self.snow)

    def is_blinding(self) -> bool:
        return self.today.sky in BLINDING_SKIES

    def wind_by_day(self) -> Wind:
        return self.today.wind

    def report_day(self, scene: Scene) -> DayNote:
        """The journal told this weather when the day began, so it goes only in the data."""
        return DayNote("", {"weather": self.today.text(scene.measures)})

    def start_day(self, scene: Scene) -> None:
        self.yesterday, self.snow_yesterday = self.spell, self.snow
        if self.pins:
            self.pins = [pin for pin in self.pins if pin.day >= day_number(scene)]
        self.make_today(scene)
        if scene.narrates:
            self.tell_today(scene)

    def hand_over(self, scene: Scene, joiners: Scene) -> None:
        theirs = deepcopy(self)
        if scene.day != joiners.day:
            theirs.season, theirs.pins = None, [pin for pin in self.pins if pin.day >= day_number(scene)]
        scene.set_party_rule(Weather, theirs)

    def cost(self, members: int) -> int:
        """Dawn and dusk each stop the clock, which then looks at every member again."""
        return 1 + members // 2

    def seed_warnings(self) -> list[str]:
        return [_SMALL_SEED] if self.seed < LEAST_SAFE_SEED else []

    def hide_secrets(self) -> None:
        self.seed, self.pins, self.rolled = 0, [], self.today

    def reseed(self, seed: int) -> None:
        self.seed = seed
