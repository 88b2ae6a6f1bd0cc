"""Who sleeps under cover, and what the open air does to the rest."""

from collections.abc import Set

from waterskin.rules.model.layers import Layer
from waterskin.rules.model.member import Member
from waterskin.rules.seam.outfit import BEDROLL, SLEEP_IN_A_TENT, TENT, equipped
from waterskin.rules.seam.ruleset_protocols import Weathering
from waterskin.rules.seam.scene import Scene

MILD_F = 65  # Lying up escapes the heat, and never makes a day colder than this.

SHELTERED = Layer("camp", {"exposed": False})
_EXPOSED = Layer("camp", {"exposed": True})


def in_the_open(scene: Scene) -> list[Member]:
    """The people who have neither a bedroll nor a place in a tent."""
    people = scene.people()
    bedded = equipped(BEDROLL, people, scene)
    if not (others := [member for member in people if member.id not in bedded]):
        return []
    tented = equipped(TENT, others, scene, places=SLEEP_IN_A_TENT)
    return [member for member in others if member.id not in tented]


def in_tents(scene: Scene) -> Set[str]:
    return equipped(TENT, scene.people(), scene, places=SLEEP_IN_A_TENT)


def without_a_fire(scene: Scene) -> Layer:
    if not (out := {member.id for member in in_the_open(scene)}):
        return SHELTERED
    spared = {member.id: SHELTERED.conditions for member in scene.living() if member.id not in out}
    return Layer("camp", _EXPOSED.conditions, spared)


def lying_up(high_f: float, low_f: float, scene: Scene) -> list[Layer]:
    """Those who pass the day in tents go by its mean temperature. So do the animals, if all the people do."""
    if not (tented := in_tents(scene)):
        return []
    shade: dict[str, bool | float] = {"exposed": False}
    if (degrees := max((high_f + low_f) / 2, MILD_F)) < high_f:
        shade["temperature_f"] = degrees
    everybody = len(tented) == len(scene.people())
    return [Layer("camp", shade) if everybody else Layer("camp", {}, dict.fromkeys(tented, shade))]


def harmed_without_a_fire(scene: Scene) -> list[Member]:
    """Those in the open whom the coming hour's weather can hurt."""
    rules = scene.rules
    if not isinstance(rules, Weathering) or not (out := in_the_open(scene)):
        return []
    # The game master's own word on who is exposed lies over the camp's.
    given = {name: getattr(scene.conditions, name) for name in ("temperature_f", "humidity", "wind")}
    outside = scene.conditions_under([Layer("camp", given), _EXPOSED])
    return [member for member in out if rules.is_harmed(member, member.conditions.over(outside), scene)]
