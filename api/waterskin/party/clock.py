"""How time passes. Nothing changes between one notable hour and the next, so the hours between pass in one step."""

from collections.abc import Collection

from waterskin.party import report
from waterskin.party.state import PartyScene
from waterskin.rules.model.conditions import EFFORT, FREEZING_F, describe
from waterskin.rules.model.member import Member
from waterskin.rules.seam.scene import HOURS_IN_A_DAY


def run_until(scene: PartyScene, last_hour: int, stop_on: Collection[str] = ()) -> bool:
    """Moves the clock to `last_hour`, and returns whether an event in `stop_on` ended it sooner. In each step:

    1. Drawing. Everybody draws what they still lack of today's need.
    2. The hours. The clock moves as far as nothing can happen, and the ruleset's hourly rules catch up with it.
    3. The day's end, at midnight. The daily rules run under the conditions of the day's last hour.
    4. The turn. Passing conditions end, and at midnight the day is reported and the next begins.
    """
    scene.drawn = False
    while scene.hour < last_hour:
        told, living = len(scene.events), scene.living()
        if not scene.drawn:
            _draw_for_coming_hour(scene, living)
        next_change = _next_change(scene)
        latest = scene.hour + 1 if _has_told(scene, told, stop_on) else min(last_hour, next_change)
        _pass_hours(scene, living, latest)
        midnight = scene.hour % HOURS_IN_A_DAY == 0
        if midnight:
            _run_daily_rules(scene, living)
        if scene.hour == next_change:
            _end_passing_conditions(scene)
        if midnight:
            _start_day(scene, living)
        if _has_told(scene, told, stop_on):
            return True
    return False


def _has_told(scene: PartyScene, since: int, types: Collection[str]) -> bool:
    return bool(types) and any(event.type in types for event in scene.events[since:])


def _draw_for_coming_hour(scene: PartyScene, living: list[Member]) -> None:
    told = len(scene.events)
    _draw(scene, living)
    scene.drawn = True
    # Drawing is part of the coming hour, and what happens during an hour bears the hour's end.
    for event in scene.events[told:]:
        event.hour += 1


def _pass_hours(scene: PartyScene, living: list[Member], latest: int) -> None:
    rules, start = scene.rules, scene.hour
    hours = min(latest - start, HOURS_IN_A_DAY - start % HOURS_IN_A_DAY)
    for member in living:
        hours = min(hours, rules.quiet_hours(member, scene))
    scene.move_to(start + hours)
    for member in living:
        rules.pass_hours(member, hours, scene)
        if not member.alive:
            scene.drawn = False


def _draw(scene: PartyScene, living: list[Member]) -> None:
    """Everybody draws what they still lack of today's need."""
    if scene.conditions.temperature_f > FREEZING_F:
        scene.party.thawed = True
    lacking = []
    for member in living:
        need, today = scene.daily_need(member), member.today
        conditions, food, water = need.conditions, today.food, today.water
        if EFFORT[conditions.activity] > EFFORT[today.activity]:
            today.activity = conditions.activity
        food.expect(need.food, need.food_ration, conditions.food_at_hand)
        water.expect(need.water, need.water_ration, conditions.water_at_hand)
        if food.taken < food.need or water.taken < water.need:
            lacking.append(member)
    if lacking:
        scene.provide(lacking)
    enough = scene.rules.enough
    for member in living:
        food, water = member.today.food, member.today.water
        food.weigh(food.need, enough)
        water.weigh(water.need, enough)
    report.shortages(scene, lacking)


def _run_daily_rules(scene: PartyScene, living: list[Member]) -> None:
    for member in living:
        if member.alive:
            scene.rules.end_day(member, scene)
    scene.frozen_all_day, scene.party.thawed = not scene.party.thawed, False
    scene.supplies.end_day(scene)


def _start_day(scene: PartyScene, living: list[Member]) -> None:
    if scene.tells_days:
        report.day(scene)
    for member in living:
        if member.alive:
            member.today.start_day()
    scene.drawn = False


def _next_change(scene: PartyScene) -> int:
    """The hour at which some passing conditions end."""
    everybody = (scene.party.conditions, *(member.conditions for member in scene.members))
    return min((layer.until_hour for overrides in everybody for layer in overrides.passing), default=2**62)


def _end_passing_conditions(scene: PartyScene) -> None:
    for member in (None, *scene.members):
        overrides = member.conditions if member else scene.party.conditions
        before = overrides.values()
        if not overrides.expire(scene.hour):
            continue
        after = overrides.values()
        if changed := {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}:
            text = f"Conditions{f' for {member.name}' if member else ''} return to {describe(changed)}."
            scene.tell("conditions.changed", text, member, conditions=changed)
    scene.refresh()
