"""The camp: each night's fire and shelter, and the water that a fire makes."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, Any

from msgspec import structs

from waterskin.rules.amounts import Amount
from waterskin.rules.input.fields import varies
from waterskin.rules.input.reading import merged_or_new
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.layers import Layer, Timetable, layers_at
from waterskin.rules.party_rules.camp import fire, sentences, shelter
from waterskin.rules.party_rules.camp.hours import DAYTIME, NIGHT, next_turn, turns_of_the_day
from waterskin.rules.party_rules.camp.shapes import CampSettings, CampSetup, CampView, Night
from waterskin.rules.party_rules.camp.state import (
    CampState,
    hours_in_camp,
    is_at_an_inn,
    is_sheltered_by_the_way,
    is_under_a_roof,
)
from waterskin.rules.seam.action import Action
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.outfit import MakesUpFirewood
from waterskin.rules.seam.party_rule import ACTED, IDLE, DayNote, Outcome, Viewer
from waterskin.rules.seam.party_rule_protocols import Camping, FindsWater, GivesConditions
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene, day_at


class SetCamp(Action, tag="set-camp", kw_only=True):
    """Has the party camp each night, or changes how. Objects merge, and null turns the camp off."""

    camp: Annotated[Any, varies("camp-patch", "What to change. `{}` is enough to turn it on.")]

    example = {"camp": CampSetup.example}

    def perform(self, scene: Scene) -> None:
        camp = Camp.of(scene)
        if self.camp is None:
            if camp:
                scene.set_party_rule(Camp, None)
                scene.tell("camp.changed", "The camp is turned off.")
            return
        was = CampSetup(**structs.asdict(camp.settings)) if camp else None
        setup = merged_or_new(was, self.camp, CampSetup, "camp")
        if camp is None:
            Camp.set_up(setup, scene)
        elif camp.settings == _settings(setup):
            return
        else:
            camp.settings = _settings(setup)
        scene.tell("camp.changed", sentences.settings(setup))


def _settings(setup: CampSettings) -> CampSettings:
    return CampSettings(fire=setup.fire, gathers_wood=setup.gathers_wood)


class Camp(CampState, GivesConditions, FindsWater, Camping, tag="camp", kw_only=True):
    """A party's camp, as the clock sees it."""

    info = RulesInfo(
        id="camp",
        name="Camp",
        description="Each night's fire and shelter. A fire also melts snow and boils foul water.",
        credit="Waterskin's own.",
        actions=(SetCamp,),
        events={
            "camp.changed": EventInfo("news", "The camp was turned on or off, or its settings were changed."),
            "camp.exposed": EventInfo("alarm", "Members have neither fire nor shelter, on a night that can harm them."),
        },
    )
    setup_type = CampSetup
    setup_example = CampSetup.example
    set_in_split = True
    condition_sources = ("camp",)
    view_fields = {"camp": CampView}

    @classmethod
    def set_up(cls, setup: CampSettings, scene: Scene) -> None:
        """A night that has begun already counts as sheltered."""
        in_camp, hour = hours_in_camp(scene), scene.hour
        begun = in_camp.issuperset((hour % HOURS_IN_A_DAY, (hour - 1) % HOURS_IN_A_DAY))
        night = Night(began=hour, until=next_turn(hour, in_camp), sheltered=True) if begun else None
        scene.set_party_rule(cls, cls(settings=_settings(setup), night=night))

    @classmethod
    def show(cls, scene: Scene, viewer: Viewer) -> dict[str, Any]:
        if (camp := cls.of(scene)) is None:
            return {}
        night = None if is_under_a_roof(scene) else camp.night_now(scene)
        view = CampView(
            **structs.asdict(camp.settings),
            fire_lit=night is not None and night.fire,
            exposed=[member.id for member in scene.people() if night and scene.conditions_of(member).exposed],
            text=sentences.outlook(camp, scene),
        )
        return {"camp": view}

    def timetable(self, scene: Scene) -> Timetable:
        # The conditions are made from this, so it can't ask them about an inn. The night remembers one.
        in_camp, night, midnight = hours_in_camp(scene), self.night, scene.hour - scene.hour % HOURS_IN_A_DAY
        if is_sheltered_by_the_way(scene):
            return {hour: [] for hour in turns_of_the_day(in_camp)}
        by_day = [] if DAYTIME.isdisjoint(in_camp) else self._lying_up(scene)
        by_night, camped = [], range(0)
        if night and night.until > midnight:
            by_night = [shelter.SHELTERED if night.fire or night.sheltered else shelter.without_a_fire(scene)]
            camped = range(max(night.began - midnight, 0), min(night.until - midnight, HOURS_IN_A_DAY))
        timetable: Timetable = {}
        for hour in {*turns_of_the_day(in_camp), camped.start, camped.stop % HOURS_IN_A_DAY}:
            layers = by_day if hour in DAYTIME else by_night if hour in camped else []
            timetable[hour] = layers if hour in in_camp else []
        return timetable

    def _lying_up(self, scene: Scene) -> list[Layer]:
        others = (rule for kind, rule in scene.party_rules.items() if kind is not Camp)
        timetables = [rule.timetable(scene) for rule in others if isinstance(rule, GivesConditions)]
        high, low = (scene.conditions_under(layers_at(hour, timetables)).temperature_f for hour in (12, 0))
        return shelter.lying_up(high, low, scene)

    def begin_hour(self, scene: Scene) -> Outcome:
        """Makes camp, strikes it, or lights a fire that the night has come to need."""
        night, in_camp, hour, outcome = self.night, hours_in_camp(scene), scene.hour, IDLE
        if hour % HOURS_IN_A_DAY not in in_camp:
            if night and hour < night.until:
                night.until = hour
                return ACTED
            return IDLE
        if night is None or night.until <= hour:
            night = self.night = Night(began=hour, until=next_turn(hour, in_camp), sheltered=is_under_a_roof(scene))
            night.for_water = fire.water_to_heat(scene) is not None and fire.needs_water(scene)
            outcome = ACTED
        if not (night.fire or night.sheltered) and is_at_an_inn(scene):
            night.sheltered, outcome = True, ACTED
        if night.fire or night.sheltered or is_under_a_roof(scene) or not scene.people():
            return outcome
        return self._tend_fire(night, scene) and outcome

    def _tend_fire(self, night: Night, scene: Scene) -> Outcome:
        """Nobody knows tomorrow's weather at dusk, so a night that turns cold gets its fire then."""
        wanted = self.wants_fire(scene, coldest_f=scene.conditions.temperature_f, for_water=night.for_water)
        free = wanted and self.needs_no_firewood(scene)
        lit = free or (wanted and fire.burn_firewood(scene))
        harmed = [] if lit or scene.hour % HOURS_IN_A_DAY not in NIGHT else shelter.harmed_without_a_fire(scene)
        if wanted and not lit and isinstance(scene, MakesUpFirewood):
            lit = scene.make_up_firewood(night.began, needed=bool(harmed) or night.for_water)
        if lit:
            night.fire, night.heated = True, fire.water_to_heat(scene)
            self.lit_at = self.lit_at if free else scene.hour
            if night.heated:
                fire.drink_and_fill_up(scene)
            return ACTED
        scene.went_short |= wanted and bool(harmed)
        if harmed and not night.told_of_harm:
            night.told_of_harm = True
            text = sentences.harm(harmed, wanted, scene)
            scene.tell("camp.exposed", text, members=[member.id for member in harmed])
        return IDLE

    def quiet_hours(self, scene: Scene) -> int:
        """Its timetable stops the clock whenever camp is made or struck."""
        if self.night is None and scene.hour % HOURS_IN_A_DAY in hours_in_camp(scene):
            return 1  # A standing order began the camp just now, too late for this hour's `begin_hour`.
        return HOURS_IN_A_DAY

    def expects_water(self, scene: Scene) -> bool:
        """Whether camp will yet be made today, with a fire and something to melt or boil."""
        return self.makes_water(scene) is not None and self._is_made_today(scene)

    def last_drink(self, scene: Scene) -> None:
        """A few sticks melt a day's drink early. They fill no container, so the evening's fire is still needed."""
        if scene.hour % HOURS_IN_A_DAY and scene.conditions.snow and self.expects_water(scene):
            fire.drink(scene)

    def lacks_wood_for_water(self, scene: Scene) -> bool:
        return self._water_for_a_fire(scene) is not None and not self._has_fuel(scene) and self._is_made_today(scene)

    def _is_made_today(self, scene: Scene) -> bool:
        night = self.night_now(scene)
        hours_left = range(night.until if night else scene.hour, day_at(scene.hour) * HOURS_IN_A_DAY)
        return not hours_in_camp(scene).isdisjoint(hour % HOURS_IN_A_DAY for hour in hours_left)

    def makes_water(self, scene: Scene) -> str | None:
        made = self._water_for_a_fire(scene)
        return made if made and self._has_fuel(scene) else None

    def _water_for_a_fire(self, scene: Scene) -> str | None:
        if self.settings.fire == "never" or not (source := fire.water_to_heat(scene)) or is_under_a_roof(scene):
            return None
        return sentences.WATER_MADE[source] if scene.people() and hours_in_camp(scene) else None

    def _has_fuel(self, scene: Scene) -> bool:
        return fire.fuel_is_free(self.settings, scene) or fire.has_firewood(scene)

    def firewood_a_day(self, scene: Scene) -> Amount:
        camps = hours_in_camp(scene) and scene.people() and not is_under_a_roof(scene)
        burns = camps and not fire.fuel_is_free(self.settings, scene) and self.wants_fire_tonight(scene)
        return fire.BUNDLES_A_NIGHT if burns else 0

    def report_day(self, scene: Scene) -> DayNote | None:
        night = self.night
        if night is None or night.sheltered or night.began < scene.hour - HOURS_IN_A_DAY or not scene.people():
            return None
        return DayNote(sentences.summary(night, scene), {"fire": night.fire})

    def conditions_read(self) -> Iterable[str]:
        return "temperature_f", "terrain", "snow"

    def cost(self, members: int) -> int:
        return 1 + members // 2

    def split_off(self, scene: Scene, leavers: Scene) -> None:
        """Those who leave in the night have had the same fire, or the same want of one."""
        leavers.set_party_rule(Camp, deepcopy(self))
