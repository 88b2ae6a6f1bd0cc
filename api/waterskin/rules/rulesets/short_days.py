"""Counting days that ended short of food or water, for the rulesets whose texts speak only of going without."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta

from waterskin.rules.amounts import CRUMB, ONE, Amount
from waterskin.rules.input.fields import MOST_HOURS, ours
from waterskin.rules.input.form import Form
from waterskin.rules.model.member import Intake, Member
from waterskin.rules.model.need import food_of
from waterskin.rules.phrases import counted, listed
from waterskin.rules.seam.ruleset import Options

ShortDays = Annotated[int, Meta(ge=0, le=MOST_HOURS, description="Days in a row that ended short.")]
Remainder = Annotated[Amount, Meta(ge=0, lt=ONE)]  # of a day or an hour without, that isn't yet a whole one


class ShortDayOptions(Options, kw_only=True):
    """The options of a ruleset that must say what a part ration is."""

    short_days: Annotated[
        Literal["pro-rata", "whole"], ours("Whether a short day counts by the share that was lacking, or in whole.")
    ] = "pro-rata"

    form = Form(
        labels={"short_days": "A short day counts"},
        words={"pro-rata": "By the share that was lacking", "whole": "As a whole day without"},
    )

    def lack(self, intake: Intake) -> Amount:
        """How fast the clock of going without runs: from 0 with the need met, to ONE."""
        if intake.share == ONE:
            return 0
        # The crumb keeps rounding from leaving three thirds just short of a whole.
        return ONE if self.short_days == "whole" else min(ONE - intake.share + CRUMB, ONE)


class GoingShort(Protocol):
    days_without_food: int
    days_without_water: int


def count_day(days: int, remainder: Amount, lack: Amount) -> tuple[int, Amount]:
    """The days without in a row, and the remainder, after one more day. A day that lacks nothing clears both."""
    if not lack:
        return 0, 0
    more, remainder = divmod(remainder + lack, ONE)
    return min(days + more, MOST_HOURS), remainder


def shortages(member: Member) -> str:
    """`2 days short of food and 1 day short of water`, or nothing."""
    body: GoingShort = member.body
    days = {food_of(member): body.days_without_food, "water": body.days_without_water}
    return listed([f"{counted(count, 'day')} short of {resource}" for resource, count in days.items() if count])
