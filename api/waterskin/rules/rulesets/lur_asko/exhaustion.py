"""Starvation and dehydration: the same degrees of exhaustion, by the day for food and by the watch for water."""

from waterskin.rules.amounts import ONE, divide_up, exact
from waterskin.rules.model.member import Intake
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.lur_asko.checks import Check, check
from waterskin.rules.rulesets.lur_asko.sheet import MOST_DAYS_WITHOUT, MOST_DRY_HOURS, Adventurer, LurAskoOptions
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, HOURS_IN_A_WATCH, Scene

FIRST_THIRST_ROLL = tables.FIRST_THIRST_HOUR + HOURS_IN_A_WATCH


def minimum(member: Adventurer) -> int:
    return member.body.degrees * member.stats.fatigue_factor


def end_day(member: Adventurer, scene: Scene) -> None:
    body = member.body
    if member.today.food.share == ONE:
        body.days_without = body.lean_days = body.part_day = 0
        if body.hunger_degrees:
            _recover(member, "hunger", body.hunger_degrees, scene)
    elif _completes_a_day_without(member, scene.rules.options):
        body.days_without = min(body.days_without + 1, MOST_DAYS_WITHOUT)
        hindrance = max(body.days_without - tables.HINDERED_AFTER_DAYS, 0)
        lack = _without(counted(body.days_without, "day"), food_of(member), member.today.food)
        _go_without(member, "hunger", body.hunger_degrees, hindrance, lack, scene)


def _completes_a_day_without(member: Adventurer, options: LurAskoOptions) -> bool:
    body, food = member.body, member.today.food
    if options.short_days == "whole" and food.share >= exact(options.lean_share):
        body.lean_days = 0 if body.lean_days + 1 >= options.lean_days else body.lean_days + 1
        return not body.lean_days
    days, body.part_day = divmod(body.part_day + options.lack(food), ONE)
    return days > 0


def _without(time: str, resource: str, intake: Intake) -> str:
    return f"short rations that count as {time} without {resource}" if intake.share else f"{time} without {resource}"


def quiet_hours(member: Adventurer, scene: Scene) -> int:
    body, lack = member.body, scene.rules.options.lack(member.today.water)
    if not lack:
        return scene.hours_to_watch() if body.thirst_degrees else HOURS_IN_A_DAY
    to_first = max(tables.FIRST_THIRST_HOUR - body.dry_hours, 0)
    if lack == ONE:
        return to_first or scene.hours_to_watch()
    return divide_up(max(to_first, 1) * ONE - body.part_hour, lack)


def pass_hours(member: Adventurer, hours: int, scene: Scene) -> None:
    body, watch_ends = member.body, scene.hour % HOURS_IN_A_WATCH == 0
    if not (lack := scene.rules.options.lack(member.today.water)):
        body.dry_hours = body.part_hour = 0
        if body.thirst_degrees and watch_ends:
            _recover(member, "thirst", body.thirst_degrees, scene)
        return
    more, body.part_hour = divmod(body.part_hour + hours * lack, ONE)
    dry = body.dry_hours = min(body.dry_hours + more, MOST_DRY_HOURS)
    # On a part ration the count of dry hours runs slower than the party's clock, so the rolls follow the count.
    roll_is_due = watch_ends if lack == ONE else dry % HOURS_IN_A_WATCH == 0
    if more and (dry == tables.FIRST_THIRST_HOUR or (roll_is_due and dry >= FIRST_THIRST_ROLL)):
        hindrance = max(dry - tables.HINDERED_AFTER_HOURS, 0) // HOURS_IN_A_WATCH
        without = _without(f"{dry} hours", "water", member.today.water)
        _go_without(member, "thirst", body.thirst_degrees, hindrance, without, scene)


def die_if_spent(member: Adventurer, scene: Scene) -> None:
    """The cause of death is whichever gave more degrees, and not whichever gave the last."""
    body = member.body
    if body.degrees >= scene.rules.options.fatal_degrees:
        cause = "thirst" if body.thirst_degrees >= body.hunger_degrees else "starvation"
        scene.kill(member, cause, f"{counted(body.degrees, 'degree')} of exhaustion")


def _go_without(member: Adventurer, cause: str, degrees: int, hindrance: int, lack: str, scene: Scene) -> None:
    roll = _roll_con(member, cause, hindrance, scene) if degrees else None
    how = f" ({roll.say('CON')})" if roll and scene.narrates else ""
    if roll and roll.success:
        if scene.narrates:
            scene.tell_quietly(f"{cause}.endured", f"{member.name} endures {lack}{how}.", member, degrees=degrees)
        return
    _change(member, cause, degrees, degrees + 1, f"weakens after {lack}{how}", scene)
    die_if_spent(member, scene)


def _recover(member: Adventurer, cause: str, degrees: int, scene: Scene) -> None:
    roll = _roll_con(member, cause, 0, scene)
    if roll.success:
        _change(member, cause, degrees, degrees - 1, f"regains strength ({roll.say('CON')})", scene)
    else:
        text = f"{member.name} doesn't recover from {cause} yet ({roll.say('CON')})."
        scene.tell_quietly(f"{cause}.lingered", text, member, degrees=degrees)


def _roll_con(member: Adventurer, cause: str, hindrance: int, scene: Scene) -> Check:
    easing = tables.REST_EASING if member.today.activity == "rest" else 0
    return check(cause, member.stats.con, hindrance - easing, scene.rules.options, scene.dice, member.id)


def _change(member: Adventurer, cause: str, was: int, degrees: int, what: str, scene: Scene) -> None:
    if cause == "hunger":
        member.body.hunger_degrees = degrees
    else:
        member.body.thirst_degrees = degrees
    if not scene.narrates:
        return
    least = minimum(member)
    now = f"{counted(degrees, 'degree')} of {cause}" if degrees else f"the {cause} is over"
    text = f"{member.name} {what}: {now}, and minimum exhaustion is {least}."
    scene.tell(f"{cause}.changed", text, member, degrees=degrees, was=was, min_exhaustion=least)
