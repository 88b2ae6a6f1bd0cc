"""What is stored of the weather, and how today's is made."""

from msgspec import structs

from waterskin.rules.model.conditions import FREEZING_F
from waterskin.rules.party_rules.calendar import Calendar
from waterskin.rules.party_rules.climate import Climate, normals
from waterskin.rules.party_rules.route import Route
from waterskin.rules.party_rules.weather.calculators import FIRST_OF_APRIL, season_of
from waterskin.rules.party_rules.weather.day import Day
from waterskin.rules.party_rules.weather.generator import Spell, make_day
from waterskin.rules.party_rules.weather.pins import MOST_PINS, WeatherPin
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene


class WeatherState(PartyRule, kw_only=True):
    """It stands apart from `Weather` so that the action which pins a day can import it."""

    climate: Climate
    warmer_f: float
    wetter: float
    seed: int
    today: Day
    rolled: Day  # This is today's weather without its pin.
    season: float | None  # Today's weather was made for this season. With None, it has yet to be made for good.
    yesterday: Spell
    spell: Spell
    pins: list[WeatherPin] = []  # These are for today and later, in order.
    frozen_season: bool = False  # At this time of year a usual day never thaws.
    snow_yesterday: bool = False

    @property
    def snow(self) -> bool:
        return self.frozen_season or self.today.leaves_snow(lay_yesterday=self.snow_yesterday)

    def make_today(self, scene: Scene) -> None:
        day, season = day_number(scene), season_now(scene)
        route = Route.of(scene)
        normal = normals((route and route.climate) or self.climate, self.warmer_f, self.wetter, season)
        self.season, (self.rolled, self.spell) = season, make_day(self.seed, day, self.yesterday, normal)
        self.today, self.frozen_season = self._pinned(day), normal.high_f <= FREEZING_F

    def pin_today(self, scene: Scene) -> None:
        self.today = self._pinned(day_number(scene))

    def _pinned(self, day: int) -> Day:
        return self.pins[0].over(self.rolled) if self.pins and self.pins[0].day == day else self.rolled

    def tell_today(self, scene: Scene) -> None:
        day, data = day_number(scene), structs.asdict(self.today.shown(scene.measures))
        text = data.pop("text")
        tell = scene.tell if scene.living() or not scene.members else scene.tell_quietly
        text = text if self.today.own_text else text[0].lower() + text[1:]
        tell("weather.changed", f"Weather for day {day}: {text}", day=day, **data)

    def pin(self, pin: WeatherPin) -> bool:
        """Adds a pin, or with one that has no figures frees its day. Returns whether that changed anything."""
        by_day = {each.day: each for each in self.pins}
        earlier = by_day.pop(pin.day, None)
        if pin.figures():
            if len(by_day) >= MOST_PINS:
                raise NotAllowed(f"The weather can have at most {MOST_PINS} days pinned.")
            by_day[pin.day] = pin.added_to(earlier) if earlier else pin
        self.pins = [by_day[day] for day in sorted(by_day)]
        return by_day.get(pin.day) != earlier


def day_number(scene: Scene) -> int:
    return scene.hour // HOURS_IN_A_DAY + 1


def season_now(scene: Scene) -> float:
    calendar = Calendar.of(scene)
    return calendar.season(scene.hour) if calendar else season_of(FIRST_OF_APRIL + scene.hour // HOURS_IN_A_DAY)
