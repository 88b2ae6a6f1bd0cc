"""What the route does as time passes: the conditions that it gives, and each step of the clock."""

from collections.abc import Iterable

from waterskin.rules.amounts import ONE
from waterskin.rules.model.layers import Layer, Timetable
from waterskin.rules.party_rules.route import lands, march, view, water
from waterskin.rules.party_rules.route.going import layers_of
from waterskin.rules.party_rules.route.state import RouteState, on_foot, slowest_speed
from waterskin.rules.seam.party_rule import ACTED, IDLE, DayNote, Outcome
from waterskin.rules.seam.party_rule_protocols import FindsWater, GivesConditions
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

_HARD_GOING = Layer("march", {"activity": "hard"})


class RouteByTheHour(RouteState, GivesConditions, FindsWater, kw_only=True):
    """A party's route, as the clock sees it."""

    condition_sources = ("march", "land", "leg")

    def timetable(self, scene: Scene) -> Timetable:
        sets_out, hours, leg = self.settings.sets_out_at, self.hours, self.leg
        turns = {0, sets_out, (sets_out + hours) % HOURS_IN_A_DAY, (self.halted_until or 0) % HOURS_IN_A_DAY}
        if self.late_until:
            turns.add(self.late_until % HOURS_IN_A_DAY)
        if long_march := hours > lands.HOURS_IN_A_MARCH and hours > self.unforced_hours:
            turns.add((sets_out + self.unforced_hours + self.hours_missed) % HOURS_IN_A_DAY)
        midnight = scene.hour - scene.hour % HOURS_IN_A_DAY
        ground = layers_of(leg, scene, self.vehicle_on(leg))
        timetable = dict.fromkeys(turns, ground)
        for hour in turns:
            if self.marches_at(midnight + hour):
                marching = self.settings.marching.given()
                forced = long_march and self.forced_hours(midnight + hour) > 0 and not scene.rules.has_forced_march
                forced = forced and not self.is_carried(leg, scene)
                hard = [_HARD_GOING] if forced and marching.get("activity") != "extreme" else []
                timetable[hour] = [Layer("march", marching), *hard, *ground]
        return timetable

    def layers_to_come(self, scene: Scene) -> Iterable[Layer]:
        # Overruling a secret leg in advance would tell players what lies ahead.
        legs = [] if self.is_secret else march.legs_reached_today(self, scene)
        marching = [] if all(leg.is_stay for leg in legs) else [Layer("march", self.settings.marching.given())]
        return [*marching, *(layer for leg in legs for layer in layers_of(leg, scene, self.vehicle_on(leg)))]

    def begin_hour(self, scene: Scene) -> Outcome:
        outcome = self.update_speed(scene)
        if self.marches_at(scene.hour):
            if not self.leg_done:
                outcome = march.step_off(self, scene) and outcome
            if not self.navigated and self.marches_at(scene.hour):
                march.find_the_way(self, scene)
        if self.leg.tainted and water.has_foul_water(self.leg, scene):
            return water.water_the_animals(scene) and outcome
        return outcome

    def expects_water(self, scene: Scene) -> bool:
        return water.has_foul_water(self.leg, scene)

    def last_drink(self, scene: Scene) -> None:
        if water.has_foul_water(self.leg, scene):
            water.drink_foul(self, self.leg, scene, day_is_over=True)
        elif not scene.conditions.water_at_hand and water.has_clean_water(self.leg, scene):
            water.drink_and_fill_up(scene)  # The party came to it in the day's last hour.

    def update_speed(self, scene: Scene) -> Outcome:
        """The party goes as fast as its slowest. One that can't move has no hours of march in its timetable."""
        if (speed := scene.cached(slowest_speed)) and speed == self.speed:
            return IDLE
        could_move, self.speed = self.can_move, speed
        self.borne = self.speed == 0 and self.miles_an_hour(self.leg_onward(), scene) > 0
        return IDLE if self.can_move == could_move else ACTED

    def quiet_hours(self, scene: Scene) -> int:
        hour = scene.hour
        if not self.marches_at(hour):
            return march.hours_on_this_leg(self, scene) if self.leg.is_stay else HOURS_IN_A_DAY
        if not self.navigated or (scene.rules.has_forced_march and self.forced_hours(hour) > 0):
            return 1
        return march.hours_on_this_leg(self, scene)

    def pass_hours(self, hours: int, scene: Scene) -> Outcome:
        start = scene.hour - hours
        if self.speed is not None and not self.difficult_today:
            self.difficult_today = march.is_difficult(self, scene)
        into = self.hour_of_march(start)
        unusual_day = self.halted_until or self.late_until  # Its timetable isn't the same as tomorrow's.
        if into is None and not (self.leg.is_stay or self.navigated or self.lost or self.hours_missed or unusual_day):
            return IDLE  # The party is in camp, and the last march is done with.
        stood, marched = (self.index, self.arrived, self.hours_missed), self.marches_at(start)
        past = self.forced_hours(start) if marched and scene.rules.has_forced_march else 0
        rested = marched and self.hours > lands.HOURS_IN_A_MARCH and self._is_at_rest(scene)
        if marched and into is not None and not rested:
            self.hours_marched = hours + (self.hours_marched if self.march_began == start - into else 0)
            self.march_began = start - into
        if marched or (self.speed is not None and self.leg.is_stay):
            march.move(self, hours * ONE, scene)
        if past > 0:
            for member in on_foot(scene):
                if scene.conditions_of(member).activity != "rest":
                    scene.rules.force_march(member, past, scene)
        if into is None or into + hours >= self.length_of_march(start):
            self.navigated, self.lost, self.hours_missed, self.late_until = False, False, 0, None
        elif not marched or (rested and self.settings.hours):
            self.hours_missed += hours
        changed = past > 0 or unusual_day or stood != (self.index, self.arrived, self.hours_missed)
        return ACTED if changed else IDLE

    def _is_at_rest(self, scene: Scene) -> bool:
        """Hours spent carried, or aboard something that goes all day, take nothing from a march that follows."""
        if self.unforced_hours == HOURS_IN_A_DAY:
            return True
        return scene.conditions.activity == "rest" and all(
            scene.conditions_of(member).activity == "rest" for member in scene.living()
        )

    def end_day(self, scene: Scene) -> Outcome:
        return march.count_day(self, scene) if scene.has_survivors() else IDLE

    def report_day(self, scene: Scene) -> DayNote:
        return view.report_day(self, scene)

    def start_day(self, scene: Scene) -> None:
        self.miles_today, self.lost_today, self.saved_today = 0, self.lost, []
        self.stayed_in, self.marched_in = None, {}
        self.update_speed(scene)  # The night may have left somebody unable to march, which a forecast's day must show.
        if self.halted_until is not None and self.halted_until <= scene.hour:
            self.halted_until = None
