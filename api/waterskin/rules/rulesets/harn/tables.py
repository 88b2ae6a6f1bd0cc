"""The figures of J. Patrick McDonald's "Survival". Those that it lacks are options, in `options.py`."""

from typing import Any, Literal, NamedTuple

from waterskin.rules.model.conditions import Activity

Weather = Literal["freezing", "cold", "temperate", "hot", "very-hot"]
Privation = Literal["starvation", "dehydration"]
Burn = Literal["frost", "sunburn"]
Shock = Literal["hypothermia", "sunstroke"]
Treatable = Literal[Privation, Burn, Shock, "complication"]
Grade = Literal["minor", "serious", "grievous"]
Result = Literal["CF", "MF", "MS", "CS"]
Outcome = Literal["H2", "H3", "H4", "H5", "H6", "EE", "Inf", "BL", "MI", "none"]
Location = Literal[
    "skull", "eye", "face", "neck", "shoulder", "upper_arm", "elbow", "forearm", "hand",
    "thorax", "abdomen", "hip", "groin", "thigh", "knee", "calf", "foot",
]  # fmt: skip
LimbPart = Literal["upper_arm", "elbow", "forearm", "hand", "thigh", "knee", "calf", "foot"]

BURNS: tuple[Burn, ...] = ("frost", "sunburn")
GRADES: tuple[Grade, ...] = ("minor", "serious", "grievous")
RESULTS: dict[Result, str] = {
    "CF": "critical failure",
    "MF": "marginal failure",
    "MS": "marginal success",
    "CS": "critical success",
}


class Ration(NamedTuple):
    calories: int
    pints: int


FULL_RATION = Ration(3600, 4)
FULL_RATE = 6
RATE_STEP = Ration(900, 1)
FOR_WEATHER: dict[Weather, Ration] = {
    "freezing": Ration(1800, 2),
    "cold": Ration(900, 0),
    "temperate": Ration(0, 0),
    "hot": Ration(-900, 2),
    "very-hot": Ration(-900, 4),
}
FOR_ACTIVITY: dict[Activity, Ration] = {
    "rest": Ration(-900, -1),
    "normal": Ration(0, 0),
    "hard": Ration(900, 1),
    "extreme": Ration(1800, 2),
}
DAILY_INJURY: dict[Privation, dict[Result, int]] = {
    "starvation": {"CS": 0, "MS": 1, "MF": 2, "CF": 3},
    "dehydration": {"CS": 0, "MS": 1, "MF": 2, "CF": 2},
}
POINTS_TO_A_KILL_DIE: dict[Privation, int] = {"starvation": 10, "dehydration": 5}
STARVED_PAST = 50  # from here on each point is a kill die

PENALISED = {
    "physical_penalty": ("STR", "END", "DEX", "AGL", "COM", "SPD"),
    "hunger_penalty": ("WIL", "MOR"),
    "thirst_penalty": ("WIL", "MOR", "INT"),
}
FATIGUE_FACTOR: dict[Weather, float] = {"hot": 1.5, "very-hot": 2}
SUNSTROKE_DICE = 3
COMPLEXIONS = {"albino": 0, "fair": 8, "average": 10, "dark": 13}


class Part(NamedTuple):
    sixths_of_body_heat: int
    number: int  # 2 for a pair


BODY: dict[Location, Part] = {
    "skull": Part(6, 1),
    "eye": Part(6, 2),
    "face": Part(6, 1),
    "neck": Part(6, 1),
    "shoulder": Part(6, 2),
    "upper_arm": Part(4, 2),
    "elbow": Part(3, 2),
    "forearm": Part(2, 2),
    "hand": Part(0, 2),
    "thorax": Part(6, 1),
    "abdomen": Part(6, 1),
    "hip": Part(6, 2),
    "groin": Part(6, 1),
    "thigh": Part(4, 2),
    "knee": Part(3, 2),
    "calf": Part(2, 2),
    "foot": Part(0, 2),
}
LIMBS: tuple[tuple[LimbPart, ...], ...] = (("upper_arm", "elbow", "forearm", "hand"), ("thigh", "knee", "calf", "foot"))
LEGS = LIMBS[1]
CHILLED_BY_SNOW: tuple[Location, ...] = ("thorax", "abdomen")
MOST_AT_A_LOCATION = 30
POINTS_TO_A_GRADE = 10
POINTS_TO_AN_INDEX = 10
MINUTES_A_POINT_UNCONSCIOUS = 8


