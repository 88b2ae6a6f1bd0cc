"""Where a party stands on its route, and how fast it goes."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import ONE, Amount, exact, times
from waterskin.rules.input.fields import Hour
from waterskin.rules.model.layers import Layer
from waterskin.rules.model.member import Held, Member
from waterskin.rules.model.travel import Pace
from waterskin.rules.model.vehicles import Vehicle, vehicle_of
from waterskin.rules.party_rules.climate import Climate
from waterskin.rules.party_rules.legs import MOST_LEGS, Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route.going import (
    ground_of,
    is_clear_of_the_land,
    layers_of,
    speed_in_the_weather,
    speed_of,
)
from waterskin.rules.party_rules.route.lands import HOURS_IN_A_MARCH, MILES_PER_DAY, PACES
from waterskin.rules.party_rules.route.shapes import RouteSettings
from waterskin.rules.phrases import counted
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.ruleset_protocols import Hexploration, TravelFigures
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

MOST_ROADS_OUT = 6

Count = Annotated[int, Meta(ge=0)]
Road = Annotated[list[Leg], Meta(min_length=1, max_length=MOST_LEGS)]


class RouteState(PartyRule, kw_only=True):
    """What is stored of a route. It stands apart from `Route` so that the march and the view can import it."""

    settings: RouteSettings
    index: Count = 0  # of the leg that the party is on
    leg_done: Held = 0  # in miles, or in hours for a stay
    arrived: bool = False
    halted_until: Hour | None = None
    own_halt: bool = False  # The group chose its latest halt itself, so the player who leads it may end that.
    miles_done: Held = 0
    earlier_miles: Held = 0  # those of `miles_done` that came before this trip
    turned_back: bool = False  # This trip began out on the road.
    miles_today: Held = 0
    marched_in: dict[str, Held] = {}  # today's miles by their whereabouts, for its summary
    speed: Held | None = ONE  # The slowest marcher's as the hour began, or None without survivors.
    borne: bool = False  # Somebody can't walk, but the party rides or is carried, and so moves anyway.
    without_weather: bool = False  # The game master wants none, though some of the legs have climates.
    # These three are of the march under way.
    navigated: bool = False
    lost: bool = False
    hours_missed: Count = 0  # They were spent halted or carried, so they don't count toward a forced march.
    lost_today: bool = False
    saved_today: list[str] = []  # the members who have saved against foul water
    # These four count toward the supplies' next check.
    days_unchecked: Count = 0
    difficult_days: Count = 0
    difficult_today: bool = False
    checked_today: bool = False
    # These two are the party's position, apart from its plan. See `trail.py`.
    behind: Annotated[list[Leg], Meta(max_length=MOST_LEGS)] = []
    roads_out: Annotated[list[Road], Meta(max_length=MOST_ROADS_OUT)] = []  # from where the plan begins
    # These two say what would give away a secret of the atlas.
    last_secret_leg: Count = 0
    secret_road_out: bool = False
    in_hexes: bool = False
    hexcrawl: bool = False  # `travel` made the plan.
    spare: Held = 0  # A `travel` ended with this much of an hour to spare, at `spare_at`.
    spare_at: Hour = 0
    hours_marched: Count = 0  # in the march that began at `march_began`
    march_began: int = 0
    late_until: Hour | None = None  # The party set out late, so that march goes on until then.
    stayed_in: str | None = None  # A stay ended today, after taking most of the day.

    @property
    def leg(self) -> Leg:
        return self.settings.legs[self.index]

    @property
    def climate(self) -> Climate | None:
        """The present leg's own climate, if it has one."""
        return self.leg.climate

    @property
    def is_secret(self) -> bool:
        """A road that leads to a secret of the atlas is itself secret, until the party has reached that."""
        return self.settings.secret or self.index < self.last_secret_leg

    def is_held(self, hour: int) -> bool:
        """Whether it is in a halt that no player may end."""
        return self.is_halted(hour) and not self.own_halt

    def is_halted(self, hour: int) -> bool:
        return self.settings.halted or hour < (self.halted_until or 0)

    def vehicle_on(self, leg: Leg) -> Vehicle | None:
        """The one that is meant for a leg, whether or not an animal is left to draw it. Nobody is aboard at a place."""
        if not (by := leg.by or self.settings.by) or leg.place:
            return None
        vehicle = vehicle_of(by)
        return None if vehicle and vehicle.goes_on == "water" and not leg.by and leg.land != "water" else vehicle

    def ride_on(self, leg: Leg, scene: Scene) -> Vehicle | None:
        """The one that the party rides there, as things stand."""
        vehicle = self.vehicle_on(leg)
        return None if vehicle and vehicle.needs_animal and scene.cached(speed_of_animals) is None else vehicle

    def leg_onward(self) -> Leg:
        """The present leg, or at a place the next that isn't one."""
        legs, index = self.settings.legs, self.index
        while legs[index].place and index + 1 < len(legs):
            index += 1
        return legs[index]

    def hours_on(self, leg: Leg) -> int:
        """Of each day's march there."""
        if self.settings.hours is not None:
            return self.settings.hours
        return vehicle.hours if (vehicle := self.vehicle_on(leg)) else HOURS_IN_A_MARCH

    @property
    def hours(self) -> int:
        """Of the day's march where the party is. It passes a place only while it would be moving on both sides."""
        settings = self.settings
        if settings.hours is not None:
            return settings.hours
        leg = settings.legs[self.index]
        if leg.place and self.index and not leg.is_stay:
            return min(self.hours_on(settings.legs[self.index - 1]), self.hours_on(self.leg_onward()))
        return self.hours_on(leg) if leg.by or settings.by else HOURS_IN_A_MARCH

    def hour_of_march(self, hour: int) -> int | None:
        """How many hours of the day's march lie before this one, or None if it falls outside the march."""
        into = (hour - self.settings.sets_out_at) % HOURS_IN_A_DAY
        return into if into < (self.length_of_march(hour) if self.late_until else self.hours) else None

    def length_of_march(self, hour: int) -> int:
        """The hours from the last time for setting out until the party makes camp."""
        hours = self.hours
        if not self.late_until:
            return hours
        late = self.late_until - hour + (hour - self.settings.sets_out_at) % HOURS_IN_A_DAY
        if not hours < late <= HOURS_IN_A_DAY:
            return hours
        # Those who set out late in a vehicle don't keep its long hours once they have left it.
        return min(late, hours + self.hours_missed) if self.index else late

    @property
    def can_move(self) -> bool:
        return bool(self.speed) or self.borne

    def marches_at(self, hour: int) -> bool:
        """Whether the party is under way in the hour that starts then, as things stand."""
        if self.arrived or self.hour_of_march(hour) is None or self.settings.legs[self.index].is_stay:
            return False
        return bool(self.speed or self.borne) and not self.is_halted(hour)

    @property
    def unforced_hours(self) -> int:
        """A march is forced after eight hours, or after a vehicle's own if those are more."""
        if vehicle := self.vehicle_on(self.leg):
            return max(vehicle.hours, HOURS_IN_A_MARCH)
        return HOURS_IN_A_DAY if self.leg.is_afloat else HOURS_IN_A_MARCH

    def forced_hours(self, hour: int) -> int:
        """Counting the hour that starts then. It is 0 or less until the march is forced."""
        if (self.settings.hours or 0) <= HOURS_IN_A_MARCH:
            return 0
        return (self.hour_of_march(hour) or 0) + 1 - self.hours_missed - self.unforced_hours

    def is_carried(self, leg: Leg, scene: Scene) -> bool:
        """Whether the party's activity is rest while it moves there."""
        marching = Layer("march", self.settings.marching.given())
        return scene.conditions_under([marching, *layers_of(leg, scene)]).activity == "rest"

    def length_of(self, leg: Leg) -> Amount | None:
        return leg.length(self.settings.hex_miles)

    def left_of_leg(self) -> Amount | None:
        length = self.length_of(self.leg)
        return None if length is None else max(length - self.leg_done, 0)

    def legs_ahead(self) -> list[tuple[Leg, Amount | None]]:
        """The present leg and those after it, each with the miles or hours that are left of it."""
        if self.arrived:
            return []
        later = self.settings.legs[self.index + 1 :]
        return [(self.leg, self.left_of_leg()), *[(leg, self.length_of(leg)) for leg in later]]

    def miles_left(self) -> Amount | None:
        miles, done = 0, self.leg_done
        for leg in () if self.arrived else self.settings.legs[self.index :]:
            if (length := self.length_of(leg)) is None:
                return None
            if length > done and not leg.is_stay:
                miles += length - done
            done = 0
        return miles

    def miles_per_day(self, scene: Scene) -> Amount:
        if self.settings.miles_per_day is not None:
            return exact(self.settings.miles_per_day)
        if self.in_hexes and isinstance(scene.rules, Hexploration):
            return scene.rules.miles_of_hexes(scene.cached(on_foot))
        if isinstance(scene.rules, TravelFigures) and (walking := scene.cached(on_foot)):
            own = scene.rules.miles_per_day(walking)
            if own is not None:
                return own
        return MILES_PER_DAY * ONE

    def pace_on(self, leg: Leg, scene: Scene) -> Pace:
        vehicle = self.ride_on(leg, scene) if leg.by or self.settings.by else None
        fit_for = "fast" if self.speed == ONE else self._hardship(leg, vehicle, scene)[1]
        return self._pace(leg, vehicle, fit_for, scene)

    def _pace(self, leg: Leg, vehicle: Vehicle | None, fit_for: Pace, scene: Scene) -> Pace:
        """Hardship may hold the party below the pace that it wants. So may the land, unless the leg has a speed."""
        if vehicle and vehicle.keeps_own_speed:
            return "normal"
        pace = fit_for if PACES[fit_for] < PACES[self.settings.pace] else self.settings.pace
        if leg.speed is not None or (vehicle and is_clear_of_the_land(leg, vehicle)):
            return pace
        top = ground_of(leg, scene).top_pace
        return top if PACES[top] < PACES[pace] else pace

    def _hardship(self, leg: Leg, vehicle: Vehicle | None, scene: Scene) -> tuple[Amount, Pace]:
        """The share of their speed that is left to those who walk, and the fastest pace that they can keep."""
        speed = self.speed or 0
        if speed == ONE:
            return speed, "fast"
        if vehicle and vehicle.needs_animal:
            speed = scene.cached(speed_of_animals) or 0
        elif self.speed is not None and (vehicle or self.is_carried(leg, scene)):
            return ONE, "fast"
        return scene.rules.slowed(speed) if isinstance(scene.rules, TravelFigures) else (speed, "fast")

    def miles_an_hour(self, leg: Leg, scene: Scene) -> Amount:
        """In fair weather."""
        vehicle, load = self.ride_on(leg, scene) if leg.by or self.settings.by else None, Load.of(scene)
        burden = self.settings.overloaded_speed if load and load.is_too_much_for(vehicle, scene) else 1
        own = vehicle and vehicle.miles_per_hour
        daily = HOURS_IN_A_MARCH * exact(own) if own else self.miles_per_day(scene)
        speed, fit_for = self._hardship(leg, vehicle, scene)
        pace = PACES[self._pace(leg, vehicle, fit_for, scene)]
        return _hourly(daily, speed, pace, speed_of(leg, scene, vehicle), burden)

    def miles_this_hour(self, leg: Leg, scene: Scene) -> Amount:
        """In the weather that there is now."""
        miles, factor = self.miles_an_hour(leg, scene), speed_in_the_weather(leg, scene, self.vehicle_on(leg))
        return miles if factor == 1 else times(miles, exact(factor))

    def miles_a_day(self, leg: Leg, scene: Scene) -> Amount:
        """In fair weather, since today's says little of a journey's."""
        return self.miles_an_hour(leg, scene) * self.hours_on(leg)

    def distance(self, miles: Amount, scene: Scene) -> str:
        return say_distance(miles, self.settings.hex_miles if self.in_hexes else None, scene)


