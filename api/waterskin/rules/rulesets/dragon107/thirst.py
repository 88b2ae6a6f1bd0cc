"""Thirst, its delirium, and the long way back."""

from waterskin.rules.amounts import HALF, ONE
from waterskin.rules.rulesets.dragon107 import tables
from waterskin.rules.rulesets.dragon107.sheet import LAST_PHASE, Body, Traveller
from waterskin.rules.seam.scene import Scene


def _free_hours(member: Traveller) -> int:
    """What is left of the two weeks for which a camel needs no water."""
    return max(24 * tables.CREATURES[member.stats.creature].free_dry_days - member.body.free_dry_hours_used, 0)


def _only_lingering(body: Body) -> bool:
    # Today's progress may yet be taken back, so it doesn't hold up the ten days.
    return body.thirst.progress == body.thirst.added_today


def quiet_hours(member: Traveller, step: int) -> int:
    body = member.body
    if member.today.water.share < ONE:
        hours = _free_hours(member) + body.thirst.hours_to_worse(step)
    else:
        hours = body.thirst.hours_to_better(step) if body.thirst.phase else 24
    if body.lingering_hours and _only_lingering(body):
        hours = min(hours, body.lingering_hours)
    return min(hours, body.hours_to_check or 1) if body.thirst.phase == LAST_PHASE else hours


def pass_hours(member: Traveller, step: int, hours: int) -> None:
    body = member.body
    if body.lingering_hours and _only_lingering(body):
        body.lingering_hours -= hours
    if member.today.water.share < ONE:
        free = min(_free_hours(member), hours)
        body.free_dry_hours_used += free
        if hours > free:
            body.thirst.worsen((hours - free) * step)
        return
    if body.thirst.phase:
        body.thirst.take_back_today()
        body.thirst.move(-hours * step)
    if not body.thirst.phase:
        end_bout(body)


def start_phase(member: Traveller, phase: int) -> None:
    body = member.body
    body.thirst.start_phase(phase)
    body.hours_to_check = body.lingering_hours = 0
    if phase:
        body.free_dry_hours_used = 24 * tables.CREATURES[member.stats.creature].free_dry_days
    else:
        end_bout(body)


def end_bout(body: Body) -> None:
    body.drank_foul, body.insanity_checks = False, 0


def clear_head(member: Traveller, scene: Scene) -> None:
    """Delirium ends with the third phase."""
    body = member.body
    body.hours_to_check = 0
    if body.hallucinating:
        body.hallucinating = False
        scene.tell("thirst.delirium", f"{member.name} stops hallucinating.", member, hallucinating=False)


def suffer_delirium(member: Traveller, hours: int, scene: Scene) -> None:
    """The checks on entering the third phase, and every 24 hours in it."""
    body = member.body
    body.hours_to_check -= hours
    if body.hours_to_check > 0:
        return
    body.hours_to_check = 24
    if member.animal:
        return
    chance = tables.HALLUCINATION_PERCENT
    label = "Chance of delirium from thirst, at or under the target"
    roll = scene.dice.roll("hallucination", 1, 100, who=member.id, target=chance, label=label)
    was, body.hallucinating = body.hallucinating, roll.total <= chance
    outcome = "is hallucinating" if body.hallucinating else "keeps a clear head"
    text = f"{member.name} {outcome} today (delirium is {chance}% likely)."
    tell = scene.tell_quietly if body.hallucinating == was else scene.tell
    tell("thirst.delirium", text, member, hallucinating=body.hallucinating)
    if body.insanity is None and member.today.water.share < HALF:
        _check_sanity(member, scene)


def _check_sanity(member: Traveller, scene: Scene) -> None:
    body = member.body
    body.insanity_checks += 1
    chance = min(tables.INSANITY_PERCENT_A_CHECK * body.insanity_checks, 100)
    label = "Chance of insanity from thirst, at or under the target"
    if scene.dice.roll("insanity", 1, 100, who=member.id, target=chance, label=label).total > chance:
        scene.tell_quietly("thirst.sanity-kept", f"{member.name} stays sane (insanity was {chance}% likely).", member)
        return
    kind = scene.dice.roll("kind of insanity", 1, 10, who=member.id, label="Which insanity it is")
    body.insanity = tables.INSANITY_BY_D10[kind.total - 1]
    text = f"Thirst drives {member.name} permanently insane ({chance}% likely): {body.insanity}."
    scene.tell("thirst.insanity", text, member, insanity=body.insanity)


def end_day(member: Traveller) -> None:
    body = member.body
    if member.today.water.share == ONE:
        body.free_dry_hours_used = 0
    elif body.thirst.added_today:
        body.lingering_hours = 24 * tables.DAYS_THIRST_LINGERS
    body.thirst.added_today = 0
