"""What a game master can do, and ask, under these rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from waterskin.rules.amounts import ONE, exact, shown, times
from waterskin.rules.input.fields import MemberRef, aliases
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import ConditionChanges
from waterskin.rules.model.dice import Dice
from waterskin.rules.model.diet import Gain
from waterskin.rules.refusal import NotAllowed
from waterskin.rules.rulesets.dragon107 import tables
from waterskin.rules.rulesets.dragon107.effects import Dragon107Effects, effects
from waterskin.rules.rulesets.dragon107.sheet import (
    LAST_PHASE,
    ColdBelow,
    Constitution,
    Dragon107Options,
    Dragon107Stats,
    PhaseNumber,
    Traveller,
)
from waterskin.rules.rulesets.dragon107.survival import endurance
from waterskin.rules.seam.action import Action, Calculator, MemberRight, RollingAction
from waterskin.rules.seam.scene import Scene

Spell = Annotated[
    Literal["heal", "cure-wounds", "cure-disease", "create-food-and-water"],
    aliases({f"cure {degree} wounds": "cure-wounds" for degree in ("light", "serious", "critical")}),
]
CubicFeet = Annotated[float, Meta(ge=0, le=1000)]


class ResistWater(RollingAction, tag="resist-water", kw_only=True):
    """A member in the second or third phase of thirst sees water, and must save against Wisdom or rush at it."""

    member: MemberRef

    example = {"member": "ayla"}

    def perform(self, scene: Scene) -> None:
        member: Traveller = scene.living_member(self.member)
        body, wisdom = member.body, member.stats.wis
        if body.thirst_phase < 2:
            raise NotAllowed(f"{member.name} needs no save: water is irresistible only in thirst phases 2 and 3.")
        if body.insanity == "catatonia":
            raise NotAllowed(f"{member.name} needs no save: the catatonic don't seek water.")
        penalty = tables.RESIST_PENALTY_IN_PHASE_3 if body.thirst_phase == LAST_PHASE else 0
        penalty += tables.RESIST_PENALTY_AFTER_FOUL_DRINK if body.drank_foul else 0
        label = "Wisdom save to hold back from water, at or under the target"
        total = scene.dice.roll("resist water", 1, 20, who=member.id, bonus=penalty, target=wisdom, label=label).total
        outcome = "holds back from the water" if total <= wisdom else "rushes at the water, whatever the danger"
        text = f"{member.name} {outcome} ({total} against Wisdom {wisdom})."
        scene.tell("thirst.tempted", text, member, success=total <= wisdom)


class Dragon107Cast(Action, tag="cast", kw_only=True):
    """Casts a spell. `heal` cures insanity and nothing else; the other cures do nothing for hunger or thirst."""

    spell: Spell
    member: Annotated[MemberRef | None, Meta(description="On whom. `create-food-and-water` needs nobody.")] = None
    cubic_feet: Annotated[CubicFeet, Meta(description="Of water, for `create-food-and-water`.")] = 1
    food_cubic_feet: Annotated[CubicFeet, Meta(description="Of food, for `create-food-and-water`.")] = 0

    member_right = MemberRight(("member", "spell"), granted=True)
    is_spell = True
    example = {"spell": "heal", "member": "ayla"}
    form = Form(
        title="Cast a spell",
        labels={"cubic_feet": "Cubic feet of water", "food_cubic_feet": "Cubic feet of food"},
        notes={"cubic_feet": "If it is created.", "food_cubic_feet": "If it is created."},
    )

    def perform(self, scene: Scene) -> None:
        member: Traveller | None = scene.living_member(self.member) if self.member else None
        if self.spell == "create-food-and-water":
            self._create(scene, member)
            return
        if member is None:
            raise NotAllowed(f"`member`: say on whom {self.spell.replace('-', ' ')} is cast.")
        if self.spell == "heal" and member.body.insanity:
            member.body.insanity = None
            text = f"Heal cures {member.name} of insanity, but not of hunger, thirst or hallucinations."
        else:
            spell = self.spell.replace("-", " ").capitalize()
            text = f"{spell} does nothing for {member.name}: hunger and thirst are neither wounds nor disease."
        scene.tell("spell.cast", text, member, spell=self.spell)

    def _create(self, scene: Scene, caster: Traveller | None) -> None:
        options: Dragon107Options = scene.rules.options
        scene.tell("spell.cast", "Create food and water is cast.", caster, spell=self.spell)
        if self.cubic_feet:
            water = Gain("Conjured water", "water", exact(self.cubic_feet), "cubic-foot", conjured=True)
            scene.supplies.gain(water, scene)
        if rations := times(exact(self.food_cubic_feet), exact(options.rations_per_cubic_foot)):
            scene.supplies.gain(Gain("Conjured food", "ration", rations, conjured=True), scene)


class SurvivalTimes(Struct):
    """Days until death, and the length of each of the three phases. Hunger's free day comes on top."""

    food_days: int
    food_phase_days: int
    water_days: int
    water_phase_days: float


class SurvivalQuestion(Calculator, kw_only=True):
    """How long a character lasts without food, and without water."""

    con: Constitution
    conditions: ConditionChanges = field(default_factory=ConditionChanges)
    cold_below_f: ColdBelow = Dragon107Options().cold_below_f

    calculator = "survival"
    example = {"con": 12, "conditions": {"temperature_f": 105, "activity": "hard"}}

    def calculate(self, dice: Dice) -> SurvivalTimes:
        lasts = endurance(self.con, self.conditions.over(), self.cold_below_f)
        return SurvivalTimes(
            lasts.food_days, lasts.food_phase_days, lasts.water_days, shown(lasts.water_days * ONE // 3)
        )


class EffectsQuestion(Calculator, kw_only=True):
    """What a phase of hunger and a phase of thirst do to a character."""

    stats: Dragon107Stats
    hunger_phase: PhaseNumber = 0
    thirst_phase: PhaseNumber = 0

    calculator = "effects"
    example = {"stats": {"con": 12, "str": 17, "dex": 16, "max_hp": 21}, "hunger_phase": 2, "thirst_phase": 1}

    def calculate(self, dice: Dice) -> Dragon107Effects:
        return effects(self.stats, self.hunger_phase, self.thirst_phase)
