"""What is stored of a camp, and what follows from it as things stand."""

from waterskin.rules.input.fields import Hour
from waterskin.rules.party_rules.camp import fire
from waterskin.rules.party_rules.camp.hours import camp_hours
from waterskin.rules.party_rules.camp.shapes import CampSettings, Night
from waterskin.rules.seam.party_rule import PartyRule
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

HOURS_OF_FIRE = 12


class CampState(PartyRule, kw_only=True):
    """It stands apart from `Camp` so that the sentences can import it."""

    settings: CampSettings
    night: Night | None = None  # the latest
    lit_at: Hour | None = None  # when wood was last burned

    def night_now(self, scene: Scene) -> Night | None:
        """The night that the coming hour belongs to, if the party has made camp for it."""
        night = self.night
        if night and scene.hour < night.until and scene.hour % HOURS_IN_A_DAY in hours_in_camp(scene):
            return night
        return None

    def wants_fire(self, scene: Scene, *, coldest_f: float, for_water: bool) -> bool:
        if self.settings.fire != "auto":
            return self.settings.fire == "always"
        return for_water or coldest_f < fire.COLD_BELOW_F or fire.fuel_is_free(self.settings, scene)

    def wants_fire_tonight(self, scene: Scene) -> bool:
        """Going by today's weather and this ground. A party that lives on snow will need to melt some before long."""
        coldest = min(stretch.conditions.temperature_f for stretch in scene.today())
        return self.wants_fire(scene, coldest_f=coldest, for_water=fire.water_to_heat(scene) is not None)

    def needs_no_firewood(self, scene: Scene) -> bool:
        """A party that stops twice in one night, as for a short halt, makes one bundle do."""
        embers = self.lit_at is not None and scene.hour < self.lit_at + HOURS_OF_FIRE
        return embers or fire.fuel_is_free(self.settings, scene)


def hours_in_camp(scene: Scene) -> frozenset[int]:
    return camp_hours(here.daily_march(scene) if (here := scene.find(Located)) else range(0))


def is_sheltered_by_the_way(scene: Scene) -> bool:
    """The route has the party in a town, or aboard something that shelters it."""
    return (here := scene.find(Located)) is not None and here.is_sheltered()


def is_at_an_inn(scene: Scene) -> bool:
    """Without a route, only the terrain tells of a town. A route may cross farmland, so there it takes meals too."""
    conditions = scene.conditions
    return conditions.terrain == "settled" and (conditions.food_at_hand or scene.find(Located) is None)


def is_under_a_roof(scene: Scene) -> bool:
    return is_sheltered_by_the_way(scene) or is_at_an_inn(scene)
