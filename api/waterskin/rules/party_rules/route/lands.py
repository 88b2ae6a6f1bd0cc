"""The kinds of land. Every number here is ours; a ruleset or a leg may give its own."""

from typing import Any

from waterskin.rules.model.conditions import Wind
from waterskin.rules.model.travel import Ground, LandName, Pace

MILES_PER_DAY = 24
HOURS_IN_A_MARCH = 8
# A party that sets out late marches no later than dusk, unless these hours more would see it arrive.
DAWN, DUSK, HOURS_PAST_DUSK = 6, 20, 2
HEX_MILES = 6
PACES: dict[Pace, float] = {"slow": 0.75, "normal": 1, "fast": 1.25}
SPEED_UNDER_SAIL: dict[Wind, float] = {"calm": 0.5, "breeze": 1, "windy": 1, "gale": 0.5, "storm": 0}
# What a blizzard, a sandstorm or a storm wind does to a march, and adds to the DC for finding the way.
SPEED_IN_A_STORM, DC_IN_A_STORM = 0.5, 5

GROUND: dict[LandName, Ground] = {
    "plains": Ground(1, "ordinary", 5),
    "water": Ground(1, "ordinary", 10),
    "coast": Ground(1, "lush", 5),
    "town": Ground(1, "settled", None),
    "hills": Ground(0.75, "ordinary", 10),
    "forest": Ground(0.75, "lush", 15),
    "desert": Ground(0.75, "barren", 10),
    "tundra": Ground(0.75, "barren", 10),
    "underground": Ground(0.75, "barren", 10),
    "jungle": Ground(0.5, "lush", 15),
    "swamp": Ground(0.5, "lush", 15),
    "mountains": Ground(0.5, "sparse", 15),
}
# What a land gives besides its terrain.
CONDITIONS: dict[LandName, dict[str, Any]] = {
    "town": {"food_at_hand": True, "water_at_hand": True, "exposed": False},
    "underground": {"sun": "none", "wind": "calm", "rain_in": 0, "snow": False},
}

# Supply dice are checked at least this often, and the going is difficult above this heat.
DAYS_BETWEEN_CHECKS = 30
DIFFICULT_ABOVE_F = 100
