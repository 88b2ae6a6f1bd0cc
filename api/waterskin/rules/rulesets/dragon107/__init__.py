"""AD&D 1st edition: hunger and thirst in three phases each, timed by Constitution."""

from collections.abc import Collection
from functools import cache
from typing import Any

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Severity
from waterskin.rules.rulesets.dragon107 import hunger, tables, thirst
from waterskin.rules.rulesets.dragon107.actions import Dragon107Cast, EffectsQuestion, ResistWater, SurvivalQuestion
from waterskin.rules.rulesets.dragon107.effects import Dragon107Effects, effects_on, failed_ability, penalties
from waterskin.rules.rulesets.dragon107.sheet import (
    LAST_PHASE,
    PHASE,
    Body,
    Dragon107Options,
    Dragon107Stats,
    Dragon107Status,
    Traveller,
)
from waterskin.rules.rulesets.dragon107.survival import Endurance, endurance, extreme_heat
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import Phased, ThirstsByTheHour
from waterskin.rules.seam.scene import Scene

QUART = 2 * ONE
SEVERITIES: tuple[Severity, ...] = ("fine", "mild", "serious", "critical")


@cache
def _need_of(creature: str, quarts: int) -> tuple[Amount, Amount]:
    """`quarts` is what a human would drink."""
    row = tables.CREATURES[creature]
    return int(ONE * row.food), int(quarts * QUART * row.water)


