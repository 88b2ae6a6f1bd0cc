"""What the clock tells of the supplies and of each day, under every ruleset."""

from collections import defaultdict
from typing import Any

from waterskin.party.afflictions import severity_of, summary_of
from waterskin.party.scene import PartyScene
from waterskin.party.words import running_low
from waterskin.rules.amounts import Amount, shown
from waterskin.rules.model.companies import names_of
from waterskin.rules.model.diet import PROVISIONS, RESOURCES, Provision
from waterskin.rules.model.member import Member
from waterskin.rules.phrases import capitalised, listed, whole_days
from waterskin.rules.seam.party_rule import DayNote
from waterskin.rules.seam.party_rule_protocols import expects_water
from waterskin.rules.seam.scene import HOURS_IN_A_DAY
from waterskin.rules.seam.supplies_protocols import Itemised


def shortages(scene: PartyScene, lacking: list[Member]) -> None:
    """Tells of a shortage in its first hour."""
    party = scene.party
    hungry = [member for member in lacking if member.today.food.taken < member.today.food.allowed]
    short = {
        "food": [member for member in hungry if not member.grazes],
        "fodder": [member for member in hungry if member.grazes],
        "water": [member for member in lacking if member.today.water.taken < member.today.water.allowed],
    }
    if short["water"] and expects_water(scene):
        short["water"] = []
    scene.went_short |= any(short.values())
    for resource in PROVISIONS:
        if (members := short[resource]) and resource not in party.out_of:
            names = listed(names_of(members, scene.members))
            text = f"There isn't enough {resource}: {names} {'goes' if len(members) == 1 else 'go'} short."
            scene.tell("supplies.out", text, resource=resource, members=[member.id for member in members])
    party.out_of = [resource for resource in PROVISIONS if short[resource]]


def day(scene: PartyScene) -> None:
    """Warns of low supplies, and closes the day with what was done and used, what is left, and how everybody is."""
    counted_apart = PROVISIONS if scene.grazers() else RESOURCES
    left: dict[Provision, Amount | None] = {each: scene.supplies.days_left(each, scene) for each in counted_apart}
    _warn_of_low_supplies(left, scene)
    number, living = scene.hour // HOURS_IN_A_DAY, scene.living()
    figures = {f"{resource}_days": None if days is None else shown(days) for resource, days in left.items()}
    common = {"day": number, **figures, "unwell": _unwell(living, scene)}
    supplies = [_meals(living, scene), *_what_is_left(left, scene)] if living else []
    notes = [note for rule in scene.party_rules.values() if (note := rule.report_day(scene))]
    whole, data = _told_with(notes, supplies, common, scene)
    (scene.tell if living or not scene.members else scene.tell_quietly)("day.ended", whole, **data)
    scene.events[-1].rolls += [roll for note in notes for roll in note.rolls]
    if any(note.secret for note in notes):
        public, data = _told_with([note for note in notes if not note.secret], supplies, common, scene)
        scene.keep_secret(public, **data)


def _told_with(
    notes: list[DayNote], supplies: list[str], common: dict[str, Any], scene: PartyScene
) -> tuple[str, dict[str, Any]]:
    sentences, data = [f"Day {common['day']} ends."], common.copy()
    for note in notes:
        sentences += [note.text] if note.text else []
        data |= note.data
    if scene.members and not scene.living():
        return "Nobody is left alive to see the day end.", data
    return " ".join(sentences + supplies), data


def _unwell(living: list[Member], scene: PartyScene) -> list[dict[str, Any]]:
    """Those of a company who are equally badly off have one entry."""
    rules, entries = scene.rules, []
    alike: defaultdict[tuple[str | None, str | None, str], list[Member]] = defaultdict(list)
    for member in living:
        if (severity := severity_of(member, rules)) != "fine":
            alike[member.company, None if member.company else member.id, severity].append(member)
    for (company, _, grade), (first, *others) in alike.items():
        summary = summary_of(first, rules)
        entry: dict[str, Any] = {"id": first.id, "name": first.name, "severity": grade, "summary": summary}
        if company and others:
            entry["name"] = capitalised(names_of([first, *others], living)[0])
            entry["members"] = [each.id for each in (first, *others)]
            if any(summary_of(each, rules) != summary for each in others):
                entry["summary"] = f"{first.name}, for one: {summary}"
        entries.append(entry)
    return entries


def _warn_of_low_supplies(left: dict[Provision, Amount | None], scene: PartyScene) -> None:
    party = scene.party
    low = running_low(left, scene)
    for resource, days in low.items():
        if resource not in party.low_on and resource not in party.out_of:
            if days:
                text = f"{resource.capitalize()} is running low: there is enough for {whole_days(days)}."
            else:
                text = _who_is_out(resource, scene) or f"The last of the {resource} is gone."
            scene.tell("supplies.low", text, resource=resource, days=shown(days))
    party.low_on = list(low)


def _meals(living: list[Member], scene: PartyScene) -> str:
    # What animals graze or eat as fodder would swamp the figure that the table cares about.
    eaters = [member for member in living if not member.grazes] or living
    food = sum(min(member.today.food.taken, member.today.food.need) for member in eaters)
    water = sum(min(member.today.water.taken, member.today.water.need) for member in living)
    ate, drank = scene.say("food", food) if food else "nothing", scene.say("water", water) if water else "nothing"
    return f"The party ate {ate} and drank {drank}."


def _what_is_left(left: dict[Provision, Amount | None], scene: PartyScene) -> list[str]:
    if (own := scene.supplies.say_left(scene)) is not None:
        return [f"Left: {own}."]
    lasting, uneven = [], []
    for resource, days in left.items():
        if days == 0 and (sentence := _who_is_out(resource, scene)):
            uneven.append(sentence)
        elif days is not None:
            lasting.append(f"{resource} for {whole_days(days)}" if days else f"no {resource}")
    # "No food and water for 8 days" would say that there is no water either.
    lasting.sort(key=lambda part: part.startswith("no "))
    return [f"Left: {listed(lasting)}.", *uneven] if lasting else uneven


def _who_is_out(resource: Provision, scene: PartyScene) -> str:
    """A sentence, if some members have none left while others do."""
    if not (isinstance(scene.supplies, Itemised) and (uneven := scene.supplies.who_is_out(resource, scene))):
        return ""
    names, days = names_of(uneven[0], scene.members), whole_days(uneven[1])
    who = f"{capitalised(listed(names))} {'is' if len(uneven[0]) == 1 else 'are'}"
    return f"{who} out of {resource}; the others have enough for {days}."
