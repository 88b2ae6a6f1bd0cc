"""Where a party stands on its route, and how fast it goes."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import ONE, Amount, exact, times
from waterskin.rules.input.fields import Hour
from waterskin.rules.model.layers import Layer
from waterskin.rules.model.member import Held, Member
from waterskin.rules.model.travel import Ground, Pace
from waterskin.rules.party_rules.climate import Climate
from waterskin.rules.party_rules.legs import MOST_LEGS, Leg
from waterskin.rules.party_rules.load import Load
from waterskin.rules.party_rules.route.lands import CONDITIONS, GROUND, HOURS_IN_A_MARCH, MILES_PER_DAY, PACES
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
    miles_done: Held = 0
    miles_today: Held = 0
    speed: Held | None = ONE  # The slowest marcher's as the hour began, or None if all were dead.
    # These three are of the march under way.
    navigated: bool = False
    lost: bool = False
    hours_missed: Count = 0  # They were spent halted, so they don't count toward a forced march.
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

    def is_halted(self, hour: int) -> bool:
        return self.settings.halted or hour < (self.halted_until or 0)

    def hour_of_march(self, hour: int) -> int | None:
        """How many hours of the day's march lie before this one, or None if it falls outside the march."""
        into = (hour - self.settings.sets_out_at) % HOURS_IN_A_DAY
        return into if into < (self.length_of_march(hour) if self.late_until else self.settings.hours) else None

    def length_of_march(self, hour: int) -> int:
        """The hours from the last time for setting out until the party makes camp."""
        late = (self.late_until or 0) - hour + (hour - self.settings.sets_out_at) % HOURS_IN_A_DAY
        return late if self.late_until and self.settings.hours < late <= HOURS_IN_A_DAY else self.settings.hours

    def marches_at(self, hour: int) -> bool:
        """Whether the party is on its feet in the hour that starts then, as things stand."""
        if self.hour_of_march(hour) is None or self.arrived or self.leg.is_stay:
            return False
        return bool(self.speed) and not self.is_halted(hour)

    def hours_past_the_eighth(self, hour: int) -> int:
        """Counting the hour that starts then. It is 0 or less within the first eight."""
        return (self.hour_of_march(hour) or 0) + 1 - self.hours_missed - HOURS_IN_A_MARCH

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
        """The ground may hold the party below the pace that it wants, unless the leg gives a speed of its own."""
        wanted, top = self.settings.pace, ground_of(leg, scene).top_pace if leg.speed is None else "fast"
        return top if PACES[top] < PACES[wanted] else wanted

    def miles_an_hour(self, leg: Leg, scene: Scene) -> Amount:
        load = Load.of(scene)
        burden = self.settings.overloaded_speed if load and load.over else 1
        pace = PACES[self.pace_on(leg, scene)]
        return _hourly(self.miles_per_day(scene), self.speed or 0, pace, speed_of(leg, scene), burden)

    def miles_a_day(self, leg: Leg, scene: Scene) -> Amount:
        return self.miles_an_hour(leg, scene) * self.settings.hours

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
    """How fast those on foot can march together, as a share of their usual speed. None if all are dead."""
    if walking := on_foot(scene):
        return min(map(scene.rules.speed, walking))
    return ONE if scene.living() else None


def ground_of(leg: Leg, scene: Scene) -> Ground:
    usual = GROUND[leg.land]
    return scene.rules.ground(leg.land, usual, road=leg.road) if isinstance(scene.rules, TravelFigures) else usual


def layers_of(leg: Leg, scene: Scene) -> list[Layer]:
    land = {"terrain": ground_of(leg, scene).terrain, **CONDITIONS.get(leg.land, {})}
    own = leg.conditions.given()
    # Foul water isn't at hand as clean water is: nobody drinks it by choice, and it fills no container.
    return [Layer("land", land), Layer("leg", own | {"water_at_hand": False} if leg.is_foul else own)]


def speed_of(leg: Leg, scene: Scene) -> float:
    if leg.speed is not None:
        return leg.speed
    return 1 if leg.road else ground_of(leg, scene).speed
