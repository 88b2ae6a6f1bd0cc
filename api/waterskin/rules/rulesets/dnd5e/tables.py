"""The figures of the two System Reference Documents."""

from typing import Literal

from waterskin.rules.model.conditions import Terrain

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

# Pounds of food a day, and as many gallons of water.
DAILY_NEED: dict[Size, float] = {"tiny": 0.25, "small": 1, "medium": 1, "large": 4, "huge": 16, "gargantuan": 64}
DEADLY_LEVEL = 6
HOURS_OF_TRAVEL = 8
MARCH_DC = 10  # plus the hours past those
GOODBERRIES = 10
CREATED_FOOD_LB = 45
CREATED_WATER_GALLONS = 30
GALLONS_A_SLOT_LEVEL = 10
FORAGE_DC: dict[Terrain, int] = {"lush": 10, "ordinary": 15, "settled": 15, "sparse": 20, "barren": 20}

# 2014
DAYS_OF_GRACE = 3  # plus the Constitution modifier
HALF_WATER_DC = 15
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
EXTREME_COLD_F = 0
COLD_DC = 10
EXTREME_HEAT_F = 100
FIRST_HEAT_DC = 5
