"""HârnMaster 1st edition: calories and pints, injury points and kill rolls, and what frost and sun do to a body."""

from collections.abc import Collection, Hashable
from typing import Any

from waterskin.rules.amounts import ONE, Amount, divide_up, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Severity
from waterskin.rules.rulesets.harn import actions, calculators, checks, exposure, famine, healing, privation, tables
from waterskin.rules.rulesets.harn import status as statuses
from waterskin.rules.rulesets.harn.body import Character, HarnBody
from waterskin.rules.rulesets.harn.options import HarnOptions
from waterskin.rules.rulesets.harn.sheet import HarnEffects, HarnStats, HarnStatus
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import StoresHours, Weathering
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, HOURS_IN_A_WATCH, Scene


class Harn(Ruleset[HarnStats, HarnBody, HarnOptions], StoresHours, Weathering):
    info = RulesInfo(
        id="harn",
        name="HârnMaster 1st edition",
        description="Daily rolls turn missing calories and pints into injury. With frost, sunburn and their treatment.",
        credit='J. Patrick McDonald, "Survival".',
        tables=tables.PUBLISHED,
        actions=(actions.HarnExert, actions.HarnTreat),
        calculators=(
            calculators.HarnNeedsQuestion,
            calculators.HarnDailyRollQuestion,
            calculators.HarnFrostQuestion,
            calculators.HarnSunburnQuestion,
            calculators.HarnTreatmentQuestion,
            famine.HarnFamineQuestion,
        ),
        events={
            "starvation.rolled": EventInfo("health", "A member made the daily roll for starvation, or to heal it."),
            "dehydration.rolled": EventInfo("health", "A member made the daily roll for dehydration, or to heal it."),
            "dehydration.salt-water": EventInfo("health", "A member drank salt water straight."),
            "kill-roll.survived": EventInfo("health", "A member survived a kill roll."),
            "frost.suffered": EventInfo("health", "A member took points of frost."),
            "frost.withstood": EventInfo("health", "Frost did a member no new harm."),
            "frost.warmed": EventInfo("health", "A watch out of the cold cleared a member's minor frost."),
            "sunburn.suffered": EventInfo("health", "A member took points of sunburn."),
            "sunburn.withstood": EventInfo("health", "The sun did a member no new harm."),
            "sunburn.tan-changed": EventInfo("health", "A member's tan deepened, or faded."),
            "fatigue.spent": EventInfo("news", "A member exerted themselves."),
            "shock.resisted": EventInfo("health", "A member passed their shock rolls, or a sunstroke roll."),
            "shock.suffered": EventInfo("health", "A member fell unconscious, with hypothermia or sunstroke."),
            "shock.woke": EventInfo("health", "An unconscious member came round."),
            "injury.complicated": EventInfo("health", "Starvation or dehydration brought on a complication."),
            "injury.treated": EventInfo("health", "A roll was made on the treatment table."),
            "injury.healing": EventInfo("health", "A member made a healing roll, and the injury remains."),
            "injury.healed": EventInfo("health", "An injury is gone."),
        },
    )
    stats_type = HarnStats
    options_type = HarnOptions
    body_type = HarnBody
    status_type = HarnStatus
    effects_type = HarnEffects

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        return {"end": 11 if kind == "person" else 14, "weight_lb": KINDS[kind].weight_lb}

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb), food_unit="calorie", water_unit="pint", salt_share=ONE // 3)

    def need(self, stats: HarnStats, conditions: Conditions) -> tuple[Amount, Amount]:
        calories, pints = privation.daily_need(conditions, self.options)
        return privation.in_rations(calories), pints * ONE

    def need_key(self, conditions: Conditions) -> Hashable:
        return privation.daily_need(conditions, self.options)

    def conditions_read(self) -> Collection[str]:
        return "temperature_f", "wind", "sun", "exposed", "activity"

    def is_harmed(self, member: Character, conditions: Conditions, scene: Scene) -> bool:
        return exposure.frost_can_bite(member, conditions, scene)

    def needs_winter_clothes(self, member: Character) -> bool:
        return exposure.needs_furs(member)

    def speed(self, member: Character) -> Amount:
        return statuses.speed(member.body)

    def quiet_hours(self, member: Character, scene: Scene) -> int:
        body = member.body
        hours = healing.hours_to_next(body, scene.hour) if body.injuries or body.tan_fades else HOURS_IN_A_DAY
        if body.injuries:
            hours = min(hours, exposure.hours_to_warm(member, self.options))
        if body.unconscious_minutes:
            hours = min(hours, divide_up(body.unconscious_minutes, 60))
        if exposure.at_risk(member, scene.conditions_of(member), self.options):
            hours = min(hours, scene.hours_to_watch())
        return hours

    def pass_hours(self, member: Character, hours: int, scene: Scene) -> None:
        body, conditions = member.body, scene.conditions_of(member)
        if conditions.water_at_hand:
            member.today.snow = body.brine = 0  # The thirst that snow or salt left is quenched.
        if body.hunger_steps or body.thirst_steps:
            privation.ease_cravings(member, scene)
        if body.unconscious_minutes:
            checks.come_round(member, hours, scene)
        if body.injuries or body.hours_warming:
            exposure.warm_up(member, hours, conditions, scene)
        if body.injuries or body.tan_fades:
            healing.heal_what_is_due(member, scene)
        if scene.hour % HOURS_IN_A_WATCH == 0 and exposure.at_risk(member, conditions, self.options):
            exposure.end_watch(member, conditions, scene)

    def end_day(self, member: Character, scene: Scene) -> None:
        privation.end_day(member, scene)

    def after_meal(self, member: Character, meal: Meal, scene: Scene) -> None:
        if meal.drink == "salt-water":
            privation.drink_salt_water(member, meal.pints, scene)
        elif meal.drink == "unmelted-snow":
            exposure.eat_snow(member, meal.pints, scene)
        privation.ease_cravings(member, scene)

    def revive(self, member: Character) -> None:
        body = member.body
        body.brine = body.odd_snow = body.unconscious_minutes = 0
        vital = exposure.kill_rolls(body.by_location("frost"), self.options)
        for injury in body.injuries:
            if injury.kind == "frost" and injury.location in vital:
                injury.points -= 1

    def shift_clock(self, member: Character, hours: int) -> None:
        body = member.body
        body.tan_fades = [hour + hours for hour in body.tan_fades]
        for injury in body.injuries:
            if injury.due is not None:
                injury.due += hours

    def status(self, member: Character) -> HarnStatus:
        return statuses.read(member)

    def set_status(self, member: Character, status: HarnStatus, scene: Scene) -> None:
        statuses.write(member.body, status, scene)

    def effects(self, member: Character, conditions: Conditions) -> HarnEffects:
        return statuses.effects(member, conditions, self.options)

    def severity(self, member: Character) -> Severity:
        return statuses.severity(member.body)

    def summary(self, member: Character) -> str:
        return statuses.summary(member.body, self.options)
