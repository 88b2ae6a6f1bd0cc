"""Those who lack water wait for any that a party rule expects to find, until midnight or until thirst hurts them."""

from waterskin.party.scene import PartyScene
from waterskin.rules.amounts import ONE
from waterskin.rules.seam.party_rule_protocols import FindsWater, expects_water
from waterskin.rules.seam.ruleset_protocols import ThirstsByTheHour


def is_risky_to_wait(scene: PartyScene) -> bool:
    """Whether the thirsty are waiting for water, under rules by which an hour too many could hurt them."""
    return scene.thirsty and isinstance(scene.rules, ThirstsByTheHour) and expects_water(scene)


def drink_if_desperate(scene: PartyScene) -> None:
    if not is_risky_to_wait(scene):
        return
    rules = scene.rules
    assert isinstance(rules, ThirstsByTheHour)
    thirsty = (member for member in scene.living() if member.today.water.share < ONE)
    if any(rules.cannot_wait_for_water(member, scene) for member in thirsty):
        take_last_drink(scene)
        scene.invalidate()


def take_last_drink(scene: PartyScene) -> None:
    if scene.thirsty:
        for finder in list(scene.party_rules.values()):
            if isinstance(finder, FindsWater):
                finder.last_drink(scene)
