"""Starvation and dehydration: the same degrees of exhaustion, by the day for food and by the watch for water."""

from waterskin.rules.amounts import ONE, exact
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.lur_asko import tables
from waterskin.rules.rulesets.lur_asko.checks import Check, check
from waterskin.rules.rulesets.lur_asko.sheet import MOST_DAYS_WITHOUT, MOST_DRY_HOURS, Adventurer, LurAskoOptions
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, HOURS_IN_A_WATCH, Scene


def minimum(member: Adventurer) -> int:
    return member.body.degrees * member.stats.fatigue_factor


def end_day(member: Adventurer, scene: Scene) -> None:
    body, share = member.body, member.today.food.share
    if share == ONE:
        body.days_without = body.lean_days = 0
        if body.hunger_degrees:
            _recover(member, "hunger", body.hunger_degrees, scene)
        return
    options: LurAskoOptions = scene.rules.options
    if share >= exact(options.lean_share):
        body.lean_days += 1
        if body.lean_days < options.lean_days:
            return
        body.lean_days = 0
    body.days_without = min(body.days_without + 1, MOST_DAYS_WITHOUT)
    hindrance = max(body.days_without - tables.HINDERED_AFTER_DAYS, 0)
    lack = f"{counted(body.days_without, 'day')} without enough food"
    _go_without(member, "hunger", body.hunger_degrees, hindrance, lack, scene)


def quiet_hours(member: Adventurer, scene: Scene) -> int:
    body = member.body
    if member.today.water.share == ONE:
        return scene.hours_to_watch() if body.thirst_degrees else HOURS_IN_A_DAY
    return max(tables.FIRST_THIRST_HOUR - body.dry_hours, 0) or scene.hours_to_watch()


def pass_hours(member: Adventurer, hours: int, scene: Scene) -> None:
    body, watch_ends = member.body, scene.hour % HOURS_IN_A_WATCH == 0
    if member.today.water.share == ONE:
        body.dry_hours = 0
        if body.thirst_degrees and watch_ends:
            _recover(member, "thirst", body.thirst_degrees, scene)
        return
    dry = body.dry_hours = min(body.dry_hours + hours, MOST_DRY_HOURS)
    if dry == tables.FIRST_THIRST_HOUR or (watch_ends and dry >= tables.FIRST_THIRST_HOUR + HOURS_IN_A_WATCH):
        hindrance = max(dry - tables.HINDERED_AFTER_HOURS, 0) // HOURS_IN_A_WATCH
        _go_without(member, "thirst", body.thirst_degrees, hindrance, f"{dry} hours without enough water", scene)


def die_if_spent(member: Adventurer, cause: str, scene: Scene) -> None:
    if member.body.degrees >= scene.rules.options.fatal_degrees:
        why = f"{counted(member.body.degrees, 'degree')} of exhaustion"
        scene.kill(member, "starvation" if cause == "hunger" else cause, why)


def _go_without(member: Adventurer, cause: str, degrees: int, hindrance: int, lack: str, scene: Scene) -> None:
    how = ""
    if degrees:
        roll = _roll_con(member, cause, hindrance, scene)
        how = f" ({roll.say('CON')})"
        if roll.success:
            scene.tell(f"{cause}.endured", f"{member.name} endures {lack}{how}.", member, degrees=degrees)
            return
    _change(member, cause, degrees, degrees + 1, f"weakens after {lack}{how}", scene)
    die_if_spent(member, cause, scene)


def _recover(member: Adventurer, cause: str, degrees: int, scene: Scene) -> None:
    roll = _roll_con(member, cause, 0, scene)
    if roll.success:
        _change(member, cause, degrees, degrees - 1, f"regains strength ({roll.say('CON')})", scene)
    else:
        text = f"{member.name} doesn't recover from {cause} yet ({roll.say('CON')})."
        scene.tell(f"{cause}.lingered", text, member, degrees=degrees)


def _roll_con(member: Adventurer, cause: str, hindrance: int, scene: Scene) -> Check:
    easing = tables.REST_EASING if member.today.activity == "rest" else 0
    return check(cause, member.stats.con, hindrance - easing, scene.rules.options, scene.dice, member.id)


def _change(member: Adventurer, cause: str, was: int, degrees: int, what: str, scene: Scene) -> None:
    if cause == "hunger":
        member.body.hunger_degrees = degrees
    else:
        member.body.thirst_degrees = degrees
    least = minimum(member)
    now = f"{counted(degrees, 'degree')} of {cause}" if degrees else f"the {cause} is over"
    text = f"{member.name} {what}: {now}, and minimum exhaustion is {least}."
    scene.tell(f"{cause}.changed", text, member, degrees=degrees, was=was, min_exhaustion=least)
