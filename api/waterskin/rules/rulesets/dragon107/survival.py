"""How long a Constitution lasts without food or water."""

from functools import lru_cache

from msgspec import Struct

from waterskin.rules.amounts import divide_nearest
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.rulesets.dragon107 import tables
from waterskin.rules.rulesets.dragon107.sheet import PHASE


class Endurance(Struct, frozen=True):
    food_days: int
    food_phase_days: int
    water_days: int
    hunger_step: int  # the progress of one hour
    thirst_step: int


def extreme_heat(conditions: Conditions) -> bool:
    return conditions.temperature_f > tables.EXTREME_HEAT_ABOVE_F


@lru_cache(maxsize=1024)
def endurance(con: int, conditions: Conditions, cold_below_f: float) -> Endurance:
    applies = {
        "resting": conditions.activity == "rest",
        "hard_exertion": conditions.activity in ("hard", "extreme"),
        "extreme_heat": extreme_heat(conditions),
        "cold": tables.EXTREME_COLD_BELOW_F <= conditions.temperature_f < cold_below_f,
        "extreme_cold": conditions.temperature_f < tables.EXTREME_COLD_BELOW_F,
        "dry": conditions.humidity < tables.DRY_BELOW_HUMIDITY,
    }
    food_days = 3 * con + sum(days for name, days in tables.FOOD_DAYS.items() if applies[name])
    food_days = max(food_days, tables.LEAST_FOOD_DAYS)
    water_days = divide_nearest(con, 2) + sum(days for name, days in tables.WATER_DAYS.items() if applies[name])
    water_days = max(water_days, tables.LEAST_WATER_DAYS)
    # Hunger's phases are rounded to whole days; thirst's are not.
    food_phase_days = divide_nearest(food_days, 3)
    return Endurance(food_days, food_phase_days, water_days, PHASE // (24 * food_phase_days), PHASE // (8 * water_days))
