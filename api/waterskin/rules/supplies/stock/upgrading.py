"""Bringing a stock that an earlier release stored up to date."""

from waterskin.rules.amounts import ONE
from waterskin.rules.input.fields import MOST_QUANTITY
from waterskin.rules.supplies.stock.line import whole_units
from waterskin.rules.supplies.stock.state import StockState


def to_format_3(stock: StockState) -> list[str]:
    """Returns a sentence for each thing that will now play differently."""
    return ["The party's water now refills wherever water is at hand."] if _let_water_refill(stock) else []


def _let_water_refill(stock: StockState) -> bool:
    lines = [line for line in stock.lines if line.is_loose_water and not line.found]
    for line in lines:
        # `drawn` is all that went out less all that came in, so with it a line is back at what it began with.
        began_with = line.amount + line.drawn if line.seen is None else 0
        most = min(max(line.amount, began_with), MOST_QUANTITY * ONE)
        if line.in_vessels:
            line.capacity = whole_units(most)
        elif line.seen is None:
            line.refills_to = most
    return any(line.capacity or line.refills_to for line in lines)
