"""A line of stock in words, in the party's units."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from waterskin.rules.amounts import ONE, Amount, shown
from waterskin.rules.model.units import convert
from waterskin.rules.phrases import counted, listed, out_of, whole_days
from waterskin.rules.seam.scene import HOURS_IN_A_DAY, Scene
from waterskin.rules.supplies.stock.line import Line


class LineWords(Struct):
    """A line as it is shown beside its label. All of it is plain text."""

    amount: Annotated[str, Meta(description="Such as `2 loaves`, `3 of 8 waterskins`, or `4` if it has no unit.")]
    unit: Annotated[str, Meta(description="That of `amount`, if imperial. A divided barrel goes by the `gallon`.")]
    per_unit: Annotated[float, Meta(description="How many of that `unit` make one of the line's own. Usually 1.")]
    lasts: Annotated[str, Meta(description="`days_left`, such as `5 hours`. Empty if that is null or 0.")]
    remarks: Annotated[list[str], Meta(description="Such as `1 lit`, `reserved` and `spoils in 2 days`.")]


def line_words(
    line: Line, days_left: Amount | None, light_hours: Amount | None, spoils_in_days: int | None, scene: Scene
) -> LineWords:
    unit, own = line.shown_unit, line.goods.unit
    amount = line.say_amount(line.amount, scene.measures, unit)
    if line.capacity == ONE and unit == own and line.in_vessels and 0 < line.amount < ONE:
        share = min(max(line.amount / ONE, 0.01), 0.99)
        amount = f"{line.say_amount(ONE, scene.measures, unit)}, {share:.0%} full"
    elif line.capacity is not None:
        amount = out_of(amount, line.say_amount(line.capacity, scene.measures, unit))
    lasts = ""
    if days_left:
        # Only a light is used by the hour. One bundle of firewood is no fire of 24 hours.
        lasts = _lasts(days_left) if line.figure("burn_hours", scene.diet) else whole_days(days_left)
    per_unit = 1 if unit == own else shown(convert(ONE, own, unit))
    return LineWords(amount, unit, per_unit, lasts, list(_remarks(line, lasts, light_hours, spoils_in_days, scene)))


def _lasts(days: Amount) -> str:
    if days >= 2 * ONE:
        return whole_days(days)
    # An hour is no whole number of a day's quanta, so a hair is added before rounding down.
    return counted(10 * HOURS_IN_A_DAY * (days + 1) // ONE / 10, "hour")


def _remarks(
    line: Line, lasts: str, light_hours: Amount | None, spoils_in_days: int | None, scene: Scene
) -> Iterator[str]:
    if line.lit:
        yield f"{line.burning:,} lit"
    if light_hours and not line.relighting:
        yield f"{_lasts(light_hours // HOURS_IN_A_DAY)} to burn"
    if lasts:
        yield f"enough for {lasts}"
    if line.only_for is not None:
        only_for = set(line.only_for)
        names = listed([member.name for member in scene.members if member.id in only_for])
        yield f"only for {names or 'somebody who has left'}"
    if line.reserved:
        yield "reserved"
    if line.tainted:
        yield "tainted"
    if spoils_in_days:
        yield f"spoils in {counted(spoils_in_days, 'day')}"
