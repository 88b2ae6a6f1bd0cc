"""What the two editions share: saves, levels of exhaustion, recovery and death."""

from abc import abstractmethod
from typing import Literal

from msgspec import structs
from typing_extensions import TypeVar

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.member import Severity
from waterskin.rules.phrases import counted, listed
from waterskin.rules.rulesets.dnd5e.sheet import (
    Adventurer,
    Dnd5eBody,
    Dnd5eEffects,
    Dnd5eOptions,
    Dnd5eStats,
    Dnd5eStatus,
    modifier,
    total_exhaustion,
)
from waterskin.rules.rulesets.dnd5e.tables import DAILY_NEED, DEADLY_LEVEL, Size
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.scene import Scene

EditionOptions = TypeVar("EditionOptions", bound=Dnd5eOptions, default=Dnd5eOptions)
D20Test = Literal["check", "save"]

DIET = Diet(ONE, ration_weight_lb=2 * ONE, food_unit="pound", water_unit="gallon")
EVENTS = {
    "exhaustion.gained": "A member gained exhaustion.",
    "exhaustion.resisted": "A member saved against exhaustion.",
    "exhaustion.recovered": "A day of full food, water and sleep removed a level.",
    "member.went-short": "A member's day ended short of food or water.",
    "member.foraged": "A member searched for food and water.",
    "spell.cast": "A spell was cast.",
}
_SEVERITY_BY_LEVEL: tuple[Severity, ...] = ("fine", "mild", "mild", "serious", "serious", "critical", "critical")


def need_of(size: Size, *, hot: bool = False) -> tuple[Amount, Amount]:
    need = exact(DAILY_NEED[size])
    return need, need * (16 if hot else 8)


