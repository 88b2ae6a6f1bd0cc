"""What the two editions share: saves, extreme weather, levels of exhaustion, recovery and death."""

from abc import abstractmethod
from collections.abc import Collection
from functools import cache
from typing import Any, Literal

from msgspec import structs
from typing_extensions import TypeVar

from waterskin.rules.amounts import HALF, ONE, Amount, exact
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet, Meal
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.kinds import KINDS
from waterskin.rules.model.member import Severity
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import counted, listed
from waterskin.rules.rulesets.dnd5e import tables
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
from waterskin.rules.seam.outfit import wears_winter_clothes
from waterskin.rules.seam.ruleset import Ruleset
from waterskin.rules.seam.ruleset_protocols import CarryingCapacity, SurvivalSkill, ThirstsByTheHour, Weathering
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene

EditionOptions = TypeVar("EditionOptions", bound=Dnd5eOptions, default=Dnd5eOptions)
D20Test = Literal["check", "save"]

COLD, HEAT = "extreme cold", "extreme heat"
DIET = Diet(ONE, ration_weight_lb=2 * ONE, food_unit="pound", water_unit="gallon")
EVENTS = {
    "exhaustion.gained": EventInfo("health", "A member gained exhaustion."),
    "exhaustion.resisted": EventInfo("health", "A member saved against exhaustion."),
    "exhaustion.recovered": EventInfo("health", "A long rest removed a level."),
    "member.revived": EventInfo(
        "health", "A tabletop's sheet was put back below the sixth level, so its member is alive again."
    ),
    "member.went-short": EventInfo("health", "A member's day ended short of food or water."),
    "member.foraged": EventInfo("news", "A member searched for food and water.", usual=True),
    "spell.cast": EventInfo("news", "A spell was cast.", usual=True),
}
_SEVERITY_BY_LEVEL: tuple[Severity, ...] = ("fine", "mild", "mild", "serious", "serious", "critical", "critical")


@cache
def need_of(size: Size, *, hot: bool = False) -> tuple[Amount, Amount]:
    need = exact(DAILY_NEED[size])
    return need, need * (16 if hot else 8)


