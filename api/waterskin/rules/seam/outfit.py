"""Who has a tent, a bedroll or winter clothes. Rulesets and the camp both ask, and the supplies answer."""

from collections.abc import Set

from waterskin.rules.model.member import Member
from waterskin.rules.seam.party_rule_protocols import Camping
from waterskin.rules.seam.ruleset_protocols import Weathering
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import Itemised

FIREWOOD, TENT, BEDROLL, WINTER_CLOTHES = "firewood", "tent", "bedroll", "winter-clothes"
SLEEP_IN_A_TENT = 2


class MakesUpFirewood:
    """A scene that counts the wood that a camp lacks, and supplies it: a forecast's search for what more to carry."""

    __slots__ = ()

    def make_up_firewood(self, night: int, *, needed: bool) -> bool:
        """The night that began at this hour wants a fire, and has no wood. Returns whether it gets some."""
        raise NotImplementedError


def equipped(item: str, members: list[Member], scene: Scene, *, places: int = 1) -> Set[str]:
    """The ids of those who get the use of one. Supplies that aren't itemised have enough for everybody."""
    if isinstance(scene.supplies, Itemised):
        return scene.supplies.equip(item, members, places)
    return {member.id for member in members}


def wears_winter_clothes(member: Member, scene: Scene) -> bool:
    return member.id in scene.cached(_in_winter_clothes)


def _in_winter_clothes(scene: Scene) -> Set[str]:
    """Supplies that aren't itemised take in such gear only for a party that camps. Other parties go by their stats."""
    rules, supplies = scene.rules, scene.supplies
    if not isinstance(rules, Weathering):
        return frozenset()
    if not (supplies.amount_of(WINTER_CLOTHES) if isinstance(supplies, Itemised) else scene.find(Camping)):
        return frozenset()
    return equipped(WINTER_CLOTHES, [each for each in scene.people() if rules.needs_winter_clothes(each)], scene)
