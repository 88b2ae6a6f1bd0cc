"""Going without in D&D 4e: two healing surges a day, then hit points, and as many fed days to win them back."""

from collections.abc import Collection
from typing import Annotated, Any

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.fields import Input
from waterskin.rules.input.form import Form
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Member, Severity
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import counted, listed
from waterskin.rules.rulesets.short_days import Remainder, ShortDayOptions
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import RationPounds, Ruleset, WaterGallons
from waterskin.rules.seam.scene import Scene

SURGES_A_DAY = 2
WEAKENED_AFTER_DAYS = 3
MOST_DAYS = 1_000_000

Days = Annotated[int, Meta(ge=0, le=MOST_DAYS)]
Surges = Annotated[int, Meta(ge=0, le=1000)]
HitPointsLost = Annotated[int, Meta(ge=0, le=1_000_000, description="Hit points lost for want of surges.")]


class Dnd4eStats(Input, kw_only=True):
    """A character's hit points and healing surges."""

    max_hp: Annotated[int, Meta(ge=1, le=100_000, description="Maximum hit points.")]
    surges: Annotated[Surges, Meta(description="Healing surges per day.")]
    surge_value: Annotated[
        Annotated[int, Meta(ge=0, le=100_000)] | None,
        Meta(description="Hit points that a surge heals. A quarter of `max_hp`, rounded down, if absent."),
    ] = None

    example = {"max_hp": 30, "surges": 7}
    form = Form(
        labels={"max_hp": "Hit points", "surges": "Healing surges"},
        notes={"max_hp": "When healthy.", "surges": "A day."},
        rare=("surge_value",),
    )

    @property
    def surge_worth(self) -> int:
        return self.max_hp // 4 if self.surge_value is None else self.surge_value

    @property
    def fatal_loss(self) -> int:
        return self.max_hp + self.max_hp // 2


class Dnd4eOptions(ShortDayOptions, kw_only=True):
    """Options of the `dnd4e` ruleset."""

    ration_lb: RationPounds = 2
    water_gallons: WaterGallons = 1

    form = Form(labels={"water_gallons": "Gallons of water a day"})


class Dnd4eStatus(Input, kw_only=True):
    """What going without has cost, and how far the way back has come."""

    days_without: Annotated[Days, Meta(description="Days without since the last recovery.")] = 0
    days_fed: Annotated[Days, Meta(description="Fed days in a row since the last day without.")] = 0
    surges_lost: Annotated[Surges, Meta(description="Healing surges that rest doesn't bring back.")] = 0
    hp_lost: HitPointsLost = 0

    form = Form(labels={"hp_lost": "Hit points lost"})


class Dnd4eBody(Struct, gc=False):
    days_without: Days = 0
    days_fed: Days = 0
    surges_lost: Surges = 0
    hp_lost: HitPointsLost = 0
    part_day: Remainder = 0


class Dnd4eEffects(Struct):
    """What going without does to a character now.

    A member's `severity` is `mild` with a day without or a lost surge, `serious` when weakened or with any hit points
    lost, and `critical` with half of them lost. The totals in `applied` fall again with recovery.
    """

    weakened: bool
    surges: Annotated[int, Meta(description="The most healing surges that they can have now.")]

    form = Form(labels={"surges": "Most healing surges"}, penalties={})


Hero = Member[Dnd4eStats, Dnd4eBody]
_WELL = Dnd4eBody()


