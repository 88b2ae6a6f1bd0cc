"""The route: legs of land that the party marches along, hour by hour."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import UNSET, Meta, structs

from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import MOST_ADVANCE_DAYS, MOST_HOURS, Name, varies
from waterskin.rules.input.form import Form
from waterskin.rules.input.reading import merged_or_new, tidy
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Member
from waterskin.rules.model.remedy import Remedy
from waterskin.rules.model.travel import Land, Pace, Progress
from waterskin.rules.model.vehicles import VEHICLES, By, Vehicle
from waterskin.rules.party_rules.atlas.chart import Chart
from waterskin.rules.party_rules.atlas.rule import FollowsAtlas, chart_for
from waterskin.rules.party_rules.legs import NOT_GIVEN, Leg
from waterskin.rules.party_rules.route import editing, following, going, lands, march, trail, trips, view, water, ways
from waterskin.rules.party_rules.route.hourly import RouteByTheHour
from waterskin.rules.party_rules.route.shapes import RouteSetup, RouteView
from waterskin.rules.party_rules.turning_off import take_back, turn_off
from waterskin.rules.phrases import counted
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.seam.action import Action, MemberRight, TimedAction
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule import IDLE, Outcome, Viewer
from waterskin.rules.seam.party_rule_protocols import Located, Rides, Travel
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.seam.taint import TAINT_EVENTS

_OPEN_ROAD = Leg()

Distance = Annotated[float, Meta(gt=0, le=100_000)]


class SetRoute(Action, tag="set-route", kw_only=True):
    """Sets the route. Objects merge, `legs` replace the road ahead, and null turns it off."""

    route: Annotated[Any, varies("route-patch", "What to change.")]

    member_right = MemberRight(("route",), leads=True, route=("pace",))
    example = {"route": RouteSetup.example}

    def holds_secret(self) -> bool:
        return isinstance(self.route, dict) and not {"legs", "at"}.isdisjoint(tidy(self.route, RouteSetup))

    def added_daily_cost(self, members: int) -> int:
        given = tidy(self.route, RouteSetup) if isinstance(self.route, dict) else {}
        legs, hours = given.get("legs"), given.get("hours")
        # These aren't read until it is played, so anything that isn't plain counts as the most that it could be.
        hours = hours if isinstance(hours, int) else 0 if hours is None else HOURS_IN_A_DAY
        return _daily_cost(len(legs) if isinstance(legs, list) else 0, min(hours, HOURS_IN_A_DAY), members)

    def perform(self, scene: Scene) -> None:
        route = Route.of(scene)
        if self.route is None:
            if route:
                turn_off(route, scene, remember=route.settings.secret)
                scene.tell("route.changed", "The route is turned off.")
        elif route is None:
            setup = merged_or_new(None, self.route, RouteSetup, "route")
            if setup.legs is NOT_GIVEN and setup.at is UNSET:
                raise NotAllowed("`route.legs`: the party has no route yet, so this must be given.")
            # A route that was secret when it was turned off stays so, unless the game master says otherwise.
            if take_back(Route, scene) and tidy(self.route, RouteSetup).get("secret") is None:
                setup.secret = True
            Route.set_up(setup, scene)
            editing.tell_change(None, scene)
        else:
            was = deepcopy(route)
            editing.change(route, self.route, scene)
            if route != was:
                editing.tell_change(was, scene)


class Halt(Action, tag="halt", kw_only=True):
    """Stops the party for a while, after which it marches on by itself. `halted` on the route stops it for good."""

    for_hours: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_ADVANCE_DAYS * HOURS_IN_A_DAY)] | None,
        Meta(description="Until midnight, if absent."),
    ] = None

    viewer: ClassVar[Viewer] = "gm"
    checks_first = True
    member_right = MemberRight(("for_hours",), leads=True)
    example = {"for_hours": 4}
    form = Form(title="Halt for a while")

    def by_player(self) -> Action:
        return _OwnHalt(for_hours=self.for_hours)

    def perform(self, scene: Scene) -> None:
        if (route := Route.of(scene)) is None:
            raise NotAllowed("The party has no route to halt on.")
        hours = self.for_hours or HOURS_IN_A_DAY - scene.hour % HOURS_IN_A_DAY
        route.own_halt = self.viewer == "player" and not route.is_held(scene.hour)
        if not route.arrived and not route.is_halted(scene.hour + hours - 1):
            route.halted_until = min(scene.hour + hours, MOST_HOURS)
            how_long = f"for {counted(hours, 'hour')}" if self.for_hours else "for the rest of the day"
            scene.tell("route.changed", f"The party halts {how_long}.")


class _OwnHalt(Halt, kw_only=True):
    viewer = "player"


class TravelOn(TimedAction, tag="travel", kw_only=True):
    """Lets time pass until the party has covered so much, camping on the way if it must. It replaces the road ahead."""

    hexes: Distance | None = None
    miles: Distance | None = None
    km: Distance | None = None
    region: Annotated[Name | None, Meta(description="Of the atlas.")] = None
    land: Annotated[Land | None, Meta(description="With neither this nor `region`, the ground stays the same.")] = None
    by: Annotated[By, Meta(description="A vehicle, in place of the region's or the route's.")] = None
    resume: Annotated[bool, Meta(description="In place of all those: goes on to the end of the road ahead.")] = False
    most_days: Annotated[int, Meta(ge=1, le=MOST_ADVANCE_DAYS, description="It stops after so long.")] = 30
    stop_when_short: Annotated[bool, Meta(description="It stops when food, water or fodder runs out.")] = False

    example = {"hexes": 1, "land": "forest"}
    schema_rules = {
        "oneOf": [
            *({"required": [name], "properties": {name: {"type": "number"}}} for name in ("hexes", "miles", "km")),
            {"required": ["resume"], "properties": {"resume": {"const": True}}},
        ]
    }
    form = Form(
        title="Travel",
        labels={"km": "Kilometres", "by": "Going by"},
        rare=("most_days", "stop_when_short"),
        hidden=("resume",),
    )

    def __post_init__(self) -> None:
        if sum(map(bool, (self.hexes, self.miles, self.km, self.resume))) != 1:
            raise ValueError("give exactly one of `hexes`, `miles` and `km`, or else `resume`")

    def ends_at(self, hour: int) -> int:
        return min(hour + self.most_days * HOURS_IN_A_DAY, MOST_HOURS)

    def added_daily_cost(self, members: int) -> int:
        return 1

    def stops_on(self) -> Collection[str]:
        return ("route.arrived", "member.died", *(["supplies.out"] if self.stop_when_short else []))

    def rest(self, last_hour: int, scene: Scene) -> dict[str, Any] | None:
        route, days = Route.of(scene), divide_up(last_hour - scene.hour, HOURS_IN_A_DAY)
        if not route or route.arrived or not days:
            return None
        careful = {"stop_when_short": True} if self.stop_when_short else {}
        return {"type": "travel", "resume": True, "most_days": days, **careful}

    def begin(self, scene: Scene) -> int:
        route = Route.of(scene)
        if self.resume:
            if route is None:
                raise NotAllowed("`resume`: the party has no route to go on along. Say how far it travels.")
            if not route.arrived:
                trips.resume(route, scene)
        else:
            leg = self._leg(route, scene)
            if route is None:
                Route.set_up(RouteSetup(legs=[leg], secret=take_back(Route, scene) is not None), scene)
                route = Route.of(scene)
            assert route
            trips.start_travel(route, leg, scene)
        scene.set_party_rule(Route, route)
        return scene.hour if route.arrived else self.ends_at(scene.hour)

    def _leg(self, route: "Route | None", scene: Scene) -> Leg:
        lengths: dict[str, Any] = {"hexes": self.hexes, "miles": self.miles, "km": self.km}
        lengths |= {"by": self.by} if self.by else {}
        if self.region or self.land:
            return chart_for("gm", scene).filled_in(Leg(region=self.region, land=self.land or NOT_GIVEN, **lengths))
        return structs.replace(trips.open_ground(route), days=None, way=None, **lengths)


def _daily_cost(legs: int, hours: int, members: int) -> int:
    return 1 + legs // 10 + divide_up(members * max(hours - lands.HOURS_IN_A_MARCH, 0), 4)


class Route(RouteByTheHour, Located, Travel, Rides, FollowsAtlas, tag="route", kw_only=True):
    """A party's route, as its actions and the other rules see it."""

    info = RulesInfo(
        id="route",
        name="Route",
        description="Legs of land that the party marches along each day, and may get lost on.",
        credit="Waterskin's own.",
        tables={
            "lands": {land: msgspec.to_builtins(ground) for land, ground in lands.GROUND.items()},
            "paces": lands.PACES,
            "vehicles": msgspec.to_builtins(VEHICLES),
        },
        actions=(SetRoute, Halt, trips.Go, trips.TurnBack, TravelOn),
        events={
            "route.changed": EventInfo("news", "The route was set or changed, or the party halted or marched on."),
            "route.navigated": EventInfo("news", "The party rolled to find its way."),
            "route.lost": EventInfo(
                "milestone", "The party got lost, so that march's miles don't count. In `travel` it veers instead."
            ),
            "route.leg-ended": EventInfo("milestone", "The party came to the end of a leg."),
            "route.arrived": EventInfo("milestone", "The party arrived."),
            "route.drank-foul": EventInfo("news", "Members drank a leg's foul water, for want of any other."),
            **TAINT_EVENTS,
        },
    )
    setup_type = RouteSetup
    setup_example = RouteSetup.example | {"navigator": {"member": "ayla"}}
    set_in_split = True
    view_fields = {"route": RouteView}

    @classmethod
    def set_up(cls, setup: RouteSetup, scene: Scene) -> None:
        route = cls(settings=editing.checked(setup, scene))
        editing.place_anew(route, setup.at, setup.legs or [], scene)
        editing.take_as_read(route, setup)
        route.hours_missed = route.hour_of_march(scene.hour) or 0
        scene.set_party_rule(cls, route)
        route.update_speed(scene)

    @classmethod
    def after_action(cls, scene: Scene) -> Outcome:
        return route.update_speed(scene) if (route := cls.of(scene)) else IDLE

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        if (route := cls.of(scene)) is None:
            return {}
        return {"route": view.show_route(route, scene, viewer)}

    def forage_dc(self, scene: Scene) -> int | None:
        leg = self.leg
        return going.ground_of(leg, scene).forage_dc if leg.forage_dc is None else leg.forage_dc

    def is_under_way(self, scene: Scene) -> bool:
        return not (self.arrived or self.is_halted(scene.hour))

    def pace(self, scene: Scene) -> Pace | None:
        return self.pace_on(self.leg, scene) if self.is_under_way(scene) and not self.leg.is_stay else None

    def daily_march(self, scene: Scene) -> range:
        if self.leg.is_stay or not (self.can_move and self.is_under_way(scene)):
            return range(0)
        return range(self.settings.sets_out_at, self.settings.sets_out_at + self.length_of_march(scene.hour))

    def is_sheltered(self) -> bool:
        leg = self.leg
        return leg.land == "town" or going.is_sheltered(leg, self.vehicle_on(leg))

    def has_foul_water(self, scene: Scene) -> bool:
        return water.has_foul_water(self.leg, scene)

    def vehicle(self, scene: Scene) -> Vehicle | None:
        """At a place the baggage is in whatever the party will leave by, or else in what it came by."""
        leg = self.leg
        if not (leg.place or leg.by or self.settings.by):
            return None
        leg = leg if self.is_secret else self.leg_onward()
        if leg.place:
            covered = reversed([*self.behind, *self.settings.legs[: self.index]])
            leg = next((each for each in covered if not each.place), _OPEN_ROAD)
        return self.ride_on(leg, scene)

    def vehicles_ahead(self, scene: Scene) -> list[Vehicle | None]:
        return [self.ride_on(leg, scene) for leg, _ in self.legs_ahead() if not leg.place and leg.land != "town"]

    def has_hold(self) -> bool:
        meant = (self.settings.by, *(leg.by for leg in self.settings.legs))
        return any(isinstance(by, Vehicle) and by.carries_lb is not None for by in meant)

    def conditions_read(self) -> Iterable[str]:
        return ("wind", "activity") if self.hours > lands.HOURS_IN_A_MARCH else ("wind",)

    def progress(self) -> Progress:
        stay = trail.final_stay(self)
        return Progress(
            self.arrived, self.miles_left(), self.arrived or (stay is not None and self.index >= stay), stay
        )

    def is_afield(self) -> bool:
        if self.miles_done and self.leg.place:
            return self.leg.land != "town"
        return not trail.trip_is_over(self) and (self.turned_back or bool(trail.way_back(self)))

    def assumed_for_players(self) -> str | None:
        if self.arrived or not self.is_secret:
            return None
        goes_on = "stays" if self.leg.is_stay or self.settings.halted else "travels on"
        where = self.leg.without_figures().whereabouts
        return f"The way ahead is secret, so these odds assume that the party {goes_on} {where} the whole time."

    def days_to_go(self, scene: Scene) -> float | None:
        if (by_leg := view.days_by_leg(self, scene)) is None:
            return None
        waiting = max((self.halted_until or 0) - scene.hour, 0) / HOURS_IN_A_DAY
        return waiting + sum(days for _, days in by_leg) + march.days_to_lose(self, by_leg, scene)

    def ways_onward(self, scene: Scene) -> list[Remedy]:
        return ways.ways_onward(self, scene)

    def cost(self, members: int) -> int:
        return _daily_cost(
            sum(map(len, [self.settings.legs, self.behind, *self.roads_out])), self.settings.hours or 0, members
        )

    def atlas_changed(self, old: Chart, scene: Scene) -> None:
        following.follow_atlas(self, old, scene)

    def forget(self, member: Member, scene: Scene) -> None:
        self._drop_absent_navigator(scene)

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        theirs = deepcopy(self)
        leavers.set_party_rule(Route, theirs)
        self._drop_absent_navigator(scene)
        theirs._drop_absent_navigator(leavers)
        if (navigator := theirs.settings.navigator) and scene.members:
            scene.tell("route.changed", f"Without {leavers.member(navigator.member).name}, nobody finds the way.")
            if self.is_secret:
                scene.keep_secret()

    def merge_in(self, scene: Scene, joiners: Scene) -> None:
        """A navigator who comes along takes up the task again, unless somebody else has it."""
        if (ours := Route.of(scene)) and not ours.settings.navigator:
            ours.settings.navigator = self.settings.navigator
            ours._drop_absent_navigator(scene)
        self._drop_absent_navigator(joiners)

    def hand_over(self, scene: Scene, joiners: Scene) -> None:
        """By another clock, today's march begins afresh and a halt keeps the time that it had left."""
        theirs = deepcopy(self)
        if hours := scene.hour - joiners.hour:
            theirs.halted_until = self.halted_until and min(max(self.halted_until + hours, 0), MOST_HOURS)
            theirs.navigated, theirs.lost, theirs.late_until = False, False, None
            theirs.spare = theirs.hours_marched = 0
            theirs.hours_missed = theirs.hour_of_march(scene.hour) or 0
        if chart_for("gm", scene).atlas != chart_for("gm", joiners).atlas:
            # Only their own atlas knew which of their roads were secret.
            theirs.settings.secret, theirs.roads_out = self.is_secret, []
        scene.set_party_rule(Route, theirs)

    def rename_member(self, was: str, now: str, scene: Scene) -> None:
        self.saved_today = [now if each == was else each for each in self.saved_today]
        if (navigator := self.settings.navigator) and navigator.member == was:
            self.settings.navigator = structs.replace(navigator, member=now)

    def stay(self) -> None:
        self.own_halt = self.own_halt or not self.settings.halted
        self.settings.halted, self.halted_until = True, None

    def _drop_absent_navigator(self, scene: Scene) -> None:
        navigator = self.settings.navigator
        if navigator and not any(member.id == navigator.member for member in scene.members):
            self.settings.navigator = None

    def hide_secrets(self) -> None:
        self.settings = structs.replace(self.settings, legs=[leg.without_encounters() for leg in self.settings.legs])
        self.behind = [leg.without_encounters() for leg in self.behind]
        self.roads_out = [[leg.without_encounters() for leg in road] for road in self.roads_out]
        if self.is_secret or self.secret_road_out:
            self.roads_out, self.secret_road_out = [], False
        if self.is_secret:
            endless = self.leg.without_figures()
            # Players can see that they aren't marching, but not for how long. The leg after it keeps the end unknown.
            stay = [structs.replace(endless, days=MOST_ADVANCE_DAYS)] if self.leg.is_stay and not self.arrived else []
            self.settings = structs.replace(self.settings, legs=[*stay, endless], navigator=None)
            self.behind, self.last_secret_leg, self.spare, self.in_hexes = [], 0, 0, False
            self.index = self.leg_done = self.miles_done = self.earlier_miles = self.miles_today = 0
            self.lost = self.lost_today = False
            self.marched_in = {}
