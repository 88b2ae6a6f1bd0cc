"""The going on a leg: what its land is like, and what the weather does to those who cross it."""

from waterskin.rules.model.conditions import Wind
from waterskin.rules.model.layers import Layer
from waterskin.rules.model.travel import Ground
from waterskin.rules.model.vehicles import DOG_SLED, Vehicle
from waterskin.rules.party_rules.legs import Leg
from waterskin.rules.party_rules.route.lands import CONDITIONS, GROUND, SPEED_IN_A_STORM, SPEED_UNDER_SAIL
from waterskin.rules.seam.party_rule_protocols import Skies
from waterskin.rules.seam.ruleset_protocols import TravelFigures
from waterskin.rules.seam.scene import Scene

_FAIR_WIND: Wind = "breeze"
# Foul water isn't at hand as clean water is: nobody drinks it by choice, and it fills no container.
FOUL_WATER = Layer("leg", {"water_at_hand": False})


def ground_of(leg: Leg, scene: Scene) -> Ground:
    usual = GROUND[leg.land]
    return scene.rules.ground(leg.land, usual, road=leg.road) if isinstance(scene.rules, TravelFigures) else usual


def layers_of(leg: Leg, scene: Scene, vehicle: Vehicle | None = None) -> list[Layer]:
    land = {"terrain": ground_of(leg, scene).terrain, **CONDITIONS.get(leg.land, {})}
    own = leg.conditions.given()
    if is_sheltered(leg, vehicle):
        is_ship = leg.land == "water" or (vehicle is not None and vehicle.goes_on != "land")
        own = {"exposed": False} | ({"terrain": "barren"} if is_ship else {}) | own
    return [Layer("land", land), Layer("leg", own | FOUL_WATER.conditions if leg.is_foul else own)]


def is_sheltered(leg: Leg, vehicle: Vehicle | None) -> bool:
    """Whether the party is aboard something that shelters it. At sea it is, though no ship is named."""
    return vehicle.sheltered if vehicle else leg.is_at_sea


def is_clear_of_the_land(leg: Leg, vehicle: Vehicle) -> bool:
    """Whether the land does nothing to slow a vehicle."""
    return vehicle.goes_on != "land" or (vehicle is DOG_SLED and leg.land == "tundra")


def speed_of(leg: Leg, scene: Scene, vehicle: Vehicle | None = None) -> float:
    if leg.speed is not None:
        return leg.speed
    return 1 if leg.road or (vehicle and is_clear_of_the_land(leg, vehicle)) else ground_of(leg, scene).speed


def is_stormy(leg: Leg, scene: Scene) -> bool:
    """A blizzard, a sandstorm or a storm wind slows the party and hides its way."""
    if scene.conditions.wind == "storm":
        return leg.land != "underground" or leg.conditions.wind == "storm"
    return (skies := scene.find(Skies)) is not None and skies.is_blinding() and leg.land != "underground"


def speed_in_the_weather(leg: Leg, scene: Scene, vehicle: Vehicle | None) -> float:
    if vehicle and vehicle.sails:
        return SPEED_UNDER_SAIL[wind_in_the_sails(leg, scene)]
    return SPEED_IN_A_STORM if is_stormy(leg, scene) else 1


def wind_in_the_sails(leg: Leg, scene: Scene) -> Wind:
    """The day's wind holds by night too, or the calm of most nights would halve every voyage."""
    if skies := scene.find(Skies):
        beneath = {"wind": skies.wind_by_day()}
    else:
        beneath = {} if scene.has_lasting_wind() else {"wind": _FAIR_WIND}
    return scene.conditions_under([Layer("weather", beneath), *layers_of(leg, scene)]).wind
