"""Bookkeeping only: supplies are drawn and short days counted, and nobody comes to harm."""

from collections.abc import Collection

from msgspec import Struct, structs

from waterskin.rules.amounts import ONE, Amount, exact
from waterskin.rules.input.fields import Input
from waterskin.rules.model.conditions import Conditions
from waterskin.rules.model.diet import Diet
from waterskin.rules.model.event import EventInfo
from waterskin.rules.model.member import Member, Severity
from waterskin.rules.rulesets.short_days import ShortDays, count_day, shortages
from waterskin.rules.seam.info import RulesInfo
from waterskin.rules.seam.ruleset import Options, RationPounds, Ruleset, WaterGallons
from waterskin.rules.seam.scene import Scene


class BookkeepingStats(Input):
    """These rules need no stats."""

    example = {}


class BookkeepingOptions(Options, kw_only=True):
    """Options of the `none` ruleset."""

    ration_lb: RationPounds = 2
    water_gallons: WaterGallons = 1


class BookkeepingStatus(Input, kw_only=True):
    """How long a member has gone short."""

    days_without_food: ShortDays = 0
    days_without_water: ShortDays = 0


class BookkeepingEffects(Struct):
    """These rules have no effects.

    A member's `severity` is `mild` after a short day, until the need is met for a day.
    """


Traveller = Member[BookkeepingStats, BookkeepingStatus]


class Bookkeeping(Ruleset[BookkeepingStats, BookkeepingStatus, BookkeepingOptions]):
    info = RulesInfo(
        id="none",
        name="Bookkeeping only",
        description="A ration and a gallon a day. Short days are counted; what they do is up to the table.",
        credit="Waterskin's own.",
        events={"member.went-short": EventInfo("health", "A member's day ended short of food or water.")},
    )
    stats_type = BookkeepingStats
    options_type = BookkeepingOptions
    body_type = status_type = BookkeepingStatus
    effects_type = BookkeepingEffects

    def diet(self) -> Diet:
        return Diet(exact(self.options.ration_lb), water_unit="gallon")

    def need(self, stats: BookkeepingStats, conditions: Conditions) -> tuple[Amount, Amount]:
        return ONE, 8 * exact(self.options.water_gallons)

    def need_key(self, conditions: Conditions) -> None:
        return None

    def is_calm(self, conditions: Conditions) -> bool:
        return True

    def conditions_read(self) -> Collection[str]:
        return ()

    def end_day(self, member: Traveller, scene: Scene) -> None:
        body, today = member.body, member.today
        body.days_without_food, _ = count_day(body.days_without_food, 0, ONE if today.food.share < ONE else 0)
        body.days_without_water, _ = count_day(body.days_without_water, 0, ONE if today.water.share < ONE else 0)
        if body.days_without_food or body.days_without_water:
            scene.tell("member.went-short", f"{member.name} has gone {shortages(member)}.", member)

    def status(self, member: Traveller) -> BookkeepingStatus:
        return structs.replace(member.body)

    def set_status(self, member: Traveller, status: BookkeepingStatus, scene: Scene) -> None:
        member.body = status

    def effects(self, member: Traveller, conditions: Conditions) -> BookkeepingEffects:
        return BookkeepingEffects()

    def severity(self, member: Traveller) -> Severity:
        return "mild" if member.body.days_without_food or member.body.days_without_water else "fine"

    def summary(self, member: Traveller) -> str:
        return f"{shortages(member) or 'Well'}."
