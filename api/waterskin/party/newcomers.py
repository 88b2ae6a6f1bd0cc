"""Making those who join in a merge fit the party that they join: their clocks, their names, and their journey."""

from copy import deepcopy
from itertools import count

from waterskin.party.scene import PartyScene
from waterskin.party.state import Party
from waterskin.rules.input.fields import MOST_HOURS
from waterskin.rules.input.words import comparable, fresh_id
from waterskin.rules.model.member import Affliction, Member
from waterskin.rules.seam.party_rule_protocols import GivesConditions, Travel
from waterskin.rules.seam.ruleset_protocols import StoresHours
from waterskin.rules.seam.supplies_protocols import Itemised


def move_clocks(joiners: PartyScene, hour: int) -> None:
    """Whatever is running for the joiners keeps the time that it has left, by a clock that stands at `hour`."""
    if not (hours := hour - joiners.hour):
        return
    if isinstance(joiners.supplies, Itemised):
        joiners.supplies.shift_clock(hours)
    for member in joiners.members:
        if isinstance(joiners.rules, StoresHours):
            joiners.rules.shift_clock(member, hours)
        for layer in member.conditions.passing:
            layer.until_hour = min(layer.until_hour + hours, MOST_HOURS)
        member.afflictions = tuple(
            Affliction(each.name, each.until_hour and min(each.until_hour + hours, MOST_HOURS))
            for each in member.afflictions
        )
        if member.died_at is not None:
            member.died_at = max(member.died_at + hours, 0)


def tell_apart(joiners: PartyScene, party: Party) -> tuple[dict[str, str], list[str]]:
    """A second Mule becomes Mule 2. Returns the ids that changed, and a sentence for each name that did."""
    our_ids, our_names = {each.id for each in party.members}, {comparable(each.name) for each in party.members}
    ids = our_ids | {each.id for each in joiners.members}
    names = our_names | {comparable(each.name) for each in joiners.members}
    returning, renamed, sentences = set(party.roster) - our_ids, {}, []
    for member in joiners.members:
        # Namesakes who were in the party together before are left as the game master had them.
        if comparable(member.name) in our_names and member.id not in returning:
            was = member.name
            member.name = next(name for n in count(2) if comparable(name := f"{was[:190]} {n}") not in names)
            names.add(comparable(member.name))
            sentences.append(f"There are two called {was}, so the newcomer is now {member.name}.")
        if member.id in our_ids:
            renamed[member.id] = id = fresh_id(member.id, ids, "member")
            ids.add(id)
            _change_id(member, id, joiners)
    joiners.catch_up()
    return renamed, sentences


def _change_id(member: Member, id: str, joiners: PartyScene) -> None:
    was, member.id = member.id, id
    joiners.supplies.rename_member(was, id)
    for rule in joiners.party_rules.values():
        rule.rename_member(was, id, joiners)
    if used := joiners.party.grants_used.pop(was, None):
        joiners.party.grants_used[id] = used


def take_journey(scene: PartyScene, joiners: PartyScene) -> list[str]:
    """A party with no route takes each rule that only the joiners have. Returns those that give conditions."""
    if scene.find(Travel):
        return []
    new = [rule for kind, rule in joiners.party_rules.items() if kind not in scene.party_rules]
    for rule in new:
        scene.turned_off[:] = [each for each in scene.turned_off if type(each) is not type(rule)]
        rule.hand_over(scene, joiners)
    taken = [rule.info.id for rule in new if isinstance(rule, GivesConditions)]
    if taken and scene.party.sheltered:
        # They leave the inn, and its free meals with it.
        scene.party.sheltered, scene.party.conditions.lasting = False, deepcopy(joiners.party.conditions.lasting)
    return taken
