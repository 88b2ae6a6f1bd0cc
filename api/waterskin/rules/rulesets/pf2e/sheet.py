"""What these rules need to know of a member, and what they keep and show."""

from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.input.fields import Input, ours
from waterskin.rules.input.form import Form
from waterskin.rules.model.member import Member
from waterskin.rules.rulesets.short_days import ShortDays
from waterskin.rules.seam.ruleset import Options, RationPounds

MOST_HP = 100_000
HOURS_IN_A_WEEK = 7 * 24

ConModifier = Annotated[int, Meta(ge=-10, le=30, description="The Constitution modifier.")]
WaterQuarts = Annotated[float, ours("Quarts in the waterskin that a member needs a day.", ge=0, le=400)]
LeastGrace = Annotated[int, ours("The fewest days before damage begins, whatever the Constitution.", ge=0, le=100)]


class Pf2eStats(Input, kw_only=True):
    """A Pathfinder character or creature."""

    con_mod: ConModifier
    max_hp: Annotated[int, Meta(ge=1, le=MOST_HP, description="Hit points when healthy.")]

    example = {"con_mod": 2, "max_hp": 40}
    form = Form(labels={"con_mod": "Constitution modifier", "max_hp": "Hit points"}, notes={"max_hp": "When healthy."})


class Pf2eOptions(Options, kw_only=True):
    """Options of the `pf2e` ruleset."""

    ration_lb: RationPounds = 2
    water_quarts: WaterQuarts = 2
    least_grace_days: LeastGrace = 1


class Pf2eStatus(Input, kw_only=True):
    """What hunger and thirst have done to a Pathfinder character."""

    fatigued: bool = False
    damage: Annotated[int, Meta(ge=0, le=MOST_HP, description="What can't heal until both needs are met.")] = 0
    days_without_food: ShortDays = 0
    days_without_water: ShortDays = 0
    subsist_penalty_hours: Annotated[
        int, Meta(ge=0, le=HOURS_IN_A_WEEK, description="How long a critical failure to Subsist still hinders.")
    ] = 0


class Pf2eEffects(Struct):
    """The penalties of fatigue, and how far healing can go."""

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


Explorer = Member[Pf2eStats, Pf2eStatus]


def days_of_grace(con_mod: int, least: int) -> int:
    return max(con_mod + 1, least)
