"""What is said of a camp."""

from waterskin.rules.model.companies import names_of
from waterskin.rules.model.member import Member
from waterskin.rules.party_rules.camp import fire, shelter
from waterskin.rules.party_rules.camp.hours import DAYTIME
from waterskin.rules.party_rules.camp.shapes import CampSettings, Night
from waterskin.rules.party_rules.camp.state import CampState, hours_in_camp, is_under_a_roof
from waterskin.rules.phrases import capitalised, counted, listed
from waterskin.rules.seam.outfit import FIREWOOD
from waterskin.rules.seam.scene import Scene
from waterskin.rules.seam.supplies_protocols import Itemised

_FIRES = {"auto": "a fire when it is needed or wood is free", "always": "a fire every time", "never": "no fire"}
_HEATED = {"snow": "melted snow", "foul": "boiled its water"}
WATER_MADE = {"snow": "melted at camp", "foul": "boiled at camp"}
_TO_HEAT = {"snow": " to melt snow", "foul": " to boil the water", None: ""}


def settings(given: CampSettings) -> str:
    gathers = "" if given.gathers_wood or given.fire == "never" else " It gathers no wood."
    return f"The party camps each night, with {_FIRES[given.fire]}.{gathers}"


def summary(night: Night, scene: Scene) -> str:
    """A few words for the day's summary."""
    lay_up = not DAYTIME.isdisjoint(hours_in_camp(scene)) and shelter.in_tents(scene)
    camped = "The party lay up in its tents" if lay_up else "The party camped"
    if night.heated:
        return f"{camped}, and {_HEATED[night.heated]} over a fire."
    return f"{camped}." if lay_up else f"{camped} {'by' if night.fire else 'without'} a fire."


def harm(members: list[Member], lacks_wood: bool, scene: Scene) -> str:
    why = "The party has no wood for a fire" if lacks_wood else "There is no fire"
    degrees = scene.measures.temperature(scene.conditions.temperature_f)
    return f"{why}, and {_have(members, scene)} no tent or bedroll on a night of {degrees}."


def outlook(camp: CampState, scene: Scene) -> str:
    """The present night, or else the coming one."""
    night = camp.night_now(scene)
    if not scene.people():
        return "There is nobody to make camp."
    if is_under_a_roof(scene):
        return "The party has a roof over it, and needs no camp."
    if not hours_in_camp(scene):
        return "The party never stops to camp."
    if night and night.fire:
        return f"In camp, by a fire.{_wood_left(camp, scene)}"
    if night and not night.sheltered:
        return f"In camp, without a fire. {_cover(scene)}"
    when = "Sheltered for now. Next camp" if night else "Next camp"
    if not camp.wants_fire_tonight(scene):
        return f"{when}: no fire{'' if camp.settings.fire == 'never' else ' is needed'}. {_cover(scene)}"
    purpose = _TO_HEAT[fire.water_to_heat(scene)]
    if fire.fuel_is_free(camp.settings, scene) or fire.has_firewood(scene):
        return f"{when}: a fire{purpose}.{_wood_left(camp, scene)}"
    return f"{when}: no wood for a fire{purpose}. {_cover(scene)}"


def _wood_left(camp: CampState, scene: Scene) -> str:
    if fire.fuel_is_free(camp.settings, scene) or not isinstance(scene.supplies, Itemised):
        return " Fuel costs nothing."
    nights = scene.supplies.amount_of(FIREWOOD) // fire.BUNDLES_A_NIGHT
    return f" There is firewood for {counted(nights, 'night')}." if nights else " The firewood is gone."


def _cover(scene: Scene) -> str:
    out = shelter.in_the_open(scene)
    return f"{capitalised(_have(out, scene))} no tent or bedroll." if out else "Everybody has a tent or a bedroll."


def _have(members: list[Member], scene: Scene) -> str:
    return f"{listed(names_of(members, scene.members), most=6)} {'has' if len(members) == 1 else 'have'}"
