"""What the clock tells of the supplies and of each day, under every ruleset."""

from typing import Any

from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE, Amount, shown
from waterskin.rules.model.diet import RESOURCES, Resource
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import listed, measured
from waterskin.rules.seam.party_rule import DayNote
from waterskin.rules.seam.scene import HOURS_IN_A_DAY

LOW = 3 * ONE  # days


def shortages(scene: PartyScene, lacking: list[Member]) -> None:
    """Tells of a shortage in its first hour."""
    party = scene.party
    short = {
        "food": [member for member in lacking if member.today.food.taken < member.today.food.allowed],
        "water": [member for member in lacking if member.today.water.taken < member.today.water.allowed],
    }
    for resource in RESOURCES:
        if (members := short[resource]) and resource not in party.out_of:
            names = listed([member.name for member in members])
            text = f"There isn't enough {resource}: {names} {'goes' if len(members) == 1 else 'go'} short."
            scene.tell("supplies.out", text, resource=resource, members=[member.id for member in members])
    party.out_of = [resource for resource in RESOURCES if short[resource]]


def day(scene: PartyScene) -> None:
    """Warns of low supplies, and closes the day with what is left and how everybody is."""
    party, rules = scene.party, scene.rules
    left = {resource: scene.supplies.days_left(resource, scene) for resource in RESOURCES}
    low: list[Resource] = []
    for resource, days in left.items():
        if days is not None and days < LOW:
            low.append(resource)
            if resource not in party.low_on and resource not in party.out_of:
                text = f"{resource.capitalize()} is running low: {_lasting(resource, days)} left."
                scene.tell("supplies.low", text, resource=resource, days=shown(days))
    party.low_on = low

    number, living = scene.hour // HOURS_IN_A_DAY, scene.living()
    text = ""
    if living:
        food = sum(min(member.today.food.taken, member.today.food.need) for member in living)
        water = sum(min(member.today.water.taken, member.today.water.need) for member in living)
        ate, drank = scene.say("food", food) if food else "nothing", scene.say("water", water) if water else "nothing"
        text += f" The party ate {ate} and drank {drank}."
    if known := [_lasting(resource, days) for resource, days in left.items() if days is not None]:
        text += f" Left: {listed(known)}."
    unwell = [
        {"id": member.id, "name": member.name, "severity": severity, "summary": rules.summary(member)}
        for member in living
        if (severity := rules.severity(member)) != "fine"
    ]
    figures = {f"{resource}_days": None if days is None else shown(days) for resource, days in left.items()}
    notes = [note for rule in scene.party_rules.values() if (note := rule.report_day(scene))]

    def told_with(notes: list[DayNote]) -> tuple[str, dict[str, Any]]:
        more = {name: value for note in notes for name, value in note.data.items()}
        opening = " ".join([f"Day {number} ends.", *(note.text for note in notes if note.text)])
        return opening + text, {"day": number, **figures, "unwell": unwell, **more}

    whole, data = told_with(notes)
    scene.tell("day.ended", whole, **data)
    if any(note.secret for note in notes):
        public, data = told_with([note for note in notes if not note.secret])
        scene.keep_secret(public, **data)


def _lasting(resource: Resource, days: Amount) -> str:
    return f"{resource} for {measured(days, 'day')}" if days else f"no {resource}"
