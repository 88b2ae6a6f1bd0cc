"""How injuries mend: the treatment table, healing rolls, and the tan that a burn leaves."""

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
    if kind in tables.DAILY_INJURY:
        return FULL_RATE
    return HEALING_RATES.get(treated or "none") or HEALING_RATES.get(tables.row(kind, points).NT)


def rate_of(injury: HarnInjury, options: HarnOptions) -> int | None:
    if injury.kind == "complication":
        return options.complication_rate
    rate = healing_rate(injury.kind, injury.points, injury.treated)
    if rate and injury.treated_as != injury.grade:
        # A rate from a worse row mustn't leave the treated behind those who had no treatment.
        return max(rate, healing_rate(injury.kind, injury.points, None) or 0)
    return rate


def needs_amputation(injury: HarnInjury) -> bool:
    return injury.kind == "frost" and injury.grade == "grievous"


def treat(member: Character, kind: Treatable, injury: HarnInjury, skill: int, scene: Scene) -> None:
    body, row, options = member.body, tables.row(kind, injury.points), options_of(scene)
    check = checks.check(f"treatment ({injury.label})", skill + row.bonus, options, scene.dice, member.id)
    outcome = injury.treated = outcome_of(row, check.result, options)
    injury.treated_as = injury.grade
    if injury.location and needs_amputation(injury):
        body.amputate(injury.location)
        effect = "the limbs are lost from there down"
    elif kind in tables.DAILY_INJURY:
        cure = f"{counted(options.ee_days, 'full day')} will cure it"
        effect = cure if outcome == "EE" else "it heals as before, on full days"
    elif outcome == "EE":
        injury.due = scene.hour + HOURS_IN_A_DAY * options.ee_days
        effect = f"it will heal in {counted(options.ee_days, 'day')}"
    else:
        effect = f"healing rate {healing_rate(kind, injury.points, outcome)}"
    if outcome in COMPLICATIONS:
        body.complicate(COMPLICATIONS[outcome], options.complication_points, scene)
        effect += f", with {COMPLICATIONS[outcome].replace('-', ' ')}"
    if outcome == "MI" and injury.location:
        body.impaired = in_order([*body.impaired, injury.location])
        effect += ", with a minor lasting impairment"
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
    injury.due, how = next_healing(scene), ""
    if injury.treated == "EE":
        injury.points = 0
    elif rate := rate_of(injury, options):
        check = checks.check(f"healing ({injury.label})", rate * member.stats.end, options, scene.dice, member.id)
        injury.points, how = max(injury.points - checks.points_healed(check.result, options), 0), f" ({check})"
    else:
        return
    data = {"injury": injury.name or injury.kind, "location": injury.location}
    if injury.points:
        left = f"{counted(injury.points, 'point')} left" if injury.penalty else "no better"
        text = f"{member.name} makes a healing roll for {injury.label}{how}: {left}."
        scene.tell("injury.healing", text, member, points=injury.points, **data)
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
