"""Setting out at once: for a place, back the way that the party came, or for so many hexes."""

from math import ceil, inf
from typing import Annotated, ClassVar

from msgspec import Meta, structs

from waterskin.rules.amounts import ONE
from waterskin.rules.input.fields import MOST_HOURS, Name
from waterskin.rules.input.form import Form
from waterskin.rules.party_rules.atlas.finder import Finder, Path
from waterskin.rules.party_rules.atlas.rule import chart_for
from waterskin.rules.party_rules.atlas.shapes import MOST_PLACES
from waterskin.rules.party_rules.legs import Leg, WayLabel
from waterskin.rules.party_rules.route import march, trail, view
from waterskin.rules.party_rules.route.going import speed_in_the_weather
from waterskin.rules.party_rules.route.lands import DAWN, DUSK, HOURS_PAST_DUSK
from waterskin.rules.party_rules.route.state import RouteState
from waterskin.rules.phrases import listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, MemberRight
from waterskin.rules.seam.party_rule import Viewer
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_COST_OF_A_SEARCH = 5  # in member-days, for each stage of the way


class Go(Action, tag="go", kw_only=True):
    """Makes the quickest way to a place of the atlas the route, from wherever the party is."""

    to: Annotated[Name, Meta(description="A place.")]
    via: Annotated[
        WayLabel | Annotated[list[WayLabel], Meta(max_length=MOST_PLACES)] | None,
        Meta(description="A place, way or region to go by, or several in order."),
    ] = None

    viewer: ClassVar[Viewer] = "gm"
    member_right = MemberRight(("to", "via"), leads=True)
    example = {"to": "The well"}
    form = Form(title="Go to")

    def _via(self) -> list[str]:
        return [self.via] if isinstance(self.via, str) else self.via or []

    def member_days(self, members: int) -> int:
        return _COST_OF_A_SEARCH * (1 + len(self._via()))

    def holds_secret(self) -> bool:
        return True

    def by_player(self) -> Action:
        return _GoByKnownWays(to=self.to, via=self.via)

    def perform(self, scene: Scene) -> None:
        search = Search(self.to, scene, self.viewer)
        route, path = search.route, search.finder.quickest(self._via())
        if path is None:
            via = f" by {listed(self._via())}" if self.via else ""
            raise NotAllowed(f"There is no way to {search.to}{via} from {route.leg.label}.")
        legs = search.legs_of(path)
        if len(legs) == 1 and route.arrived:
            raise NotAllowed(f"The party is at {search.to} already.")
        onward = [leg.place for leg in route.settings.legs[route.index :] if leg.place][:1]
        # Whoever turns round begins a new trip, or turning back would lead them over the same ground twice.
        turns_round = not route.leg.place and onward != [search.roads_out[path.road_out][-1].place]
        trail.replan(route, legs, scene, new_trip=turns_round)
        route.in_hexes, route.arrived = search.in_hexes, len(legs) == 1
        waits = _set_out(route, scene, self.viewer)
        goal = f"The party {'stays at' if route.arrived else 'makes for'} {search.to}"
        through = listed([leg.place for leg in legs[1:-1] if leg.place])
        way = "" if route.arrived else f"{f' through {through}' if through else ''}{_how_far(route, scene)}"
        scene.tell("route.changed", f"{goal}{way}.{waits}")
        public = "The game master sets the way ahead." if self.viewer == "gm" else f"{goal}.{waits}"
        scene.withhold(public, secret=route.is_secret)


class _GoByKnownWays(Go, kw_only=True):
    viewer = "player"


class Search:
    """A search of the atlas for the ways from where the party is to one place."""

    def __init__(self, to: str, scene: Scene, viewer: Viewer = "gm") -> None:
        self._whole = whole = chart_for("gm", scene)
        self.chart = chart = chart_for(viewer, scene)
        place, route = chart.place(to), scene.find(RouteState)
        self.to = chart.place_names[place]
        if viewer == "gm":
            self.roads_out = trail.roads_out(route, chart) if route else []
        else:
            self.roads_out = trail.known_roads_out(route, whole, chart) if route else []
            if not self.roads_out:
                raise NotAllowed(f"The party knows no way to {self.to} from where it is. Ask the game master.")
        if not (route and self.roads_out):
            raise NotAllowed(
                f"There is no way to {self.to}, because the party is neither at a place of the atlas nor on its way "
                "to one. Say where it is with `at`, in `set-route`."
            )
        self.route, self.in_hexes = route, chart.in_hexes
        # A party that can't march today may still choose its road.
        settings = structs.replace(route.settings, hours=route.settings.hours or None)
        fit = structs.replace(route, settings=settings, speed=route.speed or ONE, in_hexes=self.in_hexes)

        def days_a_mile(leg: Leg) -> float:
            return ONE / daily if (daily := fit.miles_a_day(leg, scene)) else inf

        self.finder = Finder(chart, self.roads_out, place, days_a_mile, settings.hex_miles)

    def legs_of(self, path: Path) -> list[Leg]:
        """As they really are, with any secret ground and encounters that the searcher doesn't know of."""
        chart, whole = self.chart, self._whole
        # In a party that has had its secrets taken out, even the fullest chart is only a part of the atlas.
        steps = [
            (whole.in_whole.index(chart.in_whole[way]), whole.place(chart.place_names[place]))
            for way, place in path.steps
        ]
        return [*self.roads_out[path.road_out], *(leg for step in steps for leg in whole.road(*step))]