class Row(NamedTuple):
    """A row of the treatment table: the treatment, its bonus, and the outcome with none and of each result."""

    treatment: str
    bonus: int
    NT: Outcome
    CF: Outcome
    MF: Outcome
    MS: Outcome
    CS: Outcome

    def outcome(self, result: Result) -> Outcome:
        return {"CF": self.CF, "MF": self.MF, "MS": self.MS, "CS": self.CS}[result]


# For each injury, its rows from the mildest.
TREATMENTS: dict[Treatable, tuple[Row, ...]] = {
    "starvation": (
        Row("food", 60, "none", "H2", "H3", "H4", "EE"),
        Row("food", 50, "none", "Inf", "H3", "H4", "H5"),
        Row("food", 30, "none", "Inf", "H3", "H4", "H5"),
    ),
    "dehydration": (
        Row("water", 70, "none", "H3", "H4", "H5", "EE"),
        Row("water", 60, "none", "BL", "H3", "H4", "H5"),
        Row("water", 50, "none", "BL", "H3", "H4", "H5"),
    ),
    "sunburn": (
        Row("compress", 40, "H5", "H4", "H5", "H6", "EE"),
        Row("compress", 30, "H4", "H3", "H4", "H5", "H6"),
        Row("compress", 20, "H3", "H2", "H3", "H4", "H5"),
    ),
    "sunstroke": (Row("cooling", 50, "H4", "H3", "H4", "H5", "EE"),),
    "hypothermia": (Row("warming", 50, "H4", "H3", "H4", "H5", "EE"),),
    "frost": (
        Row("warming", 70, "H5", "H4", "H5", "EE", "EE"),
        Row("warming", 45, "H4", "MI", "H4", "H5", "EE"),
        Row("amputation", 20, "none", "none", "none", "none", "none"),
    ),
    # The extract lacks the complications table, so this row is ours. It follows those for shock.
    "complication": (Row("nursing", 50, "H4", "H3", "H4", "H5", "EE"),),
}
OUTCOMES: dict[str, str] = {
    "H2": "H2, very slow",
    "H3": "H3, slow",
    "H4": "H4, fair",
    "H5": "H5, quick",
    "H6": "H6, very quick",
    "EE": "EE, heals without rolls",
    "Inf": "Infection",
    "BL": "Blood loss",
    "MI": "Lasting impairment",
    "none": "Not healing",
}
HEALING_RATES: dict[Outcome, int] = {"H2": 2, "H3": 3, "H4": 4, "H5": 5, "H6": 6}


def grade(injury: str, points: int) -> Grade:
    """Minor to 10 points, serious to 20, then grievous. Dehydration gets there in half the points."""
    size = POINTS_TO_A_KILL_DIE["dehydration"] if injury == "dehydration" else POINTS_TO_A_GRADE
    return "minor" if points <= size else "serious" if points <= 2 * size else "grievous"


def row(injury: Treatable, points: int) -> Row:
    rows = TREATMENTS[injury]
    return rows[min(GRADES.index(grade(injury, points)), len(rows) - 1)]


PUBLISHED: dict[str, Any] = {
    "full_ration": FULL_RATION._asdict(),
    "rate_step": RATE_STEP._asdict(),
    "weather": {
        name: extra._asdict() | {"fatigue_factor": FATIGUE_FACTOR.get(name, 1)} for name, extra in FOR_WEATHER.items()
    },
    "activity": {name: extra._asdict() for name, extra in FOR_ACTIVITY.items()},
    "daily_injury": DAILY_INJURY,
    "points_to_a_kill_die": POINTS_TO_A_KILL_DIE,
    "penalised": PENALISED,
    "complexions": COMPLEXIONS,
    "locations": {name: part._asdict() for name, part in BODY.items()},
    "treatment": [
        {"injury": injury, "grade": name if len(rows) > 1 else None, **each._asdict()}
        for injury, rows in TREATMENTS.items()
        for name, each in zip(GRADES, rows, strict=False)
    ],
}
