"""Pathfinder second edition: going short fatigues, and after a few days deals damage that can't be healed."""

from msgspec import structs

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.member import Severity
from waterskin.rules.rulesets.pf2e.actions import (
    SUBSIST_DC,
    SUBSIST_PENALTY,
    Pf2eNeedsQuestion,
    Pf2eSubsist,
    Pf2eSurvivalQuestion,
)
from waterskin.rules.rulesets.pf2e.sheet import Explorer, Pf2eEffects, Pf2eOptions, Pf2eStats, Pf2eStatus, days_of_grace
from waterskin.rules.rulesets.short_days import count_day, shortages
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

FATIGUE_PENALTY = -1
THIRST_DIE = 4  # each hour
HUNGER_DAMAGE = 1  # each day


class Pathfinder(Ruleset[Pf2eStats, Pf2eStatus, Pf2eOptions]):
    info = RulesInfo(
        id="pf2e",
        name="Pathfinder second edition",
        description="A ration and a waterskin a day. Going short fatigues, and then deals damage that can't be healed.",
        credit=(
            "Based on Pathfinder GM Core and Pathfinder Player Core, © 2023 Paizo Inc., under the ORC License. "
            "The full notice is in NOTICE.md."
        ),
        tables={"subsist_dc": SUBSIST_DC},
        actions=(Pf2eSubsist,),
        calculators=(Pf2eNeedsQuestion, Pf2eSurvivalQuestion),
        events={
            "member.fatigued": "A day that ended short left a member fatigued.",
            "member.damaged": "Hunger or thirst dealt damage.",
            "member.recovered": "Both needs were met: fatigue ends, and the damage can be healed.",
            "member.subsisted": "A member tried to live off the land.",
        },
    )
    stats_type = Pf2eStats
    options_type = Pf2eOptions
    body_type = status_type = Pf2eStatus
    effects_type = Pf2eEffects
    totals = ("damage",)

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb))

    def need(self, stats: Pf2eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return ONE, 2 * exact(self.options.water_quarts)

    def quiet_hours(self, member: Explorer, scene: Scene) -> int:
        return 1 if _parched(member, scene) or _recovering(member) else HOURS_IN_A_DAY

    def pass_hours(self, member: Explorer, hours: int, scene: Scene) -> None:
        body = member.body
        if body.subsist_penalty_hours:
            body.subsist_penalty_hours = max(body.subsist_penalty_hours - hours, 0)
        if _parched(member, scene):
            _hurt(member, "thirst", scene.dice.roll("thirst", 1, THIRST_DIE, who=member.id).total, scene)
        elif _recovering(member):
            _recover(member, scene)

    def after_meal(self, member: Explorer, meal: Meal, scene: Scene) -> None:
        if _recovering(member):
            _recover(member, scene)

    def end_day(self, member: Explorer, scene: Scene) -> None:
        body = member.body
        count_day(body, member.today)
        if (body.days_without_food or body.days_without_water) and not body.fatigued:
            body.fatigued = True
            scene.tell("member.fatigued", f"{member.name} is fatigued after {shortages(body)}.", member)
        if body.days_without_food > _grace(member, scene):
            _hurt(member, "hunger", HUNGER_DAMAGE, scene)

    def review(self, member: Explorer, scene: Scene) -> None:
        if member.body.damage >= member.stats.max_hp:
            scene.kill(member, "hunger and thirst", "no hit points are left")

    def revive(self, member: Explorer) -> None:
        _set_damage(member, min(member.body.damage, member.stats.max_hp - 1))

    def status(self, member: Explorer) -> Pf2eStatus:
        return structs.replace(member.body)

    def set_status(self, member: Explorer, status: Pf2eStatus, scene: Scene) -> None:
        _set_damage(member, status.damage)
        member.body = status

    def effects(self, member: Explorer, conditions: Conditions) -> Pf2eEffects:
        body = member.body
        penalty = FATIGUE_PENALTY if body.fatigued else 0
        return Pf2eEffects(
            ac=penalty,
            saves=penalty,
            exploration_activities=not body.fatigued,
            max_hp=max(member.stats.max_hp - body.damage, 0),
            subsist=SUBSIST_PENALTY if body.subsist_penalty_hours else 0,
        )

    def severity(self, member: Explorer) -> Severity:
        if member.body.damage:
            return "critical" if 2 * member.body.damage >= member.stats.max_hp else "serious"
        return "mild" if member.body.fatigued else "fine"

    def summary(self, member: Explorer) -> str:
        body = member.body
        parts = ["fatigued" if body.fatigued else "", f"{body.damage} damage that can't heal" if body.damage else ""]
        if not any(parts):
            return "Well."
        return f"{'; '.join(filter(None, [*parts, shortages(body)])).capitalize()}."


def _grace(member: Explorer, scene: Scene) -> int:
    return days_of_grace(member.stats.con_mod, scene.rules.options.least_grace_days)


def _parched(member: Explorer, scene: Scene) -> bool:
    return member.today.water.share < ONE and member.body.days_without_water >= _grace(member, scene)


def _recovering(member: Explorer) -> bool:
    body, today = member.body, member.today
    return (body.fatigued or body.damage > 0) and today.food.share == today.water.share == ONE


def _recover(member: Explorer, scene: Scene) -> None:
    """The damage is handed to ordinary healing, not healed, so the sheet's total doesn't move."""
    damage = member.body.damage
    member.body.fatigued, member.body.damage = False, 0
    healing = f" The {damage} damage can now be healed." if damage else ""
    text = f"{member.name} has eaten and drunk enough, and is not fatigued.{healing}"
    scene.tell("member.recovered", text, member, damage=damage)


def _hurt(member: Explorer, cause: str, damage: int, scene: Scene) -> None:
    max_hp = member.stats.max_hp
    _set_damage(member, total := min(member.body.damage + damage, max_hp))
    text = f"{member.name} takes {damage} damage from {cause}, and has lost {total} of {max_hp} hit points."
    scene.tell("member.damaged", text, member, cause=cause, damage=damage, total=total)
    if total == max_hp:
        scene.kill(member, cause)


def _set_damage(member: Explorer, damage: int) -> None:
    """A change that the sheet must follow."""
    member.tally("damage", damage - member.body.damage)
    member.body.damage = damage