class Edition(
    Ruleset[Dnd5eStats, Dnd5eBody, EditionOptions], CarryingCapacity, SurvivalSkill, Weathering, ThirstsByTheHour
):
    needs_go_by_size = True
    stats_type = Dnd5eStats
    body_type = Dnd5eBody
    status_type = Dnd5eStatus
    totals = ("exhaustion",)
    has_forced_march = True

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

    @abstractmethod
    def release_levels(self, body: Dnd5eBody) -> None:
        """Lets go of the levels that hunger or thirst held, if the member has now had enough."""

    @abstractmethod
    def lacks_for_rest(self, body: Dnd5eBody) -> tuple[bool, bool]:
        """Whether the member has had too little food, and too little water, for a long rest to remove any level."""

    @abstractmethod
    def has_extreme_weather(self) -> bool: ...

    def pace_edge(self, scene: Scene) -> tuple[bool, bool]:
        """Whether the party's pace gives advantage, and disadvantage, on Survival."""
        return False, False

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        bears = KINDS[kind].bears
        return tables.ORDINARY[kind]._asdict() | {"cold_protected": "cold" in bears, "heat_protected": "heat" in bears}

    def diet(self) -> Diet:
        return DIET

    def conditions_read(self) -> Collection[str]:
        read = {"temperature_f", "terrain"} | ({"exposed"} if self.has_extreme_weather() else set())
        return read | ({"sleep"} if self.options.recovery == "server" else set())

    def carrying_limit(self, stats: Dnd5eStats) -> Amount | None:
        return None if stats.str is None else stats.str * exact(tables.CARRIED_LB[stats.size])

    def _is_extreme(self, conditions: Conditions) -> bool:
        mild = tables.EXTREME_COLD_F < conditions.temperature_f < tables.EXTREME_HEAT_F
        return conditions.exposed and not mild and self.has_extreme_weather()

    def is_calm(self, conditions: Conditions) -> bool:
        return not self._is_extreme(conditions)

    def is_well(self, member: Adventurer) -> bool:
        body = member.body
        short = body.malnourished or body.dehydrated or body.ate_nothing or body.drank_nothing
        counting = body.half_days_without_food or body.hours_in_heat or body.hunger_holds or body.thirst_holds
        return not (body.exhaustion or short or counting)

    def is_harmed(self, member: Adventurer, conditions: Conditions, scene: Scene) -> bool:
        return self._hazard(member, conditions, scene) is not None

    def needs_winter_clothes(self, member: Adventurer) -> bool:
        return not (member.stats.cold_protected or member.stats.exhaustion_immune)

    def cannot_wait_for_water(self, member: Adventurer, scene: Scene) -> bool:
        return member.body.hours_in_heat > 0

    def _hazard(self, member: Adventurer, conditions: Conditions, scene: Scene) -> str | None:
        """The weather against which the member must save this hour."""
        if not self._is_extreme(conditions) or member.stats.exhaustion_immune:
            return None
        if conditions.temperature_f <= tables.EXTREME_COLD_F:
            return None if member.stats.cold_protected or wears_winter_clothes(member, scene) else COLD
        return HEAT if member.today.water.share < HALF and not member.stats.heat_protected else None

    def quiet_hours(self, member: Adventurer, scene: Scene) -> int:
        return 1 if self._hazard(member, scene.conditions_of(member), scene) else HOURS_IN_A_DAY

    def pass_hours(self, member: Adventurer, hours: int, scene: Scene) -> None:
        body, food, water = member.body, member.today.food, member.today.water
        body.malnourished, body.dehydrated = food.share < ONE, water.share < ONE
        body.ate_nothing, body.drank_nothing = not food.share, not water.share
        if body.hunger_holds or body.thirst_holds:
            self.release_levels(body)
        hazard = self._hazard(member, scene.conditions_of(member), scene)
        body.hours_in_heat = body.hours_in_heat + 1 if hazard == HEAT else 0
        if hazard == COLD:
            self.save_or_tire(member, COLD, tables.COLD_DC, scene)
        elif hazard == HEAT:
            dc = tables.FIRST_HEAT_DC + body.hours_in_heat - 1
            self.save_or_tire(member, HEAT, dc, scene, hampered=member.stats.armor in ("medium", "heavy"))

    def after_meal(self, member: Adventurer, meal: Meal, scene: Scene) -> None:
        body, food, water = member.body, member.today.food, member.today.water
        body.malnourished &= food.share < ONE
        body.dehydrated &= water.share < ONE
        body.ate_nothing &= not food.share
        body.drank_nothing &= not water.share
        self.release_levels(body)

    def end_day(self, member: Adventurer, scene: Scene) -> None:
        body = member.body
        if member.stats.exhaustion_immune:
            return
        if body.dehydrated:
            self.settle_water(member, scene)
        if not body.malnourished:
            body.half_days_without_food = 0
        elif member.alive:
            self.settle_food(member, scene)
        if member.alive and body.exhaustion > body.held_levels and not any(self.lacks_for_rest(body)):
            self._rest(member, scene)

    def _rest(self, member: Adventurer, scene: Scene) -> None:
        if self.options.recovery == "server" and scene.conditions_of(member).sleep == "full":
            _set_levels(member, member.body.exhaustion - 1)
            total = total_exhaustion(member)
            text = f"{member.name} finishes a long rest, and exhaustion falls to {total}."
            scene.tell("exhaustion.recovered", text, member, levels=1, exhaustion=total)

    def force_march(self, member: Adventurer, hours_past: int, scene: Scene) -> None:
        if not member.stats.exhaustion_immune:
            self.save_or_tire(member, "a forced march", tables.MARCH_DC + hours_past, scene)

    def survival_bonus(self, stats: Dnd5eStats) -> int:
        return modifier(stats.wis) if stats.survival is None else stats.survival

    def roll_survival(
        self,
        member: Adventurer,
        purpose: str,
        dc: int,
        scene: Scene,
        bonus: int | None = None,
        *,
        advantage: bool | None = None,
    ) -> tuple[bool, str]:
        stats = member.stats
        bonus = self.survival_bonus(stats) if bonus is None else bonus
        unhurried, hurried = self.pace_edge(scene)
        helped = unhurried or (stats.survival_advantage if advantage is None else advantage)
        return self._roll_d20(member, "check", purpose, bonus, dc, scene, helped=helped, hampered=hurried)

    def roll_save(
        self, member: Adventurer, purpose: str, dc: int, scene: Scene, *, hampered: bool = False
    ) -> tuple[bool, str]:
        stats = member.stats
        bonus = modifier(stats.con) if stats.con_save is None else stats.con_save
        return self._roll_d20(member, "save", purpose, bonus, dc, scene, helped=False, hampered=hampered)

    def _roll_d20(
        self,
        member: Adventurer,
        test: D20Test,
        purpose: str,
        bonus: int,
        dc: int,
        scene: Scene,
        *,
        helped: bool,
        hampered: bool,
    ) -> tuple[bool, str]:
        """Whether the member succeeds, and the roll in words. Advantage and disadvantage cancel each other."""
        penalty, weary = self.hindrance(total_exhaustion(member), test)
        label = f"Constitution save against {purpose}" if test == "save" else f"Survival check for {purpose}"
        dice, bonus = scene.dice, bonus + penalty
        if helped == (weary or hampered):
            total = dice.roll(purpose, 1, 20, who=member.id, bonus=bonus, target=dc, label=label).total
            return total >= dc, f"{total} against DC {dc}"
        edge = "with advantage" if helped else "with disadvantage"
        labels = [f"{label}, {edge} ({nth} of two throws)" for nth in ("first", "second")]
        totals = [dice.roll(purpose, 1, 20, who=member.id, bonus=bonus, target=dc, label=each).total for each in labels]
        total = max(totals) if helped else min(totals)
        return total >= dc, f"{total} {edge} against DC {dc}"

    def save_or_tire(
        self, member: Adventurer, cause: str, dc: int, scene: Scene, *, levels: int = 1, hampered: bool = False
    ) -> None:
        saved, roll = self.roll_save(member, cause, dc, scene, hampered=hampered)
        if not saved:
            self.tire(member, cause, f"Constitution save: {roll}", scene, levels=levels)
        elif scene.narrates:
            text = f"{member.name} withstands {cause} (Constitution save: {roll})."
            scene.tell_quietly("exhaustion.resisted", text, member, cause=cause)

    def tire(self, member: Adventurer, cause: str, why: str, scene: Scene, *, levels: int = 1) -> None:
        body, levels = member.body, min(levels, DEADLY_LEVEL - total_exhaustion(member))
        _set_levels(member, body.exhaustion + levels)
        if cause == "hunger":
            body.hunger_levels, body.hunger_holds = body.hunger_levels + levels, True
        elif cause == "thirst":
            body.thirst_levels, body.thirst_holds = body.thirst_levels + levels, True
        total = total_exhaustion(member)
        if scene.narrates:
            gained = counted(levels, "level")
            text = f"{member.name} gains {gained} of exhaustion from {cause} ({why}), and has {total}."
            scene.tell("exhaustion.gained", text, member, cause=cause, levels=levels, exhaustion=total)
        if total == DEADLY_LEVEL:
            # A last level of hunger doesn't make starvation of a death from thirst.
            if cause == "hunger" and body.thirst_levels > body.hunger_levels:
                cause = "thirst"
            body.died_of_exhaustion = True
            scene.kill(member, cause, "the sixth level of exhaustion")

    def review(self, member: Adventurer, scene: Scene) -> None:
        if total_exhaustion(member) == DEADLY_LEVEL:
            member.body.died_of_exhaustion = True
            scene.kill(member, "exhaustion", "the sixth level")

    def revive(self, member: Adventurer) -> None:
        """Returning from death removes a level, and it is one of the server's own if there is any."""
        member.body.died_of_exhaustion = False
        left = max(min(member.body.exhaustion + member.stats.other_exhaustion, DEADLY_LEVEL) - 1, 0)
        other = min(member.stats.other_exhaustion, left)
        member.tally("exhaustion", other - member.stats.other_exhaustion)
        member.stats = structs.replace(member.stats, other_exhaustion=other)
        _set_levels(member, left - other)

    def match_sheet(self, member: Adventurer, total: str, value: int, scene: Scene) -> None:
        """A sheet that is put back below the sixth level brings back a member who died of it."""
        levels = min(value, DEADLY_LEVEL)
        spent = member.body.died_of_exhaustion or total_exhaustion(member) == DEADLY_LEVEL
        revived = not member.alive and spent and levels < DEADLY_LEVEL
        if not (member.alive or revived):
            return
        member.body.set_levels(min(member.body.exhaustion, levels))
        member.stats = structs.replace(member.stats, other_exhaustion=levels - member.body.exhaustion)
        if revived:
            member.body.died_of_exhaustion = False
            scene.bring_back(member)
            scene.tell("member.revived", f"{member.name} is alive again: the sheet shows exhaustion {levels}.", member)

    def status(self, member: Adventurer) -> Dnd5eStatus:
        halves = member.body.half_days_without_food
        days = halves / 2 if halves % 2 else halves // 2
        return Dnd5eStatus(exhaustion=member.body.exhaustion, days_without_food=days)

    def set_status(self, member: Adventurer, status: Dnd5eStatus, scene: Scene) -> None:
        _set_levels(member, status.exhaustion)
        member.body.half_days_without_food = round(2 * status.days_without_food)

    def effects(self, member: Adventurer, conditions: Conditions) -> Dnd5eEffects:
        body, level = member.body, total_exhaustion(member)
        hungry, thirsty = self.lacks_for_rest(body) if level else (False, False)
        if level and level == body.held_levels:
            # Under 2014 either lack holds the levels of both, so the condition names what is still lacking.
            hungry |= body.malnourished and (body.hunger_levels * body.hunger_holds > 0 or not body.dehydrated)
            thirsty |= body.dehydrated and (body.thirst_levels * body.thirst_holds > 0 or not body.malnourished)
        return structs.replace(self.effects_of(level), malnourished=hungry, dehydrated=thirsty)

    def severity(self, member: Adventurer) -> Severity:
        level = total_exhaustion(member)
        if not level and (member.body.malnourished or member.body.dehydrated):
            return "mild"
        return _SEVERITY_BY_LEVEL[level]

    def summary(self, member: Adventurer) -> str:
        level, body = total_exhaustion(member), member.body
        if not (level or body.malnourished or body.dehydrated):
            return "Well."
        lacks = {food_of(member): body.malnourished, "water": body.dehydrated}
        short = [name for name, is_short in lacks.items() if is_short]
        parts = [f"Exhaustion {level}." if level else "", f"Short of {listed(short)}." if short else ""]
        return " ".join(filter(None, parts))


def _set_levels(member: Adventurer, levels: int) -> None:
    """A change that the sheet must follow."""
    member.tally("exhaustion", levels - member.body.exhaustion)
    member.body.set_levels(levels)
