"""How time passes. Nothing changes between one notable hour and the next, so the hours between pass in one step."""

from collections.abc import Collection, Generator

from waterskin.party import report
from waterskin.party.conditions import end_passing_conditions, next_ending
from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.model.conditions import EFFORT, FREEZING_F
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_EVENTS = 100_000  # in one change, which is all that a journal keeps


def run_until(scene: PartyScene, last_hour: int, stop_on: Collection[str] = ()) -> None:
    for _ in phases_until(scene, last_hour, stop_on):
        pass


def phases_until(scene: PartyScene, last_hour: int, stop_on: Collection[str]) -> Generator[None, None, bool]:
    """Moves the clock to `last_hour`, and returns whether an event in `stop_on` ended it sooner. In each step:

    1. The party's rules do what is due as the clock leaves this hour, such as carrying out standing orders.
    2. Drawing. Everybody draws what they still lack of today's need.
    3. The hours. The clock moves as far as nothing can happen, and all the hourly rules catch up with it. In calm
       hours, the ruleset has only to note each drawing, and not even that if everybody is well and has had enough.
    4. The day's end, at midnight. The daily rules run under the conditions of the day's last hour.
    5. The turn. Passing conditions end, at midnight the next day begins, and the coming hour gets its conditions.

    It pauses between phases, so that a forecast can take many trials through each phase together.
    """
    scene.drawn = False
    while scene.hour < last_hour:
        if (told := len(scene.events)) > MOST_EVENTS:
            raise TooMuch(f"That is too much at once: it would tell over {MOST_EVENTS:,} events. Take it in steps.")
        yield
        _begin_hour(scene)
        yield
        if not scene.drawn:
            living, ending, dwindling = scene.living(), next_ending(scene), scene.supplies.counts_hours()
            nothing_to_note = _draw_for_coming_hour(scene, living) and scene.all_well()
        yield
        latest = ending if ending < last_hour else last_hour
        if stop_on and _has_told(scene, told, stop_on):
            latest = scene.hour + 1
        at_risk = () if scene.calm else living
        hours = _quiet_hours(scene, at_risk, dwindling, latest - scene.hour)
        _pass_hours(scene, hours, at_risk if nothing_to_note else living, dwindling)
        nothing_to_note = not at_risk
        if scene.living() is not living:
            scene.drawn = False
        yield
        midnight = scene.hour % HOURS_IN_A_DAY == 0
        if midnight:
            _end_day(scene, living)
        if scene.hour == ending:
            end_passing_conditions(scene)
        if midnight:
            yield
            _start_day(scene)
            yield
        if scene.party_rules:
            scene.turn()
        if stop_on and _has_told(scene, told, stop_on):
            return True
    return False


def _begin_hour(scene: PartyScene) -> None:
    hooks = scene.hooks
    for rule in hooks.begin_hour:
        # An order may have replaced a later rule, or turned it off.
        current = rule if scene.hooks is hooks else scene.party_rules.get(type(rule))
        if current:
            current.begin_hour(scene)
    party, conditions = scene.party, scene.conditions
    if not party.thawed and conditions.temperature_f > FREEZING_F:
        party.thawed = True
    if conditions.rain_in > party.rain_today:
        party.rain_today = conditions.rain_in


def _has_told(scene: PartyScene, since: int, types: Collection[str]) -> bool:
    return len(scene.events) > since and any(event.type in types for event in scene.events[since:])


def _draw_for_coming_hour(scene: PartyScene, living: list[Member]) -> bool:
    """Returns whether everybody has had all that they need."""
    told = len(scene.events)
    sated = _draw(scene, living)
    for rule in scene.hooks.after_drawing:
        rule.after_drawing(scene)
    scene.drawn = True
    # Drawing is part of the coming hour, and what happens during an hour bears the hour's end.
    for event in scene.events[told:]:
        event.hour += 1
    return sated


def _draw(scene: PartyScene, living: list[Member]) -> bool:
    """Everybody draws what they still lack of today's need."""
    scene.supplies.before_drawing(scene)
    needs, lacking = scene.needs(), []
    for member in living:
        need, today = needs[member.id], member.today
        if need.activity != today.activity and EFFORT[need.activity] > EFFORT[today.activity]:
            today.activity = need.activity
        hungry = today.food.expect(need.food, need.food_ration, need.food_at_hand, need.grazed)
        if today.water.expect(need.water, need.water_ration, need.water_at_hand, 0) or hungry:
            lacking.append(member)
    if lacking:
        scene.provide(lacking)
    sated, enough, short = True, scene.rules.enough, []
    for member in living:
        food, water = member.today.food, member.today.water
        if food.taken >= food.need and water.taken >= water.need:
            food.share = water.share = ONE
            continue
        sated = False
        food.weigh(food.need, enough)
        water.weigh(water.need, enough)
        if food.taken < food.allowed or water.taken < water.allowed:
            short.append(member)
            scene.went_short = True
    if short or scene.party.out_of:
        report.shortages(scene, short)
    return sated


def _quiet_hours(scene: PartyScene, at_risk: Collection[Member], dwindling: bool, most: int) -> int:
    """How far the clock may move at once."""
    hours = scene.stretch.until - scene.hour % HOURS_IN_A_DAY
    if most < hours:
        hours = most
    if dwindling and (quiet := scene.supplies.quiet_hours(scene)) < hours:
        hours = quiet
    for member in at_risk:
        if (quiet := scene.rules.quiet_hours(member, scene)) < hours:
            hours = quiet
    for rule in scene.hooks.quiet_hours:
        if (quiet := rule.quiet_hours(scene)) < hours:
            hours = quiet
    # An edited export may hold a state that no rule expects, and the clock must still move forward.
    return hours if hours > 0 else 1


def _pass_hours(scene: PartyScene, hours: int, affected: Collection[Member], dwindling: bool) -> None:
    scene.move_to(scene.hour + hours)
    if affected:
        for member in affected:
            scene.rules.pass_hours(member, hours, scene)
        scene.bodies_changed()
    if dwindling:
        scene.supplies.pass_hours(hours, scene)
    for rule in scene.hooks.pass_hours:
        rule.pass_hours(hours, scene)


def _end_day(scene: PartyScene, living: list[Member]) -> None:
    party = scene.party
    scene.frozen_all_day, scene.rain_today = not party.thawed, party.rain_today
    party.thawed, party.rain_today = False, 0
    scene.supplies.before_daily_rules(scene)
    if not scene.all_well():
        for member in living:
            if member.alive:
                scene.rules.end_day(member, scene)
        scene.bodies_changed()
    scene.supplies.end_day(scene)
    for rule in scene.party_rules.values():
        rule.end_day(scene)


def _start_day(scene: PartyScene) -> None:
    if scene.narrates:
        report.day(scene)
    for member in scene.living():
        member.today = member.today.tomorrow()
    for rule in scene.party_rules.values():
        rule.start_day(scene)
    scene.drawn = False
