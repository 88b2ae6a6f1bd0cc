"""How time passes. Nothing changes between one notable hour and the next, so the hours between pass in one step."""

from collections.abc import Collection, Iterable

from waterskin.party import report
from waterskin.party.conditions import end_passing_conditions, next_ending
from waterskin.party.scene import PartyScene
from waterskin.rules.model.conditions import EFFORT, FREEZING_F
from waterskin.rules.model.member import Member
from waterskin.rules.refusal import TooMuch
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

MOST_EVENTS = 100_000  # in one change, which is all that a journal keeps


def run_until(scene: PartyScene, last_hour: int, stop_on: Collection[str] = ()) -> bool:
    """Moves the clock to `last_hour`, and returns whether an event in `stop_on` ended it sooner. In each step:

    1. The party's rules do what is due as the clock leaves this hour, such as carrying out standing orders.
    2. Drawing. Everybody draws what they still lack of today's need.
    3. The hours. The clock moves as far as nothing can happen, and all the hourly rules catch up with it. In calm
       hours, the ruleset has only to note each drawing.
    4. The day's end, at midnight. The daily rules run under the conditions of the day's last hour.
    5. The turn. Passing conditions end, at midnight the next day begins, and the coming hour gets its conditions.
    """
    scene.drawn, party = False, scene.party
    while party.hour < last_hour:
        if (told := len(scene.events)) > MOST_EVENTS:
            raise TooMuch(f"That is too much at once: it would tell over {MOST_EVENTS:,} events. Take it in steps.")
        _begin_hour(scene)
        if not scene.drawn:
            living, ending = scene.living(), next_ending(scene)
            _draw_for_coming_hour(scene, living)
        stopping = stop_on and _has_told(scene, told, stop_on)
        _pass_hours(scene, living, party.hour + 1 if stopping else min(last_hour, ending))
        midnight = party.hour % HOURS_IN_A_DAY == 0
        if midnight:
            _end_day(scene, living)
        if party.hour == ending:
            end_passing_conditions(scene)
        if midnight:
            _start_day(scene, living)
        if scene.party_rules:
            scene.turn()
        if stop_on and _has_told(scene, told, stop_on):
            return True
    return False


def _begin_hour(scene: PartyScene) -> None:
    # Each rule is looked up afresh, since an order may replace another rule or turn it off.
    for kind in scene.party_rules:
        if rule := scene.party_rules.get(kind):
            rule.begin_hour(scene)
    party, conditions = scene.party, scene.conditions
    if conditions.temperature_f > FREEZING_F:
        party.thawed = True
    if conditions.rain_in > party.rain_today:
        party.rain_today = conditions.rain_in


def _has_told(scene: PartyScene, since: int, types: Collection[str]) -> bool:
    return any(event.type in types for event in scene.events[since:])


def _draw_for_coming_hour(scene: PartyScene, living: list[Member]) -> None:
    told = len(scene.events)
    _draw(scene, living)
    for rule in scene.party_rules.values():
        rule.after_drawing(scene)
    scene.drawn, scene.settled = True, False
    # Drawing is part of the coming hour, and what happens during an hour bears the hour's end.
    for event in scene.events[told:]:
        event.hour += 1


def _pass_hours(scene: PartyScene, living: list[Member], latest: int) -> None:
    rules, start, calm = scene.rules, scene.party.hour, scene.calm
    hours = _quiet_hours(scene, () if calm else living, latest - start)
    scene.move_to(start + hours)
    if not (calm and scene.settled):
        for member in living:
            rules.pass_hours(member, hours, scene)
    if not calm:
        scene.bodies_changed()
    scene.settled = calm
    scene.supplies.pass_hours(hours, scene)
    for rule in scene.party_rules.values():
        rule.pass_hours(hours, scene)
    for member in living:
        if not member.alive:
            scene.drawn = False


def _quiet_hours(scene: PartyScene, at_risk: Iterable[Member], most: int) -> int:
    """How far the clock may move at once."""
    hour_of_day = scene.party.hour % HOURS_IN_A_DAY
    limits = [most, HOURS_IN_A_DAY - hour_of_day, scene.supplies.quiet_hours(scene)]
    for turn in scene.today():
        if turn > hour_of_day:
            limits.append(turn - hour_of_day)
            break
    for member in at_risk:
        limits.append(scene.rules.quiet_hours(member, scene))
    for rule in scene.party_rules.values():
        limits.append(rule.quiet_hours(scene))
    return min(limits)


def _draw(scene: PartyScene, living: list[Member]) -> None:
    """Everybody draws what they still lack of today's need."""
    scene.supplies.before_drawing(scene)
    needs, lacking = scene.needs_under(scene.conditions), []
    for member in living:
        need, today = needs[member.id], member.today
        food, water = today.food, today.water
        if EFFORT[need.activity] > EFFORT[today.activity]:
            today.activity = need.activity
        food.expect(need.food, need.food_ration, need.food_at_hand, need.grazed)
        water.expect(need.water, need.water_ration, need.water_at_hand)
        if food.taken < food.need or water.taken < water.need:
            lacking.append(member)
    if lacking:
        scene.provide(lacking)
    enough, short = scene.rules.enough, []
    for member in living:
        food, water = member.today.food, member.today.water
        food.weigh(food.need, enough)
        water.weigh(water.need, enough)
        if food.taken < food.allowed or water.taken < water.allowed:
            short.append(member)
            scene.went_short = True
    if short or scene.party.out_of:
        report.shortages(scene, short)


def _end_day(scene: PartyScene, living: list[Member]) -> None:
    party = scene.party
    scene.frozen_all_day, scene.rain_today = not party.thawed, party.rain_today
    party.thawed, party.rain_today = False, 0
    scene.supplies.before_daily_rules(scene)
    for member in living:
        if member.alive:
            scene.rules.end_day(member, scene)
    scene.bodies_changed()
    scene.supplies.end_day(scene)
    for rule in scene.party_rules.values():
        rule.end_day(scene)


def _start_day(scene: PartyScene, living: list[Member]) -> None:
    if scene.narrates:
        report.day(scene)
    for member in living:
        if member.alive:
            member.today.start_day()
    for rule in scene.party_rules.values():
        rule.start_day(scene)
    scene.drawn = False
