"""Starvation, starvation rations, and the way back."""

from waterskin.rules.amounts import HALF, ONE, Amount
from waterskin.rules.rulesets.dragon107 import tables
from waterskin.rules.rulesets.dragon107.sheet import Body, Traveller
from waterskin.rules.seam.scene import Scene


def on_starvation_rations(body: Body, share: Amount) -> bool:
    return HALF <= share < ONE and body.starvation_ration_days < tables.MOST_DAYS_ON_STARVATION_RATIONS


def quiet_hours(body: Body, share: Amount, step: int) -> int:
    hunger = body.hunger
    if share == ONE:
        return hunger.hours_to_better(step) if hunger.phase else 24
    if on_starvation_rations(body, share):
        return 24 if hunger.phase else 1
    return body.free_hours + hunger.hours_to_worse(step)


def pass_hours(body: Body, share: Amount, step: int, hours: int) -> None:
    hunger = body.hunger
    if share == ONE:
        if hunger.phase:
            hunger.take_back_today()
            hunger.move(-hours * step)
    elif on_starvation_rations(body, share):
        if hunger.progress < 24 * step:
            hunger.worsen(24 * step - hunger.progress)
    else:
        free = min(body.free_hours, hours)
        body.free_hours -= free
        if hours > free:
            hunger.worsen((hours - free) * step)


def start_phase(body: Body, phase: int) -> None:
    body.hunger.start_phase(phase)
    if phase:
        body.free_hours = body.fed_days = 0


def end_day(member: Traveller, scene: Scene) -> None:
    body, share = member.body, member.today.food.share
    body.hunger.added_today = 0
    if share == ONE:
        body.fed_days = min(body.fed_days + 1, tables.FED_DAYS_TO_USE_THEM_AGAIN)
        body.free_hours = 24 if body.fed_days >= tables.FED_DAYS_FOR_A_FREE_DAY else 0
        if body.fed_days == tables.FED_DAYS_TO_USE_THEM_AGAIN:
            body.starvation_ration_days = 0
        return
    body.fed_days = 0
    if on_starvation_rations(body, share):
        body.free_hours = 0
        body.starvation_ration_days += 1
        if body.starvation_ration_days == tables.MOST_DAYS_ON_STARVATION_RATIONS:
            text = f"After two months, starvation rations no longer sustain {member.name}: "
            scene.tell("hunger.rations-spent", text + "only three weeks of full meals will mend that.", member)
