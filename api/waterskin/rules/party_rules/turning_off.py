"""Turning a rule off without losing what the game master would expect to find when it is on again."""

from typing import TypeVar

from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.scene import Scene

RuleT = TypeVar("RuleT", bound=PartyRule)


def turn_off(rule: PartyRule, scene: Scene, *, remember: bool) -> None:
    scene.set_party_rule(type(rule), None)
    if remember:
        scene.turned_off.append(rule)


def take_back(kind: type[RuleT], scene: Scene) -> RuleT | None:
    """The rule as it was when it was turned off, if it was remembered. It is then remembered no longer."""
    for index, rule in enumerate(scene.turned_off):
        if isinstance(rule, kind):
            del scene.turned_off[index]
            return rule
    return None
