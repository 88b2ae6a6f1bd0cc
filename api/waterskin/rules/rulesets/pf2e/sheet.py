"""What these rules need to know of a member, and what they keep and show."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input, ours
from waterskin.rules.input.form import Form
from waterskin.rules.input.protection import against_cold, against_heat
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.short_days import Remainder, ShortDayOptions, ShortDays
from waterskin.rules.seam.ruleset import RationPounds
from waterskin.rules.seam.scene import Scene

MOST_HP = 100_000
HOURS_IN_A_WEEK = 7 * 24
LIKELY_A_SCORE = 8  # No character has a modifier this high.
USUAL_SPEED = 25
FED_BY_A_FORAGER = 4
SEVERE_COLD_F = 12
SEVERE_HEAT_F = 105
HUMID_SOONER_F = 15

ConModifier = Annotated[int, Meta(ge=-10, le=30, description="The Constitution modifier.")]
WaterQuarts = Annotated[float, ours("Quarts in the waterskin that a member needs a day.", ge=0, le=400)]
Bonus = Annotated[int, Meta(ge=-50, le=100)]
Damage = Annotated[int, Meta(ge=0, le=MOST_HP)]
PenaltyHours = Annotated[int, Meta(ge=0, le=HOURS_IN_A_WEEK)]
LeastGrace = Annotated[int, ours("The fewest days before damage begins, whatever the Constitution.", ge=0, le=100)]


class Pf2eStats(Input, kw_only=True):
    """A Pathfinder character or creature."""

    con_mod: ConModifier
    max_hp: Annotated[int, Meta(ge=1, le=MOST_HP, description="Hit points when healthy.")]
    speed: Annotated[
        Annotated[int, Meta(ge=5, le=1000)] | None, Meta(description="In feet. The slowest sets the miles in a day.")
    ] = None
    survival: Annotated[Bonus, Meta(description="The modifier to Survival.")] = 0
    fortitude: Annotated[Bonus | None, Meta(description="The modifier to Fortitude saves. Else Constitution's.")] = None
    forager: Annotated[bool, Meta(description="Has the Forager feat: never fails to Subsist, and feeds others.")] = (
        False
    )
    feeds_others: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(description=f"How many others a success to Subsist feeds. Else {FED_BY_A_FORAGER} for a Forager, or 0."),
    ] = None
    cold_protected: Annotated[
        bool,
        Meta(description="Has winter gear, which eases the damage of cold."),
        against_cold(SEVERE_COLD_F, option="extreme_weather"),
    ] = False
    heat_protected: Annotated[
        bool,
        Meta(description="Has desert gear, which eases the damage of heat."),
        against_heat(SEVERE_HEAT_F - HUMID_SOONER_F, option="extreme_weather"),
    ] = False

    example = {"con_mod": 2, "max_hp": 40}
    form = Form(
        labels={"con_mod": "Constitution modifier", "max_hp": "Hit points", "speed": "Speed, ft"},
        notes={"max_hp": "When healthy."},
        rare=("fortitude", "forager", "feeds_others", "cold_protected", "heat_protected"),
    )

    def warnings(self) -> list[str]:
        if self.con_mod < LIKELY_A_SCORE:
            return []
        meant = (self.con_mod - 10) // 2
        return [f"A Constitution modifier of {self.con_mod} looks like a score, whose modifier is {meant:+}."]

    @property
    def others_fed(self) -> int:
        return FED_BY_A_FORAGER * self.forager if self.feeds_others is None else self.feeds_others


class Pf2eOptions(ShortDayOptions, kw_only=True):
    """Options of the `pf2e` ruleset."""

    ration_lb: RationPounds = 2
    water_quarts: WaterQuarts = 2
    least_grace_days: LeastGrace = 1
    extreme_weather: Annotated[bool, Meta(description="Heat and cold fatigue and damage the exposed.")] = True
    minor_dice: Annotated[int, ours("The d6s of minor damage from the weather.", ge=1, le=2)] = 1
    moderate_dice: Annotated[int, ours("The d6s of moderate damage from the weather.", ge=4, le=6)] = 4
    humid_from: Annotated[float, ours("From this humidity, heat begins 15 °F sooner.", ge=0, le=100)] = 90

    form = Form(
        labels={
            "water_quarts": "Quarts of water a day",
            "least_grace_days": "Fewest days before damage",
            "minor_dice": "Dice of minor damage",
            "moderate_dice": "Dice of moderate damage",
            "humid_from": "Humidity that makes heat worse, %",
            "extreme_weather": "Heat and cold do harm",
        }
    )


class Pf2eStatus(Input, kw_only=True):
    """What hunger, thirst and the weather have done to a Pathfinder character."""

    fatigued: bool = False
    damage: Annotated[Damage, Meta(description="What hasn't yet been handed back to ordinary healing.")] = 0
    days_without_food: ShortDays = 0
    days_without_water: ShortDays = 0
    subsist_penalty_hours: Annotated[
        PenaltyHours, Meta(description="How long a critical failure to Subsist still hinders.")
    ] = 0


class Pf2eBody(Struct, gc=False):
    # These come of hunger and thirst, and a full day's food and water ends them.
    fatigued: bool = False
    damage: Damage = 0
    days_without_food: ShortDays = 0
    days_without_water: ShortDays = 0
    part_day_without_food: Remainder = 0
    part_day_without_water: Remainder = 0
    part_hour_of_thirst: Remainder = 0

    # These come of the weather, long marches and sleepless nights, and a night's rest ends them.
    weary: bool = False
    weather_damage: Damage = 0
    hours_out_today: Annotated[int, Meta(ge=0)] = 0

    subsist_penalty_hours: PenaltyHours = 0

    @property
    def is_fatigued(self) -> bool:
        return self.fatigued or self.weary

    @property
    def all_damage(self) -> int:
        return self.damage + self.weather_damage


class Pf2eEffects(Struct):
    """The penalties of fatigue, and how far healing can go.

    A member's `severity` is `mild` when fatigued, `serious` with any damage, and `critical` from half of `max_hp`.
    `applied.damage` doesn't fall when damage is handed back to ordinary healing, so a meal never heals a sheet.
    """

    ac: Annotated[int, Meta(description="A status penalty.")]
    saves: Annotated[int, Meta(description="A status penalty.")]
    exploration_activities: Annotated[bool, Meta(description="Whether they can be used while travelling.")]
    max_hp: Annotated[int, Meta(description="The most hit points that healing can restore the member to.")]
    subsist: Annotated[int, Meta(description="A circumstance penalty to Subsist.")]

    form = Form(
        labels={"max_hp": "Most hit points"},
        penalties={
            "ac": "AC {+}",
            "saves": "Saves {+}",
            "exploration_activities": "No exploration activities",
            "subsist": "Subsist {+}",
        },
        usual={"exploration_activities": True},
    )


Explorer = Member[Pf2eStats, Pf2eBody]


def days_of_grace(con_mod: int, least: int) -> int:
    return max(con_mod + 1, least)


def set_damage(member: Explorer, from_privation: int, from_weather: int) -> None:
    """A change that the sheet must follow."""
    member.tally("damage", from_privation + from_weather - member.body.all_damage)
    member.body.damage, member.body.weather_damage = from_privation, from_weather


def hurt(member: Explorer, cause: str, damage: int, scene: Scene, *, by_weather: bool = False) -> None:
    body, max_hp = member.body, member.stats.max_hp
    dealt = min(damage, max_hp - body.all_damage)
    set_damage(member, body.damage + (0 if by_weather else dealt), body.weather_damage + (dealt if by_weather else 0))
    if not scene.narrates:
        return
    lost = body.all_damage
    text = f"{member.name} takes {damage} damage from {cause}, and has lost {lost} of {max_hp} hit points."
    scene.tell("member.damaged", text, member, cause=cause, damage=damage, total=lost)
