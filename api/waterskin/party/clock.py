"""How time passes. Nothing changes between one notable hour and the next, so the hours between pass in one step."""

from collections.abc import Collection, Generator

from waterskin.party import report, thirst
from waterskin.party.afflictions import end_afflictions
from waterskin.party.conditions import end_passing_conditions, next_ending
from waterskin.party.drawing import draw_for_coming_hour
from waterskin.party.scene import PartyScene
from waterskin.rules.model.conditions import FREEZING_F
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.party_rule_protocols import Interrupts
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies_protocols import GathersWater

MOST_EVENTS = 100_000  # in one change, which is all that a journal keeps


def run_until(scene: PartyScene, last_hour: int, stop_on: Collection[str] = ()) -> None:
    for _ in phases_until(scene, last_hour, stop_on):
        pass


def phases_until(scene: PartyScene, last_hour: int, stop_on: Collection[str]) -> Generator[None, None, bool]:
    """Moves the clock to `last_hour`, and returns whether a rule or an event in `stop_on` interrupted it. In each step:

    1. The party's rules do what is due as the clock leaves this hour, such as carrying out standing orders.
    2. Everybody draws what they still lack of today's need.
    3. The clock moves as far as nothing can happen, and the hourly rules catch up with it.
    4. At midnight, the thirsty take a last drink, and the daily rules run under the conditions of the day's last hour.
    5. Afflictions and passing conditions end, at midnight the next day begins, and the coming hour gets its conditions.
    6. A rule that `Interrupts` does what is due at the hour now reached, such as checking for an encounter.

    It yields between phases, so that a forecast can take many trials through each phase together.
    """
    scene.interrupted, scene.stop_on = False, stop_on
    interrupter = scene.find(Interrupts)
    while scene.hour < last_hour and not scene.interrupted:
        if (told := len(scene.events)) > MOST_EVENTS:
            raise TooMuch(f"That is too much at once: it would tell over {MOST_EVENTS:,} events. Take it in steps.")
        scene.step_starts.add(told)
        yield
        _begin_hour(scene)
        yield
        if not scene.drawn:
            draw_for_coming_hour(scene)
        yield
        if stop_on:
            _interrupt_on(stop_on, told, scene)
        ending = next_ending(scene)
        _pass_hours(scene, _quiet_hours(scene, min(ending, last_hour)))
        yield
        midnight = scene.hour % HOURS_IN_A_DAY == 0
        if midnight:
            _end_day(scene)
        if scene.hour >= ending:
            end_afflictions(scene)
            end_passing_conditions(scene)
        if midnight:
            yield
            _start_day(scene)
            yield
        scene.update_conditions()
        # No standing order can turn it on or off, but a refused one may replace it.
        if interrupter and (interrupter := scene.find(Interrupts)):
            interrupter.reach_hour(scene)
        if stop_on:
            _interrupt_on(stop_on, told, scene)
    return scene.interrupted


def _interrupt_on(types: Collection[str], since: int, scene: PartyScene) -> None:
    if len(scene.events) > since and any(event.type in types for event in scene.events[since:]):
        scene.interrupted = True


def _begin_hour(scene: PartyScene) -> None:
    for kind in scene.party_rules:
        # An order may have replaced a later rule, or turned it off.
        if (rule := scene.party_rules.get(kind)) and not rule.begin_hour(scene):
            scene.catch_up()
    party, conditions = scene.party, scene.conditions
    if not party.thawed and conditions.temperature_f > FREEZING_F:
        party.thawed = True
    if conditions.rain_in > party.rain_today:
        party.rain_today = conditions.rain_in
    if (rain := party.rain_today if party.thawed else 0) != scene.rain_today:
        scene.rain_today = rain
        if scene.thirsty:
            scene.drawn = False  # They may now find some in a rain catcher.


def _quiet_hours(scene: PartyScene, latest_hour: int) -> int:
    """How far the clock may move at once."""
    if scene.interrupted or not scene.drawn or (not scene.calm and thirst.is_risky_to_wait(scene)):
        return 1
    hours = min(scene.stretch.until - scene.hour % HOURS_IN_A_DAY, latest_hour - scene.hour, scene.most_hours_at_once)
    if (quiet := scene.supplies.quiet_hours(scene)) < hours:
        hours = quiet
    if not scene.calm:
        for member in scene.living():
            if hours > 1 and (quiet := scene.rules.quiet_hours(member, scene)) < hours:
                hours = quiet
    for rule in scene.party_rules.values():
        if hours > 1 and (quiet := rule.quiet_hours(scene)) < hours:
            hours = quiet
    # An edited export may hold a state that no rule expects, and the clock must still move forward.
    return hours if hours > 0 else 1


def _pass_hours(scene: PartyScene, hours: int) -> None:
    scene.move_to(scene.hour + hours)
    calm = scene.calm
    if not (calm and scene.ruleset_is_up_to_date):
        for member in scene.living():
            scene.rules.pass_hours(member, hours, scene)
        scene.ruleset_is_up_to_date = calm
        scene.of_members.clear()
    scene.supplies.pass_hours(hours, scene)
    for rule in scene.party_rules.values():
        if not rule.pass_hours(hours, scene):
            scene.invalidate()
    if not calm:
        thirst.drink_if_desperate(scene)


def _end_day(scene: PartyScene) -> None:
    party = scene.party
    scene.frozen_all_day = not party.thawed
    party.thawed, party.rain_today = False, 0
    if isinstance(scene.supplies, GathersWater):
        scene.supplies.catch_rain(scene)
    thirst.take_last_drink(scene)
    if not scene.all_well():
        for member in scene.living():
            if member.alive:
                scene.rules.end_day(member, scene)
        scene.of_members.clear()
    scene.supplies.end_day(scene)
    for rule in scene.party_rules.values():
        if not rule.end_day(scene):
            scene.invalidate()


def _start_day(scene: PartyScene) -> None:
    if scene.narrates:
        report.day(scene)
    scene.day += 1
    for member in scene.living():
        member.today = member.today.tomorrow()
    scene.drawn = False
    for rule in scene.party_rules.values():
        rule.start_day(scene)
        scene.invalidate()
