"""The figures of the two System Reference Documents."""

from typing import Literal, NamedTuple

from waterskin.rules.model.conditions import Terrain
from waterskin.rules.model.travel import LandName, Pace

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

# Pounds of food a day, and as many gallons of water.
DAILY_NEED: dict[Size, float] = {"tiny": 0.25, "small": 1, "medium": 1, "large": 4, "huge": 16, "gargantuan": 64}
# Pounds that can be carried for each point of Strength.
CARRIED_LB: dict[Size, float] = {"tiny": 7.5, "small": 15, "medium": 15, "large": 30, "huge": 60, "gargantuan": 120}
DEADLY_LEVEL = 6
HOURS_OF_TRAVEL = 8
MARCH_DC = 10  # plus the hours past those
GOODBERRIES = 10
CREATED_FOOD_LB = 45
CREATED_WATER_GALLONS = 30
GALLONS_A_SLOT_LEVEL = 10
FORAGE_DC: dict[Terrain, int] = {"lush": 10, "ordinary": 15, "settled": 15, "sparse": 20, "barren": 20}
EXTREME_COLD_F = 0
COLD_DC = 10
EXTREME_HEAT_F = 100
FIRST_HEAT_DC = 5

# 2014
DAYS_OF_GRACE = 3  # plus the Constitution modifier
HALF_WATER_DC = 15
CAMEL_2014 = {"str": 16, "con": 14, "wis": 8}
LEVELS_2014 = {
    1: "disadvantage on ability checks",
    2: "half speed",
    3: "disadvantage on attacks and saves",
    4: "half maximum hit points",
    5: "speed 0",
}

# 2024
SCANT_FOOD_DC = 10
STARVING_FROM_DAY = 5
D20_PER_LEVEL = -2
SPEED_FT_PER_LEVEL = -5


class Creature(NamedTuple):
    str: int
    con: int
    wis: int
    size: Size
    speed: int


# A commoner, a riding horse and a mastiff stand for their kinds. The ox is ours.
ORDINARY = {
    "person": Creature(10, 10, 10, "medium", 30),
    "mule": Creature(14, 13, 10, "medium", 40),
    "horse": Creature(16, 12, 11, "large", 60),
    "pony": Creature(15, 13, 11, "medium", 40),
    "camel": Creature(15, 17, 11, "large", 50),
    "ox": Creature(18, 14, 10, "large", 30),
    "dog": Creature(13, 12, 12, "medium", 40),
    "cat": Creature(3, 10, 12, "tiny", 40),
}


class TravelTerrain(NamedTuple):
    top_pace: Pace
    forage_dc: int
    navigation_dc: int | None


TRAVEL_TERRAIN: dict[LandName, TravelTerrain] = {
    "plains": TravelTerrain("fast", 15, 5),
    "water": TravelTerrain("fast", 15, 10),  # The vessel sets the pace.
    "coast": TravelTerrain("normal", 10, 5),
    "town": TravelTerrain("normal", 20, None),  # The SRD has DC 15, but a wrong street doesn't cost a day's march.
    "hills": TravelTerrain("normal", 15, 10),
    "forest": TravelTerrain("normal", 10, 15),
    "jungle": TravelTerrain("normal", 10, 15),
    "desert": TravelTerrain("normal", 20, 10),
    "tundra": TravelTerrain("normal", 20, 10),  # A fast pace takes skis or the like.
    "underground": TravelTerrain("normal", 20, 10),
    "swamp": TravelTerrain("slow", 10, 15),
    "mountains": TravelTerrain("slow", 20, 15),
}
TOP_PACE_ON_A_ROAD: dict[Pace, Pace] = {"slow": "normal", "normal": "fast", "fast": "fast"}