class Dnd4e(Ruleset[Dnd4eStats, Dnd4eBody, Dnd4eOptions]):
    info = RulesInfo(
        id="dnd4e",
        name="D&D 4e",
        description="A day without food or water costs two healing surges, then hit points. Three days weaken.",
        credit='"Rules Tweak #4 - Got to Eat", after Ration Points from the At-Will blog.',
        tables={"surges_lost_a_day": SURGES_A_DAY, "weakened_after_days": WEAKENED_AFTER_DAYS},
        events={
            "surges.lost": EventInfo(
                "health", "A day without food or water cost healing surges, or hit points in their place."
            ),
            "surges.regained": EventInfo("health", "Enough fed days in a row brought back the surges and hit points."),
            "member.weakened": EventInfo("health", "A third day without food or water left a member weakened."),
        },
    )
    stats_type = Dnd4eStats
    options_type = Dnd4eOptions
    body_type = Dnd4eBody
    status_type = Dnd4eStatus
    effects_type = Dnd4eEffects
    totals = ("damage", "surges")

    def ordinary_stats(self, kind: str) -> dict[str, Any]:
        return {"max_hp": 22, "surges": 6} if kind == "person" else {"max_hp": 36, "surges": 2}

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb), water_unit="gallon")

    def need(self, stats: Dnd4eStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return ONE, 8 * exact(self.options.water_gallons)

    def need_key(self, conditions: Conditions) -> None:
        return None

    def is_calm(self, conditions: Conditions) -> bool:
        return True

    def end_day(self, member: Hero, scene: Scene) -> None:
        body = member.body
        if lack := max(self.options.lack(member.today.food), self.options.lack(member.today.water)):
            whole_day, body.part_day = divmod(body.part_day + lack, ONE)
            if whole_day:
                _go_without(member, scene)
                self.review(member, scene)
        else:
            body.part_day = 0
            if body != _WELL:
                _recover(member, scene)

    def conditions_read(self) -> Collection[str]:
        return ()

    def speed(self, member: Hero) -> Amount:
        """Being weakened doesn't slow anybody, but at 0 hit points they are unconscious."""
        return 0 if member.body.hp_lost >= member.stats.max_hp else ONE

    def review(self, member: Hero, scene: Scene) -> None:
        lost, fatal = member.body.hp_lost, member.stats.fatal_loss
        if lost >= fatal:
            scene.kill(member, "privation", f"{counted(lost, 'hit point')} lost, and {fatal:,} is fatal")

    def revive(self, member: Hero) -> None:
        if member.body.hp_lost >= member.stats.fatal_loss:
            _set_losses(member, member.body.surges_lost, member.stats.max_hp - 1)

    def status(self, member: Hero) -> Dnd4eStatus:
        body = member.body
        return Dnd4eStatus(
            days_without=body.days_without, days_fed=body.days_fed, surges_lost=body.surges_lost, hp_lost=body.hp_lost
        )

    def set_status(self, member: Hero, status: Dnd4eStatus, scene: Scene) -> None:
        body = member.body
        if status.days_without != body.days_without:
            body.part_day = 0
        body.days_without, body.days_fed = status.days_without, status.days_fed
        _set_losses(member, status.surges_lost, status.hp_lost)

    def effects(self, member: Hero, conditions: Conditions) -> Dnd4eEffects:
        return Dnd4eEffects(_weakened(member), _surges_left(member))

    def severity(self, member: Hero) -> Severity:
        body = member.body
        if 2 * body.hp_lost >= member.stats.max_hp:
            return "critical"
        if body.hp_lost or _weakened(member):
            return "serious"
        return "mild" if body.days_without or body.surges_lost else "fine"

    def summary(self, member: Hero) -> str:
        body = member.body
        if not (body.days_without or body.surges_lost or body.hp_lost):
            return "Well."
        losses = _say(body.surges_lost, body.hp_lost)
        parts = ["weakened"] if _weakened(member) else []
        parts += [f"down {losses}"] if losses else []
        parts += [f"{counted(max(body.days_without - body.days_fed, 1), 'fed day')} from recovery"]
        return f"{', '.join(parts).capitalize()}."


def _go_without(member: Hero, scene: Scene) -> None:
    body, was_weakened = member.body, _weakened(member)
    surges = min(SURGES_A_DAY, _surges_left(member))
    damage = (SURGES_A_DAY - surges) * member.stats.surge_worth
    days = body.days_without = min(body.days_without + 1, MOST_DAYS)
    body.days_fed = 0
    _set_losses(member, body.surges_lost + surges, body.hp_lost + damage)
    intakes = {food_of(member): member.today.food, "water": member.today.water}
    lacking = [name for name, intake in intakes.items() if intake.share < ONE]
    cost = _say(surges, damage) or "nothing more"
    text = f"{member.name} is short of {listed(lacking)}, and loses {cost} ({counted(days, 'day')} without, in all)."
    scene.tell("surges.lost", text, member, surges=surges, damage=damage, days_without=days)
    if _weakened(member) and not was_weakened:
        scene.tell("member.weakened", f"{member.name} is weakened until the lost surges are back.", member)


def _recover(member: Hero, scene: Scene) -> None:
    body = member.body
    if body.days_fed + 1 < body.days_without:
        body.days_fed += 1
        return
    text = f"{member.name} has made up for the days without"
    if regained := _say(body.surges_lost, body.hp_lost):
        text += f", and regains {regained}"
    text += ". They are weakened no longer." if _weakened(member) else "."
    scene.tell("surges.regained", text, member, surges=body.surges_lost, healed=body.hp_lost)
    body.days_without = body.days_fed = 0
    _set_losses(member, 0, 0)


def _set_losses(member: Hero, surges: int, hit_points: int) -> None:
    """Every loss and gain goes through here, so that the running totals can't miss one."""
    member.tally("surges", surges - member.body.surges_lost)
    member.tally("damage", hit_points - member.body.hp_lost)
    member.body.surges_lost, member.body.hp_lost = surges, hit_points


def _surges_left(member: Hero) -> int:
    return max(member.stats.surges - member.body.surges_lost, 0)


def _weakened(member: Hero) -> bool:
    return member.body.days_without >= WEAKENED_AFTER_DAYS


def _say(surges: int, hit_points: int) -> str:
    return listed([counted(n, noun) for n, noun in ((surges, "healing surge"), (hit_points, "hit point")) if n])
