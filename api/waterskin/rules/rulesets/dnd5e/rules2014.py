"""Food, water and exhaustion in the System Reference Document 5.1."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta, field

from waterskin.rules.amounts import HALF, Amount, exact
from waterskin.rules.model.conditions import ConditionChanges, Conditions
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.dnd5e import tables
from waterskin.rules.rulesets.dnd5e.actions import ACTIONS
from waterskin.rules.rulesets.dnd5e.edition import EVENTS, D20Test, Edition, need_of
from waterskin.rules.rulesets.dnd5e.needs import Dnd5eNeeds, NeedsQuestion
from waterskin.rules.rulesets.dnd5e.sheet import (
    Adventurer,
    Dnd5eBody,
    Dnd5eStats,
    Dnd2014Effects,
    Dnd2014Options,
    HotFrom,
    Level,
    modifier,
    total_exhaustion,
)
from waterskin.rules.seam.action import Calculator
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.scene import Scene

CREDIT = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC "
    "and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the "
    "Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


@cache
def effects(level: int) -> Dnd2014Effects:
    return Dnd2014Effects(
        exhaustion=level,
        disadvantage_on_checks=level >= 1,
        disadvantage_on_attacks=level >= 3,
        disadvantage_on_saves=level >= 3,
        speed_multiplier=0 if level >= 5 else 0.5 if level >= 2 else 1,
        max_hp_multiplier=0.5 if level >= 4 else 1,
    )


# A party on a route is asked for its speed at every stop of the clock.
_SPEEDS = [exact(effects(level).speed_multiplier) for level in range(tables.DEADLY_LEVEL + 1)]


class Dnd2014NeedsQuestion(NeedsQuestion, kw_only=True):
    """The food and water that some creatures need for some days. Hot weather doubles the water."""

    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    hot_from_f: HotFrom = Dnd2014Options().hot_from_f

    example = {"members": 4, "days": 7, "conditions": {"temperature_f": 95}}

    def calculate(self, dice: Dice) -> Dnd5eNeeds:
        return self.needs(hot=self.conditions.over().temperature_f >= self.hot_from_f)


class Dnd2014EffectsQuestion(Calculator, kw_only=True):
    """What so many levels of exhaustion do."""

    exhaustion: Annotated[Level, Meta(description="Levels from every cause.")]

    calculator = "effects"
    example = {"exhaustion": 3}

    def calculate(self, dice: Dice) -> Dnd2014Effects:
        return effects(self.exhaustion)


class Dnd2014(Edition[Dnd2014Options]):
    info = RulesInfo(
        id="dnd5e-2014",
        name="D&D fifth edition (2014)",
        description="A pound and a gallon a day. Thirst exhausts at once, and hunger after a few days' grace.",
        credit=CREDIT,
        tables={
            "daily_need": tables.DAILY_NEED,
            "levels": tables.LEVELS_2014,
            "forage_dc": tables.FORAGE_DC,
            "carried_lb_per_strength": tables.CARRIED_LB,
        },
        actions=ACTIONS,
        calculators=(Dnd2014NeedsQuestion, Dnd2014EffectsQuestion),
        events=EVENTS,
    )
    options_type = Dnd2014Options
    effects_type = Dnd2014Effects

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        return super().ordinary_stats(kind) | (tables.CAMEL_2014 if kind == "camel" else {})

    def need(self, stats: Dnd5eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return need_of(stats.size, hot=self._is_hot(conditions))

    def need_key(self, conditions: Conditions) -> bool:
        return self._is_hot(conditions)

    def _is_hot(self, conditions: Conditions) -> bool:
        return conditions.temperature_f >= self.options.hot_from_f

    def effects_of(self, level: int) -> Dnd2014Effects:
        return effects(level)

    def hindrance(self, level: int, test: D20Test) -> tuple[int, bool]:
        now = effects(level)
        return 0, now.disadvantage_on_saves if test == "save" else now.disadvantage_on_checks

    def has_extreme_weather(self) -> bool:
        return self.options.extreme_weather

    def speed(self, member: Adventurer) -> Amount:
        return _SPEEDS[total_exhaustion(member)]

    def release_levels(self, body: Dnd5eBody) -> None:
        if not (body.malnourished or body.dehydrated):
            body.hunger_holds = body.thirst_holds = False

    def lacks_for_rest(self, body: Dnd5eBody) -> tuple[bool, bool]:
        return body.ate_nothing, body.drank_nothing

    def settle_water(self, member: Adventurer, scene: Scene) -> None:
        levels = 2 if total_exhaustion(member) else 1
        if member.today.water.share >= HALF:
            self.save_or_tire(member, "thirst", tables.HALF_WATER_DC, scene, levels=levels)
        else:
            self.tire(member, "thirst", "under half the day's water", scene, levels=levels)

    def settle_food(self, member: Adventurer, scene: Scene) -> None:
        days = member.body.fast(half_days=1 if member.today.food.share >= HALF else 2)
        grace = max(tables.DAYS_OF_GRACE + modifier(member.stats.con), 1)
        without = f"{counted(days, 'day')} without {food_of(member)}"
        if days > grace:
            self.tire(member, "hunger", without, scene)
        else:
            text = f"{member.name} counts {without}, and can bear {counted(grace, 'day')} unharmed."
            tell = scene.tell if days + 1 > grace else scene.tell_quietly
            tell("member.went-short", text, member, resource="food")
