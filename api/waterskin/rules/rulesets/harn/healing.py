"""How injuries mend: the treatment table, healing rolls, and the tan that a burn leaves."""

from typing import NamedTuple

from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.harn import checks, tables
from waterskin.rules.rulesets.harn.body import Character, HarnBody, HarnInjury, in_order, next_healing, options_of
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import MOST_TAN
from waterskin.rules.rulesets.harn.tables import FULL_RATE, HEALING_RATES, Outcome, Result, Row, Treatable
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

COMPLICATIONS: dict[Outcome, str] = {"Inf": "infection", "BL": "blood-loss"}


def outcome_of(row: Row, result: Result, options: HarnOptions) -> Outcome:
    return options.amputation.outcome(result) if row.treatment == "amputation" else row.outcome(result)


def healing_rate(kind: Treatable, points: int, treated: Outcome | None) -> int | None:
    """The injury's healing rate, or None if it doesn't heal by rolls."""
    if treated == "EE":
        return None
    untreated = FULL_RATE if kind in tables.DAILY_INJURY else HEALING_RATES.get(tables.row(kind, points).NT)
    return HEALING_RATES.get(treated or "none") or untreated


def rate_of(injury: HarnInjury, options: HarnOptions) -> int | None:
    if injury.kind == "complication" and not injury.treated:
        return options.complication_rate
    rate = healing_rate(injury.kind, injury.points, injury.treated)
    if rate and injury.treated_as != injury.grade and injury.kind not in tables.DAILY_INJURY:
        # A rate from a worse row mustn't leave the treated behind those who had no treatment.
        return max(rate, healing_rate(injury.kind, injury.points, None) or 0)
    return rate


class DailyHealing(NamedTuple):
    """How starvation or dehydration mends on a fully supplied day."""

    rate: int = FULL_RATE
    factor: int = 1  # on the points that a success heals


def daily_healing(injury: HarnInjury, options: HarnOptions) -> DailyHealing:
    """The table's rates are all below the untreated one, so without the factor every treatment would be a setback."""
    rate = HEALING_RATES.get(injury.treated or "none")
    return DailyHealing(rate, options.treated_healing) if rate else DailyHealing()


def outlook(injury: HarnInjury, end: int, options: HarnOptions) -> str:
    """What the injury's healing rate, or EE, means for the member."""
    if injury.treated == "EE":
        days = counted(options.ee_days, "fully supplied day" if injury.kind in tables.DAILY_INJURY else "day")
        return f"it heals in {days}, with no rolls"
    if not (rate := rate_of(injury, options)):
        return "it doesn't heal"
    chance, often = checks.held(rate * end, options), counted(options.healing_days, "day")
    if injury.kind not in tables.DAILY_INJURY:
        return f"it is {chance}% likely to mend every {often} (healing rate {rate})"
    factor = daily_healing(injury, options).factor
    more = f", by {factor} times the usual points" if factor > 1 else ""
    return f"it is {chance}% likely to mend on each fully supplied day{more} (healing rate {rate})"


def needs_amputation(injury: HarnInjury) -> bool:
    return injury.kind == "frost" and injury.grade == "grievous"


def treat(member: Character, kind: Treatable, injury: HarnInjury, skill: int, scene: Scene) -> None:
    body, row, options = member.body, tables.row(kind, injury.points), options_of(scene)
    label = f"Physician roll to treat {injury.label}"
    check = checks.check(f"treatment ({injury.label})", label, skill + row.bonus, options, scene.dice, member.id)
    outcome = injury.treated = outcome_of(row, check.result, options)
    injury.treated_as = injury.grade
    if injury.location and needs_amputation(injury):
        body.amputate(injury.location)
        effect = "the limbs are lost from there down"
    else:
        if outcome == "EE" and kind not in tables.DAILY_INJURY:
            injury.due = scene.hour + HOURS_IN_A_DAY * options.ee_days
        effect = outlook(injury, member.stats.end, options)
    if outcome in COMPLICATIONS:
        body.complicate(COMPLICATIONS[outcome], options.complication_points, scene)
        effect += f", but {COMPLICATIONS[outcome].replace('-', ' ')} follows"
    if outcome == "MI" and injury.location:
        body.impaired = in_order([*body.impaired, injury.location])
        effect += ", but a minor impairment will last"
    text = f"{member.name} is treated for {injury.label} ({row.treatment}; {check}): {effect}."
    data = {"injury": kind, "location": injury.location, "result": check.result, "outcome": outcome}
    scene.tell("injury.treated", text, member, **data)


def hours_to_next(body: HarnBody, hour: int) -> int:
    """Until a healing roll is due or a tan fades."""
    soonest = min(body.tan_fades, default=hour + HOURS_IN_A_DAY)
    for injury in body.injuries:
        if injury.due is not None and injury.due < soonest:
            soonest = injury.due
    return max(soonest - hour, 1)


def heal_what_is_due(member: Character, scene: Scene) -> None:
    body = member.body
    for injury in [each for each in body.injuries if each.due is not None and each.due <= scene.hour]:
        _heal(member, injury, scene)
    if body.tan_fades and min(body.tan_fades) <= scene.hour:
        body.tan_fades = [hour for hour in body.tan_fades if hour > scene.hour]
        _tell_tan(member, "fades", scene)


def _heal(member: Character, injury: HarnInjury, scene: Scene) -> None:
    body, options = member.body, options_of(scene)
    injury.due, how, before = next_healing(scene), "", injury.points
    if injury.treated == "EE":
        injury.points = 0
    elif rate := rate_of(injury, options):
        label, target = f"Healing roll for {injury.label}", rate * member.stats.end
        check = checks.check(f"healing ({injury.label})", label, target, options, scene.dice, member.id)
        injury.points, how = max(injury.points - checks.points_healed(check.result, options), 0), f" ({check})"
    else:
        return
    data = {"injury": injury.name or injury.kind, "location": injury.location}
    if injury.points:
        left = f"{counted(injury.points, 'point')} left" if injury.points < before else "no better"
        text = f"{member.name} makes a healing roll for {injury.label}{how}: {left}."
        tell = scene.tell if injury.points < before else scene.tell_quietly
        tell("injury.healing", text, member, points=injury.points, **data)
        return
    body.injuries.remove(injury)
    scene.tell("injury.healed", f"{member.name} is over the {injury.label}{how}.", member, **data)
    if options.tanning and injury.kind == "sunburn" and tables.grade("sunburn", injury.worst) == "minor":
        set_tan(body, min(len(body.tan_fades) + options.tan_points, MOST_TAN), scene)
        _tell_tan(member, "deepens", scene)


def set_tan(body: HarnBody, points: int, scene: Scene) -> None:
    fades = scene.hour + HOURS_IN_A_DAY * options_of(scene).tan_days
    body.tan_fades = (body.tan_fades + [fades] * points)[:points]


def _tell_tan(member: Character, change: str, scene: Scene) -> None:
    tan = len(member.body.tan_fades)
    text = f"The tan of {member.name} {change}: complexion {member.stats.complexion + tan}."
    scene.tell("sunburn.tan-changed", text, member, tan=tan)