class Dragon107(Ruleset[Dragon107Stats, Body, Dragon107Options], Phased, ThirstsByTheHour):
    info = RulesInfo(
        id="dragon107",
        name="AD&D 1st edition (Dragon #107)",
        description="Hunger and thirst each run through three phases, timed by Constitution, that sap the scores.",
        credit='Paul Hancock, "When the rations run out", Dragon #107, with the correction in Dragon #112.',
        tables=tables.PUBLISHED,
        actions=(ResistWater, Dragon107Cast),
        calculators=(SurvivalQuestion, EffectsQuestion),
        events={
            "hunger.changed": EventInfo("health", "A member's hunger grew worse, or better."),
            "hunger.rations-spent": EventInfo("health", "Starvation rations no longer sustain a member."),
            "thirst.changed": EventInfo("health", "A member's thirst grew worse, or better."),
            "thirst.delirium": EventInfo("health", "The daily check for hallucinations, or their end."),
            "thirst.sanity-kept": EventInfo("health", "A member passed the daily check for insanity."),
            "thirst.insanity": EventInfo("health", "A member went insane."),
            "thirst.tempted": EventInfo("health", "A member saved, or failed to, against rushing at water."),
            "spell.cast": EventInfo("news", "A spell was cast.", usual=True),
        },
    )
    needs_go_by_size = True
    stats_type = Dragon107Stats
    options_type = Dragon107Options
    body_type = Body
    status_type = Dragon107Status
    effects_type = Dragon107Effects

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        """The article has no mule, pony or ox, so they go by the horse, and no cat, which goes by the dog."""
        nearest = kind if kind in tables.CREATURES else "dog" if kind == "cat" else "horse"
        return {"con": 10} if kind == "person" else {"creature": nearest}

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb))

    def need(self, stats: Dragon107Stats, conditions: Conditions) -> tuple[Amount, Amount]:
        return _need_of(stats.creature, 2 if extreme_heat(conditions) else 1)

    def need_key(self, conditions: Conditions) -> bool:
        return extreme_heat(conditions)

    def conditions_read(self) -> Collection[str]:
        return "temperature_f", "humidity", "activity"

    def speed(self, member: Traveller) -> Amount:
        phase = member.body.hunger.phase
        if not phase and member.stats.str >= tables.LOWEST_ABLE_SCORE:
            return ONE
        if inches := effects_on(member).move_limit_inches:
            return inches * ONE // tables.USUAL_MOVE_INCHES
        return exact(tables.HUNGER[phase].move_factor)

    def _endurance(self, member: Traveller, scene: Scene) -> Endurance:
        return endurance(member.stats.constitution, scene.conditions_of(member), self.options.cold_below_f)

    def _thrives(self, member: Traveller) -> bool:
        """Whether they have had their fill and are in no phase. Their endurance then needn't be worked out."""
        body, today = member.body, member.today
        suffers = body.hunger.phase or body.hunger.progress or body.thirst.phase or body.thirst.progress
        return today.food.share == today.water.share == ONE and not (suffers or body.lingering_hours)

    def cannot_wait_for_water(self, member: Traveller, scene: Scene) -> bool:
        """The first phase comes with the first dry hour, and a drink before midnight takes it back."""
        return member.body.thirst.phase > 1

    def quiet_hours(self, member: Traveller, scene: Scene) -> int:
        if self._thrives(member):
            return 24
        lasts = self._endurance(member, scene)
        hungry = hunger.quiet_hours(member.body, member.today.food.share, lasts.hunger_step)
        return min(hungry, thirst.quiet_hours(member, lasts.thirst_step))

    def pass_hours(self, member: Traveller, hours: int, scene: Scene) -> None:
        if self._thrives(member):
            thirst.end_bout(member.body)
            return
        body, lasts = member.body, self._endurance(member, scene)
        before = body.hunger.phase, body.thirst_phase
        hunger.pass_hours(body, member.today.food.share, lasts.hunger_step, hours)
        thirst.pass_hours(member, lasts.thirst_step, hours)
        if max(body.hunger.progress, body.thirst.progress) > LAST_PHASE * PHASE:
            cause = "thirst" if body.thirst.progress > LAST_PHASE * PHASE else "starvation"
            scene.kill(member, cause, "the third phase has run its course")
            for track in (body.hunger, body.thirst):
                track.progress = min(track.progress, LAST_PHASE * PHASE)
        elif before != (body.hunger.phase, body.thirst_phase):
            self._change_phase(member, *before, scene)
        if member.alive and body.thirst.phase == LAST_PHASE:
            thirst.suffer_delirium(member, hours, scene)
        if not member.alive:
            # The last step isn't counted off, so what is left would depend on how long that step was.
            body.hours_to_check = 0

    def end_day(self, member: Traveller, scene: Scene) -> None:
        hunger.end_day(member, scene)
        thirst.end_day(member)

    def after_meal(self, member: Traveller, meal: Meal, scene: Scene) -> None:
        body = member.body
        before = body.hunger.phase, body.thirst_phase
        if meal.pints and not meal.water:
            body.drank_foul = True
        if member.today.food.share == ONE:
            body.hunger.take_back_today()
        if member.today.water.share == ONE:
            body.thirst.take_back_today()
        self._change_phase(member, *before, scene)

    def _change_phase(self, member: Traveller, hunger_was: int, thirst_was: int, scene: Scene) -> None:
        body, today = member.body, member.today
        for name, was, phase, intake in (
            ("hunger", hunger_was, body.hunger.phase, today.food),
            ("thirst", thirst_was, body.thirst_phase, today.water),
        ):
            if phase == was:
                continue
            if phase > was:
                had = f"{intake.share * 100 // ONE}%" if intake.share else "none"
                text = f"{member.name} has had {had} of today's {'food' if name == 'hunger' else 'water'}, "
                text += f"and is now in phase {phase} of {name}"
            else:
                text = f"{member.name} " + (f"recovers to phase {phase} of {name}" if phase else f"is over the {name}")
            now = penalties(effects_on(member))
            text += (f": {now}." if phase else f", but some penalties remain: {now}.") if now else "."
            scene.tell(f"{name}.changed", text, member, phase=phase, was=was)
        if thirst_was > body.thirst_phase:
            thirst.clear_head(member, scene)
        self.review(member, scene)

    def review(self, member: Traveller, scene: Scene) -> None:
        body = member.body
        if ability := failed_ability(member.stats, body.hunger.phase, body.thirst_phase):
            cause = "thirst" if ability == "Dexterity" and body.thirst_phase else "starvation"
            scene.kill(member, cause, f"{ability} has fallen to 0")

    def revive(self, member: Traveller) -> None:
        """A spent third phase starts again, and phases ease until no ability is at 0."""
        body = member.body
        for track in (body.hunger, body.thirst):
            track.added_today = 0
            if track.progress == LAST_PHASE * PHASE:
                track.start_phase(LAST_PHASE)
        while ability := failed_ability(member.stats, body.hunger.phase, body.thirst_phase):
            if ability == "Dexterity" and body.thirst_phase:
                body.hallucinating = False
                thirst.start_phase(member, body.thirst_phase - 1)
            else:
                hunger.start_phase(body, body.hunger.phase - 1)

    def status(self, member: Traveller) -> Dragon107Status:
        body = member.body
        return Dragon107Status(
            hunger_phase=body.hunger.phase,
            thirst_phase=body.thirst_phase,
            hallucinating=body.hallucinating,
            insanity=body.insanity,
        )

    def set_status(self, member: Traveller, status: Dragon107Status, scene: Scene) -> None:
        body = member.body
        # Delirium goes with the third phase, unless the game master has just asked for it.
        eased = status.thirst_phase < body.thirst_phase and body.hallucinating
        body.hallucinating, body.insanity = status.hallucinating and not eased, status.insanity
        if status.hunger_phase != body.hunger.phase:
            hunger.start_phase(body, status.hunger_phase)
        if status.thirst_phase != body.thirst_phase:
            thirst.start_phase(member, status.thirst_phase)

    def restart(self, member: Traveller, field: str) -> None:
        if field == "hunger_phase":
            hunger.start_phase(member.body, member.body.hunger.phase)
        elif field == "thirst_phase":
            thirst.start_phase(member, member.body.thirst_phase)

    def effects(self, member: Traveller, conditions: Conditions) -> Dragon107Effects:
        return effects_on(member)

    def severity(self, member: Traveller) -> Severity:
        body = member.body
        return SEVERITIES[max(body.hunger.phase, body.thirst_phase, 2 if body.insanity else 0)]

    def summary(self, member: Traveller) -> str:
        body = member.body
        if not (body.hunger.phase or body.thirst_phase or body.hallucinating or body.insanity):
            return "Well."
        troubles = {
            f"hunger phase {body.hunger.phase}": body.hunger.phase,
            f"thirst phase {body.thirst_phase}": body.thirst_phase,
            "hallucinating": body.hallucinating,
            f"insane ({body.insanity})": body.insanity,
        }
        text = ", ".join(trouble for trouble, applies in troubles.items() if applies).capitalize()
        if body.hunger.phase or body.thirst_phase:
            text += f": {penalties(effects_on(member))}"
        return f"{text}."
