"""How time passes: draw, run the hourly rules, and at a day's end the daily ones.

Nothing changes between one notable hour and the next, so the hours between pass in one step.
"""

from collections.abc import Collection

from waterskin.party import report
from waterskin.party.state import PartyScene
from waterskin.rules.model.conditions import EFFORT, FREEZING_F, describe
from waterskin.rules.model.member import Member
from waterskin.rules.seam.scene import HOURS_IN_A_DAY


def run_until(scene: PartyScene, last_hour: int, stop_on: Collection[str] = ()) -> bool:
    """Returns whether an event in `stop_on` ended it."""
    rules, events = scene.rules, scene.events
    living = scene.living()
    next_change = _next_change(scene)
    settled = False  # whether drawing again would find everything as it was
    while scene.hour < last_hour:
        start, told = scene.hour, len(events)
        end = min(last_hour, next_change, start - start % HOURS_IN_A_DAY + HOURS_IN_A_DAY)
        if not settled:
            scene.move_to(start + 1)
            _draw(scene, living)
            scene.hour, settled = start, True
            if stop_on and any(event.type in stop_on for event in events[told:]):
                end = start + 1
        for member in living:
            end = min(end, start + rules.quiet_hours(member, scene))
        if scene.dice.hour != end:
            scene.dice.move_to(end)
        scene.hour = scene.party.hour = end

        for member in living:
            rules.pass_hours(member, end - start, scene)
        if end % HOURS_IN_A_DAY == 0:
            _run_daily_rules(scene, living)
        if end == next_change:
            _end_passing_conditions(scene)
            next_change, settled = _next_change(scene), False
        if end % HOURS_IN_A_DAY == 0:
            _start_day(scene, living)
            settled = False
        if len(events) > told:
            if any(not member.alive for member in living):
                living, settled = scene.living(), False
            if stop_on and any(event.type in stop_on for event in events[told:]):
                return True
    return False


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
