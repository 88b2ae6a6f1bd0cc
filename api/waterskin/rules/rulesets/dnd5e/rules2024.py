"""Malnutrition, dehydration, extreme weather and exhaustion in the System Reference Document 5.2."""

from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import HALF, Amount
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.dice import Dice
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.dnd5e import tables
from waterskin.rules.rulesets.dnd5e.actions import ACTIONS
from waterskin.rules.rulesets.dnd5e.edition import EVENTS, D20Test, Edition, need_of
from waterskin.rules.rulesets.dnd5e.needs import Dnd5eNeeds, NeedsQuestion
from waterskin.rules.rulesets.dnd5e.sheet import Adventurer, Dnd5eOptions, Dnd5eStats, Dnd2024Effects, Level
from waterskin.rules.seam.action import Calculator
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

CREDIT = (
    "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast LLC, "
    "available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)
COLD, HEAT = "extreme cold", "extreme heat"


def effects(level: int) -> Dnd2024Effects:
    return Dnd2024Effects(
        exhaustion=level, d20=tables.D20_PER_LEVEL * level, speed_ft=tables.SPEED_FT_PER_LEVEL * level
    )


def _hazard(member: Adventurer, scene: Scene) -> str | None:
    """The weather against which the member must save this hour."""
    conditions = scene.conditions_of(member)
    if not conditions.exposed:
        return None
    if conditions.temperature_f <= tables.EXTREME_COLD_F and not member.stats.cold_protected:
        return COLD
    if conditions.temperature_f >= tables.EXTREME_HEAT_F and not member.stats.heat_protected:
        return HEAT if member.today.water.share < HALF else None
    return None


class Dnd2024NeedsQuestion(NeedsQuestion, kw_only=True):
    """The food and water that some creatures need for some days."""

    example = {"size": "large", "members": 2, "days": 7}

    def calculate(self, dice: Dice) -> Dnd5eNeeds:
        return self.needs(hot=False)


class Dnd2024EffectsQuestion(Calculator, kw_only=True):
    """What so many levels of exhaustion do."""

    exhaustion: Annotated[Level, Meta(description="Levels from every cause.")]

    calculator = "effects"
    example = {"exhaustion": 3}

    def calculate(self, dice: Dice) -> Dnd2024Effects:
        return effects(self.exhaustion)


class Dnd2024(Edition):
    info = RulesInfo(
        id="dnd5e-2024",
        name="D&D fifth edition (2024)",
        description="Food and water by size. Under half of either brings exhaustion, as do extreme cold and heat.",
        credit=CREDIT,
        tables={
            "daily_need": tables.DAILY_NEED,
            "each_level": {"d20": tables.D20_PER_LEVEL, "speed_ft": tables.SPEED_FT_PER_LEVEL},
            "forage_dc": tables.FORAGE_DC,
        },
        actions=ACTIONS,
        calculators=(Dnd2024NeedsQuestion, Dnd2024EffectsQuestion),
        events=EVENTS,
    )
    options_type = Dnd5eOptions
    effects_type = Dnd2024Effects

    def need(self, stats: Dnd5eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return need_of(stats.size)

    def effects_of(self, level: int) -> Dnd2024Effects:
        return effects(level)

    def hindrance(self, level: int, test: D20Test) -> tuple[int, bool]:
        return effects(level).d20, False

    def quiet_hours(self, member: Adventurer, scene: Scene) -> int:
        return 1 if _hazard(member, scene) else HOURS_IN_A_DAY

    def pass_hours(self, member: Adventurer, hours: int, scene: Scene) -> None:
        super().pass_hours(member, hours, scene)
        body, hazard = member.body, _hazard(member, scene)
        body.hours_in_heat = body.hours_in_heat + 1 if hazard == HEAT else 0
        if hazard == COLD:
            self.save_or_tire(member, COLD, tables.COLD_DC, scene)
        elif hazard == HEAT:
            dc = tables.FIRST_HEAT_DC + body.hours_in_heat - 1
            self.save_or_tire(member, HEAT, dc, scene, hampered=member.stats.armor in ("medium", "heavy"))

    def settle_water(self, member: Adventurer, scene: Scene) -> None:
        if member.today.water.share < HALF:
            self.tire(member, "thirst", "under half the day's water", scene)

    def settle_food(self, member: Adventurer, scene: Scene) -> None:
        body, food = member.body, member.today.food
        if food.taken:
            body.half_days_without_food = 0
            if food.share < HALF:
                self.save_or_tire(member, "hunger", tables.SCANT_FOOD_DC, scene)
            return
        days = body.fast(half_days=2)
        without = f"{counted(days, 'day')} without food"
        if days >= tables.STARVING_FROM_DAY:
            self.tire(member, "hunger", without, scene)
        else:
            scene.tell("member.went-short", f"{member.name} has gone {without}.", member, resource="food")