@lru_cache(maxsize=1024)
def _hourly(miles_per_day: Amount, speed: Amount, *factors: float) -> Amount:
    miles = times(miles_per_day, speed)
    for factor in factors:
        miles = times(miles, exact(factor))
    return miles // HOURS_IN_A_MARCH


def say_distance(miles: Amount, hex_miles: float | None, scene: Scene) -> str:
    """In hexes, if the party counts in hexes of some size."""
    return counted(round(miles / ONE / hex_miles, 1), "hex") if hex_miles else scene.measures.distance(miles)


def on_foot(scene: Scene) -> list[Member]:
    """Those who would march. One whose own activity is rest is carried, or is elsewhere."""
    living = scene.living()
    for member in living:
        if member.conditions.lasting or member.conditions.passing:
            return [each for each in living if each.conditions.get("activity") != "rest"]
    return living


def slowest_speed(scene: Scene) -> Amount | None:
    """How fast those on foot can march together, as a share of their usual speed. None without survivors."""
    if not scene.has_survivors():
        return None
    return min(map(scene.rules.speed, on_foot(scene)), default=ONE)


def speed_of_animals(scene: Scene) -> Amount | None:
    """That of the fittest, which is the one put in harness. None if the party has no living animal."""
    return max((scene.rules.speed(each) for each in scene.living() if each.animal), default=None)
