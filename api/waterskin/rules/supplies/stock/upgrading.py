"""Bringing a stock that an earlier release stored up to date."""

from typing import Any

from waterskin.rules.amounts import ONE
from waterskin.rules.input.fields import MOST_QUANTITY
from waterskin.rules.supplies.stock.catalogue import GEAR
from waterskin.rules.supplies.stock.lights import Light
from waterskin.rules.supplies.stock.line import whole_units
from waterskin.rules.supplies.stock.names import camp_gear_called
from waterskin.rules.supplies.stock.state import StockState
from waterskin.rules.supplies.stock.worth import Goods


def to_format_3(stock: StockState, ordered: list[dict[str, Any]]) -> list[str]:
    """Returns a sentence for each thing that will now play differently."""
    _know_camp_gear(stock)
    sentences = ["The party's water now refills wherever water is at hand."] if _let_water_refill(stock) else []
    for line in stock.lines:
        line.relight = line.lit > 0
    for action in ordered:
        # A standing order to light something was given for as long as there was any to burn.
        if action["type"] == Light.action_type():
            action.setdefault("relight", True)
    unlit = [line for line in stock.lines if not line.lit]
    if any(line.burn_hours or (line.goods.known and line.goods.known.burn_hours) for line in unlit):
        sentences.append("A light now goes out when it is spent, unless you ask for the next to be lit from it.")
    return sentences


def _know_camp_gear(stock: StockState) -> None:
    """A tent was once plain gear. It keeps the weight that it had."""
    for line in stock.lines:
        is_plain = line.goods.item == GEAR.id and not (line.goods.described or line.burn_hours)
        if is_plain and (item := camp_gear_called(line.label, line.goods.unit)):
            line.goods, line.weight_lb = Goods(item, line.goods.unit), line.weight_lb or 0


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
