"""A body as the game master reads it, and overrides it."""

from itertools import groupby

from waterskin.rules.amounts import ONE, Amount, exact, shown
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.member import Severity
from waterskin.rules.phrases import capitalised, counted, listed
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.harn import exposure, healing, tables
from waterskin.rules.rulesets.harn.body import Character, HarnBody, HarnInjury, in_order, spoken
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import HarnComplication, HarnEffects, HarnHealing, HarnStatus, HarnUntreated
from waterskin.rules.seam.scene import Scene

SLOWEST = ONE // 4
SEVERITIES: dict[tables.Grade, Severity] = {"grievous": "critical", "serious": "serious", "minor": "mild"}


def read(member: Character) -> HarnStatus:
    body, weight = member.body, member.stats.weight_lb
    starvation, dehydration = body.points("starvation"), body.points("dehydration")
    lost = min(starvation + dehydration + body.fat_lost, 100)
    return HarnStatus(
        starvation=starvation,
        dehydration=dehydration,
        hunger_steps=body.hunger_steps,
        thirst_steps=body.thirst_steps,
        frost=body.by_location("frost"),
        sunburn=body.by_location("sunburn"),
        complications=[HarnComplication(name=each.label, points=each.points) for each in _complications(body)],
        shock=body.points("hypothermia") > 0,
        sunstroke=body.points("sunstroke") > 0,
        unconscious_minutes=body.unconscious_minutes,
        impaired=list(body.impaired),
        amputated=[part for limb in tables.LIMBS for part in limb if part in body.amputated],
        tan=len(body.tan_fades),
        fat_lost=body.fat_lost,
        weight_loss_percent=lost,
        weight_lb=weight and shown(exact(weight) * (100 - lost) // 100),
    )


def write(body: HarnBody, status: HarnStatus, scene: Scene) -> None:
    for location in body.amputated:
        if location in status.amputated and (status.frost.get(location) or status.sunburn.get(location)):
            raise NotAllowed(f"`status`: the {spoken(location)} can't be both hurt and amputated.")
    body.set_points("starvation", status.starvation, scene)
    body.set_points("dehydration", status.dehydration, scene)
    body.set_points("hypothermia", int(status.shock), scene)
    body.set_points("sunstroke", int(status.sunstroke), scene)
    for location in tables.BODY:
        body.set_points("frost", status.frost.get(location, 0), scene, location)
        body.set_points("sunburn", status.sunburn.get(location, 0), scene, location)
    _write_complications(body, status.complications, scene)
    body.hunger_steps, body.thirst_steps = status.hunger_steps, status.thirst_steps
    body.unconscious_minutes, body.fat_lost = status.unconscious_minutes, status.fat_lost
    body.impaired, body.amputated = in_order(status.impaired), []
    for location in status.amputated:
        body.amputate(location)
    healing.set_tan(body, status.tan, scene)


def _complications(body: HarnBody) -> list[HarnInjury]:
    return [injury for injury in body.injuries if injury.kind == "complication"]


def _write_complications(body: HarnBody, wanted: list[HarnComplication], scene: Scene) -> None:
    """The complications that stay keep their healing day."""
    new = [(each.name, each.points) for each in wanted]
    for injury in _complications(body):
        if (injury.label, injury.points) in new:
            new.remove((injury.label, injury.points))
        else:
            body.injuries.remove(injury)
    for name, points in new:
        body.complicate(name, points, scene)


def _penalties(body: HarnBody, options: HarnOptions) -> tuple[int, int, int]:
    physical = sum(injury.penalty for injury in body.injuries)
    return physical, body.hunger_steps * options.hunger_per_step, body.thirst_steps * options.thirst_per_step


def effects(member: Character, conditions: Conditions, options: HarnOptions) -> HarnEffects:
    body, frost = member.body, member.body.by_location("frost")
    return HarnEffects(
        *_penalties(body, options),
        applies_to=dict(tables.PENALISED),
        fatigue_factor=tables.FATIGUE_FACTOR.get(options.weather(conditions.temperature_f), 1),
        frost_index=exposure.frost_index(frost),
        body_heat=exposure.body_heat(member.stats.end, frost),
        healing=[_healing(injury, member.stats.end, options) for injury in body.injuries],
        to_treat=[HarnUntreated(injury.kind, injury.location) for injury in body.injuries if _can_treat(injury)],
    )


def _can_treat(injury: HarnInjury) -> bool:
    """Grievous frost can only be amputated, which takes a limb."""
    on_a_limb = any(injury.location in limb for limb in tables.LIMBS)
    return on_a_limb if healing.needs_amputation(injury) else injury.treated is None


def _healing(injury: HarnInjury, end: int, options: HarnOptions) -> HarnHealing:
    number = healing.rate_of(injury, options)
    rate = "EE" if injury.treated == "EE" else f"H{number}" if number else "none"
    due = None if rate == "none" else injury.due
    outlook = f"{healing.outlook(injury, end, options).capitalize()}."
    return HarnHealing(injury.name or injury.kind, injury.location, injury.treated is not None, rate, due, outlook)


def speed(body: HarnBody) -> Amount:
    """Each point of physical penalty from privation, or from frost in the legs, takes a hundredth off the pace."""
    if body.unconscious_minutes:
        return 0
    if "foot" in body.amputated:
        return SLOWEST
    slowing = (
        injury
        for injury in body.injuries
        if injury.kind in tables.DAILY_INJURY or (injury.kind == "frost" and injury.location in tables.LEGS)
    )
    return max(ONE - sum(injury.penalty for injury in slowing) * ONE // 100, SLOWEST)


def severity(body: HarnBody) -> Severity:
    if body.unconscious_minutes:
        return "critical"
    if body.injuries:
        grades = {injury.grade for injury in body.injuries}
        return next(severity for grade, severity in SEVERITIES.items() if grade in grades)
    return "mild" if body.hunger_steps or body.thirst_steps else "fine"


def summary(body: HarnBody, options: HarnOptions) -> str:
    if not (body.injuries or body.hunger_steps or body.thirst_steps or body.unconscious_minutes or body.amputated):
        return "Well."
    troubles = [f"unconscious for {counted(body.unconscious_minutes, 'minute')}"] if body.unconscious_minutes else []
    troubles += [f"{kind} {points}" for kind in tables.DAILY_INJURY if (points := body.points(kind))]
    troubles += [phrase for kind in tables.BURNS for phrase in _by_grade(kind, body.by_location(kind))]
    others = (injury for injury in body.injuries if not injury.location and injury.kind not in tables.DAILY_INJURY)
    troubles += dict.fromkeys(injury.label for injury in others)
    if body.amputated:
        troubles.append(f"no {listed([spoken(location) for location in body.amputated], 'or')}")
    penalties = zip(("physical", "hunger", "thirst"), _penalties(body, options), strict=True)
    troubles += [f"{name} penalty {penalty}" for name, penalty in penalties if penalty]
    text = ", ".join(troubles) or "going short"
    return f"{capitalised(text)}."


def _by_grade(kind: tables.Burn, hurt: dict[tables.Location, int]) -> list[str]:
    """`serious frost (hands and feet)`, then `minor frost (face)`."""
    worst_first = sorted(hurt, key=lambda location: -hurt[location])
    grades = groupby(worst_first, lambda location: tables.grade(kind, hurt[location]))
    return [f"{grade} {kind} ({listed([spoken(each) for each in places], most=4)})" for grade, places in grades]
