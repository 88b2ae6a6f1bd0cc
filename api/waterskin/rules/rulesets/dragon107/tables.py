"""The figures of "When the rations run out", and the ability tables that it leans on."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

EXTREME_HEAT_ABOVE_F = 100
EXTREME_COLD_BELOW_F = 0
DRY_BELOW_HUMIDITY = 25

FOOD_DAYS = {"resting": 8, "hard_exertion": -8, "extreme_heat": -3, "cold": -4, "extreme_cold": -6}
WATER_DAYS = {"extreme_heat": -2, "hard_exertion": -1, "dry": -1}
LEAST_FOOD_DAYS = 6
LEAST_WATER_DAYS = 1

FED_DAYS_FOR_A_FREE_DAY = 14
MOST_DAYS_ON_STARVATION_RATIONS = 60
FED_DAYS_TO_USE_THEM_AGAIN = 21
DAYS_THIRST_LINGERS = 10

HALLUCINATION_PERCENT = 80
INSANITY_PERCENT_A_CHECK = 5
Insanity = Literal["hallucinatory", "hebephrenia", "catatonia"]
INSANITY_BY_D10: tuple[Insanity, ...] = ("hallucinatory",) * 5 + ("hebephrenia",) * 3 + ("catatonia",) * 2
RESIST_PENALTY_IN_PHASE_3 = 5
RESIST_PENALTY_AFTER_FOUL_DRINK = 3

LOWEST_ABLE_SCORE = 3
FEEBLE_HIT_AND_DAMAGE = (-4, -3)
USUAL_MOVE_INCHES = 12
FEEBLE_MOVE_INCHES = 1
FEEBLE_LOAD_LB = 15


class Phase(Struct, frozen=True):
    """A row of an effects table. The article's "AC -1" is a penalty, so it is +1 here."""

    str: int
    dex: int
    to_hit: int
    ac_penalty: int
    spell_failure: int
    hp_factor: float
    move_factor: float


HEALTHY = Phase(0, 0, 0, 0, 0, 1, 1)
HUNGER = (
    HEALTHY,
    Phase(-2, 0, -1, 0, 0, 0.75, 1),
    Phase(-3, -1, -2, 1, 10, 0.5, 0.75),
    Phase(-4, -2, -3, 2, 20, 0.25, 0.5),
)
THIRST = (
    HEALTHY,
    Phase(0, -1, 0, 1, 10, 0.75, 1),
    Phase(3, -3, 1, 3, 30, 0.5, 1),
    Phase(1, -5, 0, 5, 50, 0.25, 1),
)


class Creature(Struct, frozen=True):
    food: Fraction
    water: Fraction
    con: int | None = None  # None: as rolled
    free_dry_days: int = 0


_HUMAN = Creature(Fraction(1), Fraction(1))
_SMALL = Creature(Fraction(1, 2), Fraction(1, 2))
_REPTILE = Creature(Fraction(1, 20), Fraction(0), 18)
_BIRD = Creature(Fraction(1, 3), Fraction(1, 3), 8)
CREATURES = {
    "human": _HUMAN,
    "elf": _HUMAN,
    "half-elf": _HUMAN,
    "half-orc": _HUMAN,
    "dwarf": _HUMAN,
    "hobbit": _SMALL,
    "gnome": _SMALL,
    "hill-giant": Creature(Fraction(3), Fraction(3), 15),
    "dog": Creature(Fraction(1, 3), Fraction(1, 3), 5),
    "horse": Creature(Fraction(3), Fraction(2), 8),
    "camel": Creature(Fraction(3), Fraction(2), 8, free_dry_days=14),
    "snake": _REPTILE,
    "lizard": _REPTILE,
    "eagle": _BIRD,
    "falcon": _BIRD,
    "giant-eagle": Creature(Fraction(7), Fraction(4), 12),
}

# The ladder that Strength moves along, from 3 upwards: (to hit, damage).
STRENGTH = {
    "3": (-3, -1),
    **dict.fromkeys(("4", "5"), (-2, -1)),
    **dict.fromkeys(("6", "7"), (-1, 0)),
    **dict.fromkeys(map(str, range(8, 16)), (0, 0)),
    "16": (0, 1),
    "17": (1, 1),
    "18": (1, 2),
    "18/01-50": (1, 3),
    "18/51-75": (2, 3),
    "18/76-90": (2, 4),
    "18/91-99": (2, 5),
    "18/00": (3, 6),
    "19": (3, 7),
    "20": (3, 8),
    "21": (4, 9),
    "22": (4, 10),
    "23": (5, 11),
    "24": (6, 12),
    "25": (7, 14),
}
EXCEPTIONAL_ROWS_FROM = (1, 51, 76, 91, 100)

# By score, from 3 upwards: (reaction and missile, added to armour class).
DEXTERITY = {
    3: (-3, 4),
    4: (-2, 3),
    5: (-1, 2),
    6: (0, 1),
    **dict.fromkeys(range(7, 15), (0, 0)),
    15: (0, -1),
    16: (1, -2),
    17: (2, -3),
    **dict.fromkeys(range(18, 21), (3, -4)),
    **dict.fromkeys(range(21, 24), (4, -5)),
    **dict.fromkeys(range(24, 26), (5, -6)),
}

PUBLISHED = {
    "food_days_modifiers": FOOD_DAYS,
    "water_days_modifiers": WATER_DAYS,
    "hunger_phases": HUNGER,
    "thirst_phases": THIRST,
    "insanity_by_d10": INSANITY_BY_D10,
    "creatures": {
        name: {"food": float(row.food), "water": float(row.water), "con": row.con, "free_dry_days": row.free_dry_days}
        for name, row in CREATURES.items()
    },
    "strength": [{"score": score, "to_hit": hit, "damage": damage} for score, (hit, damage) in STRENGTH.items()],
    "dexterity": [{"score": score, "reaction": reaction, "ac": ac} for score, (reaction, ac) in DEXTERITY.items()],
}
