"""Malnutrition, dehydration, extreme weather and exhaustion in the System Reference Document 5.2.1."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from waterskin.rules.amounts import HALF, ONE, Amount
from waterskin.rules.model.conditions import Conditions, Terrain
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.need import food_of
from waterskin.rules.model.travel import Ground, LandName, Pace
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.dnd5e import tables
from waterskin.rules.rulesets.dnd5e.actions import ACTIONS
from waterskin.rules.rulesets.dnd5e.edition import EVENTS, D20Test, Edition, need_of
from waterskin.rules.rulesets.dnd5e.needs import Dnd5eNeeds, NeedsQuestion
from waterskin.rules.rulesets.dnd5e.sheet import (
    Adventurer,
    Dnd5eBody,
    Dnd5eOptions,
    Dnd5eStats,
    Dnd2024Effects,
    Level,
    total_exhaustion,
)
from waterskin.rules.seam.action import Calculator
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.party_rule_protocols import Located
from waterskin.rules.seam.ruleset_protocols import TravelFigures
from waterskin.rules.seam.scene import Scene

CREDIT = (
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast "
    "LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons "
    "Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)


@cache
def effects(level: int) -> Dnd2024Effects:
    return Dnd2024Effects(
        exhaustion=level, d20=tables.D20_PER_LEVEL * level, speed_ft=tables.SPEED_FT_PER_LEVEL * level
    )


@cache
def _ground(land: LandName, terrain: Terrain, road: bool) -> Ground:
    row = tables.TRAVEL_TERRAIN[land]
    top_pace = tables.TOP_PACE_ON_A_ROAD[row.top_pace] if road else row.top_pace
    return Ground(1, terrain, row.navigation_dc, row.forage_dc, top_pace)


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


class Dnd2024(Edition, TravelFigures):
    info = RulesInfo(
        id="dnd5e-2024",
        name="D&D fifth edition (2024)",
        description="Food and water by size. Under half of either brings exhaustion, as do extreme cold and heat.",
        credit=CREDIT,
        tables={
            "daily_need": tables.DAILY_NEED,
            "each_level": {"d20": tables.D20_PER_LEVEL, "speed_ft": tables.SPEED_FT_PER_LEVEL},
            "forage_dc": tables.FORAGE_DC,
            "travel_terrain": {land: row._asdict() for land, row in tables.TRAVEL_TERRAIN.items()},
            "carried_lb_per_strength": tables.CARRIED_LB,
        },
        actions=ACTIONS,
        calculators=(Dnd2024NeedsQuestion, Dnd2024EffectsQuestion),
        events=EVENTS,
    )
    options_type = Dnd5eOptions
    effects_type = Dnd2024Effects

    def need(self, stats: Dnd5eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return need_of(stats.size)

    def need_key(self, conditions: Conditions) -> None:
        return None

    def effects_of(self, level: int) -> Dnd2024Effects:
        return effects(level)

    def hindrance(self, level: int, test: D20Test) -> tuple[int, bool]:
        return effects(level).d20, False

    def has_extreme_weather(self) -> bool:
        return True

    def speed(self, member: Adventurer) -> Amount:
        usual = member.stats.speed
        return max(usual + tables.SPEED_FT_PER_LEVEL * total_exhaustion(member), 0) * ONE // usual

    def slowed(self, speed: Amount) -> tuple[Amount, Pace]:
        """Anybody at half Speed or less holds the party to a slow pace. A smaller loss does nothing."""
        return ONE if speed else 0, "slow" if speed <= HALF else "fast"

    def ground(self, land: LandName, usual: Ground, *, road: bool) -> Ground:
        """Rough land doesn't slow a pace, but rules out the faster ones."""
        return _ground(land, usual.terrain, road)

    def pace_edge(self, scene: Scene) -> tuple[bool, bool]:
        pace = here.pace(scene) if (here := scene.find(Located)) else None
        return pace == "slow", pace == "fast"

    def release_levels(self, body: Dnd5eBody) -> None:
        body.hunger_holds &= body.malnourished
        body.thirst_holds &= body.dehydrated

    def lacks_for_rest(self, body: Dnd5eBody) -> tuple[bool, bool]:
        return False, False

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
        without = f"{counted(days, 'day')} without {food_of(member)}"
        if days >= tables.STARVING_FROM_DAY:
            self.tire(member, "hunger", without, scene)
        elif scene.narrates:
            tell = scene.tell if days + 1 >= tables.STARVING_FROM_DAY else scene.tell_quietly
            tell("member.went-short", f"{member.name} has gone {without}.", member, resource="food")
