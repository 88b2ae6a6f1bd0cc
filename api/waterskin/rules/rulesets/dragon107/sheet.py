"""What these rules need to know of a member, and what they keep."""

from math import lcm
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, field

from waterskin.rules.amounts import divide_up
from waterskin.rules.input.fields import SCORE, Input, aliases, ours
from waterskin.rules.input.form import Form
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.dragon107.tables import CREATURES, DAYS_THIRST_LINGERS, FED_DAYS_FOR_A_FREE_DAY, Insanity
from waterskin.rules.seam.ruleset import Options, RationPounds

MOST_CON = 30
# One phase of progress. Every phase length that a Constitution can give divides it, so hours add up exactly.
PHASE = 24 * lcm(*range(1, MOST_CON + 4))
LAST_PHASE = 3

Constitution = Annotated[int, Meta(ge=1, le=MOST_CON), SCORE]
Score = Annotated[int, Meta(ge=1, le=25), SCORE]
PhaseNumber = Annotated[int, Meta(ge=0, le=LAST_PHASE)]
Count = Annotated[int, Meta(ge=0)]
ColdBelow = Annotated[float, ours("It is cold below this many °F: the article misprints it as 0.", ge=0, le=100)]
if TYPE_CHECKING:
    CreatureName = str
else:
    CreatureName = Annotated[Literal[tuple(CREATURES)], aliases({"halfling": "hobbit"})]


class Dragon107Stats(Input, kw_only=True):
    """An AD&D character or creature."""

    con: Annotated[Constitution | None, Meta(description="Constitution. Animals and hill giants have their own.")] = (
        None
    )
    str: Annotated[Score, Meta(description="Strength.")] = 10
    dex: Annotated[Score, Meta(description="Dexterity.")] = 10
    wis: Annotated[Score, Meta(description="Wisdom.")] = 10
    exceptional: Annotated[int, Meta(ge=1, le=100, description="Percentile Strength; 100 is 18/00.")] | None = None
    max_hp: Annotated[int, Meta(ge=1, le=100_000, description="Hit points when healthy.")] | None = None
    creature: CreatureName = "human"

    example = {"con": 12, "str": 14, "dex": 11, "max_hp": 18}
    schema_rules = {
        "allOf": [
            {
                "anyOf": [
                    {"required": ["con"], "properties": {"con": {"type": "integer"}}},
                    {
                        "required": ["creature"],
                        "properties": {"creature": {"enum": [name for name, row in CREATURES.items() if row.con]}},
                    },
                ]
            },
            {
                "anyOf": [
                    {"properties": {"exceptional": {"type": "null"}}},
                    {"required": ["str"], "properties": {"str": {"const": 18}}},
                ]
            },
        ]
    }
    form = Form(
        labels={
            "con": "Constitution",
            "str": "Strength",
            "dex": "Dexterity",
            "wis": "Wisdom",
            "exceptional": "Exceptional Strength",
            "max_hp": "Hit points",
        },
        notes={"con": "Animals and hill giants have their own.", "max_hp": "When healthy."},
        rare=("exceptional",),
    )

    def __post_init__(self) -> None:
        if not self.constitution:
            raise ValueError(f"`con` is required when `creature` is {self.creature}")
        if self.exceptional is not None and self.str != 18:
            raise ValueError("`exceptional` goes only with a `str` of 18")

    @property
    def constitution(self) -> int:
        return self.con or CREATURES[self.creature].con or 0


class Dragon107Options(Options, kw_only=True):
    """Options of the `dragon107` ruleset."""

    cold_below_f: ColdBelow = 32
    ration_lb: RationPounds = 2
    rations_per_cubic_foot: Annotated[float, ours("Rations in a cubic foot of conjured food.", ge=0, le=100)] = 3

    form = Form(labels={"ration_lb": "Plain food in a ration, lb", "cold_below_f": "Cold below, °F"})


class Dragon107Status(Input, kw_only=True):
    """How far hunger and thirst have gone."""

    hunger_phase: Annotated[PhaseNumber, Meta(description="The row of the starvation table that applies.")] = 0
    thirst_phase: Annotated[PhaseNumber, Meta(description="The row of the thirst table that applies.")] = 0
    hallucinating: bool = False
    insanity: Insanity | None = None


class Track(Struct, gc=False):
    """Progress through the three phases. Past the third is death."""

    progress: Count = 0
    added_today: Count = 0
    # Progress rounded up, but for the moment after a game master sets a phase, when progress stands at its very start.
    phase: PhaseNumber = 0

    def move(self, change: int) -> None:
        self.progress = max(self.progress + change, 0)
        self.phase = min(divide_up(self.progress, PHASE), LAST_PHASE)

    def worsen(self, change: int) -> None:
        self.added_today += change
        self.move(change)

    def take_back_today(self) -> None:
        """Takes back today's progress, since a meal late in the day counts for the whole of it."""
        if self.added_today:
            self.move(-self.added_today)
            self.added_today = 0

    def start_phase(self, phase: int) -> None:
        self.progress, self.added_today, self.phase = max(phase - 1, 0) * PHASE, 0, phase

    def hours_to_worse(self, step: int) -> int:
        return (self.phase * PHASE - self.progress) // step + 1

    def hours_to_better(self, step: int) -> int:
        return 1 if self.added_today else max(divide_up(self.progress - (self.phase - 1) * PHASE, step), 1)


class Body(Struct, gc=False):
    hunger: Track = field(default_factory=Track)
    fed_days: Count = FED_DAYS_FOR_A_FREE_DAY  # in a row
    free_hours: Count = 24
    starvation_ration_days: Count = 0

    thirst: Track = field(default_factory=Track)
    lingering_hours: Annotated[int, Meta(ge=0, le=24 * DAYS_THIRST_LINGERS)] = 0
    free_dry_hours_used: Count = 0
    drank_foul: bool = False  # salt water or spirits, in this bout
    insanity_checks: Count = 0  # in this bout
    hours_to_check: Count = 0  # 0 outside phase 3
    hallucinating: bool = False
    insanity: Insanity | None = None

    @property
    def thirst_phase(self) -> int:
        return self.thirst.phase or int(self.lingering_hours > 0)


Traveller = Member[Dragon107Stats, Body]
