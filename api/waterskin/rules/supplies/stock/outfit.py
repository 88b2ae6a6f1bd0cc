"""Gear that the rules ask for by what it is, rather than by its line: firewood, tents, bedrolls and winter clothes."""

from waterskin.rules.amounts import CRUMB, ONE, Amount, shown
from waterskin.rules.model.member import Member
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule_protocols import Camping
from waterskin.rules.seam.scene import Scene
from waterskin.rules.supplies.stock.line import Line
from waterskin.rules.supplies.stock.sources import Sharing


def lines_of(item: str, lines: list[Line]) -> list[Line]:
    """Those that the party may use. The common packs come first."""
    found = [line for line in lines if line.goods.item == item and line.lots and not line.reserved]
    found.sort(key=lambda line: line.owner is not None)
    return found


def amount_of(item: str, lines: list[Line]) -> Amount:
    return sum(line.amount for line in lines_of(item, lines))


def use_up(item: str, amount: Amount, lines: list[Line], scene: Scene) -> None:
    for line in (found := lines_of(item, lines)):
        if part := min(amount, line.amount):
            line.take(part)
            amount -= part
            if scene.narrates:
                text = f"The party uses {line.say(part, scene.measures)}."
                scene.tell_quietly("stock.used", text, id=line.id, quantity=shown(part))
    if found and not found[-1].lots:
        scene.tell("stock.out", f"The party has used the last of its {found[-1].noun}.", id=found[-1].id)


def daily_firewood(lines: list[Line], scene: Scene) -> dict[str, Amount]:
    """Each line's part of what the camp burns, so that every one reads back how long they last together."""
    if (camp := scene.find(Camping)) is None or not (bundles := camp.firewood_a_day(scene)):
        return {}
    wood = [line for line in lines if line.goods.item == FIREWOOD and not line.reserved]
    whole = amount_of(FIREWOOD, wood)
    return {line.id: bundles * line.amount // whole if line.lots else 0 if whole else bundles for line in wood}


def equip(item: str, members: list[Member], places: int, lines: list[Line], sharing: Sharing) -> set[str]:
    return {id for ids in users(item, members, places, lines, sharing).values() for id in ids}


def users(item: str, members: list[Member], places: int, lines: list[Line], sharing: Sharing) -> dict[str, list[str]]:
    """By the line's id. Owners use their own, and what is left goes to those without. Each has so many places."""
    if not (found := lines_of(item, lines)):
        return {}
    # A newcomer doesn't take the coat off anybody's back.
    in_turn = members if sharing == "in-order" else sorted(members, key=lambda member: (member.joined_at, member.id))
    without, spare = [member.id for member in in_turn], []
    by_line: dict[str, list[str]] = {line.id: [] for line in found}
    for line in found:
        room = (line.amount + CRUMB) // ONE * places
        used = False
        if room and line.owner and line.owner in without and line.feeds(line.owner):
            without.remove(line.owner)
            by_line[line.id].append(line.owner)
            room, used = room - 1, True
        if line.owner and sharing == "own":
            room = used * (places - 1)  # Nobody lends their gear, but a tent that is pitched has room in it.
        spare.append((line, room))
    for line, room in sorted(spare, key=lambda each: each[0].only_for is None):
        by_line[line.id] += [each for each in without if line.feeds(each)][:room]
        takers = set(by_line[line.id])
        without = [each for each in without if each not in takers]
    return by_line
