"""Legends of Lur-Asko: hunger and thirst as degrees of exhaustion, living off the land, and sleep."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from waterskin.rules.amounts import ONE, Amount
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Severity
from waterskin.rules.phrases import counted
from waterskin.rules.rulesets.lur_asko import actions, calculators, exhaustion, sleep, tables
from waterskin.rules.rulesets.lur_asko.sheet import (
    Adventurer,
    Body,
    LurAskoEffects,
    LurAskoOptions,
    LurAskoStats,
    LurAskoStatus,
    daily_pounds,
    wgt_of,
)
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import Providing, ThirstsByTheHour, Weathering
from waterskin.rules.seam.scene import Scene


class LurAsko(Ruleset[LurAskoStats, Body, LurAskoOptions], Providing, Weathering, ThirstsByTheHour):
    info = RulesInfo(
        id="lur-asko",
        name="Legends of Lur-Asko",
        description="CON rolls hold off exhaustion from hunger and thirst. With foraging, hunting and sleep.",
        credit="The rules for food, water and sleep in Legends of Lur-Asko.",
        tables=tables.PUBLISHED,
        actions=(actions.LurAskoForage, actions.LurAskoHunt, actions.LurAskoButcher, sleep.LurAskoStayAwake),
        calculators=(
            calculators.LurAskoForageQuestion,
            calculators.LurAskoHuntQuestion,
            calculators.LurAskoButcherQuestion,
            calculators.LurAskoNeedsQuestion,
            sleep.LurAskoSleepQuestion,
        ),
        events={
            "hunger.changed": EventInfo("health", "A member's hunger grew worse, or better."),
            "hunger.endured": EventInfo("health", "A member without food passed the roll, and is no worse."),
            "hunger.lingered": EventInfo("health", "A member who eats again failed the roll, and is no better."),
            "thirst.changed": EventInfo("health", "A member's thirst grew worse, or better."),
            "thirst.endured": EventInfo("health", "A member without water passed the roll, and is no worse."),
            "thirst.lingered": EventInfo("health", "A member who drinks again failed the roll, and is no better."),
            "sleep.changed": EventInfo("health", "A member missed a night's sleep, or made one up."),
            "sleep.fought": EventInfo("health", "A member tried to stay awake."),
            "food.foraged": EventInfo("news", "A member foraged, with or without success.", usual=True),
            "food.hunted": EventInfo("news", "Members hunted, with or without success."),
            "food.butchered": EventInfo("news", "A carcass was made into food."),
        },
    )
    needs_go_by_size = True
    stats_type = LurAskoStats
    options_type = LurAskoOptions
    body_type = Body
    status_type = LurAskoStatus
    effects_type = LurAskoEffects

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        return {"con": 8} if kind == "person" else {"con": 10, "wgt": wgt_of(KINDS[kind].weight_lb)}

    def diet(self) -> Diet:
        return Diet(tables.RATION_LB * ONE, food_unit="pound", water_unit="pound")

    def need(self, stats: LurAskoStats, conditions: Conditions) -> tuple[Amount, Amount]:
        food, water = daily_pounds(stats.wgt, stats.dwarf, stats.organic)
        return food // tables.RATION_LB, water  # a pint weighs a pound

    def need_key(self, conditions: Conditions) -> None:
        return None

    def provided_for(self, conditions: Conditions) -> Conditions:
        if conditions.terrain == "settled" and self.options.settled_provides:
            return structs.replace(conditions, food_at_hand=True, water_at_hand=True)
        return conditions

    def is_harmed(self, member: Adventurer, conditions: Conditions, scene: Scene) -> bool:
        return sleep.is_spoiled(member, conditions, self.options)

    def conditions_read(self) -> Collection[str]:
        options = self.options
        limits = options.half_sleep_cold_f, options.no_sleep_cold_f, options.half_sleep_heat_f, options.no_sleep_heat_f
        exposure = ("exposed",) if any(limit is not None for limit in limits) else ()
        return "temperature_f", "activity", "sleep", "terrain", *exposure

    def roll_survival(
        self, member: Adventurer, purpose: str, dc: int, scene: Scene, bonus: int | None = None
    ) -> tuple[bool, str]:
        """The text has no roll for finding the way, so it is the plain one, helped by Outdoorsmanship."""
        own = self.options.forage_bonus if member.stats.outdoorsmanship else 0
        return super().roll_survival(member, purpose, dc, scene, own if bonus is None else bonus)

    def cannot_wait_for_water(self, member: Adventurer, scene: Scene) -> bool:
        return member.body.dry_hours >= tables.FIRST_THIRST_HOUR - 1

    def quiet_hours(self, member: Adventurer, scene: Scene) -> int:
        return exhaustion.quiet_hours(member, scene)

    def pass_hours(self, member: Adventurer, hours: int, scene: Scene) -> None:
        exhaustion.pass_hours(member, hours, scene)

    def end_day(self, member: Adventurer, scene: Scene) -> None:
        exhaustion.end_day(member, scene)
        if member.alive:
            sleep.end_day(member, scene)

    def review(self, member: Adventurer, scene: Scene) -> None:
        exhaustion.die_if_spent(member, scene)

    def revive(self, member: Adventurer) -> None:
        body = member.body
        while body.degrees >= self.options.fatal_degrees:
            if body.thirst_degrees > body.hunger_degrees:
                body.thirst_degrees -= 1
            else:
                body.hunger_degrees -= 1

    def status(self, member: Adventurer) -> LurAskoStatus:
        body = member.body
        return LurAskoStatus(
            hunger_degrees=body.hunger_degrees, thirst_degrees=body.thirst_degrees, missed_nights=body.missed_nights
        )

    def set_status(self, member: Adventurer, status: LurAskoStatus, scene: Scene) -> None:
        body, hunger, thirst = member.body, status.hunger_degrees, status.thirst_degrees
        if hunger > body.hunger_degrees:
            body.days_without = max(body.days_without, 1)
        elif body.hunger_degrees and not hunger:
            body.days_without = body.lean_days = body.part_day = 0
        if thirst > body.thirst_degrees:
            body.dry_hours = max(body.dry_hours, tables.FIRST_THIRST_HOUR)
        elif body.thirst_degrees and not thirst:
            body.dry_hours = body.part_hour = 0
        body.hunger_degrees, body.thirst_degrees = hunger, thirst
        if status.missed_nights != body.missed_nights:
            body.missed_nights, body.half_night = status.missed_nights, False

    def effects(self, member: Adventurer, conditions: Conditions) -> LurAskoEffects:
        missed = member.body.missed_nights
        change = sleep.penalty(missed)
        return LurAskoEffects(exhaustion.minimum(member), change, change, sleep.irresistible(missed))

    def severity(self, member: Adventurer) -> Severity:
        degrees, missed = member.body.degrees, member.body.missed_nights
        if not (degrees or missed):
            return "fine"
        if degrees and degrees >= self.options.fatal_degrees - 1:
            return "critical"
        return "serious" if max(degrees, missed) > 1 else "mild"

    def summary(self, member: Adventurer) -> str:
        body, missed = member.body, member.body.missed_nights
        troubles = {
            f"{counted(body.hunger_degrees, 'degree')} of hunger": body.hunger_degrees,
            f"{counted(body.thirst_degrees, 'degree')} of thirst": body.thirst_degrees,
            f"minimum exhaustion {exhaustion.minimum(member)}": body.degrees,
            f"{counted(missed, 'missed night')} ({sleep.penalty(missed)} INT and DEX)": missed,
            "can't stay awake": sleep.irresistible(missed),
        }
        return f"{', '.join(trouble for trouble, applies in troubles.items() if applies) or 'Well'}."