class TurnBack(Action, tag="turn-back", kw_only=True):
    """Makes the road behind the route, back to where this trip began."""

    viewer: ClassVar[Viewer] = "gm"
    member_right = MemberRight((), leads=True)
    example = {}
    form = Form(title="Turn back")

    def by_player(self) -> Action:
        return _LeadBack()

    def perform(self, scene: Scene) -> None:
        route = scene.find(RouteState)
        if not (route and (back := trail.way_back(route))):
            raise NotAllowed("The party hasn't set out yet, so there is no road behind it to turn back along.")
        if blocked := next(filter(chart_for("gm", scene).is_one_way, back), None):
            raise NotAllowed(f"The party can't turn back, because the way through {blocked.label} leads only one way.")
        back = trail.on_to_a_place(back, route)
        here = [leg for leg in trail.standing(route) if leg != back[0]]
        on_the_road = not trail.trip_is_over(route)
        trail.replan(route, [*here, *back], scene, new_trip=True)
        route.turned_back = on_the_road
        waits = _set_out(route, scene, self.viewer)
        goal = f" for {back[-1].place}" if back[-1].place else ""
        scene.tell("route.changed", f"The party turns back{goal}{_how_far(route, scene)}.{waits}")
        scene.withhold(f"The party turns back.{waits}", secret=route.is_secret)


class _LeadBack(TurnBack, kw_only=True):
    viewer = "player"


def _set_out(route: RouteState, scene: Scene, chooser: Viewer) -> str:
    """A player may choose the road during the game master's halt, but not end it. It gives any sentence to add."""
    if chooser == "player" and route.is_held(scene.hour):
        return "" if route.arrived else " It sets out when the game master's halt ends."
    leave_at_once(route, scene)
    return ""


def start_travel(route: RouteState, leg: Leg, scene: Scene) -> None:
    """Makes one leg the road ahead, and spends on it what was left of the hour in which the last one ended."""
    spare = route.spare if route.hexcrawl and route.spare_at == scene.hour else 0
    was = route.leg.in_passing()
    # The party waits for the morning where it is, and not just inside the next hex.
    here = [] if spare or was.is_like(leg) else [was]
    trail.replan(route, [*here, leg], scene)
    route.hexcrawl, route.in_hexes, route.lost, route.spare = True, leg.hexes is not None, False, 0
    route.settings.halted, route.halted_until = False, None
    _check_it_can_move(route, scene)
    if spare:
        march.move(route, spare, scene)
    leave_at_once(route, scene)


def resume(route: RouteState, scene: Scene) -> None:
    route.settings.halted = False
    _check_it_can_move(route, scene)


def open_ground(route: RouteState | None) -> Leg:
    """The ground on which the party last travelled."""
    legs = [*route.behind, *route.settings.legs[: route.index + 1]] if route else []
    return next((leg for leg in reversed(legs) if not leg.place and leg.land != "town"), Leg())


def _check_it_can_move(route: RouteState, scene: Scene) -> None:
    if not scene.living():
        raise NotAllowed("The party can't move, because nobody in it is alive.")
    if not scene.has_survivors():
        raise NotAllowed("The party can't move, because nobody is left alive to lead the animals.")
    if not (route.speed or any(route.miles_an_hour(leg, scene) for leg, left in route.legs_ahead() if left != 0)):
        raise NotAllowed(
            "The party can't move, because somebody is in no state to march. Let them rest, or be carried."
        )
    if any(left != 0 and not leg.is_stay and not route.miles_a_day(leg, scene) for leg, left in route.legs_ahead()):
        raise NotAllowed("The party can't move, because its speed or its hours of march come to nothing.")


def leave_at_once(route: RouteState, scene: Scene) -> None:
    """Ends any halt. Past its hour for setting out, the party may still march the hours that it hasn't yet today."""
    settings, now, under_way = route.settings, scene.hour, route.hour_of_march(scene.hour) is not None
    settings.halted, route.halted_until, route.late_until = False, None, None
    into, hour_of_day = (now - settings.sets_out_at) % HOURS_IN_A_DAY, now % HOURS_IN_A_DAY
    if route.arrived or (hour_of_day < settings.sets_out_at and not under_way):
        return
    began = now - into
    marched = route.hours_marched if route.march_began == began else 0
    first = next((leg for leg, left in route.legs_ahead() if left != 0), route.leg)
    hours = route.hours_on(first)
    until = min(now + hours - marched, began + HOURS_IN_A_DAY, MOST_HOURS)
    if hours == HOURS_IN_A_DAY and settings.hours is None:
        until = min(now + 1, MOST_HOURS)  # The party has only to get aboard, and then the vehicle's own hours hold.
    elif not _marches_by_night(settings.sets_out_at, hours):
        dusk = max(began - settings.sets_out_at + DUSK, now)
        arrives = now + _hours_to_arrive(route, scene)
        until = min(until, dusk + HOURS_PAST_DUSK if arrives <= dusk + HOURS_PAST_DUSK else dusk)
    if until > max(now, began + route.hours):
        route.late_until, route.hours_missed = until, max(into - marched, 0)


def _marches_by_night(sets_out_at: int, length: int) -> bool:
    hours = range(sets_out_at, sets_out_at + length)
    return length == HOURS_IN_A_DAY or 2 * sum(not DAWN <= hour % HOURS_IN_A_DAY < DUSK for hour in hours) >= len(hours)


def _hours_to_arrive(route: RouteState, scene: Scene) -> float:
    """Of marching, without a night's rest."""
    if (by_leg := view.days_by_leg(route, scene)) is None:
        return inf
    hours = 0.0
    for leg, days in by_leg:
        if leg.is_stay:
            hours += days * HOURS_IN_A_DAY
        elif speed := speed_in_the_weather(leg, scene, route.vehicle_on(leg)):
            hours += days * route.hours_on(leg) / speed
        else:
            return inf
    return ceil(round(hours, 6))


def _how_far(route: RouteState, scene: Scene) -> str:
    return f": {route.distance(miles, scene)}" if (miles := route.miles_left()) else ""
