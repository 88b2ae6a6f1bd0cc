"""The fire: what it burns, and the water that it makes."""

from typing import Literal

from waterskin.rules.amounts import ONE
from waterskin.rules.model.diet import Meal
from waterskin.rules.party_rules.camp.shapes import CampSettings
from waterskin.rules.party_rules.load import Load
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import Itemised, fill_containers

COLD_BELOW_F = 40
BUNDLES_A_NIGHT = ONE
WOODLESS = ("sparse", "barren")


def fuel_is_free(settings: CampSettings, scene: Scene) -> bool:
    gathered = settings.gathers_wood and scene.conditions.terrain not in WOODLESS
    return gathered or not isinstance(scene.supplies, Itemised)


def has_firewood(scene: Scene) -> bool:
    return isinstance(scene.supplies, Itemised) and scene.supplies.amount_of(FIREWOOD) >= BUNDLES_A_NIGHT


def burn_firewood(scene: Scene) -> bool:
    """Returns whether there was enough."""
    if not has_firewood(scene):
        return False
    assert isinstance(scene.supplies, Itemised)
    scene.supplies.use_up(FIREWOOD, BUNDLES_A_NIGHT, scene)
    return True


def water_to_heat(scene: Scene) -> Literal["snow", "foul"] | None:
    """What a fire could turn into clean water here, unless the party has that at hand already."""
    if scene.conditions.water_at_hand:
        return None
    if scene.conditions.snow:
        return "snow"
    return "foul" if (here := scene.find(Located)) and here.has_foul_water(scene) else None


def needs_water(scene: Scene) -> bool:
    """Whether the party lacks some today, or would tomorrow."""
    days = scene.supplies.days_left("water", scene)
    return days is not None and days < ONE


def drink(scene: Scene) -> None:
    for member in scene.living():
        lack = scene.whole_days_need(member, "water") - member.today.water.taken
        if lack > 0 and not scene.daily_need(member).water_at_hand:
            scene.serve(member, Meal(pints=lack))


def drink_and_fill_up(scene: Scene) -> None:
    drink(scene)
    fill_containers(scene)
    Load.after_action(scene)  # The water may have overloaded the party.
