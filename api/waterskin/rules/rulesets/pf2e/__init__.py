"""Pathfinder second edition: going short fatigues, and after a few days deals damage that can't be healed."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Severity
from waterskin.rules.model.need import food_of
from waterskin.rules.model.travel import Ground, LandName
from waterskin.rules.phrases import listed
from waterskin.rules.rulesets.pf2e import temperature
from waterskin.rules.rulesets.pf2e.actions import (
    SUBSIST_DC,
    SUBSIST_PENALTY,
    Pf2eNeedsQuestion,
    Pf2eSubsist,
    Pf2eSurvivalQuestion,
    degree_of_success,
)
from waterskin.rules.rulesets.pf2e.sheet import (
    USUAL_SPEED,
    Explorer,
    Pf2eBody,
    Pf2eEffects,
    Pf2eOptions,
    Pf2eStats,
    Pf2eStatus,
    days_of_grace,
    hurt,
    set_damage,
)
from waterskin.rules.rulesets.short_days import count_day, shortages
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import (
    Hexploration,
    SurvivalSkill,
    ThirstsByTheHour,
    TravelFigures,
    Weathering,
)
from waterskin.rules.seam.scene import Scene

FATIGUE_PENALTY = -1
THIRST_DIE = 4  # each hour
HUNGER_DAMAGE = 1  # each day
HOURS_OF_TRAVEL = 8
SPEED_FOR_A_MILE_AN_HOUR = 10
HEX_MILES = 12
# Hexploration activities in a day, by the least Speed that gives them. Each crosses one hex of open ground.
ACTIVITIES = {60: 4, 45: 3, 30: 2, 15: 1, 0: 0.5}
DIFFICULT, GREATER_DIFFICULT = 1 / 2, 1 / 3
TERRAIN: dict[LandName, float] = {
    "forest": DIFFICULT,
    "desert": DIFFICULT,
    "mountains": GREATER_DIFFICULT,
    "swamp": GREATER_DIFFICULT,
}


class Pathfinder(
    Ruleset[Pf2eStats, Pf2eBody, Pf2eOptions], TravelFigures, Hexploration, SurvivalSkill, Weathering, ThirstsByTheHour
):
    info = RulesInfo(
        id="pf2e",
        name="Pathfinder second edition",
        description="A ration and a waterskin a day. Going short fatigues, and then deals damage that can't be healed.",
        credit=(
            "Based on Pathfinder GM Core and Pathfinder Player Core, © 2023 Paizo Inc., under the ORC License. "
            "The full notice is in NOTICE.md."
        ),
        tables={
            "subsist_dc": SUBSIST_DC,
            "temperature": [band._asdict() for band in (*temperature.COLD, *temperature.HEAT)],
        },
        actions=(Pf2eSubsist,),
        calculators=(Pf2eNeedsQuestion, Pf2eSurvivalQuestion),
        events={
            "member.fatigued": EventInfo(
                "health",
                "A day that ended short, the weather, a long march or a sleepless night left a member fatigued.",
            ),
            "member.damaged": EventInfo("health", "Hunger, thirst, heat or cold dealt damage."),
            "member.rested": EventInfo("health", "A night's rest ended what the weather or a long march had done."),
            "member.recovered": EventInfo("health", "Both needs were met: fatigue ends, and the damage can be healed."),
            "member.subsisted": EventInfo("news", "A member tried to live off the land.", usual=True),
        },
    )
    stats_type = Pf2eStats
    options_type = Pf2eOptions
    body_type = Pf2eBody
    status_type = Pf2eStatus
    effects_type = Pf2eEffects
    totals = ("damage",)
    has_forced_march = True

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        bears = KINDS[kind].bears
        body = {"con_mod": 0, "max_hp": 15} if kind == "person" else {"con_mod": 2, "max_hp": 20}
        return body | {"cold_protected": "cold" in bears, "heat_protected": "heat" in bears}

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb), burn_hours=(("candle", 8),))

    def need(self, stats: Pf2eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return ONE, 2 * exact(self.options.water_quarts)

    def need_key(self, conditions: Conditions) -> None:
        return None

    def conditions_read(self) -> Collection[str]:
        weather = ("temperature_f", "humidity", "exposed", "activity") if self.options.extreme_weather else ()
        return "terrain", "sleep", *weather

    def quiet_hours(self, member: Explorer, scene: Scene) -> int:
        if self._parched(member) or _recovering(member):
            return 1
        return temperature.quiet_hours(member, scene.conditions_of(member), self.options, scene)

    def is_harmed(self, member: Explorer, conditions: Conditions, scene: Scene) -> bool:
        return temperature.deals_damage(member, conditions, self.options, scene)

    def needs_winter_clothes(self, member: Explorer) -> bool:
        return not member.stats.cold_protected

    def pass_hours(self, member: Explorer, hours: int, scene: Scene) -> None:
        body = member.body
        if body.subsist_penalty_hours:
            body.subsist_penalty_hours = max(body.subsist_penalty_hours - hours, 0)
        if self._parched(member):
            self._suffer_thirst(member, scene)
        elif _recovering(member):
            _recover(member, scene)
        if member.alive:
            temperature.pass_hours(member, hours, scene.conditions_of(member), self.options, scene)

    def _grace(self, member: Explorer) -> int:
        return days_of_grace(member.stats.con_mod, self.options.least_grace_days)

    def cannot_wait_for_water(self, member: Explorer, scene: Scene) -> bool:
        return self._parched(member)

    def _parched(self, member: Explorer) -> bool:
        return member.today.water.share < ONE and member.body.days_without_water >= self._grace(member)

    def _suffer_thirst(self, member: Explorer, scene: Scene) -> None:
        body = member.body
        hour, body.part_hour_of_thirst = divmod(body.part_hour_of_thirst + self.options.lack(member.today.water), ONE)
        if hour:
            roll = scene.dice.roll("thirst", 1, THIRST_DIE, who=member.id, label="An hour's damage from thirst")
            self._hurt(member, "thirst", roll.total, scene)

    def _hurt(self, member: Explorer, cause: str, damage: int, scene: Scene) -> None:
        hurt(member, cause, damage, scene)
        if member.body.all_damage >= member.stats.max_hp:
            # A last point from hunger doesn't make starvation of a death from thirst.
            scene.kill(member, "thirst" if member.body.days_without_water > self._grace(member) else cause)

    def after_meal(self, member: Explorer, meal: Meal, scene: Scene) -> None:
        if _recovering(member):
            _recover(member, scene)

    def end_day(self, member: Explorer, scene: Scene) -> None:
        body = member.body
        hunger, thirst = self.options.lack(member.today.food), self.options.lack(member.today.water)
        completes_a_day = body.part_day_without_food + hunger >= ONE
        body.days_without_food, body.part_day_without_food = count_day(
            body.days_without_food, body.part_day_without_food, hunger
        )
        body.days_without_water, body.part_day_without_water = count_day(
            body.days_without_water, body.part_day_without_water, thirst
        )
        if not thirst:
            body.part_hour_of_thirst = 0
        if (hunger or thirst) and not body.fatigued:
            body.fatigued = True
            lacking = listed([name for name, lack in ((food_of(member), hunger), ("water", thirst)) if lack])
            scene.tell("member.fatigued", f"{member.name} is fatigued after a day short of {lacking}.", member)
        if completes_a_day and body.days_without_food > self._grace(member):
            self._hurt(member, "hunger", HUNGER_DAMAGE, scene)
        if member.alive:
            temperature.end_day(member, scene.conditions_of(member), self.options, scene)

    def miles_per_day(self, members: list[Explorer]) -> Amount | None:
        if {member.stats.speed for member in members} <= {None}:
            return None
        slowest = min(member.stats.speed or USUAL_SPEED for member in members)
        return slowest * HOURS_OF_TRAVEL * ONE // SPEED_FOR_A_MILE_AN_HOUR

    def ground(self, land: LandName, usual: Ground, *, road: bool) -> Ground:
        return structs.replace(usual, speed=TERRAIN[land]) if land in TERRAIN else usual

    hex_miles = HEX_MILES

    def miles_of_hexes(self, members: list[Explorer]) -> Amount:
        slowest = min((member.stats.speed or USUAL_SPEED for member in members), default=USUAL_SPEED)
        return HEX_MILES * exact(next(count for speed, count in ACTIVITIES.items() if slowest >= speed))

    def force_march(self, member: Explorer, hours_past: int, scene: Scene) -> None:
        temperature.weary(member, f"more than {HOURS_OF_TRAVEL} hours of travel", scene)

    def survival_bonus(self, stats: Pf2eStats) -> int:
        return stats.survival

    def roll_survival(
        self, member: Explorer, purpose: str, dc: int, scene: Scene, bonus: int | None = None
    ) -> tuple[bool, str]:
        bonus = member.stats.survival if bonus is None else bonus
        return _check(member, purpose, f"Survival check for {purpose}", bonus, dc, scene)

    def roll_save(self, member: Explorer, purpose: str, dc: int, scene: Scene) -> tuple[bool, str]:
        stats = member.stats
        bonus = stats.con_mod if stats.fortitude is None else stats.fortitude
        bonus += FATIGUE_PENALTY if member.body.is_fatigued else 0
        return _check(member, purpose, f"Fortitude save against {purpose}", bonus, dc, scene)

    def review(self, member: Explorer, scene: Scene) -> None:
        if member.body.all_damage >= member.stats.max_hp:
            scene.kill(member, "hunger and thirst" if member.body.damage else "exposure", "no hit points are left")

    def revive(self, member: Explorer) -> None:
        body, most = member.body, member.stats.max_hp - 1
        from_privation = min(body.damage, most)
        set_damage(member, from_privation, min(body.weather_damage, most - from_privation))

    def status(self, member: Explorer) -> Pf2eStatus:
        body = member.body
        return Pf2eStatus(
            fatigued=body.is_fatigued,
            damage=body.all_damage,
            days_without_food=body.days_without_food,
            days_without_water=body.days_without_water,
            subsist_penalty_hours=body.subsist_penalty_hours,
        )

    def set_status(self, member: Explorer, status: Pf2eStatus, scene: Scene) -> None:
        body = member.body
        # Healing takes the weather's damage first, since only that can be healed.
        from_weather = min(max(status.damage - body.damage, 0), body.weather_damage)
        set_damage(member, status.damage - from_weather, from_weather)
        if status.fatigued != body.is_fatigued:
            body.fatigued, body.weary = status.fatigued, False
        if status.days_without_food != body.days_without_food:
            body.days_without_food, body.part_day_without_food = status.days_without_food, 0
        if status.days_without_water != body.days_without_water:
            body.days_without_water, body.part_day_without_water = status.days_without_water, 0
        body.subsist_penalty_hours = status.subsist_penalty_hours

    def effects(self, member: Explorer, conditions: Conditions) -> Pf2eEffects:
        body = member.body
        penalty = FATIGUE_PENALTY if body.is_fatigued else 0
        return Pf2eEffects(
            ac=penalty,
            saves=penalty,
            exploration_activities=not body.is_fatigued,
            max_hp=max(member.stats.max_hp - body.damage, 0),
            subsist=SUBSIST_PENALTY if body.subsist_penalty_hours else 0,
        )

    def severity(self, member: Explorer) -> Severity:
        if damage := member.body.all_damage:
            return "critical" if 2 * damage >= member.stats.max_hp else "serious"
        return "mild" if member.body.is_fatigued else "fine"

    def summary(self, member: Explorer) -> str:
        body = member.body
        parts = ["fatigued"] if body.is_fatigued else []
        parts += [f"{body.damage} damage that can't heal"] if body.damage else []
        parts += [f"{body.weather_damage} damage from the weather"] if body.weather_damage else []
        if not parts:
            return "Well."
        return f"{'; '.join(filter(None, [*parts, shortages(member)])).capitalize()}."


def _check(member: Explorer, purpose: str, label: str, bonus: int, dc: int, scene: Scene) -> tuple[bool, str]:
    roll = scene.dice.roll(purpose, 1, 20, who=member.id, bonus=bonus, target=dc, label=label)
    natural = f", a natural {roll.faces[0]}" if roll.faces[0] in (1, 20) else ""
    return degree_of_success(roll, dc).endswith("success"), f"{roll.total} against DC {dc}{natural}"


def _recovering(member: Explorer) -> bool:
    body, today = member.body, member.today
    return (body.fatigued or body.damage > 0) and today.food.share == today.water.share == ONE


def _recover(member: Explorer, scene: Scene) -> None:
    """The damage is handed to ordinary healing, not healed, so the sheet's total doesn't move."""
    body, damage = member.body, member.body.damage
    body.fatigued, body.damage = False, 0
    text = f"{member.name} has eaten and drunk enough{'' if body.weary else ', and is no longer fatigued'}."
    text += f" The {damage} damage can now be healed." if damage else ""
    scene.tell("member.recovered", text, member, damage=damage)