class Edition(Ruleset[Dnd5eStats, Dnd5eBody, EditionOptions]):
    stats_type = Dnd5eStats
    body_type = Dnd5eBody
    status_type = Dnd5eStatus
    totals = ("exhaustion",)

    @staticmethod
    def of(scene: Scene) -> "Edition":
        assert isinstance(scene.rules, Edition), "an action is only ever offered to its own ruleset"
        return scene.rules

    @abstractmethod
    def effects_of(self, level: int) -> Dnd5eEffects: ...

    @abstractmethod
    def hindrance(self, level: int, test: D20Test) -> tuple[int, bool]:
        """What exhaustion adds to a roll, and whether it gives disadvantage."""

    @abstractmethod
    def settle_water(self, member: Adventurer, scene: Scene) -> None:
        """The day ended short of water."""

    @abstractmethod
    def settle_food(self, member: Adventurer, scene: Scene) -> None:
        """The day ended short of food."""

    def diet(self) -> Diet:
        return DIET

    def pass_hours(self, member: Adventurer, hours: int, scene: Scene) -> None:
        member.body.malnourished = member.today.food.share < ONE
        member.body.dehydrated = member.today.water.share < ONE

    def after_meal(self, member: Adventurer, meal: Meal, scene: Scene) -> None:
        member.body.malnourished &= member.today.food.share < ONE
        member.body.dehydrated &= member.today.water.share < ONE

    def end_day(self, member: Adventurer, scene: Scene) -> None:
        body = member.body
        if body.dehydrated:
            self.settle_water(member, scene)
        if not body.malnourished:
            body.half_days_without_food = 0
        elif member.alive:
            self.settle_food(member, scene)
        if body.exhaustion and not (body.dehydrated or body.malnourished):
            self._rest(member, scene)

    def _rest(self, member: Adventurer, scene: Scene) -> None:
        if self.options.recovery == "server" and scene.conditions_of(member).sleep == "full":
            _set_levels(member, member.body.exhaustion - 1)
            total = total_exhaustion(member)
            text = f"{member.name} has eaten, drunk and slept, and exhaustion falls to {total}."
            scene.tell("exhaustion.recovered", text, member, levels=1, exhaustion=total)

    def roll_d20(
        self, member: Adventurer, test: D20Test, purpose: str, bonus: int, dc: int, scene: Scene, hampered: bool = False
    ) -> tuple[bool, str]:
        """Whether the member succeeds, and the roll in words. Disadvantage is two throws, of which the lower counts."""
        penalty, weary = self.hindrance(total_exhaustion(member), test)
        throws = 2 if weary or hampered else 1
        total = min(
            scene.dice.roll(purpose, 1, 20, who=member.id, bonus=bonus + penalty, target=dc).total
            for _ in range(throws)
        )
        return total >= dc, f"{total}{' with disadvantage' if throws > 1 else ''} against DC {dc}"

    def save_or_tire(
        self, member: Adventurer, cause: str, dc: int, scene: Scene, *, levels: int = 1, hampered: bool = False
    ) -> None:
        stats = member.stats
        bonus = modifier(stats.con) if stats.con_save is None else stats.con_save
        saved, roll = self.roll_d20(member, "save", cause, bonus, dc, scene, hampered)
        if saved:
            text = f"{member.name} withstands {cause} (Constitution save: {roll})."
            scene.tell("exhaustion.resisted", text, member, cause=cause)
        else:
            self.tire(member, cause, f"Constitution save: {roll}", scene, levels=levels)

    def tire(self, member: Adventurer, cause: str, why: str, scene: Scene, *, levels: int = 1) -> None:
        levels = min(levels, DEADLY_LEVEL - total_exhaustion(member))
        _set_levels(member, member.body.exhaustion + levels)
        total = total_exhaustion(member)
        text = f"{member.name} gains {counted(levels, 'level')} of exhaustion from {cause} ({why}), and has {total}."
        scene.tell("exhaustion.gained", text, member, cause=cause, levels=levels, exhaustion=total)
        if total == DEADLY_LEVEL:
            scene.kill(member, cause, "the sixth level of exhaustion")

    def review(self, member: Adventurer, scene: Scene) -> None:
        if total_exhaustion(member) == DEADLY_LEVEL:
            scene.kill(member, "exhaustion", "the sixth level")

    def revive(self, member: Adventurer) -> None:
        """The dead come back below the sixth level."""
        other = min(member.stats.other_exhaustion, DEADLY_LEVEL - 1)
        member.tally("exhaustion", other - member.stats.other_exhaustion)
        member.stats = structs.replace(member.stats, other_exhaustion=other)
        _set_levels(member, min(member.body.exhaustion, DEADLY_LEVEL - 1 - other))

    def match_sheet(self, member: Adventurer, total: str, value: int, scene: Scene) -> None:
        if not member.alive:
            return
        levels = min(value, DEADLY_LEVEL)
        member.body.exhaustion = min(member.body.exhaustion, levels)
        member.stats = structs.replace(member.stats, other_exhaustion=levels - member.body.exhaustion)

    def status(self, member: Adventurer) -> Dnd5eStatus:
        halves = member.body.half_days_without_food
        days = halves / 2 if halves % 2 else halves // 2
        return Dnd5eStatus(exhaustion=member.body.exhaustion, days_without_food=days)

    def set_status(self, member: Adventurer, status: Dnd5eStatus, scene: Scene) -> None:
        _set_levels(member, status.exhaustion)
        member.body.half_days_without_food = round(2 * status.days_without_food)

    def effects(self, member: Adventurer, conditions: Conditions) -> Dnd5eEffects:
        body, effects = member.body, self.effects_of(total_exhaustion(member))
        return structs.replace(effects, malnourished=body.malnourished, dehydrated=body.dehydrated)

    def severity(self, member: Adventurer) -> Severity:
        level = total_exhaustion(member)
        if not level and (member.body.malnourished or member.body.dehydrated):
            return "mild"
        return _SEVERITY_BY_LEVEL[level]

    def summary(self, member: Adventurer) -> str:
        level, body = total_exhaustion(member), member.body
        short = [name for name, lacks in (("food", body.malnourished), ("water", body.dehydrated)) if lacks]
        parts = [f"Exhaustion {level}." if level else "", f"Short of {listed(short)}." if short else ""]
        return " ".join(filter(None, parts)) or "Well."


def _set_levels(member: Adventurer, levels: int) -> None:
    """A change that the sheet must follow."""
    member.tally("exhaustion", levels - member.body.exhaustion)
    member.body.exhaustion = levels
