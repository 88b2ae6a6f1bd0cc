"""What these rules need to know of a member, and what they show."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import SCORE, Input, aliases, named, ours
from waterskin.rules.input.form import Form
from waterskin.rules.input.protection import against_cold, against_heat
from waterskin.rules.model.conditions import FREEZING_F, STRONG_SUN_F
from waterskin.rules.rulesets.harn import tables
from waterskin.rules.rulesets.harn.options import ComplicationName

# Counting stops at these, far past what anybody survives.
MOST_POINTS = 500
MOST_COMPLICATIONS = 200
MOST_TAN = 100
MOST_POUNDS = 100_000
ORDINARY_CLOTHES = 6

Endurance = Annotated[int, Meta(ge=1, le=100, description="Endurance."), SCORE]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Fat = Annotated[int, Meta(ge=0, le=100)]
Steps = Annotated[int, Meta(ge=0, le=tables.FULL_RATE)]
Minutes = Annotated[int, Meta(ge=0, le=100_000)]
Complexion = Annotated[
    int,
    Meta(ge=0, le=100, description="A number, or its word: albino 0, fair 8, average 10, dark 13."),
    named(tables.COMPLEXIONS),
]
Place = Annotated[tables.Location, aliases({"feet": "foot", "chest": "thorax"})]
LimbPart = Annotated[tables.LimbPart, aliases({"feet": "foot"})]
Places = Annotated[list[Place], Meta(max_length=len(tables.BODY))]
PointsByPlace = dict[Place, Annotated[int, Meta(ge=0, le=tables.MOST_AT_A_LOCATION)]]
_FOLLOWS = Meta(description="Follows from the rest, so setting it does nothing.")
_Layers = Annotated[int, Meta(ge=0, le=100)]
Protection = Annotated[
    _Layers | dict[Place, _Layers],
    ours(f"Against frost: one number, or one by location. Ordinary clothes, and any left out, are {ORDINARY_CLOTHES}."),
]


class HarnStats(Input, kw_only=True):
    """A HârnMaster character."""

    end: Endurance
    weight_lb: Annotated[float, Meta(ge=0.1, le=MOST_POUNDS, description="When healthy, fat included.")] | None = None
    obesity: Annotated[Fat, Meta(description="Points of fat, each 1% of the weight.")] = 0
    complexion: Complexion = tables.COMPLEXIONS["average"]
    frost_protection: Annotated[Protection, against_cold(FREEZING_F)] = ORDINARY_CLOTHES
    uncovered: Annotated[
        Places, Meta(description="The locations that are open to the sun."), against_heat(STRONG_SUN_F)
    ] = []

    example = {"end": 12, "weight_lb": 160, "uncovered": ["face", "hand"]}
    form = Form(
        labels={"end": "Endurance", "weight_lb": "Weight, lb"},
        rare=("obesity", "complexion", "frost_protection", "uncovered"),
    )


class HarnComplication(Input, kw_only=True):
    """An injury of its own, brought on by a critical failure."""

    name: ComplicationName
    points: Annotated[int, Meta(ge=1, le=tables.MOST_AT_A_LOCATION)] = 1


class HarnStatus(Input, kw_only=True):
    """A character's injuries."""

    starvation: Annotated[Points, Meta(description="Injury points.")] = 0
    dehydration: Annotated[Points, Meta(description="Injury points.")] = 0
    hunger_steps: Annotated[Steps, Meta(description="How far the starvation rate is below 6.")] = 0
    thirst_steps: Annotated[Steps, Meta(description="How far the dehydration rate, without snow, is below 6.")] = 0
    frost: Annotated[PointsByPlace, Meta(description="Injury points by location; for a pair, on each.")] = {}
    sunburn: Annotated[PointsByPlace, Meta(description="Injury points by location; for a pair, on each.")] = {}
    complications: Annotated[list[HarnComplication], Meta(max_length=MOST_COMPLICATIONS)] = []
    shock: Annotated[bool, Meta(description="In shock from frost: the treatment table's hypothermia.")] = False
    sunstroke: bool = False
    unconscious_minutes: Annotated[Minutes, Meta(description="Until the member wakes.")] = 0
    impaired: Annotated[Places, Meta(description="Locations with a minor lasting impairment.")] = []
    amputated: Annotated[list[LimbPart], Meta(max_length=len(tables.BODY))] = []
    tan: Annotated[int, Meta(ge=0, le=MOST_TAN, description="Added to the complexion.")] = 0
    fat_lost: Annotated[Fat, Meta(description="Points of `obesity` used up.")] = 0
    weight_loss_percent: Annotated[int, Meta(ge=0, le=100), _FOLLOWS] = 0
    weight_lb: Annotated[Annotated[float, Meta(ge=0, le=MOST_POUNDS)] | None, _FOLLOWS] = None

    form = Form(
        labels={"unconscious_minutes": "Minutes unconscious"},
        rare=("frost", "sunburn", "complications", "impaired", "amputated", "tan", "fat_lost"),
        hidden=("weight_loss_percent", "weight_lb"),
    )


class HarnHealing(Struct):
    """How one injury is mending."""

    injury: str
    location: tables.Location | None
    treated: bool
    rate: Annotated[
        str, Meta(description="`H2` to `H6` (rolls against that times Endurance), `EE` (no rolls) or `none`.")
    ]
    next_hour: Annotated[int | None, Meta(description="Of its next healing roll, unless that is the daily roll.")]
    outlook: Annotated[str, Meta(description="The rate as a sentence for the table.")]

    form = Form(words=tables.OUTCOMES, hidden=("next_hour",))


class HarnUntreated(Struct):
    """An injury that `treat` can be tried on."""

    injury: tables.Treatable
    location: tables.Location | None


class HarnEffects(Struct):
    """The penalties to a character's rolls.

    A member's `severity` is `mild` with a minor injury, hunger or thirst. It is `serious` with a serious injury, shock
    or sunstroke, and `critical` with a grievous injury or when unconscious.
    """

    physical_penalty: Annotated[int, Meta(description="All injury points.")]
    hunger_penalty: int
    thirst_penalty: int
    applies_to: Annotated[dict[str, tuple[str, ...]], Meta(description="The attributes that each penalty touches.")]
    fatigue_factor: Annotated[float, Meta(description="What the weather multiplies fatigue by.")]
    frost_index: int
    body_heat: int
    healing: list[HarnHealing]
    to_treat: list[HarnUntreated]

    form = Form(
        penalties={"fatigue_factor": "Fatigue at {%}", "frost_index": "Frost index {}"},
        usual={"fatigue_factor": 1},
        hidden=("to_treat",),
    )
